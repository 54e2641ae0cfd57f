package jp.internal.job;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import jp.lang.RemoteError;
import karmi.reference.Endpoint;

/**
 * Prints an uncaught exception as Java does, but holds back one that may come from another node's death. A caller can
 * notice that before the launcher does, and its stack trace would bury the line that names the cause. If a node has
 * died, the job is over before the pause is.
 *
 * <p>It also ends the node when a full heap kills a thread of the machinery, for whom others would wait for ever.
 */
final class UncaughtExceptions implements Thread.UncaughtExceptionHandler {
    private static final long PAUSE_MILLIS = 500;

    // With the heap full nothing can be allocated and no class looked up, so all of that is done beforehand.
    private final Runtime runtime = Runtime.getRuntime();
    private final Class<?> outOfMemory = OutOfMemoryError.class;
    private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
    private final byte[] lastWords =
            "java.lang.OutOfMemoryError: this node's heap is too full to go on. Raise -J-Xmx.\n"
                    .getBytes(StandardCharsets.US_ASCII);

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        if (outOfMemory.isInstance(thrown) && (thread instanceof JobThread || Endpoint.isOwnThread(thread))) {
            haltForLackOfMemory();
        }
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

    /** Allocates nothing. */
    void haltForLackOfMemory() {
        try {
            err.write(lastWords);
        } catch (IOException e) {
            // The launcher still reports the node's end.
        } finally {
            runtime.halt(1);
        }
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
