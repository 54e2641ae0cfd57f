package jp.sync;

import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.recovery.ReferenceRepair;
import jp.internal.team.SettledBarrier;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/**
 * A meeting point for a fixed number of threads on any nodes. It can be used any number of times. Once each node has sent the same
 * number of parties for some rounds, they meet as the members of a {@link Team} do, and no longer call the barrier's node.
 */
public final class Barrier extends RemoteObject implements Resident {
    private static final RuntimeOperation SYNC = RuntimeOperation.of(
                    Barrier.class, "sync", (self, args) -> self.rounds.arrive((Integer) args.get(0)))
            .stateless();

    private final BarrierState rounds;

    /** This node's part while the parties are settled. Stand-ins have it too. */
    private volatile @Nullable SettledBarrier settled;

    Barrier(int parties) {
        rounds = new BarrierState(parties);
        if (Job.current().keepsGoing()) {
            ReferenceRepair.register(this, rounds);
        }
    }

    /**
     * Waits until all parties have called this method. What each did before happens before what any does afterwards.
     *
     * @throws InterruptedException if interrupted first. The thread then does not count as arrived, and the others go
     *     on waiting.
     * @throws jp.lang.RemoteError if a node has died that had this barrier, or where one of its parties began. It then stays
     *     broken.
     */
    public void sync() throws InterruptedException {
        SettledBarrier direct = settled;
        if (direct != null && direct.sync()) {
            return;
        }
        Job job = Job.current();
        if (SYNC.call(this, job.node()) instanceof Long settlement) {
            settled = SettledBarrier.find(job, settlement);
        } else if (direct != null) {
            settled = null;
        }
    }
}
