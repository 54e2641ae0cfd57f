package jp.sync;

import java.util.BitSet;
import jp.internal.cluster.Job;
import jp.internal.recovery.ReferenceRepair;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** The half of a {@link Barrier} that is on its node. */
final class BarrierState implements ReferenceRepair.DeathListener {
    private final int parties;

    /** The nodes where the threads began that have ever arrived. */
    private final BitSet origins = new BitSet();

    private int waiting;
    private long round;
    private @Nullable String deathReason;

    BarrierState(int parties) {
        this.parties = parties;
    }

    synchronized void arrive() throws InterruptedException {
        Job job = Job.current();
        if (job.keepsGoing()) {
            int origin = job.endpoint().cluster().originOfThread();
            origins.set(origin);
            died(origin, false);
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        checkWhole();
        if (++waiting == parties) {
            waiting = 0;
            round++;
            notifyAll();
            return;
        }
        long mine = round;
        try {
            while (round == mine) {
                checkWhole();
                wait();
            }
        } catch (InterruptedException e) {
            if (round == mine) {
                waiting--;
                throw e;
            }
            // The round counted this thread, so it passes, and keeps the interrupt for later.
            Thread.currentThread().interrupt();
        }
    }

    private void checkWhole() {
        if (deathReason != null) {
            throw new RemoteError("The barrier is broken: " + deathReason + ".");
        }
    }

    /** Parties have no names, so a node that could have become one counts as one. */
    @Override
    public synchronized void died(int node, boolean hadReference) {
        if (deathReason == null && (hadReference || origins.get(node))) {
            deathReason = Job.current().deadNodes().deathReasonOf(node);
            notifyAll();
        }
    }
}
