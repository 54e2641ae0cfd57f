package jp.internal.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.SourceLocation;

/** All that this node has counted. Its size is bounded by the program's code and the node count, not by the job's length. */
public final class NodeCounters {
    // These two are the JVM's, as are the counts of copies: a local call has no node at hand.
    static final LongAdder LOCAL = new LongAdder();
    static final LongAdder CACHED = new LongAdder();

    /** This node's round trips to one other. */
    static final class Peer {
        final LongAdder trips = new LongAdder();
        final LongAdder sent = new LongAdder();
        final LongAdder received = new LongAdder();
    }

    private record Key(SourceLocation place, String operation, String label) {}

    /** Apart, so that only a program that asks another node links it. */
    private static final class Remote {
        static final RuntimeOperation READ = RuntimeOperation.ofStatic(
                Remote.class, "read", args -> of(args.job()).read().texts().toArray(new String[0]));
    }

    private static final NodeLocal<NodeCounters> OF_NODE = new NodeLocal<>() {
        @Override
        protected NodeCounters create(Job job) {
            return new NodeCounters(job);
        }
    };

    private final Job job;
    private final Map<Integer, Peer> peers = new ConcurrentHashMap<>();
    private final Map<Key, CallSiteCounters> sites = new ConcurrentHashMap<>();

    private NodeCounters(Job job) {
        this.job = job;
    }

    public static NodeCounters of(Job job) {
        return OF_NODE.get(job);
    }

    void prepare() {
        Key key = new Key(SourceLocation.UNKNOWN, "", "");
        boolean unused = sites.containsKey(key) || key.equals(new Key(new SourceLocation("", "", "", 0), "", ""));
        unused = RuntimeOperation.isHousekeeping("") || CalleeClassifier.isGroup("");
    }

    Peer peer(int node) {
        Peer known = peers.get(node);
        return known != null ? known : first(peers, node, new Peer());
    }

    CallSiteCounters siteAt(SourceLocation place, String operation, String label) {
        Key key = new Key(place, operation, label);
        CallSiteCounters known = sites.get(key);
        return known != null
                ? known
                : first(sites, key, new CallSiteCounters(job.nodeCount(), place, operation, label));
    }

    /** Unlike {@code computeIfAbsent}, this links no lambda on the program's stack. */
    static <K, V> V first(Map<K, V> map, K key, V fresh) {
        V earlier = map.putIfAbsent(key, fresh);
        return earlier != null ? earlier : fresh;
    }

    /** Calls go on meanwhile, so the counters are those of slightly different moments. */
    public ProfileSnapshot read() {
        List<ProfileSnapshot.Flow> flows = new ArrayList<>();
        peers.forEach((node, peer) ->
                flows.add(new ProfileSnapshot.Flow(node, peer.trips.sum(), peer.sent.sum(), peer.received.sum())));
        List<ProfileSnapshot.Line> lines =
                sites.values().stream().map(CallSiteCounters::read).toList();
        return new ProfileSnapshot(
                LOCAL.sum(),
                CACHED.sum(),
                flows,
                lines,
                CopyCounters.read(),
                job.memory().costs());
    }

    /** For another node, this is one round trip of the runtime's. */
    public ProfileSnapshot read(int node) {
        return node == job.node()
                ? read()
                : ProfileSnapshot.of(List.of(Remote.READ.askNode(job, node, String[].class)));
    }
}
