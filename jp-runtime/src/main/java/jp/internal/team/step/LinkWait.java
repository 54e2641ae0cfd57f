package jp.internal.team.step;

import java.io.IOException;
import java.io.UncheckedIOException;
import karmi.transport.Waiter;
import karmi.transport.spi.waiting.SelectorWaiter;
import org.jspecify.annotations.Nullable;

/** The waiting of the one thread at a time that uses a set of {@link StepChannel}s. Any thread may wake or close it. */
public final class LinkWait {
    private static final long LONGEST_DUPLEX_MILLIS = 128;

    private final SelectorWaiter sleeper = new SelectorWaiter();

    /** Held during a sleep, since only an idle sleeper can be closed. */
    private final Object sleeping = new Object();

    private volatile boolean closed;
    private long duplexMillis;

    /**
     * Comes between two polls.
     *
     * @param polls how many polls of this wait came to nothing before the last one
     * @param reading the channel on which a frame is awaited, if any
     * @param writing the channel on which room is awaited, if any
     */
    public void pause(WaitingParty party, int polls, @Nullable StepChannel reading, @Nullable StepChannel writing) {
        StepChannel polled = writing != null ? writing : reading;
        if (polls == 0) {
            duplexMillis = 1;
        }
        if (party.polling().pollAgain(polls, polled == null || polled.pollsMemory())) {
            return;
        }
        long millis = party.beforeSleep();
        boolean duplex = reading != null && reading == writing;
        if (duplex) {
            // A link cannot be watched both ways. Both ends may be waiting for room, which only reading makes.
            millis = millis == 0 ? duplexMillis : Math.min(millis, duplexMillis);
            duplexMillis = Math.min(2 * duplexMillis, LONGEST_DUPLEX_MILLIS);
        }
        synchronized (sleeping) {
            if (closed) {
                return;
            }
            if (reading != null && !duplex) {
                reading.watch(false);
            }
            if (writing != null) {
                writing.watch(true);
            }
            try {
                sleeper.sleep(millis);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    Waiter waiter() {
        return sleeper;
    }

    public void wake() {
        sleeper.wake();
    }

    /** From now on, {@link WaitingParty#beforeSleep} must throw. */
    public void close() {
        closed = true;
        sleeper.wake();
        synchronized (sleeping) {
            sleeper.close();
        }
    }
}
