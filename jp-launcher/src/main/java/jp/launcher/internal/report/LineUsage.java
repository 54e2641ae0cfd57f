package jp.launcher.internal.report;

import jp.spi.profile.CalleeInfo;
import jp.spi.profile.ProfileSnapshot;

/** One line's calls of one operation, summed over the nodes. */
final class LineUsage {
    final CalleeInfo callee;
    long calls;
    long trips;
    long slowTrips;
    long bytes;
    long nanos;

    // The pair of nodes that has most of the calls.
    int from;
    int to;
    long callsOfPair;

    LineUsage(CalleeInfo callee) {
        this.callee = callee;
    }

    void add(int node, ProfileSnapshot.Line line) {
        calls += line.calls();
        trips += line.trips();
        slowTrips += line.slowTrips();
        bytes += line.bytes();
        nanos += line.nanos();
        if (line.callsToTarget() > callsOfPair) {
            from = node;
            to = line.target();
            callsOfPair = line.callsToTarget();
        }
    }
}
