package karmi.transport.mpi;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import karmi.transport.spi.MiddlewareThread;
import mpi.MPI;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;

/**
 * The thread that polls MPI for those who sleep. It also initializes and finalizes MPI, which the standard wants done
 * by one thread.
 *
 * <p>MPI cannot be started again, so it ends only when the JVM is exiting and has no listener. A shutdown hook cannot
 * wait for that: other hooks may make calls, and an endpoint may be closed only after all of them. So whichever comes
 * last, the hook or the last listener's {@code close}, holds the JVM until MPI has ended.
 */
final class ProgressThread extends MiddlewareThread {
    /** How long a rank that has died or stopped can delay this one's end: by not answering its BYE, and in all. */
    private static final long BYE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long END_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final WakeupSocket wakeupSocket;
    private final Semaphore started = new Semaphore(0);
    private final MpiListeners listeners = new MpiListeners(new Runnable() {
        @Override
        public void run() {
            endIfDue();
        }
    });

    // Published by the semaphore.
    private @Nullable LinkMultiplexer multiplexer;
    private @Nullable Throwable failure;

    private volatile boolean exiting;
    private volatile boolean ending;

    private ProgressThread(WakeupSocket wakeupSocket) {
        super("karmi-mpi-progress", true);
        this.wakeupSocket = wakeupSocket;
        setContextClassLoader(null);
    }

    static LinkMultiplexer begin(WakeupSocket wakeupSocket) throws IOException {
        ProgressThread thread = new ProgressThread(wakeupSocket);
        thread.start();
        thread.started.acquireUninterruptibly();
        if (thread.multiplexer == null) {
            throw new IOException("MPI could not start: " + thread.failure, thread.failure);
        }
        return thread.multiplexer;
    }

    @Override
    public void run() {
        LinkMultiplexer running;
        try {
            MpiWorld world = new MpiWorld(wakeupSocket.target);
            running = new LinkMultiplexer(world, wakeupSocket, listeners);
            if (world.owned) {
                watchExit();
            }
            multiplexer = running;
        } catch (MPIException | IOException | RuntimeException | Error e) {
            failure = e;
            wakeupSocket.close();
            return;
        } finally {
            started.release();
        }
        while (!ending) {
            turn(running, Long.MAX_VALUE);
        }
        end(running);
    }

    private void turn(LinkMultiplexer running, long longestPause) {
        long pause = WakeupSocket.MILLISECOND;
        try {
            pause = running.progress(wakeupSocket.takeWakeup());
            running.wakeups.run();
            listeners.handOver();
        } catch (InterruptedException | OutOfMemoryError ignored) {
            // Neither is a reason to leave the sleepers asleep.
        } catch (RuntimeException e) {
            getUncaughtExceptionHandler().uncaughtException(this, e);
        }
        try {
            wakeupSocket.await(Math.min(pause, longestPause));
        } catch (OutOfMemoryError ignored) {
            // Likewise.
        }
    }

    private void end(LinkMultiplexer running) {
        long deadline = System.nanoTime() + BYE_NANOS;
        while (!running.leave() && System.nanoTime() - deadline < 0) {
            turn(running, WakeupSocket.MILLISECOND / 4);
        }
        running.wakeups.run();
        try {
            if (!MPI.isFinalized()) {
                running.stop();
                MPI.Finalize();
            }
        } catch (MPIException ignored) {
            // mpirun reports a rank that has not finalized.
        }
    }

    private void watchExit() {
        try {
            Runtime.getRuntime().addShutdownHook(new MiddlewareThread("karmi-mpi-exit", true) {
                @Override
                public void run() {
                    exiting = true;
                    endIfDue();
                }
            });
        } catch (IllegalStateException e) {
            exiting = true;
        }
    }

    private void endIfDue() {
        if (!exiting || !listeners.isEmpty()) {
            return;
        }
        ending = true;
        wakeupSocket.wakeLocally();
        long deadline = System.nanoTime() + END_NANOS;
        boolean interrupted = false;
        while (isAlive() && !equals(currentThread()) && System.nanoTime() - deadline < 0) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(this, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            currentThread().interrupt();
        }
    }
}
