package karmi.reference.internal;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.transport.internal.OwnThread;

/** Notices callers that have died, and closes surplus connections. It starts with the endpoint's first call. */
final class Housekeeper extends OwnThread {
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Node node;
    private boolean started;
    private final Object starting = new Object();

    Housekeeper(Node node) {
        super("karmi-housekeeper " + node.name(), true);
        this.node = node;
    }

    void needed() {
        synchronized (starting) {
            if (!started) {
                start();
                started = true;
            }
        }
    }

    @Override
    public void run() {
        // A thread that was asleep when the endpoint closed wakes a moment later.
        while (!node.isClosed() || !node.strands.freeSleepers()) {
            Thread.interrupted();
            LockSupport.parkNanos(PERIOD_NANOS);
            try {
                node.strands.sweep();
                for (RemotePeer peer : node.peers()) {
                    peer.pool.trim();
                }
            } catch (OutOfMemoryError ignored) {
                // The program has been told too. The next round may find memory.
            }
        }
    }

    void wake() {
        LockSupport.unpark(this);
    }
}
