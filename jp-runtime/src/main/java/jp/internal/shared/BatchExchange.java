package jp.internal.shared;

import java.util.concurrent.locks.ReentrantLock;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.shared.protocol.BatchFormat;
import jp.internal.shared.protocol.Coherence;
import jp.lang.RemoteError;
import karmi.reference.spi.StackReserve;

/**
 * Carries the protocol's batches as calls, one each way. The thread that needs an answer asks for it until it has come, so nothing
 * waits for a thread that may have failed. The server of an {@link #ask} waits only for {@link #push}es, and theirs for nothing.
 */
final class BatchExchange {
    private static final RuntimeOperation EXCHANGE =
            RuntimeOperation.ofStatic(BatchExchange.class, "exchange", args -> {
                SharedMemory memory = SharedMemory.of(args.job());
                return memory.exchange.serve((Integer) args.get(0), args.get(1), (Boolean) args.get(2));
            });

    /** Apart, since few jobs need it. */
    private static final class Rare {
        static final RuntimeOperation RELEASE = RuntimeOperation.ofStatic(
                Rare.class, "release", args -> SharedMemory.of(args.job()).publish(Coherence.NOBODY));
    }

    private final Job job;
    private final Coherence node;

    /** Two threads that asked one node at once would get each other's answers, and then have them sent again. */
    private final ReentrantLock[] turns;

    BatchExchange(Job job, Coherence node) {
        this.job = job;
        this.node = node;
        turns = new ReentrantLock[job.nodeCount()];
        for (int peer = 0; peer < turns.length; peer++) {
            turns[peer] = new ReentrantLock();
        }
    }

    /** Sends what is queued for a node, and brings back the answers to all requests. It may instead wait for another thread to. */
    @SuppressWarnings("LockNotBeforeTry") // Taking the lock is only a way to wait.
    void ask(int peer) {
        ReentrantLock turn = turns[peer];
        if (!turn.tryLock()) {
            turn.lock();
            turn.unlock();
            return;
        }
        try {
            unblock(peer);
            exchange(peer, true);
        } finally {
            turn.unlock();
        }
    }

    /** Sends what is queued for a node, and brings back its acknowledgement. */
    void push(int peer) {
        exchange(peer, false);
    }

    /** Has a node make a release that leaves nothing to a message. */
    void awaitRelease(int peer) {
        Rare.RELEASE.callNode(job, peer);
    }

    private void unblock(int peer) {
        for (int blocker; (blocker = node.blockerFor(peer)) != Coherence.NOBODY; ) {
            push(blocker);
        }
    }

    private void exchange(int peer, boolean asking) {
        // The state machine cannot be left at just any call.
        StackReserve.require(100);
        try {
            Object request = BatchFormat.encode(node.outgoing(peer));
            Object reply = EXCHANGE.askNode(job, peer, Object.class, job.node(), request, asking);
            node.receive(peer, BatchFormat.decode(reply), false);
        } catch (RemoteError e) {
            if (!job.isDead(peer)) {
                throw e;
            }
            node.died(peer);
        }
    }

    private Object serve(int peer, Object batch, boolean asking) {
        node.receive(peer, BatchFormat.decode(batch), false);
        if (asking) {
            unblock(peer);
        }
        return BatchFormat.encode(node.outgoing(peer));
    }
}
