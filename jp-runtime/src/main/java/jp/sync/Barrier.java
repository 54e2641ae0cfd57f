package jp.sync;

import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.recovery.ReferenceRepair;
import jp.lang.RemoteObject;
import jp.lang.Resident;

/** A meeting point for a fixed number of threads on any nodes. It can be used any number of times. */
public final class Barrier extends RemoteObject implements Resident {
    private static final RuntimeOperation SYNC = RuntimeOperation.of(Barrier.class, "sync", (self, args) -> {
        self.rounds.arrive();
        return null;
    });

    private final BarrierState rounds;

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
        SYNC.tell(this);
    }
}
