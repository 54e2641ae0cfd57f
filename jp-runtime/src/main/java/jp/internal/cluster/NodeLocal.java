package jp.internal.cluster;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A value of which each node has its own, as each thread has its own of a {@link ThreadLocal}. It is made at its first use, so a
 * node pays nothing for a feature that its program leaves alone.
 */
public abstract class NodeLocal<T> {
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final int index = COUNT.getAndIncrement();

    protected NodeLocal() {}

    /** Makes a node's value. If this throws, the next use tries again. */
    protected abstract T create(Job job);

    public final T get(Job job) {
        T value = getIfCreated(job);
        return value != null ? value : createOnce(job);
    }

    @SuppressWarnings("unchecked") // Only createOnce stores at this index.
    private @Nullable T getIfCreated(Job job) {
        @Nullable Object[] values = job.locals;
        return index < values.length ? (T) values[index] : null;
    }

    private synchronized T createOnce(Job job) {
        T value = getIfCreated(job);
        if (value == null) {
            value = create(job);
            synchronized (COUNT) {
                @Nullable Object[] values = Arrays.copyOf(job.locals, COUNT.get());
                values[index] = value;
                job.locals = values;
            }
        }
        return value;
    }
}
