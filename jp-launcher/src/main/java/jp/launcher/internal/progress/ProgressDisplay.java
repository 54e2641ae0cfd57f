package jp.launcher.internal.progress;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.LauncherMessages;

/**
 * Shows a line that keeps changing. On a terminal it is redrawn in place, by node 0, which can take it away before each of the
 * program's prints. Elsewhere it is printed now and then. An empty line means that there is nothing to show.
 */
public final class ProgressDisplay {
    /** Java cannot tell whether standard error is a terminal, so the {@code javaparty} script says it. */
    private static final String IS_TERMINAL = "jp.launcher.terminal";

    private static final long TICK_MILLIS = 250;

    /** Between plain lines. The gap doubles from the first to the last, so a short job shows something and a long one fills no log. */
    private static final int FIRST_GAP_TICKS = 4;

    private static final int LAST_GAP_TICKS = 240;

    private final boolean onTerminal = Boolean.getBoolean(IS_TERMINAL);
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread thread;

    /** @param nodeZero takes the lines for a terminal */
    public ProgressDisplay(Supplier<String> lines, Consumer<String> nodeZero) {
        if (onTerminal) {
            LauncherMessages.clearLinesFirst();
        }
        thread = DaemonThreads.start("progress", () -> {
            if (onTerminal) {
                redraw(lines, nodeZero);
            } else {
                print(lines);
            }
        });
    }

    private void redraw(Supplier<String> lines, Consumer<String> nodeZero) throws InterruptedException {
        for (String shown = ""; !ended.await(TICK_MILLIS, TimeUnit.MILLISECONDS); ) {
            String line = lines.get();
            if (!line.equals(shown)) {
                nodeZero.accept(line);
                shown = line;
            }
        }
    }

    private void print(Supplier<String> lines) throws InterruptedException {
        for (int gap = FIRST_GAP_TICKS, ticks = 0; !ended.await(TICK_MILLIS, TimeUnit.MILLISECONDS); ) {
            String line = lines.get();
            if (!line.isEmpty() && ++ticks == gap) {
                LauncherMessages.report(line);
                gap = Math.min(LAST_GAP_TICKS, 2 * gap);
                ticks = 0;
            }
        }
    }

    /** Comes after the nodes have ended. */
    public void end(String lastLine) throws InterruptedException {
        ended.countDown();
        thread.join();
        if (!lastLine.isEmpty()) {
            LauncherMessages.report(lastLine);
        }
    }
}
