package karmi.transport.mpi;

import java.util.ArrayList;
import java.util.List;
import karmi.transport.Waiter;

/**
 * Who is to be woken once the switchboard's monitor is free. Waking takes a system call, and the first thing that a
 * woken thread needs is that monitor.
 */
final class PendingWakeups {
    private final WakeupSocket bell;
    private volatile boolean due;

    // Guarded by this.
    private final List<Waiter> waiters = new ArrayList<>();
    private final List<WakeupSocket.Pull> bells = new ArrayList<>();
    private boolean progress;

    PendingWakeups(WakeupSocket bell) {
        this.bell = bell;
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

    synchronized void ring(PeerRank rank) {
        if (rank.bell != null && !bells.contains(rank.bell)) {
            bells.add(rank.bell);
            due = true;
        }
    }

    synchronized void wakeProgress() {
        progress = true;
        due = true;
    }

    /** Call this after leaving the switchboard's monitor. */
    void run() {
        while (due) {
            runOne();
        }
    }

    private void runOne() {
        StackSpaceCheck.checkRoom();
        WakeupSocket.Pull rank = null;
        Waiter waiter = null;
        boolean own = false;
        synchronized (this) {
            if (!bells.isEmpty()) {
                rank = bells.remove(bells.size() - 1);
            } else if (!waiters.isEmpty()) {
                waiter = waiters.remove(waiters.size() - 1);
            } else {
                own = progress;
                progress = false;
                due = false;
            }
        }
        if (rank != null) {
            bell.ring(rank);
        } else if (waiter != null) {
            waiter.wake();
        } else if (own) {
            bell.ringOwn();
        }
    }
}
