package karmi.reference.internal.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CachedOriginal;
import karmi.reference.spi.cache.CopyOffer;
import karmi.reference.spi.cache.InvalidationRound;
import karmi.reference.spi.cache.Invalidator;
import karmi.reference.spi.cache.StateSnapshots;

/** Bars an object to writers from its first copy until the next write. */
public final class LeasedProvider implements CacheProtocol.Provider {
    private final long objectNumber;
    private final CachedOriginal original;
    private final Invalidator invalidator;
    private final long leaseNanos;

    // Guarded by this.
    private final ReaderLeases leases = new ReaderLeases();
    private final List<Thread> copying = new ArrayList<>();
    private boolean revoking;

    /** That of the barred state, or 0. */
    private long stamp;

    public LeasedProvider(long objectNumber, CachedOriginal original, Invalidator invalidator, long leaseNanos) {
        this.objectNumber = objectNumber;
        this.original = original;
        this.invalidator = invalidator;
        this.leaseNanos = leaseNanos;
    }

    @Override
    public CopyOffer offer(int reader, long readersStamp, long mostBytes) {
        long copied;
        synchronized (this) {
            if (stamp == 0 && !revoking) {
                stamp = original.bar();
            }
            if (stamp == 0 || revoking) {
                return CopyOffer.BUSY;
            }
            if (stamp == readersStamp) {
                leases.grant(reader, PositiveClock.now(), leaseNanos);
                return new CopyOffer(CopyOffer.Kind.RENEWAL, stamp, leaseNanos, 0, null);
            }
            copied = stamp;
            copying.add(Thread.currentThread());
        }
        // The copy is made before it is sent, so that no writer waits for a slow reader.
        StateSnapshots.Snapshot snapshot;
        try {
            snapshot = original.snapshot(mostBytes);
        } finally {
            synchronized (this) {
                copying.remove(Thread.currentThread());
                notifyAll();
            }
        }
        synchronized (this) {
            if (stamp != copied || revoking) {
                return CopyOffer.BUSY;
            }
            if (snapshot == null) {
                return CopyOffer.NONE;
            }
            leases.grant(reader, PositiveClock.now(), leaseNanos);
            return new CopyOffer(CopyOffer.Kind.COPY, stamp, leaseNanos, snapshot.bytes(), snapshot.state());
        }
    }

    @Override
    public void beforeWrite() {
        // The flag belongs to the write, not to the messages before it.
        boolean interrupted = Thread.interrupted();
        try {
            synchronized (this) {
                while (revoking) {
                    interrupted |= pause(leaseNanos);
                }
                if (stamp == 0) {
                    return;
                }
                revoking = true;
            }
            try {
                interrupted |= revoke();
            } finally {
                synchronized (this) {
                    revoking = false;
                    notifyAll();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** If this throws, the object stays barred. Returns whether it took an interrupt. */
    private boolean revoke() {
        boolean interrupted = false;
        InvalidationRound round;
        synchronized (this) {
            // Copying calls the hash codes of keys, which can lead to this writer. A copy that is overtaken is never
            // sent.
            long end = PositiveClock.now() + leaseNanos;
            while (!copying.isEmpty() && !copying.contains(Thread.currentThread()) && PositiveClock.now() < end) {
                interrupted |= pause(end - PositiveClock.now());
            }
            round = leases.revoke(objectNumber, PositiveClock.INSTANCE);
        }
        if (!round.await(0)) {
            invalidator.send(round);
            round.await(Long.MAX_VALUE);
        }
        synchronized (this) {
            original.unbar();
            stamp = 0;
            leases.clear();
        }
        return interrupted;
    }

    /** Returns whether it took an interrupt. */
    private boolean pause(long nanos) {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }
}
