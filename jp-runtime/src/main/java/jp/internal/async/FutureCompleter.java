package jp.internal.async;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import jp.internal.async.limits.GrowingThreadPool;
import jp.internal.async.outcome.AsyncFailure;
import org.jspecify.annotations.Nullable;

/** Completes futures in the order in which their calls ended. If a callback blocks, another thread goes on. */
final class FutureCompleter implements Runnable {

    private final Queue<PendingCall<?>> ended = new ConcurrentLinkedQueue<>();

    /** Whether this task is in the pool's queue, and so will yet see whatever is added. */
    private final AtomicBoolean queued = new AtomicBoolean();

    private final GrowingThreadPool<FutureCompleter> pool;

    /** The future that a worker took last. Guarded by this. */
    private @Nullable PendingCall<?> taken;

    FutureCompleter(int node, boolean daemon) {
        // With one worker, a second is added only when the pool sees that the first is stuck.
        pool = new GrowingThreadPool<>(node, "jp-async-callback", daemon, 1, null);
    }

    /** Comes before a call is started, since its end could not be refused. Gives null, or why it must not be. */
    @Nullable
    AsyncFailure getReady() {
        return pool.getReady();
    }

    void add(PendingCall<?> pending) {
        ended.add(pending);
        ensureQueued();
    }

    private void ensureQueued() {
        if (!queued.get() && queued.compareAndSet(false, true)) {
            pool.submit(this);
        }
    }

    /** A second worker must not overtake the first between its taking a future and completing it. */
    @SuppressWarnings("ThreadPriorityCheck") // The first may need this core, for a few instructions.
    private synchronized @Nullable PendingCall<?> take() {
        while (taken != null && !taken.isDone()) {
            Thread.yield();
        }
        taken = ended.poll();
        return taken;
    }

    @Override
    public void run() {
        queued.set(false);
        for (PendingCall<?> next = take(); next != null; next = take()) {
            if (!ended.isEmpty()) {
                ensureQueued();
            }
            next.publish();
            Thread.interrupted();
            pool.noteProgress();
        }
    }
}
