package jp.internal.profile;

import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.spi.profile.SourceLocation;
import karmi.reference.RemoteReference;
import karmi.reference.spi.CallMeter;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * What the rest of the runtime tells the profile. Each call must be guarded by {@link #ON} or {@link Job#PROFILED}, so that
 * it folds away. Callers may hold a guard or an open call, so a count for which stack or heap is lacking is dropped.
 */
public final class ProfileHooks {
    public static final boolean ON = Job.PROFILED;

    // Not in prepare, which only a launcher's node runs.
    static {
        try {
            if (ON) {
                JfrEvents.offer();
            }
        } catch (LinkageError ignored) {
            // This JVM has no JFR.
        }
    }

    private ProfileHooks() {}

    /**
     * Runs once, at a node's start. It also links the counting code while there is room: a class whose initializer overflows
     * the stack is lost for good.
     */
    public static void prepare(Job job) {
        CallerLocator.ofCaller("");
        CopyCounters.prepare();
        NodeCounters.of(job).prepare();
    }

    /** A smart handle has found its target's home, which this returns. */
    public static @Nullable RemoteReference routed(@Nullable RemoteReference home) {
        if (home == null) {
            localCall();
        }
        return home;
    }

    /** A call of the program's runs on its object's own node. */
    public static void localCall() {
        try {
            NodeCounters.LOCAL.increment();
        } catch (VirtualMachineError | LinkageError ignored) {
            // See above.
        }
    }

    /** A cached copy on this node has served a read, in place of a call to the object's home. */
    public static void cachedRead() {
        try {
            NodeCounters.CACHED.increment();
        } catch (VirtualMachineError | LinkageError ignored) {
            // See above.
        }
    }

    /** A round trip begins, for the program or for the runtime. */
    public static void opened(RemoteReference home, InvocationContext call, Operation operation, String label) {
        try {
            int node = CallMeter.memberOf(call);
            if (node >= 0 && !home.peer().isSelf()) {
                NodeCounters counters = NodeCounters.of(Job.owning(home.peer()));
                RoundTripMeter.begin(counters, call, node, siteOf(counters, operation.name(), label));
            }
        } catch (VirtualMachineError | LinkageError ignored) {
            // See above.
        }
    }

    /** The program has started an asynchronous call. It shares the runtime's round trips, and nobody waits for it here. */
    public static void started(Job job, String operation, String title, int node) {
        try {
            if (node == job.node()) {
                localCall();
            } else {
                NodeCounters.of(job)
                        .siteAt(CallerLocator.ofCaller(title), operation, title)
                        .started(node);
            }
        } catch (VirtualMachineError | LinkageError ignored) {
            // See above.
        }
    }

    /** A frame of a team or a settled barrier leaves. Each message counts as a round trip does. */
    public static void sentOneWay(Job job, int node, int bytes, boolean endsMessage) {
        try {
            NodeCounters.Peer peer = NodeCounters.of(job).peer(node);
            peer.sent.add(bytes);
            peer.trips.add(endsMessage ? 1 : 0);
        } catch (VirtualMachineError | LinkageError ignored) {
            // See above.
        }
    }

    /** The program's line that submits a task, for {@link #taskSent}. */
    public static SourceLocation placeOfCaller() {
        return CallerLocator.ofCaller("");
    }

    /** A task goes to another node. It shares the runtime's round trips. */
    public static void taskSent(Job job, SourceLocation place, String title, int node) {
        NodeCounters.of(job).siteAt(place, CalleeClassifier.TASK, title).started(node);
    }

    /** Null for the runtime's own traffic. */
    private static @Nullable CallSiteCounters siteOf(NodeCounters counters, String operation, String label) {
        if (RuntimeOperation.isHousekeeping(operation)) {
            return null;
        }
        SourceLocation place = CallerLocator.ofCaller(label);
        // A run that this node only forwards has been counted where it began.
        return !place.isKnown() && CalleeClassifier.isGroup(operation)
                ? null
                : counters.siteAt(place, operation, label);
    }
}
