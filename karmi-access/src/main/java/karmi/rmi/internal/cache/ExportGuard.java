package karmi.rmi.internal.cache;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import karmi.reference.spi.cache.CacheProtocol;
import org.jspecify.annotations.Nullable;

/**
 * Who is inside an exported object. All is in one word, so a writer either keeps the object from being barred or sees that it
 * is, and a call pays one atomic step each way. Writers are counted while the object is not cached too, since it may be soon.
 */
public final class ExportGuard {
    /** A call that changes nothing. */
    static final long READ = 1;

    /** A change that is no call by KaRMI. */
    public static final long CHANGE = 1L << 30;

    /** Any other call. */
    public static final long WRITE = READ + CHANGE;

    private static final long BARRED = 1L << 62;
    private static final long CLOSED = Long.MIN_VALUE;
    private static final long CALLS = CHANGE - 1;
    private static final long WRITERS = BARRED - CHANGE;

    private final AtomicLong word = new AtomicLong();
    private volatile CacheProtocol.@Nullable Provider provider;

    /** Comes before the first {@link #bar}. */
    void guardFor(CacheProtocol.Provider provider) {
        this.provider = provider;
    }

    /** Returns false for a call that finds it closed. Otherwise {@link #leave} must follow, and a writer finds no copy left. */
    public boolean enter(long kind) {
        long now = word.addAndGet(kind);
        if (now < 0 && kind != CHANGE) {
            leave(kind);
            return false;
        }
        if ((now & BARRED) != 0 && kind != READ) {
            invalidate(kind);
        }
        return true;
    }

    private void invalidate(long kind) {
        try {
            Objects.requireNonNull(provider).beforeWrite();
        } catch (RuntimeException | Error e) {
            leave(kind);
            throw e;
        }
    }

    public void leave(long kind) {
        word.addAndGet(-kind);
    }

    /** Enters for a {@link #CHANGE}, and gives what ends it. */
    public Runnable beginChange() {
        Runnable end = () -> leave(CHANGE);
        enter(CHANGE);
        return end;
    }

    /** Returns false if a writer is inside, or it is closed. */
    boolean bar() {
        long before = word.getAndUpdate(now -> (now & (WRITERS | CLOSED)) == 0 ? now | BARRED : now);
        return (before & (WRITERS | CLOSED)) == 0;
    }

    void unbar() {
        word.getAndUpdate(now -> now & ~BARRED);
    }

    /** At most once. */
    public void close() {
        word.addAndGet(CLOSED);
    }

    public boolean isClosed() {
        return word.get() < 0;
    }

    public boolean hasCalls() {
        return (word.get() & CALLS) != 0;
    }
}
