package karmi.reference.spi.cache;

import karmi.reference.internal.cache.CopyEvictionQueue;
import karmi.reference.internal.cache.LeasedProvider;
import karmi.reference.internal.cache.LeasedReplica;

/** Writes run at the home, once every copy has been invalidated or its lease has run out. */
public final class LeaseBasedCacheProtocol implements CacheProtocol {
    private final long leaseNanos;
    private final Invalidator invalidator;
    private final CopyEvictionQueue queue;

    public LeaseBasedCacheProtocol(CacheSettings settings, Invalidator invalidator) {
        this.leaseNanos = settings.leaseNanos();
        this.invalidator = invalidator;
        this.queue = new CopyEvictionQueue(settings.capacity());
    }

    @Override
    public Provider provide(long objectNumber, CachedOriginal original) {
        return new LeasedProvider(objectNumber, original, invalidator, leaseNanos);
    }

    @Override
    public Replica replicate(CopyHolder holder) {
        return new LeasedReplica(holder, queue);
    }

    /** Lets go of all copies, and so of the objects that they refer to. */
    public void dropCopies() {
        queue.shrinkTo(0);
    }
}
