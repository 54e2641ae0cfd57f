package jp.internal.async;

import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import jp.internal.async.limits.ActivitySigns;
import jp.internal.async.limits.AsyncLimits;
import jp.internal.async.limits.StallDetector;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.StartRefusedException;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Bounds the memory of the calls that this node has started, and keeps the job alive for those of non-daemon threads. */
final class StartedCallBudget {

    private static final long LIMIT = AsyncLimits.STARTED_BYTES.value();

    /** Only for tasks, and for callers without unfinished calls: the others may be waiting for just such a call. */
    private static final long RESERVE = LIMIT / 4;

    /** Held while a graph is copied, whose weight only the copy shows. It bounds how many threads do that at once. */
    static final long DEPOSIT = LIMIT / Math.max(16, 2 * Runtime.getRuntime().availableProcessors());

    /** Blocked callers are woken only below this, and not for every call that ends. Above it they look by themselves. */
    private static final long RESUME = LIMIT - LIMIT / 8;

    private static final long LOOK_MILLIS = 20;

    private final AsyncNode here;
    private final AtomicLong ofDaemons = new AtomicLong();
    private final AtomicLong ofOthers = new AtomicLong();

    /** Counts only while callers are blocked. */
    private final AtomicLong ended = new AtomicLong();

    private final Object room = new Object();
    private final Object keeperLock = new Object();

    private static final class Remote {
        static final RuntimeOperation SAMPLE = RuntimeOperation.ofStatic(
                Remote.class,
                "sample",
                args -> AsyncNode.of(args.job()).signs().stream()
                        .mapToLong(Long::longValue)
                        .toArray());
    }

    /** Written under {@link #room}. */
    private volatile int blocked;

    /** Written under {@link #keeperLock}. */
    private volatile boolean kept;

    /** Made at the first refusal. */
    private volatile @Nullable AsyncFailure full;

    StartedCallBudget(AsyncNode here) {
        this.here = here;
    }

    long used() {
        return ofDaemons.get() + ofOthers.get();
    }

    private AtomicLong accountOf(AsyncCaller caller) {
        return caller.daemon ? ofDaemons : ofOthers;
    }

    /** Waits for room for the weight, and takes that and the deposit. If it throws, it has taken nothing. */
    void acquire(AsyncCaller caller, @Nullable Handle target, long weight, long deposit)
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
                throw new StartRefusedException(AsyncFailure.notRun(AsyncLimits.noThread(here.job.node(), e), null));
            }
        }
    }

    /** A caller's first call may have any weight, or one that is heavier than the limit could never be made. */
    private static boolean fits(AsyncCaller caller, long used, long weight) {
        return used + weight <= LIMIT
                || (used <= LIMIT + RESERVE && (caller.mayUseReserve || caller.unfinished.get() == 0));
    }

    /** Adds before it looks, so that many threads cannot all take the same room. */
    private boolean tryToTake(AsyncCaller caller, long weight, long deposit) {
        AtomicLong own = accountOf(caller);
        long before = own.getAndAdd(weight + deposit) + (caller.daemon ? ofOthers : ofDaemons).get();
        if (fits(caller, before, weight)) {
            return true;
        }
        own.addAndGet(-weight - deposit);
        return false;
    }

    @SuppressWarnings({"NonAtomicVolatileUpdate", "WaitNotInLoop"}) // See the field. The loop is around the lock.
    private void awaitRoom(AsyncCaller caller, @Nullable Handle target, long weight, long deposit)
            throws InterruptedException, StartRefusedException {
        synchronized (room) {
            blocked++;
        }
        try {
            while (!fits(caller, used(), weight) || !tryToTake(caller, weight, deposit)) {
                if (target != null && here.job.isDead(Handles.nodeOf(target))) {
                    // The call is about to fail, and gives this back at once.
                    accountOf(caller).addAndGet(weight + deposit);
                    return;
                }
                if (caller.stall().hasLasted(progressFor(caller), this::signsOfAllTargets)) {
                    throw new StartRefusedException(full());
                }
                synchronized (room) {
                    if (!fits(caller, used(), weight)) {
                        room.wait(LOOK_MILLIS);
                    }
                }
            }
        } finally {
            synchronized (room) {
                blocked--;
            }
        }
    }

    private AsyncFailure full() {
        AsyncFailure failure = full;
        if (failure == null) {
            failure = AsyncFailure.notRun(
                    "The unfinished calls of node " + here.job.node() + " weigh all that " + AsyncLimits.STARTED_BYTES
                            + " allows, and " + StallDetector.advice(),
                    null);
            full = failure;
        }
        return failure;
    }

    /** Where a caller has calls of its own, only those count, or a steady trickle of others would hide its deadlock. */
    private long progressFor(AsyncCaller caller) {
        int unfinished = caller.unfinished.get();
        return unfinished > 0 ? caller.started - unfinished : ~ended.get();
    }

    /** The signs of the calls on this node, and on those where it has unfinished ones. */
    private Set<Long> signsOfAllTargets() {
        Set<Long> signs = here.signs();
        Set<Integer> busy = here.routes.spreadTo();
        for (AsyncSender sender : here.senders()) {
            if (sender.isHeldUp()) {
                signs.add(ActivitySigns.QUEUED);
            } else if (sender.oldestCall() != null) {
                busy.add(sender.node);
            }
        }
        busy.forEach(node -> addSignsOf(node, signs));
        return signs;
    }

    private void addSignsOf(int node, Set<Long> signs) {
        try {
            for (long sign : Remote.SAMPLE.askNode(here.job, node, long[].class)) {
                signs.add(ActivitySigns.onNode(sign, node));
            }
        } catch (RemoteError ignored) {
            // Its sender will find the same, and fail the calls.
        }
    }

    /** Corrects what a call has taken, once its arguments have been copied. */
    void adjust(AsyncCaller caller, long change) {
        accountOf(caller).addAndGet(change);
    }

    void release(AsyncCaller caller, long weight) {
        accountOf(caller).addAndGet(-weight);
        boolean last = caller.unfinished.decrementAndGet() == 0;
        if (blocked > 0) {
            ended.incrementAndGet();
            if (used() <= (last || caller.mayUseReserve ? LIMIT + RESERVE : RESUME)) {
                synchronized (room) {
                    room.notifyAll();
                }
            }
        }
    }

    private void startKeeper() {
        synchronized (keeperLock) {
            if (!kept) {
                Thread thread = new Thread(null, this::keep, "jp-async-keeper", 0, false);
                thread.setDaemon(false);
                thread.start();
                kept = true;
            }
        }
    }

    private void keep() {
        while (true) {
            try {
                Thread.sleep(LOOK_MILLIS);
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
            synchronized (keeperLock) {
                // A caller adds its weight and then reads the flag, so one of the two sees the other.
                kept = false;
                if (ofOthers.get() == 0) {
                    return;
                }
                kept = true;
            }
        }
    }
}
