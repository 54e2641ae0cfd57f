package karmi.transport.mpi;

import java.util.ArrayList;
import java.util.List;
import karmi.transport.Waiter;

/**
 * Who is to be woken once the multiplexer's monitor is free. Waking takes a system call, and the first thing that a
 * woken thread needs is that monitor.
 */
final class PendingWakeups {
    private final WakeupSocket wakeupSocket;
    private volatile boolean due;

    // Guarded by this.
    private final List<Waiter> waiters = new ArrayList<>();
    private final List<WakeupSocket.Target> targets = new ArrayList<>();
    private boolean progress;

    PendingWakeups(WakeupSocket wakeupSocket) {
        this.wakeupSocket = wakeupSocket;
    }

    synchronized void wake(Waiter waiter) {
        waiters.add(waiter);
        due = true;
    }

    /** Empties the list. */
    synchronized void wakeAll(List<Waiter> all) {
        waiters.addAll(all);
        due = true;
        all.clear();
    }

    synchronized void wakeRank(PeerRank rank) {
        if (rank.wakeupTarget != null && !targets.contains(rank.wakeupTarget)) {
            targets.add(rank.wakeupTarget);
            due = true;
        }
    }

    synchronized void wakeProgress() {
        progress = true;
        due = true;
    }

    /** Call this after leaving the multiplexer's monitor. */
    void run() {
        while (due) {
            runOne();
        }
    }

    private void runOne() {
        StackSpaceCheck.checkRoom();
        WakeupSocket.Target rank = null;
        Waiter waiter = null;
        boolean own = false;
        synchronized (this) {
            if (!targets.isEmpty()) {
                rank = targets.remove(targets.size() - 1);
            } else if (!waiters.isEmpty()) {
                waiter = waiters.remove(waiters.size() - 1);
            } else {
                own = progress;
                progress = false;
                due = false;
            }
        }
        if (rank != null) {
            wakeupSocket.wakeRank(rank);
        } else if (waiter != null) {
            waiter.wake();
        } else if (own) {
            wakeupSocket.wakeLocally();
        }
    }
}
