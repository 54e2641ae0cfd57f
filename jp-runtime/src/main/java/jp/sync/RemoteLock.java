package jp.sync;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import jp.internal.cluster.Job;
import jp.internal.monitors.RemoteMonitors;
import jp.internal.objects.Handles;
import jp.internal.objects.RuntimeOperation;
import jp.internal.recovery.HeldResources;
import jp.lang.RemoteError;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import karmi.reference.RemoteReference;
import karmi.reference.spi.CallChains;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ReentrantLock} for threads on any node. A thread holds it on whatever node its calls take it to, so it can
 * lock on one node, and re-enter or unlock on another.
 */
public final class RemoteLock extends RemoteObject implements Lock, Resident {
    private static final RuntimeOperation PERFORM = RuntimeOperation.of(
            RemoteLock.class,
            "perform",
            (self, args) -> self.perform((Action) args.get(0), (Long) args.get(1), (long[]) args.orNull(2)));

    private enum Action {
        LOCK,
        LOCK_INTERRUPTIBLY,
        TRY_LOCK,
        TRY_LOCK_FOR,
        UNLOCK,
        NEW_CONDITION,
        IS_LOCKED,
        HOLD_COUNT,
        QUEUE_LENGTH
    }

    /** A logical thread has one Java thread on this node, so that thread can stand for it as the owner. */
    private final ReentrantLock lock;

    public RemoteLock() {
        this(false);
    }

    /** @param fair whether threads get the lock in the order in which their calls reach its node */
    public RemoteLock(boolean fair) {
        this.lock = new ReentrantLock(fair);
    }

    @Override
    public void lock() {
        acquire(Action.LOCK, 0);
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        acquire(Action.LOCK_INTERRUPTIBLY, 0);
    }

    @Override
    public boolean tryLock() {
        return acquire(Action.TRY_LOCK, 0);
    }

    @Override
    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        return acquire(Action.TRY_LOCK_FOR, unit.toNanos(time));
    }

    private boolean acquire(Action action, long nanos) {
        RemoteReference home = Handles.homeOf(this);
        boolean held = false;
        if (home != null) {
            Job.current().endpoint().cluster().keepConnections();
        }
        try {
            held = PERFORM.ask(this, Boolean.class, action, nanos, HeldResources.trail(Job.current()));
            return held;
        } finally {
            if (home != null && !held) {
                Job.current().endpoint().cluster().shareConnections();
            }
        }
    }

    /**
     * Does nothing if the lock's node has died.
     *
     * @throws IllegalMonitorStateException if the calling thread does not hold the lock
     */
    @Override
    public void unlock() {
        RemoteReference home = Handles.homeOf(this);
        try {
            PERFORM.tell(this, Action.UNLOCK, 0L, HeldResources.trail(Job.current()));
        } catch (RemoteError e) {
            RemoteMonitors.failedToRelease(home, e);
        } finally {
            if (home != null) {
                Job.current().endpoint().cluster().shareConnections();
            }
        }
    }

    /** The condition is a remote object too, on the lock's node. */
    @Override
    public Condition newCondition() {
        return PERFORM.ask(this, Condition.class, Action.NEW_CONDITION, 0L, null);
    }

    public boolean isLocked() {
        return PERFORM.ask(this, Boolean.class, Action.IS_LOCKED, 0L, null);
    }

    public boolean isHeldByCurrentThread() {
        return getHoldCount() > 0;
    }

    /** How many times the calling thread has locked it and not yet unlocked it. */
    public int getHoldCount() {
        return PERFORM.ask(this, Integer.class, Action.HOLD_COUNT, 0L, null);
    }

    /** An estimate of how many threads wait for the lock. */
    public int getQueueLength() {
        return PERFORM.ask(this, Integer.class, Action.QUEUE_LENGTH, 0L, null);
    }

    /** @param trail where the code is that asks, if a death could end its holds */
    private @Nullable Object perform(Action action, long nanos, long @Nullable [] trail) throws InterruptedException {
        int holds = lock.getHoldCount();
        Object result = perform(action, nanos);
        if (trail != null && lock.getHoldCount() > holds) {
            HeldResources.addLock(Job.current(), lock, trail, lock::unlock);
        } else if (trail != null && lock.getHoldCount() < holds) {
            HeldResources.remove(Job.current(), lock, CallChains.memberOf(trail));
        }
        return result;
    }

    @SuppressWarnings("LockNotBeforeTry") // A later call unlocks.
    private @Nullable Object perform(Action action, long nanos) throws InterruptedException {
        return switch (action) {
            case LOCK -> {
                lock.lock();
                yield true;
            }
            case LOCK_INTERRUPTIBLY -> {
                lock.lockInterruptibly();
                yield true;
            }
            case UNLOCK -> {
                lock.unlock();
                yield null;
            }
            case TRY_LOCK -> lock.tryLock();
            case TRY_LOCK_FOR -> lock.tryLock(nanos, TimeUnit.NANOSECONDS);
            case NEW_CONDITION -> new RemoteCondition(lock.newCondition());
            case IS_LOCKED -> lock.isLocked();
            case HOLD_COUNT -> lock.getHoldCount();
            case QUEUE_LENGTH -> lock.getQueueLength();
        };
    }
}
