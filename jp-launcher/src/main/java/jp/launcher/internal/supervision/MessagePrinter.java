package jp.launcher.internal.supervision;

import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.LauncherMessages;
import org.jspecify.annotations.Nullable;

/** Prints the launcher's lines while a job runs, in order. Standard error may be a full pipe, and the job must not wait. */
final class MessagePrinter {
    /** So that a line normally precedes what the program prints about the same news. */
    private static final long PATIENCE_MILLIS = 100;

    private @Nullable Thread last;

    void post(String line) {
        Thread previous = last;
        last = DaemonThreads.start("bulletin", () -> {
            if (previous != null) {
                previous.join();
            }
            LauncherMessages.report(line);
        });
        try {
            last.join(PATIENCE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits until all are printed. */
    void drain() throws InterruptedException {
        if (last != null) {
            last.join();
        }
    }
}
