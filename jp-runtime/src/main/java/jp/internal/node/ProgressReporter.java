package jp.internal.node;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.tasks.TaskCounts;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;
import jp.spi.control.TaskTally;
import org.jspecify.annotations.Nullable;

/**
 * Tells the launcher of each change in this node's task counts. On node 0 it also draws the launcher's status line, which must not
 * hold up the thread that obeys: a terminal can be stopped.
 */
final class ProgressReporter extends JobThread {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final TaskCounts counts;
    private final ControlSender control;
    private final @Nullable OutputGate output;
    private final AtomicReference<@Nullable String> status = new AtomicReference<>();

    /** Guarded by the counts, which only this class locks. */
    private TaskTally reported = TaskTally.NONE;

    ProgressReporter(Job job, ControlSender control, @Nullable OutputGate output) {
        super("jp-progress");
        this.counts = TaskCounts.of(job);
        this.control = control;
        this.output = output;
    }

    void show(String line) {
        status.set(line);
        LockSupport.unpark(this);
    }

    @Override
    public void run() {
        while (true) {
            Thread.interrupted();
            try {
                String line = status.getAndSet(null);
                if (line != null && output != null) {
                    output.showStatus(line);
                }
                report();
            } catch (Error e) {
                // The heap is full, which loading a class wraps in other errors. A later tick tries again.
            }
            LockSupport.parkNanos(TICK_NANOS);
        }
    }

    void report() {
        synchronized (counts) {
            TaskTally tally = counts.read();
            if (!tally.equals(reported)) {
                reported = tally;
                control.send(new ControlMessage(Kind.TALLY, 0, tally.texts()));
            }
        }
    }
}
