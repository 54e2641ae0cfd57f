package jp.lang;

import java.time.Duration;
import jp.internal.cluster.Job;
import jp.internal.profile.NodeCounters;
import jp.spi.profile.ProfileSnapshot;
import karmi.Immutable;

/**
 * What one node's calls have cost since the job began, as {@code --profile} reports it. An instance never changes, so the
 * cost of a phase is the difference of two.
 *
 * <pre>{@code
 * long before = Traffic.of(0).remoteCalls();
 * solve();
 * long calls = Traffic.of(0).remoteCalls() - before;
 * }</pre>
 */
public final class Traffic implements Immutable {
    private final long localCalls;
    private final long cachedReads;
    private final long remoteCalls;
    private final long waitingNanos;
    private final long[] roundTrips = new long[Job.current().nodeCount()];
    private final long[] bytes = new long[roundTrips.length];

    private Traffic(ProfileSnapshot counters) {
        localCalls = counters.localCalls() + counters.cachedReads();
        cachedReads = counters.cachedReads();
        remoteCalls = counters.remoteCalls();
        waitingNanos = counters.waitingNanos();
        for (ProfileSnapshot.Flow flow : counters.flows()) {
            roundTrips[flow.node()] = flow.trips();
            bytes[flow.node()] = flow.sent() + flow.received();
        }
    }

    /** Whether the job runs with {@code --profile} or {@code -Djp.profile=true}. */
    public static boolean isCounted() {
        return Job.PROFILED;
    }

    /**
     * Reads a node's counters. For another node than the caller's, that takes one round trip.
     *
     * @throws IllegalStateException unless traffic {@link #isCounted is counted}
     * @throws IllegalArgumentException if the job has no such node, as do the other methods that take one
     * @throws RemoteError if the node is dead
     */
    public static Traffic of(int node) {
        if (!Job.PROFILED) {
            throw new IllegalStateException(
                    "This job does not count its traffic. Run it with --profile FILE.html, or with -Djp.profile=true.");
        }
        return new Traffic(NodeCounters.of(Job.current()).read(checked(node)));
    }

    private static int checked(int node) {
        int count = Job.current().nodeCount();
        if (node < 0 || node >= count) {
            throw new IllegalArgumentException("There is no node " + node + ": this job's are 0 to " + (count - 1));
        }
        return node;
    }

    /** The program's calls that stayed on the node, the {@link #cachedReads} among them. */
    public long localCalls() {
        return localCalls;
    }

    /** The reads that a cached copy served. */
    public long cachedReads() {
        return cachedReads;
    }

    /** The program's calls that went to other nodes. */
    public long remoteCalls() {
        return remoteCalls;
    }

    /** How long those have taken, summed over all threads. It includes the time that their methods ran. */
    public Duration waitingTime() {
        return Duration.ofNanos(waitingNanos);
    }

    /** The requests sent to a node, including the runtime's own. */
    public long roundTripsTo(int node) {
        return roundTrips[checked(node)];
    }

    /** The size of those requests and of their replies. */
    public long bytesWith(int node) {
        return bytes[checked(node)];
    }

    @Override
    public String toString() {
        return localCalls + " local calls (" + cachedReads + " cached), " + remoteCalls + " remote, "
                + waitingTime().toMillis() + " ms waiting";
    }
}
