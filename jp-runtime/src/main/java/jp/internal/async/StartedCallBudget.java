package jp.internal.async;

import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import jp.internal.async.limits.ActivitySigns;
import jp.internal.async.limits.AsyncLimits;
import jp.internal.async.limits.StallDetector;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.StartRefusedException;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;

/** Bounds the memory of the calls that this node has started, and keeps the job alive for those of non-daemon threads. */
final class StartedCallBudget {

    private static final long LIMIT = AsyncLimits.STARTED_BYTES.value();

    /** Only for callers without unfinished calls: the others may be waiting for just such a call. */
    private static final long RESERVE = LIMIT / 4;

    /** Held while a graph is copied, whose weight only the copy shows. It bounds how many threads do that at once. */
    static final long DEPOSIT = LIMIT / Math.max(16, 2 * Runtime.getRuntime().availableProcessors());

    /** Blocked callers are woken only below this, and not for every call that ends. Above it they look by themselves. */
    private static final long RESUME = LIMIT - LIMIT / 8;

    private static final long LOOK_MILLIS = 20;
    private static final AtomicLong OF_DAEMONS = new AtomicLong();
    private static final AtomicLong OF_OTHERS = new AtomicLong();

    /** Counts only while callers are blocked. */
    private static final AtomicLong ENDED = new AtomicLong();

    private static final Object ROOM = new Object();
    private static final Object KEEPER = new Object();

    /** Apart, so that the text is only made when it is needed. */
    private static final class Full {
        static final AsyncFailure FAILURE = AsyncFailure.notRun(
                "The unfinished calls of node " + Job.current().node() + " weigh all that " + AsyncLimits.STARTED_BYTES
                        + " allows, and " + StallDetector.advice(),
                null);
    }

    private static final class Remote {
        static final RuntimeOperation SAMPLE = RuntimeOperation.ofStatic(
                Remote.class,
                "sample",
                args -> OrderedCallQueue.signs().stream()
                        .mapToLong(Long::longValue)
                        .toArray());
    }

    /** Written under {@link #ROOM}. */
    private static volatile int blocked;

    /** Written under {@link #KEEPER}. */
    private static volatile boolean kept;

    private StartedCallBudget() {}

    private static long used() {
        return OF_DAEMONS.get() + OF_OTHERS.get();
    }

    private static AtomicLong accountOf(AsyncCaller caller) {
        return caller.daemon ? OF_DAEMONS : OF_OTHERS;
    }

    /** Waits for room for the weight, and takes that and the deposit. If it throws, it has taken nothing. */
    static void acquire(AsyncCaller caller, Handle target, long weight, long deposit)
            throws InterruptedException, StartRefusedException {
        if (!tryToTake(caller, weight, deposit)) {
            awaitRoom(caller, target, weight, deposit);
        }
        caller.started++;
        caller.unfinished.incrementAndGet();
        if (!caller.daemon && !kept) {
            try {
                startKeeper();
            } catch (OutOfMemoryError e) {
                release(caller, weight + deposit);
                throw new StartRefusedException(
                        AsyncFailure.notRun(AsyncLimits.noThread(Job.current().node(), e), null));
            }
        }
    }

    /** A caller's first call may have any weight, or one that is heavier than the limit could never be made. */
    private static boolean fits(AsyncCaller caller, long used, long weight) {
        return used + weight <= LIMIT || (used <= LIMIT + RESERVE && caller.unfinished.get() == 0);
    }

    /** Adds before it looks, so that many threads cannot all take the same room. */
    private static boolean tryToTake(AsyncCaller caller, long weight, long deposit) {
        AtomicLong own = accountOf(caller);
        long before = own.getAndAdd(weight + deposit) + (caller.daemon ? OF_OTHERS : OF_DAEMONS).get();
        if (fits(caller, before, weight)) {
            return true;
        }
        own.addAndGet(-weight - deposit);
        return false;
    }

    @SuppressWarnings({"NonAtomicVolatileUpdate", "WaitNotInLoop"}) // See the field. The loop is around the lock.
    private static void awaitRoom(AsyncCaller caller, Handle target, long weight, long deposit)
            throws InterruptedException, StartRefusedException {
        synchronized (ROOM) {
            blocked++;
        }
        try {
            while (!fits(caller, used(), weight) || !tryToTake(caller, weight, deposit)) {
                if (Job.current().isDead(Handles.nodeOf(target))) {
                    // The call is about to fail, and gives this back at once.
                    accountOf(caller).addAndGet(weight + deposit);
                    return;
                }
                if (caller.stall().hasLasted(progressFor(caller), StartedCallBudget::signsOfAllTargets)) {
                    throw new StartRefusedException(Full.FAILURE);
                }
                synchronized (ROOM) {
                    if (!fits(caller, used(), weight)) {
                        ROOM.wait(LOOK_MILLIS);
                    }
                }
            }
        } finally {
            synchronized (ROOM) {
                blocked--;
            }
        }
    }

    /** Where a caller has calls of its own, only those count, or a steady trickle of others would hide its deadlock. */
    private static long progressFor(AsyncCaller caller) {
        int unfinished = caller.unfinished.get();
        return unfinished > 0 ? caller.started - unfinished : ~ENDED.get();
    }

    /** The signs of the calls on this node, and on those where it has unfinished ones. */
    private static Set<Long> signsOfAllTargets() {
        Set<Long> signs = OrderedCallQueue.signs();
        for (AsyncSender sender : AsyncSender.all()) {
            if (sender.isHeldUp()) {
                signs.add(ActivitySigns.QUEUED);
            } else if (sender.oldestCall() != null) {
                addSignsOf(sender.node, signs);
            }
        }
        return signs;
    }

    private static void addSignsOf(int node, Set<Long> signs) {
        try {
            for (long sign : Remote.SAMPLE.askNode(node, long[].class)) {
                signs.add(ActivitySigns.onNode(sign, node));
            }
        } catch (RemoteError ignored) {
            // Its sender will find the same, and fail the calls.
        }
    }

    /** Corrects what a call has taken, once its arguments have been copied. */
    static void adjust(AsyncCaller caller, long change) {
        accountOf(caller).addAndGet(change);
    }

    static void release(AsyncCaller caller, long weight) {
        accountOf(caller).addAndGet(-weight);
        boolean last = caller.unfinished.decrementAndGet() == 0;
        if (blocked > 0) {
            ENDED.incrementAndGet();
            if (used() <= (last ? LIMIT + RESERVE : RESUME)) {
                synchronized (ROOM) {
                    ROOM.notifyAll();
                }
            }
        }
    }

    private static void startKeeper() {
        synchronized (KEEPER) {
            if (!kept) {
                Thread keeper = new Thread(null, StartedCallBudget::keep, "jp-async-keeper", 0, false);
                keeper.setDaemon(false);
                keeper.start();
                kept = true;
            }
        }
    }

    private static void keep() {
        while (true) {
            try {
                Thread.sleep(LOOK_MILLIS);
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
            synchronized (KEEPER) {
                // A caller adds its weight and then reads the flag, so one of the two sees the other.
                kept = false;
                if (OF_OTHERS.get() == 0) {
                    return;
                }
                kept = true;
            }
        }
    }
}
