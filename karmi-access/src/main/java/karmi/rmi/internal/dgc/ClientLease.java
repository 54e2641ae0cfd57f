package karmi.rmi.internal.dgc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.rmi.RemoteException;
import karmi.reference.RemoteReference;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of leases: one for all that it holds of a server. A thread reports changes in bulk and renews the
 * lease, so a stub that arrives costs its call no round trip.
 */
public final class ClientLease<R extends RemoteReference> {
    /** The server that grants the lease. Its {@code toString} goes into the name of the renewing thread. */
    public interface Server {
        LeaseService leaseService();
    }

    /** How long news waits for more. */
    private static final long GATHER_MILLIS = 50;

    /** A stub that was passed on is kept for once to twice this long, or less under a short lease. */
    public static final long HANDOVER_MILLIS = 5000;

    private static final long FIRST_RETRY_MILLIS = 250;
    private static final long LAST_RETRY_MILLIS = 60_000;

    private final Server server;

    // Guarded by this.
    private final HeldStubs<R> heldStubs = new HeldStubs<>();
    private boolean running;

    // The thread's own.
    private final long clientId = Entropy.nextLong();
    private long sequence;

    public ClientLease(Server server) {
        this.server = server;
    }

    /** The stub's reference if this JVM has it already, which then counts as arrived. */
    public synchronized @Nullable R again(long number, boolean fromServer) {
        R known = heldStubs.find(number);
        return known == null ? null : arrived(known, fromServer);
    }

    /** Returns the reference to use, which may have come earlier. */
    public synchronized R arrived(R ref, boolean fromServer) {
        boolean hadNews = heldStubs.hasNews();
        R kept = heldStubs.add(ref, fromServer);
        if (!running) {
            new Renewer().start();
            running = true;
        } else if (!hadNews && heldStubs.hasNews()) {
            wake();
        }
        return kept;
    }

    public synchronized void passedOn(R ref) {
        if (!heldStubs.keepsAny()) {
            wake();
        }
        heldStubs.keep(ref);
    }

    private void wake() {
        new WeakReference<>(null, heldStubs.collected).enqueue();
    }

    private static long now() {
        return NANOSECONDS.toMillis(System.nanoTime());
    }

    private final class Renewer extends MiddlewareThread {
        private long leaseMillis = 2 * HANDOVER_MILLIS;
        private long due = now();
        private long aged = now();
        private long retryMillis;
        private boolean whole = true;

        Renewer() {
            super("karmi-lease " + server, true);
        }

        @Override
        public void run() {
            boolean more = true;
            while (more) {
                try {
                    awaitWork();
                    MILLISECONDS.sleep(Math.min(GATHER_MILLIS, leaseMillis / 8));
                    report();
                    synchronized (ClientLease.this) {
                        more = !heldStubs.isEmpty();
                        running = more;
                    }
                } catch (InterruptedException | OutOfMemoryError e) {
                    whole = true;
                }
            }
        }

        private void awaitWork() throws InterruptedException {
            while (true) {
                long handover = Math.min(HANDOVER_MILLIS, leaseMillis / 2);
                long wait = Math.min(due - now(), PeriodicGc.CLIENT.millis());
                synchronized (ClientLease.this) {
                    if (now() - aged >= handover) {
                        heldStubs.age();
                        aged = now();
                    }
                    if (wait <= 0 || (heldStubs.hasNews() && retryMillis == 0)) {
                        return;
                    }
                    wait = heldStubs.keepsAny() ? Math.min(wait, aged + handover - now()) : wait;
                }
                noteCollected(heldStubs.collected.remove(Math.max(1, wait)));
                PeriodicGc.CLIENT.collectIfDue();
            }
        }

        private void noteCollected(@Nullable Reference<?> first) {
            for (Reference<?> dead = first; dead != null; dead = heldStubs.collected.poll()) {
                synchronized (ClientLease.this) {
                    heldStubs.noteCollected(dead);
                }
            }
        }

        private void report() {
            noteCollected(heldStubs.collected.poll());
            HeldStubs.Report report;
            synchronized (ClientLease.this) {
                report = heldStubs.report(whole);
            }
            long began = now();
            whole = true;
            try {
                long granted = server.leaseService()
                        .report(
                                clientId,
                                ++sequence,
                                report.whole(),
                                report.objects(),
                                report.held(),
                                report.arrived());
                retryMillis = 0;
                whole = granted == LeaseService.UNKNOWN;
                leaseMillis = whole ? leaseMillis : granted;
                due = whole ? began : began + leaseMillis / 2;
            } catch (RemoteException | RuntimeException e) {
                // The report may or may not have arrived, so the next tells everything.
                retryMillis = Math.min(LAST_RETRY_MILLIS, Math.max(FIRST_RETRY_MILLIS, 2 * retryMillis));
                due = now() + retryMillis;
            }
        }
    }
}
