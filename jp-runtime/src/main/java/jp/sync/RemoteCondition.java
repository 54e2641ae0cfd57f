package jp.sync;

import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/** A condition of a {@link RemoteLock}, on that lock's node. */
final class RemoteCondition extends RemoteObject implements Condition, Resident {
    private static final RuntimeOperation PERFORM = RuntimeOperation.of(
            RemoteCondition.class, "perform", (self, args) -> self.perform((Action) args.get(0), (Long) args.get(1)));

    private enum Action {
        AWAIT,
        AWAIT_UNINTERRUPTIBLY,
        AWAIT_NANOS,
        AWAIT_FOR,
        SIGNAL,
        SIGNAL_ALL
    }

    private final Condition condition;

    RemoteCondition(Condition condition) {
        this.condition = condition;
    }

    @Override
    public void await() throws InterruptedException {
        PERFORM.tell(this, Action.AWAIT, 0L);
    }

    @Override
    public void awaitUninterruptibly() {
        PERFORM.tell(this, Action.AWAIT_UNINTERRUPTIBLY, 0L);
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        return PERFORM.ask(this, Long.class, Action.AWAIT_NANOS, nanos);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return PERFORM.ask(this, Boolean.class, Action.AWAIT_FOR, unit.toNanos(time));
    }

    /** The deadline is by the caller's clock, which need not agree with that of the lock's host. */
    @Override
    @SuppressWarnings({"JavaUtilDate", "WaitNotInLoop"}) // The interface takes a Date, and the caller has the loop.
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        long now = System.currentTimeMillis();
        return await(Math.max(deadline.getTime(), now) - now, TimeUnit.MILLISECONDS);
    }

    @Override
    public void signal() {
        PERFORM.tell(this, Action.SIGNAL, 0L);
    }

    @Override
    public void signalAll() {
        PERFORM.tell(this, Action.SIGNAL_ALL, 0L);
    }

    @SuppressWarnings("WaitNotInLoop") // The caller has the loop.
    private @Nullable Object perform(Action action, long nanos) throws InterruptedException {
        switch (action) {
            case AWAIT -> condition.await();
            case AWAIT_UNINTERRUPTIBLY -> condition.awaitUninterruptibly();
            case SIGNAL -> condition.signal();
            case SIGNAL_ALL -> condition.signalAll();
            case AWAIT_NANOS -> {
                return condition.awaitNanos(nanos);
            }
            case AWAIT_FOR -> {
                return condition.await(nanos, TimeUnit.NANOSECONDS);
            }
        }
        return null;
    }
}
