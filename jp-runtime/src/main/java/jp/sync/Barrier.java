package jp.sync;

import jp.internal.objects.Builtin;
import jp.lang.RemoteObject;
import jp.lang.Resident;

/** A meeting point for a fixed number of threads on any nodes. It can be used any number of times. */
public final class Barrier extends RemoteObject implements Resident {
    private static final Builtin SYNC = Builtin.of(Barrier.class, "sync", (self, args) -> {
        self.arrive();
        return null;
    });

    private final Object lock = new Object();
    private final int parties;
    private int waiting;
    private long round;

    Barrier(int parties) {
        this.parties = parties;
    }

    /**
     * Waits until all parties have called this method. What each did before happens before what any does afterwards.
     *
     * @throws InterruptedException if interrupted first. The thread then does not count as arrived, and the others go
     *     on waiting.
     */
    public void sync() throws InterruptedException {
        SYNC.tell(this);
    }

    private void arrive() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        synchronized (lock) {
            if (++waiting == parties) {
                waiting = 0;
                round++;
                lock.notifyAll();
                return;
            }
            long mine = round;
            try {
                while (round == mine) {
                    lock.wait();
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
    }
}
