package jp.spi.coordinator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jp.spi.control.FaultPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Decides that a node whose process still runs is dead. Silence counts from a beat, so a pause shorter than the time-out is
 * never too long. This is a state machine without I/O, and its only clock is {@link #tick}.
 */
final class FailureDetector {
    /** The launcher's links to the nodes. */
    public interface Links {
        /** Whether anything has come from the node since the last time that this was asked. */
        boolean wasHeard(int node);

        void beat(int node);

        /** Whether the node's messages pass through the other. */
        default boolean isRelayedBy(int node, int relay) {
            return false;
        }
    }

    private static final long NEVER = -1;

    /** When a node is cut off, it blames the others as they blame it. All must have had time to speak. */
    private static final long SHORTEST_GRACE_MILLIS = 1000;

    private final FaultPolicy policy;
    private final Links links;
    private final long[] lastBeat;
    private final BitSet asked = new BitSet();
    private final BitSet unwatched = new BitSet();
    private final List<NodeDeath> suspicions = new ArrayList<>();
    private final Set<List<Integer>> pairs = new HashSet<>();
    private long firstSuspicion = NEVER;
    private long now;

    FailureDetector(int nodeCount, FaultPolicy policy, Links links) {
        this.policy = policy;
        this.links = links;
        lastBeat = new long[nodeCount];
        Arrays.fill(lastBeat, -policy.beatMillis());
    }

    long now() {
        return now;
    }

    /** Lets so much time pass, and gives a node that is dead, if any. */
    @Nullable
    NodeDeath tick(long millis) {
        now += millis;
        for (int node = unwatched.nextClearBit(0); node < lastBeat.length; node = unwatched.nextClearBit(node + 1)) {
            if (links.wasHeard(node)) {
                asked.clear(node);
            }
            if (!asked.get(node) && now - lastBeat[node] >= policy.beatMillis()) {
                asked.set(node);
                lastBeat[node] = now;
                links.beat(node);
            } else if (asked.get(node) && now - lastBeat[node] > policy.timeoutMillis()) {
                return NodeDeath.of(node, NodeDeath.Cause.SILENT);
            }
        }
        long grace = Math.max(SHORTEST_GRACE_MILLIS, 3 * policy.beatMillis());
        return firstSuspicion != NEVER && now - firstSuspicion >= grace ? verdict() : null;
    }

    boolean isWatching(int node) {
        return !unwatched.get(node);
    }

    /** The nodes below a silent relay have had a whole time-out to come back, so those that have not get little more. */
    void relayFellSilent(int relay) {
        for (int node = 0; node < lastBeat.length; node++) {
            if (links.isRelayedBy(node, relay)) {
                asked.set(node);
                lastBeat[node] = now + policy.returnMillis() - policy.timeoutMillis();
            }
        }
    }

    /** Two nodes have lost their connection, and the suspicion names the one that the other blames. */
    void suspect(NodeDeath suspicion) {
        if (unwatched.get(suspicion.node()) || unwatched.get(suspicion.witness())) {
            return;
        }
        if (pairs.add(List.of(suspicion.node(), suspicion.witness()))) {
            suspicions.add(suspicion);
        }
        firstSuspicion = firstSuspicion == NEVER ? now : firstSuspicion;
    }

    /** The node that has the most broken connections. Among equals, any before node 0, and the first blamed. */
    private NodeDeath verdict() {
        int[] broken = new int[lastBeat.length];
        for (NodeDeath suspicion : suspicions) {
            if (suspicion.node() < suspicion.witness()
                    || !pairs.contains(List.of(suspicion.witness(), suspicion.node()))) {
                broken[suspicion.node()]++;
                broken[suspicion.witness()]++;
            }
        }
        NodeDeath worst = suspicions.get(0);
        for (boolean turned : new boolean[] {false, true}) {
            for (NodeDeath suspicion : suspicions) {
                NodeDeath next = turned ? suspicion.turned() : suspicion;
                int lead = broken[next.node()] - broken[worst.node()];
                if (lead > 0 || (lead == 0 && worst.node() == 0 && next.node() != 0)) {
                    worst = next;
                }
            }
        }
        return worst;
    }

    /** Nothing more is expected of this node, and no connection to it. */
    void stopWatching(int node) {
        unwatched.set(node);
        List<NodeDeath> open = List.copyOf(suspicions);
        dropSuspicions();
        for (NodeDeath suspicion : open) {
            suspect(suspicion);
        }
    }

    void dropSuspicions() {
        suspicions.clear();
        pairs.clear();
        firstSuspicion = NEVER;
    }
}
