package jp.spi.coordinator;

/**
 * How a node came to its end.
 *
 * @param status its process's exit status if that has ended, and otherwise 1
 * @param witness for {@link Cause#CUT_OFF}, a node that it has no connection with
 * @param detail for that cause, what the last attempt to connect said; or an empty text
 */
public record NodeDeath(int node, Cause cause, int status, int witness, String detail) {
    /** A process that a signal ended has this plus the signal's number as its status. */
    public static final int SIGNALLED = 128;

    // A node in these states cannot send a message, so it ends with a status that no signal gives.
    public static final int STATUS_WITH_FULL_HEAP = 251;
    public static final int STATUS_WITHOUT_LAUNCHER = 252;

    /** What the launcher knows. */
    public enum Cause {
        /** Its process has ended, and only the status says more. */
        ENDED,
        /** It was killed while the kernel was killing processes for lack of memory. */
        KILLED_FOR_MEMORY,
        HEAP_FULL,
        /** A signal has made it run its hooks and leave. */
        TOLD_TO_END,
        SILENT,
        /** It answers the launcher, but it and other nodes do not reach each other. */
        CUT_OFF,
        LOST_LAUNCHER,
        LOST_TERMINAL,
        LOST_RANK_AGENT
    }

    public static NodeDeath of(int node, Cause cause) {
        return new NodeDeath(node, cause, 1, node, "");
    }

    /**
     * The end of a process.
     *
     * @param forMemory whether the kernel of its host has killed a process for lack of memory since it started
     */
    public static NodeDeath ofProcess(int node, int status, boolean forMemory) {
        if (status == STATUS_WITH_FULL_HEAP || status == STATUS_WITHOUT_LAUNCHER) {
            return new NodeDeath(
                    node, status == STATUS_WITH_FULL_HEAP ? Cause.HEAP_FULL : Cause.LOST_LAUNCHER, status, node, "");
        }
        boolean killed = forMemory && status == SIGNALLED + 9;
        return new NodeDeath(node, killed ? Cause.KILLED_FOR_MEMORY : Cause.ENDED, status, node, "");
    }

    /** The same broken connection, with the blame at its other end. */
    NodeDeath turned() {
        return new NodeDeath(/* node= */ witness, cause, status, /* witness= */ node, detail);
    }

    /** What the job ends with, if this ends it. */
    int jobStatus() {
        return cause == Cause.HEAP_FULL || cause == Cause.LOST_LAUNCHER ? 1 : status;
    }
}
