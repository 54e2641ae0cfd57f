package jp.internal.team.step;

import java.util.concurrent.atomic.AtomicInteger;
import karmi.transport.spi.waiting.PollingPolicy;

/** Where the threads of one node wait while the last to arrive acts for all of them. */
public final class LocalGate {
    private final int parties;
    private final AtomicInteger arrived = new AtomicInteger();
    private volatile long openings;

    // Written under this object's lock.
    private volatile int sleepers;
    private volatile int wakeups;

    public LocalGate(int parties) {
        this.parties = parties;
    }

    /** Returns true at once to the last thread, which must then {@link #open} the gate. The others get false once it has. */
    public boolean arrive(WaitingParty party) {
        if (parties == 1) {
            return true;
        }
        long before = openings;
        if (arrived.incrementAndGet() == parties) {
            arrived.set(0);
            return true;
        }
        await(before, party);
        return false;
    }

    /** Waits until all have arrived. */
    public void pass(WaitingParty party) {
        if (arrive(party)) {
            open();
        }
    }

    public long openings() {
        return openings;
    }

    /** Waits until the gate has opened more than so many times. */
    public void await(long before, WaitingParty party) {
        PollingPolicy polling = party.polling();
        for (int polls = 0; openings <= before; polls++) {
            if (!polling.pollAgain(polls, true)) {
                int seen = wakeups;
                sleep(before, seen, party.beforeSleep());
            }
        }
    }

    @SuppressWarnings({"WaitNotInLoop", "NonAtomicVolatileUpdate"}) // The caller loops, and this holds the lock.
    private synchronized void sleep(long before, int seen, long millis) {
        // Counted first: the opener either sees this sleeper, or is seen.
        sleepers++;
        try {
            if (openings <= before && wakeups == seen) {
                wait(millis);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            sleepers--;
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time opens it.
    public void open() {
        openings++;
        if (sleepers > 0) {
            wake();
        }
    }

    /** Has every sleeper look again whether its wait is in vain. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // This holds the lock.
    public synchronized void wake() {
        wakeups++;
        notifyAll();
    }
}
