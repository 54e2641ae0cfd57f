package jp.internal.job;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import karmi.reference.internal.cache.Couriers;
import karmi.reference.internal.cache.Invalidator;
import karmi.reference.internal.cache.multicast.Counts;
import karmi.reference.internal.cache.multicast.MulticastInvalidator;
import karmi.reference.internal.cache.multicast.MulticastSettings;
import karmi.transport.internal.PortRange;
import org.jspecify.annotations.Nullable;

/** This node's membership in its job's multicast group. It opens nothing until the node caches. */
public final class Multicast {
    // Guarded by the class. The first two are null where the node may not join.
    private static byte @Nullable [] secret;
    private static @Nullable Listening listening;
    private static @Nullable MulticastInvalidator member;

    private Multicast() {}

    /** For a job on several hosts. One with {@code --tls} sends nothing but TLS. */
    static synchronized void allow(byte[] jobSecret, Wiring wiring) {
        if (!wiring.schemes().contains("tls")) {
            secret = jobSecret.clone();
            listening = wiring.listening();
        }
    }

    /** Returns the couriers themselves where multicast is not allowed. Throws if a setting is malformed. */
    public static synchronized Invalidator join(Couriers couriers, LongConsumer invalidation) {
        MulticastSettings settings = MulticastSettings.fromProperties();
        if (secret == null || listening == null || !settings.enabled()) {
            return couriers;
        }
        if (member == null) {
            List<InetAddress> locals = new ArrayList<>();
            for (Subnet subnet : listening.subnets()) {
                locals.add(subnet.address());
            }
            member = new MulticastInvalidator(Job.current().node(), secret, settings, couriers, invalidation);
            member.join(locals, new PortRange(listening.firstPort(), listening.lastPort()));
        }
        return member;
    }

    /** For tests and benchmarks. */
    public static synchronized Counts counts() {
        return member == null ? Counts.NONE : member.counts();
    }

    static synchronized void leave() {
        secret = null;
        if (member != null) {
            member.close();
        }
    }
}
