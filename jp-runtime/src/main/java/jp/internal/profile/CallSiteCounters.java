package jp.internal.profile;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jp.spi.profile.CalleeInfo;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.SourceLocation;

/** The remote calls of one operation from one line, on this node. */
final class CallSiteCounters {
    /** Many times a round trip on any network of a cluster, so most of such a wait is the callee's own time. */
    private static final long SLOW_NANOS = 10_000_000;

    private final SourceLocation place;
    private final String operation;
    private final String label;

    // Guarded by this.
    private final long[] callsTo;
    private final Set<String> carried = new HashSet<>(2);
    private long trips;
    private long slowTrips;
    private long bytes;
    private int open;

    /** The ends of all trips that have ended, less the beginnings of all. Overflows cancel out. */
    private long clock;

    CallSiteCounters(int nodeCount, SourceLocation place, String operation, String label) {
        callsTo = new long[nodeCount];
        this.place = place;
        this.operation = operation;
        this.label = label;
    }

    /** Gives the time, for {@link #closed}. */
    synchronized long opened(int node) {
        long now = System.nanoTime();
        callsTo[node]++;
        trips++;
        open++;
        clock -= now;
        return now;
    }

    synchronized void closed(int node, long began, long tripBytes, long furtherCalls) {
        long now = System.nanoTime();
        callsTo[node] += furtherCalls;
        bytes += tripBytes;
        slowTrips += now - began >= SLOW_NANOS ? 1 : 0;
        open--;
        clock += now;
    }

    synchronized void started(int node) {
        callsTo[node]++;
    }

    /** Names an operation that has travelled in this site's run or batch. */
    synchronized void carries(String name) {
        carried.add(name);
    }

    /** What is still waiting counts up to now. */
    ProfileSnapshot.Line read() {
        List<String> operations;
        synchronized (this) {
            operations = carried.isEmpty() ? List.of(operation) : List.copyOf(carried);
        }
        // This may read class files, so calls must not wait for it.
        CalleeInfo callee = CalleeClassifier.describe(operations, label);
        synchronized (this) {
            long calls = 0;
            int target = 0;
            for (int node = 0; node < callsTo.length; node++) {
                calls += callsTo[node];
                target = callsTo[node] > callsTo[target] ? node : target;
            }
            long nanos = clock + open * System.nanoTime();
            return new ProfileSnapshot.Line(
                    place, callee, calls, trips, slowTrips, bytes, nanos, target, callsTo[target]);
        }
    }
}
