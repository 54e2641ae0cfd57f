package jp.internal.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.SourceLocation;

/** All that this node has counted. Its size is bounded by the program's code and the node count, not by the job's length. */
public final class NodeCounters {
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
                Remote.class, "read", args -> read().texts().toArray(new String[0]));
    }

    private static final Map<Integer, Peer> PEERS = new ConcurrentHashMap<>();
    private static final Map<Key, CallSiteCounters> SITES = new ConcurrentHashMap<>();

    private NodeCounters() {}

    static void prepare() {
        Key key = new Key(SourceLocation.UNKNOWN, "", "");
        boolean unused = SITES.containsKey(key) || key.equals(new Key(new SourceLocation("", "", "", 0), "", ""));
        unused = RuntimeOperation.isHousekeeping("") || CalleeClassifier.isGroup("");
    }

    static Peer peer(int node) {
        Peer known = PEERS.get(node);
        return known != null ? known : first(PEERS, node, new Peer());
    }

    static CallSiteCounters siteAt(SourceLocation place, String operation, String label) {
        Key key = new Key(place, operation, label);
        CallSiteCounters known = SITES.get(key);
        return known != null ? known : first(SITES, key, new CallSiteCounters(place, operation, label));
    }

    /** Unlike {@code computeIfAbsent}, this links no lambda on the program's stack. */
    static <K, V> V first(Map<K, V> map, K key, V fresh) {
        V earlier = map.putIfAbsent(key, fresh);
        return earlier != null ? earlier : fresh;
    }

    /** Calls go on meanwhile, so the counters are those of slightly different moments. */
    public static ProfileSnapshot read() {
        List<ProfileSnapshot.Flow> flows = new ArrayList<>();
        PEERS.forEach((node, peer) ->
                flows.add(new ProfileSnapshot.Flow(node, peer.trips.sum(), peer.sent.sum(), peer.received.sum())));
        List<ProfileSnapshot.Line> lines =
                SITES.values().stream().map(CallSiteCounters::read).toList();
        return new ProfileSnapshot(LOCAL.sum(), CACHED.sum(), flows, lines, CopyCounters.read());
    }

    /** For another node, this is one round trip of the runtime's. */
    public static ProfileSnapshot read(int node) {
        return node == Job.current().node()
                ? read()
                : ProfileSnapshot.of(List.of(Remote.READ.askNode(node, String[].class)));
    }
}
