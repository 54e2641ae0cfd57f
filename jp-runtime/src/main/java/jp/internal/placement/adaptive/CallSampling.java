package jp.internal.placement.adaptive;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectGuard;
import jp.lang.Resident;
import jp.spi.JobSettings;
import karmi.reference.RemoteReference;
import karmi.reference.spi.PeerControl;
import karmi.transport.InvocationContext;
import org.jspecify.annotations.Nullable;

/**
 * Where calls are shown to adaptive placement. In other jobs this folds away. Outside the {@link WindowSampler}'s windows, a local
 * call only tests one flag.
 */
public final class CallSampling {
    public static final boolean ON = JobSettings.placesAdaptively();

    /** The share of a round trip that an asynchronous call costs when it travels with others. */
    private static final float PIPELINED = 1f / 16;

    /** So many messages are a reason to look. */
    private static final int MESSAGES_PER_REQUEST = 32;

    private static final long ALLOWANCE_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** Timing takes two system calls, so it is done for the first calls of a sample interval, and then for a few by chance. */
    private static final int ALL_TIMED = 64;

    private static final int ONE_TIMED_IN = 16;

    /** Whether local calls are to be noted, or to request a round. The guard's atomic instruction keeps a loop from hoisting the read. */
    private static boolean wantsLocalCalls;

    private static volatile @Nullable SampleInterval interval;

    /** Counts down, and stays below 1 once it has requested a round. A lost update only delays that. */
    private static int untilRequest = MESSAGES_PER_REQUEST;

    /** In a job that has settled, so many more messages do not request a round, until that time. Lost updates do no harm here either. */
    private static int allowance;

    private static long allowanceEnds;

    private enum Kind {
        CALL,
        TRIP,
        ASYNC
    }

    /** The JIT cannot see through a handle that is not final. Inlined into every smart handle, the rare path slows the common one. */
    private static final class OutOfLine {
        static MethodHandle noteCall;

        static {
            try {
                noteCall = MethodHandles.lookup()
                        .findStatic(CallSampling.class, "noteCall", MethodType.methodType(void.class, Handle.class));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Sampling cannot note calls", e);
            }
        }
    }

    private CallSampling() {}

    /** A smart handle of this node begins a call, to an object that is here or elsewhere. */
    public static void called(Handle object) {
        if (wantsLocalCalls || Handles.homeOf(object) != null) {
            try {
                OutOfLine.noteCall.invokeExact(object);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable impossible) {
                throw new AssertionError(impossible);
            }
        }
    }

    @SuppressWarnings("UnusedMethod") // See OutOfLine.
    private static void noteCall(Handle object) {
        note(object, 1, Kind.CALL);
    }

    /** One message takes a batch, a run or part of a loop to its first target. */
    public static void sentTo(@Nullable Object target) {
        if (target instanceof Handle object) {
            note(object, 1, Kind.TRIP);
        }
    }

    /** An asynchronous call starts. It is alone if its caller has no other unfinished one. */
    public static void startedAsync(Handle object, boolean alone) {
        if (wantsLocalCalls || Handles.homeOf(object) != null) {
            note(object, alone ? 1 : PIPELINED, Kind.ASYNC);
        }
    }

    /**
     * An asynchronous call joins a long stream to that node. It goes there wherever its target is, to stay in order, and would be
     * passed on in a message of its own. So it draws the target to that node.
     */
    public static void streamed(Handle object, int node) {
        SampleInterval current = interval;
        if (current == null) {
            if (Handles.nodeOf(object) != node) {
                requestRoundIfDue(object, false);
            }
        } else if (!(object instanceof Resident)) {
            current.streamed.add(Handles.entryOf(object), null, node, 1);
        }
    }

    /** This thread is inside the object, to run an asynchronous call. Gives what is to time it, if anything. */
    public static @Nullable CallCpuTimer runsAsync(Handle object) {
        return interval == null ? null : serves(Handles.entryOf(object));
    }

    /** This thread is about to enter the object for another node. Gives what is to time it, if anything. */
    public static @Nullable CallCpuTimer serves(ObjectEntry entry) {
        SampleInterval current = interval;
        if (current == null || entry.handle() instanceof Resident) {
            return null;
        }
        CallerTracker.ofThisThread().enter(entry, false);
        current.served.add(null, entry, 0, 1);
        if (current.served.size() <= ALL_TIMED) {
            return new CallCpuTimer(entry, 1);
        }
        return ThreadLocalRandom.current().nextInt(ONE_TIMED_IN) == 0 ? new CallCpuTimer(entry, ONE_TIMED_IN) : null;
    }

    static void worked(ObjectEntry entry, long nanos) {
        SampleInterval current = interval;
        if (current != null) {
            current.timed.add(null, entry, 0, (float) nanos);
        }
    }

    /** Any message leaves this node. Only this shows an object's calls to what has no guard: resident objects and statics. */
    public static void opens(RemoteReference target) {
        SampleInterval current = interval;
        // The way in an asynchronous call's lambda is its own context, which only records the call.
        if (current != null && !(target instanceof InvocationContext)) {
            CallerTracker callers = CallerTracker.ofThisThread();
            if (!callers.takeAnnouncement()) {
                current.remote.add(
                        callers.innermost(), null, PeerControl.of(target.peer()).number(), 1);
            }
        }
    }

    private static void note(Handle object, float messages, Kind kind) {
        boolean local = Handles.homeOf(object) == null;
        // The receiver in an asynchronous call's lambda has a way, and no identity.
        if (!ObjectGuard.ENABLED || (!local && Handles.entryOrNull(object) == null)) {
            return;
        }
        SampleInterval current = interval;
        if (current == null) {
            requestRoundIfDue(object, local);
            return;
        }
        CallerTracker callers = CallerTracker.ofThisThread();
        ObjectEntry caller = callers.innermost();
        ObjectEntry callee = Handles.entryOf(object);
        CallSamples samples = local ? current.local : current.remote;
        boolean resident = object instanceof Resident;
        if (!samples.add(
                        caller,
                        resident ? null : callee,
                        resident ? callee.location().node() : 0,
                        messages)
                && local) {
            wantsLocalCalls = false;
            VarHandle.fullFence();
            if (interval != current) {
                // The window sampler has moved on, and its own write may have come first.
                wantsLocalCalls = true;
            }
        }
        if (!local && kind != Kind.ASYNC) {
            callers.announce();
        } else if (kind == Kind.CALL && !resident) {
            callers.enter(callee, !ObjectGuard.isClaimed(object));
        }
    }

    private static void requestRoundIfDue(Handle object, boolean local) {
        if (local) {
            wantsLocalCalls = false;
        } else if (object instanceof Resident || untilRequest < 1 || --untilRequest > 0) {
            return;
        } else if (allowance > 0 && System.nanoTime() - allowanceEnds < 0) {
            allowance -= MESSAGES_PER_REQUEST;
            untilRequest = MESSAGES_PER_REQUEST;
            return;
        }
        try {
            WindowSampler.requestRound();
        } catch (VirtualMachineError | LinkageError e) {
            // With no stack, memory or thread to spare, the call goes on and objects stay where they are.
        }
    }

    static void show(SampleInterval next) {
        interval = next;
        wantsLocalCalls = true;
    }

    /** @param hasMovedIn whether a local call is to request a round too, since objects that were moved here may start to work hard */
    static void rest(boolean hasMovedIn, int messagesAllowed) {
        allowance = messagesAllowed;
        allowanceEnds = System.nanoTime() + ALLOWANCE_NANOS;
        untilRequest = MESSAGES_PER_REQUEST;
        interval = null;
        wantsLocalCalls = hasMovedIn;
    }
}
