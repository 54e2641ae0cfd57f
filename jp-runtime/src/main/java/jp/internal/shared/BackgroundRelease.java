package jp.internal.shared;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.JobThread;
import jp.internal.cluster.MemoryOrder;
import jp.internal.shared.protocol.Coherence;
import jp.lang.RemoteError;

/**
 * Publishes a node's changes now and then, even if it sends no message. Java does not promise that to a thread that polls a plain
 * variable, but programs that poll with a pause do work on a JVM, and must not hang here.
 */
final class BackgroundRelease extends JobThread {
    private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final SharedMemory memory;

    BackgroundRelease(SharedMemory memory) {
        super("jp-shared");
        this.memory = memory;
    }

    @Override
    public void run() {
        while (true) {
            Thread.interrupted();
            LockSupport.parkNanos(PAUSE_NANOS);
            try {
                memory.release(MemoryOrder.ANYWHERE);
                for (int peer; (peer = memory.node.owedAcknowledgement()) != Coherence.NOBODY; ) {
                    memory.exchange.push(peer);
                }
                memory.finish();
                memory.collector.collectIfDue();
            } catch (RemoteError | OutOfMemoryError ignored) {
                // The job is ending, or memory is short. Nothing is lost, and the program's next release meets the same
                // cause.
            }
        }
    }
}
