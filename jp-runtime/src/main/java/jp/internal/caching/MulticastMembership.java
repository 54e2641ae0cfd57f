package jp.internal.caching;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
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

/** A node's membership in its job's multicast group. It opens nothing until the node caches. */
public final class MulticastMembership {
    private static final NodeLocal<MulticastMembership> OF_NODE = new NodeLocal<>() {
        @Override
        protected MulticastMembership create(Job job) {
            return new MulticastMembership(job.node());
        }
    };

    private final int node;

    // Guarded by this. The first two are null where the node may not join.
    private byte @Nullable [] secret;
    private @Nullable ListenAddresses listening;
    private @Nullable MulticastInvalidator member;

    private MulticastMembership(int node) {
        this.node = node;
    }

    public static MulticastMembership of(Job job) {
        return OF_NODE.get(job);
    }

    /** For a job on several hosts. One with {@code --tls} sends nothing but TLS. */
    public synchronized void allow(byte[] jobSecret, NetworkConfig config) {
        if (!config.schemes().contains("tls")) {
            secret = jobSecret.clone();
            listening = config.listening();
        }
    }

    /** Returns the given invalidator where multicast is not allowed. Throws if a setting is malformed. */
    public synchronized Invalidator join(CallInvalidator byCalls, LongConsumer invalidation) {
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
    public synchronized MulticastCounts counts() {
        return member == null ? MulticastCounts.NONE : member.counts();
    }

    public synchronized void leave() {
        secret = null;
        if (member != null) {
            member.close();
        }
    }
}
