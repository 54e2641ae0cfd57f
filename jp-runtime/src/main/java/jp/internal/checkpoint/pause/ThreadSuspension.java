package jp.internal.checkpoint.pause;

/** Keeps a thread from going on when its wait ends. */
@SuppressWarnings({"removal", "deprecation"})
final class ThreadSuspension {
    static final boolean AVAILABLE = Runtime.version().feature() < 20;

    private ThreadSuspension() {}

    static void suspend(Thread thread) {
        call("suspend", thread);
    }

    static void resume(Thread thread) {
        call("resume", thread);
    }

    private static void call(String method, Thread thread) {
        try {
            if (AVAILABLE) {
                Thread.class.getMethod(method).invoke(thread);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
