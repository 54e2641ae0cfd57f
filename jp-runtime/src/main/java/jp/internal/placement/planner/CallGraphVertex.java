package jp.internal.placement.planner;

import static jp.internal.placement.planner.NetworkCosts.SECOND;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** An object, or all of a node that cannot move. */
final class CallGraphVertex {
    /** The calls between two vertices, in both directions. Both hold the same one. */
    static final class Link {
        /** Older rounds count for less. */
        double messages;

        /** Those of the round that is being taken in. */
        double fresh;
    }

    private static final long INSPECTION_HOLDS = 2 * SECOND;
    private static final long SIZE_HOLDS = 60 * SECOND;

    final long id;
    final Map<CallGraphVertex, Link> links = new LinkedHashMap<>();
    final MoveBackoff history = new MoveBackoff();

    /** The same for all objects of a class. */
    int kind;

    /** While a plan is made, where it will be. */
    int node;

    /** Where the program put it. */
    int origin;

    /** Older rounds count for less, as in a link. */
    double work;

    /** Since when it has had calls with other nodes. */
    long apartSince;

    private long bytes;
    private long weighedAt;
    private long fitUntil;

    CallGraphVertex(long id, int node, long now) {
        this.id = id;
        this.node = node;
        this.origin = node;
        this.apartSince = now;
    }

    boolean isObject() {
        return id < 0;
    }

    /** Whether it is where it is because of a plan. */
    boolean hasMoved() {
        return node != origin;
    }

    boolean isInUse() {
        return isObject() && (!links.isEmpty() || work > 0);
    }

    /** Its messages with each node. */
    Map<Integer, Double> pulls() {
        Map<Integer, Double> pulls = new TreeMap<>();
        links.forEach((other, link) -> pulls.merge(other.node, link.messages, Double::sum));
        return pulls;
    }

    /** 0 while nobody has looked. */
    long bytes(long now) {
        return now - weighedAt < SIZE_HOLDS ? bytes : 0;
    }

    boolean isKnownToBeFit(long now) {
        return now < fitUntil;
    }

    void inspected(long now, long size, boolean fit) {
        bytes = size;
        weighedAt = now;
        fitUntil = fit ? now + INSPECTION_HOLDS : 0;
    }
}
