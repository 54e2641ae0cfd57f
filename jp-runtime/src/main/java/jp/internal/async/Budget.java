package jp.internal.async;

import java.util.concurrent.atomic.AtomicLong;

/** Bounds the memory of the calls that this node has started, and keeps the job alive for those of non-daemon threads. */
final class Budget {
    /** What a call takes without its arguments. */
    static final int CALL_BYTES = 128;

    private static final long LIMIT = Runtime.getRuntime().maxMemory() / 4;

    /** Blocked callers are woken only below this, and not for every call that ends. Above it they look by themselves. */
    private static final long RESUME = LIMIT - LIMIT / 8;

    private static final long LOOK_MILLIS = 20;
    private static final AtomicLong OF_DAEMONS = new AtomicLong();
    private static final AtomicLong OF_OTHERS = new AtomicLong();
    private static final Object ROOM = new Object();
    private static final Object KEEPER = new Object();

    /** Written under {@link #ROOM}. */
    private static volatile int blocked;

    /** Written under {@link #KEEPER}. */
    private static volatile boolean kept;

    private Budget() {}

    private static long used() {
        return OF_DAEMONS.get() + OF_OTHERS.get();
    }

    /** A caller without unfinished calls always gets room: the others may be waiting for just this call. */
    static void acquire(Caller caller, long weight) throws InterruptedException {
        if (used() + weight > LIMIT && caller.unfinished.get() > 0) {
            awaitRoom(caller, weight);
        }
        caller.unfinished.incrementAndGet();
        (caller.daemon ? OF_DAEMONS : OF_OTHERS).addAndGet(weight);
        if (!caller.daemon && !kept) {
            startKeeper();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // See the field.
    private static void awaitRoom(Caller caller, long weight) throws InterruptedException {
        synchronized (ROOM) {
            blocked++;
            try {
                while (used() + weight > LIMIT && caller.unfinished.get() > 0) {
                    ROOM.wait(LOOK_MILLIS);
                }
            } finally {
                blocked--;
            }
        }
    }

    static void release(Caller caller, long weight) {
        (caller.daemon ? OF_DAEMONS : OF_OTHERS).addAndGet(-weight);
        boolean last = caller.unfinished.decrementAndGet() == 0;
        if (blocked > 0 && (last || used() <= RESUME)) {
            synchronized (ROOM) {
                ROOM.notifyAll();
            }
        }
    }

    private static void startKeeper() {
        synchronized (KEEPER) {
            if (!kept) {
                Thread keeper = new Thread(null, Budget::keep, "jp-async-keeper", 0, false);
                keeper.setDaemon(false);
                keeper.start();
                kept = true;
            }
        }
    }

    private static void keep() {
        while (true) {
            try {
                Thread.sleep(LOOK_MILLIS);
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
            synchronized (KEEPER) {
                // A caller adds its weight and then reads the flag, so one of the two sees the other.
                kept = false;
                if (OF_OTHERS.get() == 0) {
                    return;
                }
                kept = true;
            }
        }
    }
}
