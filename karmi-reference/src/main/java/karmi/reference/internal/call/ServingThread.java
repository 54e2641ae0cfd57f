package karmi.reference.internal.call;

import karmi.reference.spi.ClusterMembership;
import karmi.transport.spi.MiddlewareThread;

/** The Java thread of a logical thread that began on another node. It has that thread's daemon status. */
final class ServingThread extends MiddlewareThread {
    private final LogicalThread logical;
    volatile boolean serving;
    private volatile boolean endedEverywhere;
    private volatile boolean demoted;

    private ServingThread(LogicalThread logical, boolean daemon) {
        super("karmi-serve-" + logical.id.number() + " " + logical.table.endpoint.name(), daemon);
        this.logical = logical;
        setContextClassLoader(logical.table.endpoint.settings().contextClassLoader());
    }

    static void start(LogicalThread logical, boolean daemon) {
        ServingThread thread = new ServingThread(logical, daemon);
        logical.thread = thread;
        thread.start();
        if (!daemon) {
            JvmExitWatcher.ensureRunning();
        }
    }

    @Override
    public void run() {
        logical.table.swapCurrent(logical);
        try {
            logical.waitLoop.untilStopped(this);
            if (!logical.ended) {
                start(logical, true);
                return;
            }
        } catch (RuntimeException | Error e) {
            // Nothing will read the logical thread's connections any more, so their callers must not wait.
            logical.table.forget(logical);
            logical.waitLoop.closeInbound();
            logical.retire(false);
            throw e;
        }
        logical.retire(endedEverywhere);
    }

    /** Asked between calls. */
    boolean mustStop() {
        while (logical.memberDied || logical.unused) {
            logical.memberDied = false;
            logical.unused = false;
            if (!mustStay()) {
                logical.table.dismissIfUnwanted(logical);
            }
        }
        return logical.ended || demoted;
    }

    /** A thread that holds something stays although no session uses it: it may live on elsewhere, or the news of its death be on its way. */
    private boolean mustStay() {
        EndpointState endpoint = logical.table.endpoint;
        ClusterMembership membership = endpoint.settings().membership();
        if (membership == null) {
            return false;
        }
        boolean holds = membership.releaseForDead();
        if ((holds || logical.soughtOrphans) && endpoint.acceptor.isExpelled(logical.id.origin())) {
            membership.endOrphanedThread();
            logical.soughtOrphans = false;
            logical.withdraw();
            return false;
        }
        return holds;
    }

    /** Ends this thread once it is idle. */
    void dismiss(boolean everywhere) {
        endedEverywhere = everywhere;
        logical.ended = true;
        logical.waitLoop.wake();
    }

    /** Has a daemon thread take over, once this one is idle. */
    void demote() {
        demoted = true;
        logical.waitLoop.wake();
    }

    @Override
    public boolean isServing() {
        return serving;
    }
}
