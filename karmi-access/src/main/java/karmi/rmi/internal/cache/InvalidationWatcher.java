package karmi.rmi.internal.cache;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import karmi.access.internal.stub.Stub;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CopyHolder;
import karmi.reference.spi.cache.CopyOffer;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/**
 * The copies of one server's objects. While any has a lease, a daemon thread waits at that server for invalidations. It
 * confirms each by its next call, so every copy that is valid or being asked for must be in {@link #watched}.
 */
public final class InvalidationWatcher {
    /** The server of the copied objects. Its {@code toString} goes into the name of the waiting thread. */
    public interface Server {
        InvalidationService invalidationService();
    }

    private static final long SWEEP_NANOS = 1_000_000_000;

    /** What the cache knows of a copy. It holds neither the copy nor the connection to its server. */
    static final class Slot extends WeakReference<CachedCopy> implements CopyHolder {
        final CacheProtocol.Replica replica;
        private final long number;

        // Guarded by the watcher.
        private boolean asking;
        private long leaseEnd = System.nanoTime();

        private Slot(CachedCopy copy, long number, ReferenceQueue<CachedCopy> queue, CacheProtocol protocol) {
            super(copy, queue);
            this.number = number;
            replica = protocol.replicate(this);
        }

        @Override
        public CopyOffer ask(long stamp, long mostBytes) {
            CachedCopy copy = get();
            return copy == null ? CopyOffer.NONE : copy.ask(stamp, mostBytes);
        }

        @Override
        public boolean replace(@Nullable Object state) {
            CachedCopy copy = get();
            if (copy != null) {
                copy.replace(state);
            }
            return true;
        }

        private boolean isIdle(long now) {
            return !asking && now - leaseEnd >= 0;
        }
    }

    /** This JVM's name at the server. */
    final long reader = Entropy.nextLong();

    private final Server server;
    private final ClientCache cache;
    private final ReferenceQueue<CachedCopy> collected = new ReferenceQueue<>();

    // Guarded by this.
    private final Map<Long, Slot> known = new HashMap<>();
    private final Map<Long, Slot> watched = new HashMap<>();
    private boolean running;
    private long swept = System.nanoTime();

    public InvalidationWatcher(Server server, ClientCache cache) {
        this.server = server;
        this.cache = cache;
    }

    public synchronized @Nullable CachedCopy find(long number) {
        Slot slot = known.get(number);
        return slot == null ? null : slot.get();
    }

    /** All stubs of an object share one. */
    public CachedCopy copyFor(CacheableReference ref) {
        CachedCopy copy = find(ref.objectNumber());
        if (copy != null) {
            return copy;
        }
        // Making a stub can make a call, so no lock is held, and the loser of a race is dropped.
        CacheableReference self = ref.withoutLease();
        synchronized (this) {
            for (Reference<?> dead = collected.poll(); dead instanceof Slot slot; dead = collected.poll()) {
                known.remove(slot.number, slot);
                slot.replica.invalidate();
            }
            copy = find(ref.objectNumber());
            if (copy == null) {
                copy = new CachedCopy(cache, this, self);
                known.put(ref.objectNumber(), copy.slot);
                Stub.attach(self.stub(), copy);
            }
            return copy;
        }
    }

    Slot slotFor(CachedCopy copy, long number) {
        return new Slot(copy, number, collected, cache.protocol);
    }

    synchronized void beforeAsking(Slot slot) {
        slot.asking = true;
        Slot other = watched.put(slot.number, slot);
        if (other != null && other != slot) {
            // A finalizer can have brought its copy back.
            other.replica.invalidate();
            slot.leaseEnd = other.leaseEnd;
        }
    }

    /** @param leaseNanos what the server has granted, whether or not a copy has come of it */
    synchronized void afterAsking(Slot slot, long leaseNanos) {
        long now = System.nanoTime();
        slot.asking = false;
        if (leaseNanos > 0) {
            slot.leaseEnd = now + leaseNanos;
        }
        if (slot.isIdle(now)) {
            watched.remove(slot.number, slot);
        } else if (!running) {
            try {
                new Listener().start();
                running = true;
            } catch (OutOfMemoryError noThread) {
                // A writer then waits for the lease to end.
            }
        }
    }

    private synchronized void invalidate(long number) {
        Slot slot = watched.get(number);
        if (slot != null) {
            slot.replica.invalidate();
        }
    }

    /** News must be confirmed in any case. However often it comes, the leases are looked at only now and then. */
    private synchronized boolean isNeeded(boolean hadNews) {
        long now = System.nanoTime();
        if (!hadNews || now - swept > SWEEP_NANOS) {
            swept = now;
            watched.values().removeIf(slot -> slot.isIdle(now));
        }
        running = hadNews || !watched.isEmpty();
        return running;
    }

    /** The copies would be right until their leases end, but a call should fail at once if its server has gone. */
    private synchronized void giveUp() {
        running = false;
        watched.values().forEach(slot -> slot.replica.invalidate());
        watched.values().removeIf(slot -> !slot.asking);
    }

    private final class Listener extends MiddlewareThread {
        Listener() {
            super("karmi-copies " + server, true);
        }

        @Override
        public void run() {
            try {
                listen();
            } catch (RemoteException | InterruptedException | RuntimeException | Error e) {
                giveUp();
            }
        }

        private void listen() throws RemoteException, InterruptedException {
            InvalidationService service = server.invalidationService();
            Duration limit = cache.callTimeout;
            long waitMillis =
                    limit == null ? InvalidationMailboxes.LONGEST_WAIT_MILLIS : Math.max(1, limit.toMillis() / 2);
            long confirmed = 0;
            boolean hadNews = false;
            while (isNeeded(hadNews)) {
                long[] news = service.await(reader, confirmed, waitMillis);
                for (int i = 1; i < news.length; i++) {
                    invalidate(news[i]);
                }
                confirmed = news[0];
                hadNews = news.length > 1;
            }
        }
    }
}
