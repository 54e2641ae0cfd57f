package jp.launcher.internal.supervision;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Counts a signal once that reaches many of a job's processes, as those of a terminal or a scheduler do. Not thread-safe. */
final class SignalMerger {
    private static final long SAME_SIGNAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** The processes that have reported the last signal. */
    private final Set<Integer> reporters = new HashSet<>();

    private long lastHandled;

    /** Whether a process reports another signal than the last one. */
    boolean isNew(int process) {
        if (reporters.contains(process) || System.nanoTime() - lastHandled > SAME_SIGNAL_NANOS) {
            reporters.clear();
        }
        return reporters.isEmpty();
    }

    /** Follows each {@link #isNew}, once the signal has had its effect. */
    void handled(int process) {
        reporters.add(process);
        lastHandled = System.nanoTime();
    }
}
