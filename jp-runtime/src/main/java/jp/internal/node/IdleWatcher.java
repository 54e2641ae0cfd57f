package jp.internal.node;

import java.lang.management.ManagementFactory;
import jp.internal.cluster.JobThread;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;

/** A node's side of {@code TerminationDetector}: it waits for the program's non-daemon threads. */
final class IdleWatcher {
    private final NodeEndpoint network;

    /** How many threads {@link #threadsMade} has made itself. */
    private long ownThreads;

    IdleWatcher(NodeEndpoint network) {
        this.network = network;
    }

    /** Returns the answer to a probe. The calling thread is not counted. */
    ControlMessage awaitIdle() {
        boolean waited = false;
        while (true) {
            // The count is slow to load, so it is first read when nothing seems to be left.
            waited |= joinAll();
            network.release();
            long started = threadsStarted();
            if (!joinAll()) {
                return ControlMessage.of(waited ? Kind.IDLE_AT_LAST : Kind.IDLE, started);
            }
            waited = true;
        }
    }

    private long threadsStarted() {
        try {
            return network.isUsed() ? ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() : 0;
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Error notLoaded) {
            // The count needs a native library, and the program may have left no descriptor to load that with.
            return threadsMade();
        }
    }

    /** The JVM numbers its threads as they are made. A call that comes from another node to start one makes one too. */
    @SuppressWarnings("deprecation") // threadId() needs JDK 19.
    private long threadsMade() {
        return new Thread("jp-count").getId() - ++ownThreads;
    }

    @SuppressWarnings("ThreadJoinLoop") // The caller looks again whenever a thread was found.
    private boolean joinAll() {
        boolean found = false;
        for (Thread thread : JobThread.all()) {
            // A serving thread stands for its caller's, which is counted on the node where it started.
            if (!thread.isDaemon() && thread != Thread.currentThread() && !network.owns(thread)) {
                found = true;
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    // A program that interrupts every thread does not mean this one.
                }
            }
        }
        return found;
    }
}
