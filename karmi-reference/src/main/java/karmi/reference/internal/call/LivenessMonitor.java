package karmi.reference.internal.call;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.reference.internal.session.ClientSession;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/** Notices threads and peers that have died, and closes surplus connections. It starts with the first session. */
public final class LivenessMonitor extends MiddlewareThread {
    private static final long LONGEST_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LONGEST_FULL_HEAP_NANOS = TimeUnit.SECONDS.toNanos(3);
    /** For a few connections. */
    private static final int ENOUGH_BYTES = 128 << 10;

    private static final long SHORTEST_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final EndpointState node;
    private volatile long now;
    private boolean started;

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from leaving the allocation out.
    private volatile byte @Nullable [] probe;

    private final Object starting = new Object();

    LivenessMonitor(EndpointState node) {
        super("karmi-housekeeper " + node.name(), true);
        this.node = node;
    }

    public void needed() {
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
    public long now() {
        return now;
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes it.
    public void run() {
        long period = Math.max(
                SHORTEST_PERIOD_NANOS,
                Math.min(LONGEST_PERIOD_NANOS, node.settings().timeoutNanos() / ClientSession.BEATS));
        boolean refereed = node.settings().referee() != null;
        long lastWholeRound = 0;
        long last = System.nanoTime();
        // A thread that was asleep when the endpoint closed wakes a moment later.
        while (!node.isClosed() || !node.strands.freeSleepers()) {
            Thread.interrupted();
            LockSupport.parkNanos(period);
            long time = System.nanoTime();
            now += Math.min(time - last, 2 * period);
            last = time;
            try {
                node.strands.sweep();
                for (RemotePeer peer : node.peers()) {
                    peer.beat(now);
                    peer.pool.trim();
                    if (peer.forgotten && peer.pool.isIdle()) {
                        node.remove(peer);
                    }
                }
                node.doorman.dismissSilent(now);
                if (node.starved) {
                    probe = new byte[ENOUGH_BYTES];
                    probe = null;
                    node.starved = false;
                }
                lastWholeRound = now;
            } catch (OutOfMemoryError e) {
                node.starved = true;
                // The next round may find memory. A member that finds none for long could not even refuse a call.
                if (refereed && now - lastWholeRound > LONGEST_FULL_HEAP_NANOS) {
                    throw e;
                }
            }
        }
    }

    void wake() {
        LockSupport.unpark(this);
    }
}
