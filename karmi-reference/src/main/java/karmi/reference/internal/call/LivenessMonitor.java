package karmi.reference.internal.call;

import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.reference.internal.session.ClientSession;
import karmi.reference.internal.session.DirectLinks;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/** Sends heartbeats, notices threads and peers that have died, and closes surplus connections. It starts with the first session. */
final class LivenessMonitor extends MiddlewareThread {
    private static final long LONGEST_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LONGEST_FULL_HEAP_NANOS = TimeUnit.SECONDS.toNanos(3);
    /** For a few connections. */
    private static final int ENOUGH_BYTES = 128 << 10;

    private static final long SHORTEST_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** A member that has called more others than this closes its idle connections and control links. */
    private static final int MANY_PEERS = 16;

    private final EndpointState endpoint;
    private volatile long now;
    private boolean started;

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from leaving the allocation out.
    private volatile byte @Nullable [] probe;

    private final Object starting = new Object();

    LivenessMonitor(EndpointState endpoint) {
        super("karmi-liveness " + endpoint.name(), true);
        this.endpoint = endpoint;
    }

    void needed() {
        synchronized (starting) {
            if (!started) {
                start();
                started = true;
            }
        }
    }

    /**
     * A coarse clock, in nanoseconds, that nearly stands still while this process does. So a peer is not blamed for a
     * silence that this endpoint slept through, as under Ctrl-Z.
     */
    long now() {
        return now;
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes it.
    public void run() {
        long period = Math.max(
                SHORTEST_PERIOD_NANOS,
                Math.min(LONGEST_PERIOD_NANOS, endpoint.settings().timeoutNanos() / ClientSession.HEARTBEATS));
        boolean clustered = endpoint.settings().membership() != null;
        long lastWholeRound = 0;
        long last = System.nanoTime();
        // A thread that was asleep when the endpoint closed wakes a moment later.
        while (!endpoint.isClosed() || !endpoint.threads.freeSleepers()) {
            Thread.interrupted();
            LockSupport.parkNanos(period);
            long time = System.nanoTime();
            now += Math.min(time - last, 2 * period);
            last = time;
            try {
                endpoint.threads.sweep();
                Set<RemotePeer> peers = endpoint.peers();
                boolean crowded = clustered && isCrowded(peers);
                for (RemotePeer peer : peers) {
                    peer.heartbeat(now, crowded);
                    peer.trim(now, crowded);
                    if (peer.forgotten && peer.pool.isIdle()) {
                        endpoint.remove(peer);
                    }
                }
                endpoint.acceptor.closeSilentSessions(now);
                DirectLinks direct = endpoint.directLinksIfAny();
                if (direct != null) {
                    direct.tend();
                }
                if (endpoint.memoryShort) {
                    probe = new byte[ENOUGH_BYTES];
                    probe = null;
                    endpoint.memoryShort = false;
                }
                lastWholeRound = now;
            } catch (OutOfMemoryError e) {
                endpoint.memoryShort = true;
                // The next round may find memory. A member that finds none for long could not even refuse a call.
                if (clustered && now - lastWholeRound > LONGEST_FULL_HEAP_NANOS) {
                    throw e;
                }
            }
        }
    }

    private static boolean isCrowded(Set<RemotePeer> peers) {
        int lasting = 0;
        for (RemotePeer peer : peers) {
            lasting += peer.isLasting() ? 1 : 0;
        }
        return lasting > MANY_PEERS;
    }

    void wake() {
        LockSupport.unpark(this);
    }
}
