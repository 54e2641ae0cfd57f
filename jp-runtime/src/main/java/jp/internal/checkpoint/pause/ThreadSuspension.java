package jp.internal.checkpoint.pause;

import org.jspecify.annotations.Nullable;

/** Keeps a thread from going on when its wait ends. JDK 20 took that away from {@code Thread}, and left it to the tool interface. */
final class ThreadSuspension {
    private static final boolean BY_THREAD = Runtime.version().feature() < 20;
    private static final @Nullable ToolInterface TOOLS = BY_THREAD ? null : ToolInterface.open();

    private ThreadSuspension() {}

    /** False on JDK 20, and under a debugger from then on. A save then fails if a thread has gone on. */
    static boolean isAvailable() {
        return BY_THREAD || TOOLS != null;
    }

    static void setSuspended(Thread thread, boolean suspended) {
        if (TOOLS != null) {
            TOOLS.setSuspended(thread, suspended);
        } else if (BY_THREAD) {
            try {
                Thread.class.getMethod(suspended ? "suspend" : "resume").invoke(thread);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
