package jp.internal.job;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import jp.lang.RemoteError;

/**
 * Prints an uncaught exception as Java does, but holds back one that may come from another node's death. A caller can
 * notice that before the launcher does, and its stack trace would bury the line that names the cause. If a node has
 * died, the job is over before the pause is.
 */
final class UncaughtExceptions implements Thread.UncaughtExceptionHandler {
    private static final long PAUSE_MILLIS = 500;

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        // Until JDK 19, Thread.stop ends a thread silently.
        if (thrown.getClass().getName().equals("java.lang.ThreadDeath")
                && Runtime.version().feature() < 20) {
            return;
        }
        if (comesFromTheCluster(thrown)) {
            pause();
        }
        System.err.print("Exception in thread \"".concat(thread.getName()).concat("\" "));
        thrown.printStackTrace(System.err);
    }

    private static boolean comesFromTheCluster(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable t = thrown; t != null && seen.add(t); t = t.getCause()) {
            if (t instanceof RemoteError) {
                return true;
            }
        }
        return false;
    }

    private static void pause() {
        try {
            // The thread is ending, so nothing needs its interrupt flag.
            Thread.interrupted();
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
