package jp.internal.cluster;

import org.jspecify.annotations.Nullable;

/**
 * A value of which each node has its own, as each thread has its own of a {@link ThreadLocal}. It is made at its first use, so a
 * node pays nothing for a feature that its program leaves alone.
 */
public abstract class NodeLocal<T> {
    protected NodeLocal() {}

    /** Makes a node's value. If this throws, the next use tries again. */
    protected abstract T create(Job job);

    public final T get(Job job) {
        T value = getIfCreated(job);
        return value != null ? value : createOnce(job);
    }

    @SuppressWarnings("unchecked") // Only createOnce stores under this key.
    private @Nullable T getIfCreated(Job job) {
        return (T) job.locals.get(this);
    }

    private synchronized T createOnce(Job job) {
        T value = getIfCreated(job);
        if (value == null) {
            value = create(job);
            job.locals.put(this, value);
        }
        return value;
    }
}
