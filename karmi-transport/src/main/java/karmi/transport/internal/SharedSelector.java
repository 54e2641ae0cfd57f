package karmi.transport.internal;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.waiting.SelectorWaiter;
import org.jspecify.annotations.Nullable;

/**
 * Watches channels for the {@link SelectorWaiter}s that have no selector of their own, at the price of a second wake-up. A watch
 * ends when its channel is ready, and the thread when it has no channel left.
 */
public final class SharedSelector extends MiddlewareThread {
    /** A closed channel keeps its descriptor until the next selection. */
    private static final long LONGEST_SELECT_MILLIS = 50;

    /** Guards {@link #running}, and the keys' interests and lists of waiters. */
    private static final Object LOCK = new Object();

    private static @Nullable SharedSelector running;

    private final Selector selector;

    private SharedSelector(Selector selector) {
        super("karmi-select", true);
        setContextClassLoader(null);
        this.selector = selector;
    }

    /** Returns false if there is no descriptor or thread to do it with. */
    public static boolean watch(SelectableChannel channel, int operations, SelectorWaiter waiter) throws IOException {
        synchronized (LOCK) {
            SharedSelector shared = running != null ? running : launch();
            running = shared;
            if (shared == null) {
                return false;
            }
            SelectionKey key = channel.keyFor(shared.selector);
            if (key == null) {
                key = channel.register(shared.selector, 0, new ArrayList<SelectorWaiter>(1));
            }
            if (!waitersOf(key).contains(waiter)) {
                waitersOf(key).add(waiter);
            }
            if ((key.interestOpsOr(operations) & operations) != operations) {
                shared.selector.wakeup();
            }
            return true;
        }
    }

    private static @Nullable SharedSelector launch() throws IOException {
        Selector selector = null;
        try {
            selector = Selector.open();
            SharedSelector shared = new SharedSelector(selector);
            shared.start();
            return shared;
        } catch (IOException | OutOfMemoryError e) {
            if (selector != null) {
                selector.close();
            }
            return null;
        }
    }

    @SuppressWarnings("unchecked") // See watch.
    private static List<SelectorWaiter> waitersOf(SelectionKey key) {
        return (List<SelectorWaiter>) key.attachment();
    }

    @Override
    public void run() {
        while (true) {
            try {
                Thread.interrupted();
                selector.select(SharedSelector::wakeWaiters, LONGEST_SELECT_MILLIS);
                synchronized (LOCK) {
                    if (selector.keys().isEmpty()) {
                        running = null;
                        break;
                    }
                }
            } catch (IOException | OutOfMemoryError e) {
                // The waiters depend on this thread, and a channel that is ready stays so for the next selection.
            }
        }
        try {
            selector.close();
        } catch (IOException ignored) {
            // Its descriptors are gone either way.
        }
    }

    private static void wakeWaiters(SelectionKey key) {
        synchronized (LOCK) {
            waitersOf(key).forEach(SelectorWaiter::wake);
            waitersOf(key).clear();
            try {
                key.interestOps(0);
            } catch (CancelledKeyException ignored) {
                // Its channel is closed.
            }
        }
    }
}
