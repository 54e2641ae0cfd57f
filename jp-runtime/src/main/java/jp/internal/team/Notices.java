package jp.internal.team;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobFailure;
import jp.internal.cluster.JobThread;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Calls without which some thread would wait for ever. Each can be repeated without harm. */
final class Notices {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final int ATTEMPTS = 150;

    private Notices() {}

    /**
     * Calls a node until that succeeds, since it may be at a limit on threads or descriptors. If that lasts, the job ends. An
     * interrupt is kept for later.
     *
     * @return the result, or null if the node is dead
     */
    static @Nullable Object deliver(Job job, RuntimeOperation operation, int node, @Nullable Object... args) {
        boolean interrupted = Thread.interrupted();
        try {
            for (int attempt = 1; !job.isDead(node); attempt++) {
                try {
                    return operation.callNode(job, node, args);
                } catch (RemoteError e) {
                    if (attempt == ATTEMPTS) {
                        JobFailure.endJob("A team or barrier cannot go on. " + e.getMessage());
                    }
                    interrupted |= Thread.interrupted();
                    LockSupport.parkNanos(job.isDead(node) ? 0 : RETRY_NANOS);
                }
            }
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** As {@link #deliver}, to several nodes. The operation must do nothing on others. Gives the results of those that live. */
    static List<@Nullable Object> deliverAll(
            Job job, RuntimeOperation operation, BitSet nodes, @Nullable Object... args) {
        List<@Nullable Object> results = new ArrayList<>();
        for (NodeAnswer answer : Broadcast.gatherFrom(nodes, job, operation, args)) {
            results.add(
                    answer.failure() == null ? answer.result() : deliver(job, operation, answer.node(), args.clone()));
        }
        return results;
    }

    static void inBackground(String name, Runnable work) {
        new JobThread(name) {
            @Override
            public void run() {
                work.run();
            }
        }.start();
    }
}
