package jp.internal.cluster;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import jp.internal.modules.ProgramModules;
import jp.spi.JobSettings;
import jp.spi.control.ListenAddresses;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.spi.PeerControl;
import karmi.transport.spi.host.ProcessRank;
import org.jspecify.annotations.Nullable;

/**
 * One node's view of its job: its number, its peers and their deaths. The node's other state hangs off it as {@link NodeLocal}s,
 * so several nodes can live in one JVM. Without the launcher, and with {@code -np 1}, a job has one node and no endpoint.
 */
public final class Job {
    /** Whether calls are counted. It stands here, since a job that counts nothing must load none of the profile's classes. */
    public static final boolean PROFILED = JobSettings.PROFILE.orElse(false);

    /** Whether this node waits for a debugger. */
    public static final boolean DEBUGGED = JobSettings.DEBUG.orElse(false);

    private static volatile Job current = new Job(0, null, List.of(), false, null, new DeadNodes());

    static {
        refuseRankWithoutLauncher();
        // Without a launcher too, this class is initialized before the first copy is made.
        ProgramModules.open();
    }

    /** The values of the {@link NodeLocal}s, by their indexes. It is replaced, and never changed. */
    volatile @Nullable Object[] locals = {};

    private final int node;
    private final @Nullable Endpoint endpoint;
    private final List<Peer> peers;
    private final IdentityHashMap<Peer, Integer> numbers = new IdentityHashMap<>();
    private final boolean keepsGoing;
    private final @Nullable ListenAddresses listening;
    private final DeadNodes deadNodes;
    private volatile MemoryOrder memory = new MemoryOrder();

    /** @param peers those of all nodes, this one included, by number */
    public Job(
            int node,
            @Nullable Endpoint endpoint,
            List<Peer> peers,
            boolean keepsGoing,
            @Nullable ListenAddresses listening,
            DeadNodes deadNodes) {
        this.deadNodes = deadNodes;
        this.listening = listening;
        this.keepsGoing = keepsGoing;
        this.node = node;
        this.endpoint = endpoint;
        this.peers = List.copyOf(peers);
        for (int number = 0; number < peers.size(); number++) {
            numbers.put(peers.get(number), number);
        }
    }

    /**
     * Under {@code mpirun java Main}, each rank would be a job of one node. It halts, since a program could catch an error,
     * and since a shutdown hook that used this class would wait for its initializer forever.
     */
    private static void refuseRankWithoutLauncher() {
        String reason;
        try {
            ProcessRank rank = ProcessRank.unclaimed(System.getenv());
            if (rank == null || rank.count() == 1) {
                return;
            }
            reason = "This JVM is one of " + rank.count() + " ranks of " + rank.starter()
                    + ", each of which would run the whole program. Start them with javaparty in place of java.";
        } catch (IllegalStateException e) {
            reason = e.getMessage();
        }
        System.err.println("javaparty: " + reason);
        Runtime.getRuntime().halt(1);
    }

    /** The node that this JVM is. It is settled before any code of the program runs, on any node. Only entry points
     * and state of the whole JVM may ask for it, as {@code ArchitectureTest} lists them. */
    public static Job current() {
        return current;
    }

    /** The node that calls through this peer. */
    public static Job owning(Peer peer) {
        return ((JobMembership) Objects.requireNonNull(PeerControl.of(peer).membership())).job();
    }

    /** Makes this the node that the program in this JVM runs on. */
    public void makeCurrent() {
        current = this;
    }

    /** This node's number, from 0. */
    public int node() {
        return node;
    }

    public int nodeCount() {
        return Math.max(1, peers.size());
    }

    /** Whether the program can outlive one of its nodes. Only then is anything recorded for that case. */
    public boolean keepsGoing() {
        return keepsGoing;
    }

    public MemoryOrder memory() {
        return memory;
    }

    public void orderMemoryBy(MemoryOrder order) {
        memory = order;
    }

    public DeadNodes deadNodes() {
        return deadNodes;
    }

    public boolean isDead(int number) {
        return deadNodes.contains(number);
    }

    /** Takes the launcher's verdict, at first or second hand. When this returns, nothing more comes from that node. */
    public void recordDeath(int number, String deathReason) {
        deadNodes.record(number, endpoint().cluster(), peer(number), deathReason);
    }

    /** The node that a peer is, or -1. Some calls ask this each time, so it must not search. */
    public int nodeOf(Peer peer) {
        return numbers.getOrDefault(peer, -1);
    }

    /** Where this node exports objects. In a job of one node it throws {@link IllegalStateException}. */
    public Endpoint endpoint() {
        if (endpoint == null) {
            throw new IllegalStateException("A job of one node has no endpoint");
        }
        return endpoint;
    }

    /** The addresses and ports that this node may listen on. */
    public ListenAddresses listening() {
        return listening == null ? ListenAddresses.LOOPBACK : listening;
    }

    /** The way to a node. In a job of one node it throws {@link IllegalStateException}. */
    public Peer peer(int number) {
        return number == node ? endpoint().self() : peers.get(number);
    }

    /** The way to a node's operations that need no object, or null for this node. */
    public @Nullable RemoteReference wayTo(int number) {
        return number == node ? null : peer(number).reference(Endpoint.NO_TARGET);
    }

    /** Ends the job with this status, after the shutdown hooks of all nodes. It does not return. */
    public void exit(int status) {
        Runtime.getRuntime().exit(status);
    }
}
