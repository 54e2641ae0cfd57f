package jp.internal.async;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory of the outcomes that wait on this node. A start knows only what its arguments weigh, so a stream of
 * small calls with large results must be held back where they are made.
 */
final class Pile {
    /** Those that couriers have yet to take away. */
    static final Pile UNSENT = new Pile();

    /** Those whose futures have yet to be completed. */
    static final Pile UNPUBLISHED = new Pile();

    private static final long LIMIT = Runtime.getRuntime().maxMemory() / 32;

    private final AtomicLong weight = new AtomicLong();

    private Pile() {}

    void add(Outcome outcome) {
        weight.addAndGet(outcome.weight);
    }

    void remove(Outcome outcome) {
        long left = weight.addAndGet(-outcome.weight);
        if (left <= LIMIT / 2 && left + outcome.weight > LIMIT / 2) {
            synchronized (this) {
                notifyAll();
            }
        }
    }

    boolean isFull() {
        return weight.get() > LIMIT;
    }

    /** Ends without the program's help, since neither a courier nor a completion waits for a call to run. */
    synchronized void awaitRoom() {
        while (weight.get() > LIMIT / 2) {
            try {
                wait();
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
        }
    }
}
