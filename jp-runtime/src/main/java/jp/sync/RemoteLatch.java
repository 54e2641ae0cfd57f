package jp.sync;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteObject;
import jp.lang.Resident;

/** A {@link CountDownLatch} for threads on any node. Once its count is zero, it stays open. */
public final class RemoteLatch extends RemoteObject implements Resident {
    private static final RuntimeOperation COUNT_DOWN =
            RuntimeOperation.of(RemoteLatch.class, "countDown", (self, args) -> {
                self.latch.countDown();
                return null;
            });

    private static final RuntimeOperation AWAIT = RuntimeOperation.of(RemoteLatch.class, "await", (self, args) -> {
        self.latch.await();
        return null;
    });

    private static final RuntimeOperation AWAIT_FOR = RuntimeOperation.of(
            RemoteLatch.class, "awaitFor", (self, args) -> self.latch.await((Long) args.get(0), TimeUnit.NANOSECONDS));

    private static final RuntimeOperation GET_COUNT =
            RuntimeOperation.of(RemoteLatch.class, "getCount", (self, args) -> self.latch.getCount());

    private final CountDownLatch latch;

    /** @throws IllegalArgumentException if the count is negative */
    public RemoteLatch(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("A latch needs a count of at least 0, but got " + count);
        }
        this.latch = new CountDownLatch(count);
    }

    /** Lowers the count, unless it is zero. */
    public void countDown() {
        COUNT_DOWN.tell(this);
    }

    /** Waits until the count is zero. */
    public void await() throws InterruptedException {
        AWAIT.tell(this);
    }

    /** Returns false if the time ran out before the count was zero. */
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return AWAIT_FOR.ask(this, Boolean.class, unit.toNanos(time));
    }

    public long getCount() {
        return GET_COUNT.ask(this, Long.class);
    }
}
