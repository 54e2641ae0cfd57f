package karmi.reference.internal.session;

import java.io.IOException;
import java.nio.ByteBuffer;
import karmi.reference.internal.LogicalThreadId;
import karmi.transport.Link;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * One end of a link that belongs to a session but carries no calls. Its lock lets {@link #tend} run beside the thread that
 * uses it.
 */
final class DirectLink implements Link, ServerSession.Connection {
    private final Link link;
    private final Runnable onClose;

    // Guarded by this.
    /** A byte that {@link #tend} has read. */
    private final ByteBuffer ahead = ByteBuffer.allocate(1).flip();

    private @Nullable Waiter waiter;
    private boolean closed;

    DirectLink(Link link, Runnable onClose) {
        this.link = link;
        this.onClose = onClose;
    }

    /**
     * A broken link is replaced, and what it lost is sent again, only while both ends use it. A caller does, since it waits for
     * its reply, but the sender of a one-way message may never come back. So this reads in its place.
     */
    synchronized void tend() {
        try {
            if (!ahead.hasRemaining()) {
                link.read(ahead.clear());
                ahead.flip();
            }
        } catch (IOException failedForGood) {
            // Its user gets the same.
            ahead.limit(0);
        }
        // The read may have taken what was to wake that thread.
        if (waiter != null) {
            waiter.wake();
            waiter = null;
        }
    }

    @Override
    public synchronized int read(ByteBuffer into) throws IOException {
        if (ahead.hasRemaining() && into.hasRemaining()) {
            into.put(ahead);
            return 1;
        }
        return link.read(into);
    }

    @Override
    public synchronized int write(ByteBuffer from) throws IOException {
        return link.write(from);
    }

    @Override
    public synchronized void watchRead(Waiter sleeper) throws IOException {
        waiter = sleeper;
        if (ahead.hasRemaining()) {
            sleeper.wake();
        }
        link.watchRead(sleeper);
    }

    @Override
    public synchronized void watchWrite(Waiter sleeper) throws IOException {
        waiter = sleeper;
        link.watchWrite(sleeper);
    }

    @Override
    public boolean pollsMemory() {
        return link.pollsMemory();
    }

    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        link.close();
        onClose.run();
    }

    synchronized boolean isClosed() {
        return closed;
    }

    @Override
    public Link link() {
        return link;
    }

    @Override
    public boolean isIdle() {
        return false;
    }

    @Override
    public void orphan() {
        close();
    }

    @Override
    public void refuse(String why) {
        close();
    }

    // The other notices are about calls.

    @Override
    public void bind(LogicalThreadId thread, boolean daemon) {}

    @Override
    public void interrupt(long sequence) {}

    @Override
    public void unread(long reply, int read) {}
}
