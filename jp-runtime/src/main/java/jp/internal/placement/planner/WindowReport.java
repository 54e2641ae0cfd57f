package jp.internal.placement.planner;

import java.util.List;

/**
 * What one node saw in one window. Objects have negative ids. A node's number stands for all on that node that cannot move:
 * its threads, resident objects and static members.
 *
 * @param length how long it looked
 * @param load the processor time that its Java threads used
 * @param room how many bytes of objects it can take in
 * @param objects those that live there, and took part in a call or were asked about
 * @param calls those that were made there, to objects near or far
 */
public record WindowReport(int node, long length, long load, long room, List<Presence> objects, List<Calls> calls) {
    /** An object, a number for its class, and the processor time in its methods. */
    public record Presence(long id, int kind, long work) {}

    /** Calls, as the round trips that they cost, or would cost from another node. */
    public record Calls(long caller, long callee, double messages) {}
}
