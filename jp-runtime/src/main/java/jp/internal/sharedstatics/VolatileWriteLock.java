package jp.internal.sharedstatics;

import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;

/**
 * Makes the shared {@code volatile} variables sequentially consistent, with reads that send nothing. A writer takes this lock on
 * every node, stores, and unlocks every node. The messages that unlock are releases, so they bring the value and all earlier writes.
 * A reader waits while its node is locked. So once any thread has seen the new value, none can see the old one.
 *
 * <p>Node 0 is locked first and unlocked last, which lets one writer in at a time.
 */
public final class VolatileWriteLock {
    private static final int FREE = -1;

    /** How soon a waiting thread notices that the writer's node has died. */
    private static final long POLL_MILLIS = 100;

    private static final NodeLocal<VolatileWriteLock> OF_NODE = new NodeLocal<>() {
        @Override
        protected VolatileWriteLock create(Job job) {
            return new VolatileWriteLock(job);
        }
    };

    private static final RuntimeOperation LOCK = RuntimeOperation.ofStatic(VolatileWriteLock.class, "lock", args -> {
        of(args.job()).lock((Integer) args.get(0));
        return null;
    });

    private static final RuntimeOperation UNLOCK =
            RuntimeOperation.ofStatic(VolatileWriteLock.class, "unlock", args -> {
                of(args.job()).unlock();
                return null;
            });

    private final Job job;

    /** The node of the thread that is writing. */
    private volatile int writer = FREE;

    private VolatileWriteLock(Job job) {
        this.job = job;
    }

    public static VolatileWriteLock of(Job job) {
        return OF_NODE.get(job);
    }

    /**
     * Comes before a read, so that it misses no value which another node has seen; and after it, so that the writes which came
     * before that value have all arrived.
     */
    public void awaitWriter() {
        if (writer != FREE) {
            awaitFree();
        }
    }

    public void beginWrite() {
        int locked = 0;
        try {
            for (; locked < job.nodeCount(); locked++) {
                tell(LOCK, locked);
            }
        } catch (RuntimeException | Error e) {
            unlockBelow(locked);
            throw e;
        }
    }

    public void endWrite() {
        unlockBelow(job.nodeCount());
    }

    private void unlockBelow(int count) {
        RemoteError failure = null;
        for (int node = count - 1; node >= 0; node--) {
            try {
                tell(UNLOCK, node);
            } catch (RemoteError e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void tell(RuntimeOperation operation, int node) {
        try {
            if (!job.isDead(node)) {
                operation.callNode(job, node, job.node());
            }
        } catch (RemoteError e) {
            if (!job.isDead(node)) {
                throw e;
            }
        }
    }

    private synchronized void lock(int node) {
        awaitFree();
        writer = node;
    }

    private synchronized void unlock() {
        writer = FREE;
        notifyAll();
    }

    /** A volatile access neither throws nor clears the interrupt. */
    private synchronized void awaitFree() {
        boolean interrupted = false;
        while (writer != FREE && !job.isDead(writer)) {
            try {
                wait(POLL_MILLIS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        writer = FREE;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
