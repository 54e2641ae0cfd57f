package jp.internal.objects;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import karmi.reference.spi.GuardedTarget;

/**
 * What the object space needs of an instance that takes part in caching. It is a class with one subclass, and no interface, so
 * that the JIT drops the cast to that subclass from a cached read.
 */
public abstract class CacheState {
    private static final AtomicReferenceFieldUpdater<Handle, CacheState> OF_HANDLE =
            AtomicReferenceFieldUpdater.newUpdater(Handle.class, CacheState.class, "cacheState");

    protected CacheState() {}

    /** Makes this the object's state, unless another thread has just given it one. */
    protected final void attachTo(Handle object) {
        OF_HANDLE.compareAndSet(object, null, this);
    }

    /** Returns once no other node can read a copy. */
    public abstract void beforeWrite();

    /** The way in for one request that only reads. See {@link GuardedTarget#forReading}. */
    protected abstract GuardedTarget entranceForReading(Handle object);

    /** Whether the object is found on this node. Unlike entering its guard, this invalidates no copy. */
    protected abstract boolean isAtHome(Handle object);
}
