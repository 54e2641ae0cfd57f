package jp.internal.checkpoint;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jp.internal.cluster.JobThread;
import jp.lang.RemoteError;

/**
 * Does the work of a save or a restore. No interrupt of the program's closes its files, and it has the stack for a long chain of
 * objects with hooks. It is like {@code main}, since the threads that it makes inherit from it.
 */
final class CheckpointThread extends Thread {
    /** Reading takes more stack than writing, and what was saved must be restorable. */
    private static final long WRITING_STACK = 64L << 20;

    private static final long READING_STACK = 8 * WRITING_STACK;

    private CheckpointThread(Runnable work, long stack) {
        super(programGroup(), work, "jp-checkpoint", stack, false);
        setDaemon(false);
    }

    private static ThreadGroup programGroup() {
        ThreadGroup root = JobThread.rootGroup();
        ThreadGroup[] groups = new ThreadGroup[64];
        return Arrays.stream(groups, 0, root.enumerate(groups, false))
                .filter(group -> group.getName().equals("main"))
                .findFirst()
                .orElse(root);
    }

    /** Starts work that may write. */
    static Thread startWriter(Runnable work) {
        Thread thread = new CheckpointThread(work, WRITING_STACK);
        thread.start();
        return thread;
    }

    /** Waits for the work, whatever interrupts come. */
    static <T> T call(Callable<T> work) throws IOException {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable task = () -> {
            try {
                result.complete(work.call());
            } catch (Throwable t) {
                result.completeExceptionally(asIoException(t));
            }
        };
        new CheckpointThread(task, READING_STACK).start();
        try {
            return result.join();
        } catch (CompletionException e) {
            throw (IOException) Objects.requireNonNull(e.getCause());
        }
    }

    static IOException asIoException(Throwable thrown) {
        Throwable cause =
                thrown instanceof InvocationTargetException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (cause instanceof IOException known) {
            return known;
        }
        return new IOException(cause instanceof RemoteError ? cause.getMessage() : cause.toString(), cause);
    }
}
