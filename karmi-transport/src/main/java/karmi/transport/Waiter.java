package karmi.transport;

import java.io.IOException;
import java.nio.channels.SelectableChannel;

/** What one thread sleeps on while it waits for any of several links. Waking it needlessly is harmless. */
public interface Waiter {
    /**
     * Makes the next sleep end when a non-blocking channel is ready. Call it only from {@link Link#watchRead} or {@link
     * Link#watchWrite}.
     *
     * @param operations a set of {@link java.nio.channels.SelectionKey}'s operations
     */
    void watch(SelectableChannel channel, int operations) throws IOException;

    /** Ends the current sleep, or else the next. Any thread may call it. */
    void wake();
}
