package jp.sync;

import java.util.Arrays;
import java.util.BitSet;
import jp.internal.cluster.Job;
import jp.internal.recovery.ReferenceRepair;
import jp.internal.team.BarrierSettlement;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** The half of a {@link Barrier} that is on its node. */
final class BarrierState implements ReferenceRepair.DeathListener {
    /** Settling takes some connections, which a barrier that is used a few times would not pay back. */
    private static final int ROUNDS_TO_SETTLE = 16;

    /** A round with parties on more nodes loads this node more, and so counts for more. */
    private static final int FEW_NODES = 8;

    private final int parties;

    /** The nodes where the threads began that have ever arrived. */
    private final BitSet origins = new BitSet();

    // How many parties each node has sent in this round and in the last, and in how many rounds in a row that was the
    // same.
    private final int[] arrivals = new int[Job.current().nodeCount()];
    private int[] lastArrivals = {};
    private long sameRounds;

    /** It doubles with each settlement, so that parties which keep changing cost little. */
    private long roundsToSettle = ROUNDS_TO_SETTLE;

    private @Nullable BarrierSettlement settlement;

    private int waiting;
    private long round;
    private @Nullable String deathReason;

    BarrierState(int parties) {
        this.parties = parties;
    }

    /** Gives the number of the settlement in which the caller is to take its next turn, or null if it is to come here again. */
    synchronized @Nullable Long arrive(int node) throws InterruptedException {
        Job job = Job.current();
        if (job.keepsGoing()) {
            int origin = job.endpoint().cluster().originOfThread();
            origins.set(origin);
            died(origin, false);
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (settlement != null) {
            // The settled parties would not count this one.
            settlement.end();
            settlement = null;
        }
        checkWhole();
        arrivals[node]++;
        if (++waiting == parties) {
            waiting = 0;
            round++;
            notifyAll();
            settleIfSteady(job);
            return settlement == null ? null : settlement.number();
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
                arrivals[node]--;
                throw e;
            }
            // The round counted this thread, so it passes, and keeps the interrupt for later.
            Thread.currentThread().interrupt();
        }
        return settlement == null ? null : settlement.number();
    }

    private void settleIfSteady(Job job) {
        sameRounds = Arrays.equals(arrivals, lastArrivals) ? sameRounds + 1 : 1;
        lastArrivals = arrivals.clone();
        Arrays.fill(arrivals, 0);
        long nodes = Arrays.stream(lastArrivals).filter(count -> count > 0).count();
        if (sameRounds * Math.max(nodes, FEW_NODES) >= roundsToSettle * FEW_NODES) {
            sameRounds = 0;
            roundsToSettle *= 2;
            settlement = BarrierSettlement.begin(job, lastArrivals, origins);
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
            if (settlement != null) {
                settlement.end();
            }
        }
    }
}
