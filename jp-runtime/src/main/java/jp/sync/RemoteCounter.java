package jp.sync;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteObject;
import jp.lang.Resident;

/** An {@link AtomicLong} for threads on any node. A method that takes no function is one call. */
public final class RemoteCounter extends RemoteObject implements Resident {
    private static final RuntimeOperation GET =
            RuntimeOperation.of(RemoteCounter.class, "get", (self, args) -> self.value.get());

    private static final RuntimeOperation SET =
            RuntimeOperation.of(RemoteCounter.class, "set", (self, args) -> self.value.getAndSet((Long) args.get(0)));

    private static final RuntimeOperation ADD =
            RuntimeOperation.of(RemoteCounter.class, "add", (self, args) -> self.value.getAndAdd((Long) args.get(0)));

    private static final RuntimeOperation EXCHANGE = RuntimeOperation.of(
            RemoteCounter.class,
            "exchange",
            (self, args) -> self.value.compareAndExchange((Long) args.get(0), (Long) args.get(1)));

    private final AtomicLong value;

    /** Starts at zero. */
    public RemoteCounter() {
        this(0);
    }

    public RemoteCounter(long initial) {
        this.value = new AtomicLong(initial);
    }

    public long get() {
        return GET.ask(this, Long.class);
    }

    public void set(long next) {
        SET.tell(this, next);
    }

    public long getAndSet(long next) {
        return SET.ask(this, Long.class, next);
    }

    public long getAndAdd(long delta) {
        return ADD.ask(this, Long.class, delta);
    }

    public long addAndGet(long delta) {
        return getAndAdd(delta) + delta;
    }

    public long getAndIncrement() {
        return getAndAdd(1);
    }

    public long incrementAndGet() {
        return addAndGet(1);
    }

    public long getAndDecrement() {
        return getAndAdd(-1);
    }

    public long decrementAndGet() {
        return addAndGet(-1);
    }

    public boolean compareAndSet(long expected, long next) {
        return EXCHANGE.ask(this, Long.class, expected, next) == expected;
    }

    /** The function runs at the caller, and again each time that another thread changed the value in between. */
    public long updateAndGet(LongUnaryOperator function) {
        long seen = get();
        while (true) {
            long next = function.applyAsLong(seen);
            long found = EXCHANGE.ask(this, Long.class, seen, next);
            if (found == seen) {
                return next;
            }
            seen = found;
        }
    }

    /** Like {@link #updateAndGet}. The function gets the current value first. */
    public long accumulateAndGet(long operand, LongBinaryOperator function) {
        return updateAndGet(current -> function.applyAsLong(current, operand));
    }

    /** The current value. */
    @Override
    public String toString() {
        return Long.toString(get());
    }
}
