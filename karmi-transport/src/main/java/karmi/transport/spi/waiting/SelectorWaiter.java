package karmi.transport.spi.waiting;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import karmi.transport.Waiter;
import karmi.transport.internal.SharedSelector;
import karmi.transport.spi.host.DescriptorLimit;
import org.jspecify.annotations.Nullable;

/**
 * Puts one thread to sleep until a link is ready. It sleeps in a selector of its own if any link has a channel, so that
 * the kernel wakes it directly, and otherwise on a monitor. It never parks: that would use up the program's permit.
 *
 * <p>A selector takes two descriptors, so only some waiters get one. The rest use the {@link SharedSelector}, and poll if not
 * even that can be had.
 */
public final class SelectorWaiter implements Waiter, AutoCloseable {
    private static final Consumer<SelectionKey> IGNORE = new Consumer<>() {
        @Override
        public void accept(SelectionKey ready) {}
    };

    /** So many selectors need no look at the limit on descriptors. */
    private static final int FEW_SELECTORS = 8;

    /** Beyond those, there is one for so many descriptors that the process may have. */
    private static final int DESCRIPTORS_PER_SELECTOR = 16;

    private static final long POLL_MILLIS = 5;
    private static final AtomicInteger SELECTORS = new AtomicInteger();

    /** The keys with an interest. Each one's attachment tells whether it was asked for since the last sleep. */
    private final List<SelectionKey> keys = new ArrayList<>();

    private @Nullable Selector selector;
    private boolean wantsSelector;

    /** Whether nothing watches a channel that was asked for since the last sleep. */
    private boolean mustPoll;

    // Guarded by this.
    private boolean woken;
    private @Nullable Selector selecting;

    @Override
    public void watch(SelectableChannel channel, int operations) throws IOException {
        if (selector == null) {
            selector = openSelector();
        }
        try {
            if (selector == null) {
                mustPoll |= !SharedSelector.watch(channel, operations, this);
                return;
            }
            SelectionKey key = channel.keyFor(selector);
            if (key == null) {
                key = channel.register(selector, 0);
            }
            if (key.attach(true) == null) {
                keys.add(key);
            }
            key.interestOps(operations);
            wantsSelector = true;
        } catch (CancelledKeyException e) {
            throw (IOException) new ClosedChannelException().initCause(e);
        }
    }

    private static @Nullable Selector openSelector() {
        int open = SELECTORS.get();
        if (open >= FEW_SELECTORS) {
            long limit = DescriptorLimit.limit();
            if (limit > 0 && open >= limit / DESCRIPTORS_PER_SELECTOR) {
                return null;
            }
        }
        try {
            Selector opened = Selector.open();
            SELECTORS.incrementAndGet();
            return opened;
        } catch (IOException noDescriptor) {
            return null;
        }
    }

    @Override
    public synchronized void wake() {
        woken = true;
        if (selecting != null) {
            selecting.wakeup();
        } else {
            notifyAll();
        }
    }

    /**
     * Sleeps until a link that was watched since the last sleep is ready, {@link #wake} is called, or the thread is
     * interrupted. The interrupt flag stays set, so a caller that loops must clear it.
     *
     * @param millis the longest sleep, or 0 for no limit
     */
    public void sleep(long millis) throws IOException {
        long longest = mustPoll && (millis == 0 || millis > POLL_MILLIS) ? POLL_MILLIS : millis;
        mustPoll = false;
        dropStaleInterests();
        Selector channels = wantsSelector ? selector : null;
        wantsSelector = false;
        if (channels == null) {
            // Lets go of the descriptors of closed channels, which nothing else would.
            close();
            sleepOnMonitor(longest);
            return;
        }
        try {
            synchronized (this) {
                if (woken) {
                    return;
                }
                selecting = channels;
            }
            channels.select(IGNORE, longest);
        } finally {
            synchronized (this) {
                selecting = null;
                woken = false;
            }
        }
    }

    /**
     * As {@link #sleep}, for a loop that ignores interrupts and keeps the flag.
     *
     * @return false, without sleeping, if {@link System#nanoTime} has passed the deadline
     */
    public boolean sleepUntil(long deadline) throws IOException {
        long left = deadline - System.nanoTime();
        if (left <= 0) {
            return false;
        }
        boolean interrupted = Thread.interrupted();
        try {
            sleep(TimeUnit.NANOSECONDS.toMillis(left) + 1);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        return true;
    }

    @SuppressWarnings("WaitNotInLoop") // The caller's loop checks its links.
    private synchronized void sleepOnMonitor(long millis) {
        try {
            if (!woken) {
                wait(millis);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        woken = false;
    }

    /** A channel that is ready but not waited for would end every sleep at once. */
    private void dropStaleInterests() {
        for (int i = keys.size() - 1; i >= 0; i--) {
            SelectionKey key = keys.get(i);
            if (key.attach(false).equals(false)) {
                keys.remove(i).attach(null);
                try {
                    key.interestOps(0);
                } catch (CancelledKeyException ignored) {
                    // Its channel is closed.
                }
            }
        }
    }

    /** Frees the selector, which a later {@link #watch} opens again. The thread must not be in any other method. */
    @Override
    public void close() {
        Selector open = selector;
        if (open == null) {
            return;
        }
        selector = null;
        SELECTORS.decrementAndGet();
        wantsSelector = false;
        keys.clear();
        try {
            open.close();
        } catch (IOException ignored) {
            // Its descriptors are gone either way.
        }
    }
}
