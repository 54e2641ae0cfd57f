package karmi.reference.internal.call;

import karmi.reference.spi.ClusterMembership;
import karmi.transport.spi.MiddlewareThread;

/** The Java thread of a logical thread that began on another node. It has that thread's daemon status. */
final class ServingThread extends MiddlewareThread {
    private final LogicalThread strand;
    volatile boolean serving;
    private volatile boolean endedEverywhere;
    private volatile boolean demoted;

    private ServingThread(LogicalThread strand, boolean daemon) {
        super("karmi-serve-" + strand.id.number() + " " + strand.home.node.name(), daemon);
        this.strand = strand;
        setContextClassLoader(strand.home.node.settings().contextClassLoader());
    }

    static void start(LogicalThread strand, boolean daemon) {
        ServingThread thread = new ServingThread(strand, daemon);
        strand.thread = thread;
        thread.start();
        if (!daemon) {
            JvmExitWatcher.ensureRunning();
        }
    }

    @Override
    public void run() {
        strand.home.swapCurrent(strand);
        try {
            strand.waits.untilStopped(this);
            if (!strand.ended) {
                start(strand, true);
                return;
            }
        } catch (RuntimeException | Error e) {
            // Nothing will read the strand's connections any more, so their callers must not wait.
            strand.home.forget(strand);
            strand.waits.closeInbound();
            strand.retire(false);
            throw e;
        }
        strand.retire(endedEverywhere);
    }

    /** Asked between calls. */
    boolean mustStop() {
        while (strand.bereaved || strand.disowned) {
            strand.bereaved = false;
            strand.disowned = false;
            if (!mustStay()) {
                strand.home.dismissIfUnwanted(strand);
            }
        }
        return strand.ended || demoted;
    }

    /** A thread that holds something needs no sponsor: it may live on elsewhere, or the news of its death be on its way. */
    private boolean mustStay() {
        EndpointState node = strand.home.node;
        ClusterMembership referee = node.settings().referee();
        if (referee == null) {
            return false;
        }
        boolean holds = referee.releaseForDead();
        if ((holds || strand.soughtOrphans) && node.doorman.isExpelled(strand.id.origin())) {
            referee.endOrphanedThread();
            strand.soughtOrphans = false;
            strand.withdraw();
            return false;
        }
        return holds;
    }

    /** Ends this thread once it is idle. */
    void dismiss(boolean everywhere) {
        endedEverywhere = everywhere;
        strand.ended = true;
        strand.waits.wake();
    }

    /** Has a daemon thread take over, once this one is idle. */
    void demote() {
        demoted = true;
        strand.waits.wake();
    }

    @Override
    public boolean isServing() {
        return serving;
    }
}
