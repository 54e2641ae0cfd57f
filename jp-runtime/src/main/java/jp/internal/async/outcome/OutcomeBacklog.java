package jp.internal.async.outcome;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory of the outcomes that wait on a node. A start knows only what its arguments weigh, so a stream of
 * small calls with large results must be held back where they are made.
 */
public final class OutcomeBacklog {
    private static final long LIMIT = Runtime.getRuntime().maxMemory() / 32;

    private final AtomicLong weight = new AtomicLong();

    public OutcomeBacklog() {}

    public void add(AsyncOutcome outcome) {
        weight.addAndGet(outcome.weight);
    }

    public void remove(AsyncOutcome outcome) {
        long left = weight.addAndGet(-outcome.weight);
        if (left <= LIMIT / 2 && left + outcome.weight > LIMIT / 2) {
            synchronized (this) {
                notifyAll();
            }
        }
    }

    public boolean isFull() {
        return weight.get() > LIMIT;
    }

    /** Ends without the program's help, since neither a sender nor a completion waits for a call to run. */
    public synchronized void awaitRoom() {
        while (weight.get() > LIMIT / 2) {
            try {
                wait();
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
        }
    }
}
