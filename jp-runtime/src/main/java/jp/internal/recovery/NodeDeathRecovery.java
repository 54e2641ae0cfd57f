package jp.internal.recovery;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.lang.RemoteError;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;

/** Follows the launcher's news of deaths. The repairs make calls, so they run on a thread of their own. */
public final class NodeDeathRecovery {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Job job;
    private final ControlSender control;

    // Guarded by this.
    private final List<Integer> dead = new ArrayList<>();
    private boolean running;

    public NodeDeathRecovery(Job job, ControlSender control) {
        this.job = job;
        this.control = control;
    }

    public void died(int node, String deathReason) {
        job.recordDeath(node, deathReason);
        synchronized (this) {
            dead.add(node);
            if (!running) {
                new JobThread("jp-recovery") {
                    @Override
                    public void run() {
                        repair();
                    }
                }.start();
                running = true;
            }
        }
    }

    private void repair() {
        for (List<Integer> known = unrepaired(0); !known.isEmpty(); ) {
            try {
                ReferenceRepair.repair(job, known);
                control.send(ControlMessage.of(Kind.REPAIRED, known.size()));
                known = unrepaired(known.size());
            } catch (RemoteError | OutOfMemoryError e) {
                // Another node has died meanwhile, or is at a limit.
                Thread.interrupted();
                LockSupport.parkNanos(RETRY_NANOS);
                known = unrepaired(0);
            }
        }
    }

    /** Gives all dead nodes, unless that is just so many; the thread then ends. */
    private synchronized List<Integer> unrepaired(int repaired) {
        running = dead.size() > repaired;
        return running ? List.copyOf(dead) : List.of();
    }

    public synchronized void writeOff(int deaths) {
        ReferenceRepair.writeOff(job, dead.subList(0, deaths));
    }
}
