package jp.internal.node;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import jp.internal.cluster.JobThread;
import org.jspecify.annotations.Nullable;

/** The program's thread {@code main}. It has a group of its own, so the program does not count the job's threads. */
final class MainThread {
    private final MainTask task;
    private final Thread thread;

    MainThread(MainTask task) {
        this.task = task;
        ThreadGroup group = new ThreadGroup(JobThread.rootGroup(), "main") {
            @Override
            public void uncaughtException(Thread ending, Throwable thrown) {
                if (ending == MainThread.this.thread) {
                    endAtMain(thrown, Collections.newSetFromMap(new IdentityHashMap<>()));
                }
                super.uncaughtException(ending, thrown);
            }
        };
        thread = new Thread(group, task, "main");
    }

    void start() {
        thread.start();
    }

    /** Whether {@code main} has ended with an exception. */
    boolean threw() {
        return thread.getState() == Thread.State.TERMINATED && !task.returned;
    }

    /** Drops the frame of {@code Thread.run}, which the main thread of {@code java} does not have. */
    private static void endAtMain(@Nullable Throwable thrown, Set<Throwable> seen) {
        if (thrown == null || !seen.add(thrown)) {
            return;
        }
        OutdatedClassFiles.endJobIfCauseOf(thrown);
        StackTraceElement[] frames = thrown.getStackTrace();
        int last = frames.length - 1;
        if (last >= 0
                && frames[last].getClassName().equals(Thread.class.getName())
                && (last == 0 || frames[last - 1].getMethodName().matches("main|<clinit>|<init>"))) {
            thrown.setStackTrace(Arrays.copyOf(frames, last));
        }
        endAtMain(thrown.getCause(), seen);
        for (Throwable suppressed : thrown.getSuppressed()) {
            endAtMain(suppressed, seen);
        }
    }
}
