package karmi.rmi.internal;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import karmi.rmi.internal.config.NeutralContext;
import karmi.rmi.internal.dgc.LeaseTable;
import karmi.rmi.internal.dgc.PeriodicGc;
import karmi.transport.spi.MiddlewareThread;

/** The thread that keeps the JVM alive while objects are exported. It ends leases, and unexports what was collected. */
final class ExportReaper {
    /** How often it looks whether the last calls have ended. */
    private static final int STEP_MILLIS = 20;

    private final RmiExportTable exports;
    private final LeaseTable leases;

    // Guarded by this.
    private final List<ExportedObject> closing = new ArrayList<>();
    private int exported;
    private boolean running;

    ExportReaper(RmiExportTable exports, LeaseTable leases) {
        this.exports = exports;
        this.leases = leases;
    }

    synchronized void keepAlive() {
        exported++;
        if (!running) {
            NeutralContext.run(() -> new MiddlewareThread("karmi-reaper", false) {
                        @Override
                        public void run() {
                            reap();
                        }
                    })
                    .start();
            running = true;
        }
    }

    synchronized void letGo(ExportedObject export) {
        closing.removeIf(earlier -> !earlier.hasCalls());
        if (export.hasCalls()) {
            closing.add(export);
        }
        if (--exported == 0) {
            new WeakReference<>(null, exports.collected).enqueue();
        }
    }

    private void reap() {
        long period = Math.max(1, leases.leaseNanos / 4);
        long swept = System.nanoTime();
        while (true) {
            try {
                if (isOver()) {
                    return;
                }
                long wait = TimeUnit.NANOSECONDS.toMillis(swept + period - System.nanoTime());
                wait = Math.min(wait, isClosing() ? STEP_MILLIS : PeriodicGc.SERVER.millis());
                Reference<?> dead = exports.collected.remove(Math.max(1, wait));
                if (dead != null) {
                    exports.forget(dead);
                }
                long now = System.nanoTime();
                if (now - swept >= period) {
                    swept = now;
                    leases.evict(now);
                    exports.all().forEach(export -> export.change(0, 0));
                }
                PeriodicGc.SERVER.collectIfDue();
            } catch (InterruptedException | OutOfMemoryError ignored) {
                // Neither is a reason to let the JVM exit.
            }
        }
    }

    private synchronized boolean isClosing() {
        return exported == 0;
    }

    /** As in the JDK, the calls that are inside an unexported object still keep the JVM alive. */
    private boolean isOver() throws InterruptedException {
        boolean replying;
        synchronized (this) {
            replying = closing.removeIf(export -> !export.hasCalls());
        }
        if (replying) {
            // A call leaves its object just before the reply's last frame is sent.
            Thread.sleep(STEP_MILLIS);
        }
        synchronized (this) {
            running = exported > 0 || !closing.isEmpty();
            return !running;
        }
    }
}
