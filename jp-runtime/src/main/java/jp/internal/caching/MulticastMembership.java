package jp.internal.caching;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import jp.spi.control.ListenAddresses;
import jp.spi.control.NetworkConfig;
import jp.spi.control.Subnet;
import karmi.reference.spi.cache.CallInvalidator;
import karmi.reference.spi.cache.Invalidator;
import karmi.reference.spi.cache.MulticastCounts;
import karmi.reference.spi.cache.MulticastInvalidator;
import karmi.reference.spi.cache.MulticastSettings;
import karmi.transport.spi.host.PortRange;
import org.jspecify.annotations.Nullable;

/** This node's membership in its job's multicast group. It opens nothing until the node caches. */
public final class MulticastMembership {
    // Guarded by the class. The first two are null where the node may not join.
    private static byte @Nullable [] secret;
    private static @Nullable ListenAddresses listening;
    private static @Nullable MulticastInvalidator member;

    private MulticastMembership() {}

    /** For a job on several hosts. One with {@code --tls} sends nothing but TLS. */
    public static synchronized void allow(byte[] jobSecret, NetworkConfig config) {
        if (!config.schemes().contains("tls")) {
            secret = jobSecret.clone();
            listening = config.listening();
        }
    }

    /** Returns the given invalidator where multicast is not allowed. Throws if a setting is malformed. */
    public static synchronized Invalidator join(int node, CallInvalidator byCalls, LongConsumer invalidation) {
        MulticastSettings settings = MulticastSettings.fromProperties();
        if (secret == null || listening == null || !settings.enabled()) {
            return byCalls;
        }
        if (member == null) {
            List<InetAddress> locals = new ArrayList<>();
            for (Subnet subnet : listening.subnets()) {
                locals.add(subnet.address());
            }
            member = new MulticastInvalidator(node, secret, settings, byCalls, invalidation);
            member.join(locals, new PortRange(listening.firstPort(), listening.lastPort()));
        }
        return member;
    }

    /** For tests and benchmarks. */
    public static synchronized MulticastCounts counts() {
        return member == null ? MulticastCounts.NONE : member.counts();
    }

    public static synchronized void leave() {
        secret = null;
        if (member != null) {
            member.close();
        }
    }
}
