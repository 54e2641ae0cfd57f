package jp.internal.placement.planner;

import java.util.Collection;
import java.util.List;

/** What each node carries while a plan is made: objects in use, processor time and bytes. */
final class LoadBalance {
    /** How far above the average number of objects in use a node may be filled. */
    private static final double SLACK = 0.25;

    /** So many objects are no load. Without this, no object could join its caller in a small program. */
    static final int FEW = 4;

    /** A group is sent back only if its origin then has less than this share of the load that its host has now. */
    private static final double CLEARLY_LESS = 0.8;

    private final boolean[] heard;
    private final int[] inUse;

    /** The moved objects in use on a node, less its own that were moved elsewhere. */
    private final int[] surplus;

    private final long[] room;

    /** In processors. */
    private final double[] load;

    private final ClassSpread spread;
    private final double length;
    private final double average;

    LoadBalance(int nodeCount, Collection<CallGraphVertex> vertices, double length, List<WindowReport> reports) {
        this.length = length;
        heard = new boolean[nodeCount];
        inUse = new int[nodeCount];
        surplus = new int[nodeCount];
        room = new long[nodeCount];
        load = new double[nodeCount];
        for (WindowReport report : reports) {
            heard[report.node()] = true;
            room[report.node()] = report.room();
            load[report.node()] = (double) report.load() / Math.max(1, report.length());
        }
        int all = 0;
        for (CallGraphVertex vertex : vertices) {
            if (vertex.isInUse() && heard[vertex.node]) {
                all++;
                inUse[vertex.node]++;
                surplus[vertex.node]++;
                surplus[vertex.origin]--;
            }
        }
        average = (double) all / Math.max(1, reports.size());
        spread = new ClassSpread(vertices, (1 + SLACK) / Math.max(1, reports.size()));
    }

    /** A node that has not reported may be dead. */
    boolean isHeard(int node) {
        return heard[node];
    }

    long room(int node) {
        return room[node];
    }

    /** A node that the program itself has filled can still take a few more, in proportion. */
    boolean admits(MoveGroup group) {
        int count = inUse[group.to] + group.members.size();
        return group.bytes <= room[group.to]
                && spread.admits(group)
                && (count <= (1 + SLACK) * average
                        || surplus[group.to] + group.members.size() <= Math.max(FEW, SLACK * count));
    }

    boolean isEvenedOutBy(MoveGroup group) {
        return group.bytes <= room[group.to] && load[group.to] + group.work / length < CLEARLY_LESS * load[group.from];
    }

    void move(MoveGroup group) {
        int count = group.members.size();
        spread.move(group);
        inUse[group.from] -= count;
        inUse[group.to] += count;
        surplus[group.from] -= count;
        surplus[group.to] += count;
        room[group.to] -= group.bytes;
        load[group.from] -= group.work / length;
        load[group.to] += group.work / length;
    }
}
