package karmi.reference.internal.session;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectableChannel;
import java.util.concurrent.TimeUnit;
import karmi.transport.Link;
import karmi.transport.Waiter;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.waiting.SelectorWaiter;
import org.jspecify.annotations.Nullable;

/**
 * The client's end of a session's control link. Notices go out, and single bytes come back. No method waits for the peer, so
 * one that is frozen holds up no heartbeat to another.
 *
 * <p>A resumable link gets no more notices ahead of the server's receipts than it can repeat, so no reset can fail it.
 */
final class ControlChannel {
    // A notice is its kind (4 bytes), a connection's number (4), and two values (8 each).
    static final int NOTICE = 24;

    /** The connection's next request is from this logical thread. */
    static final int BIND = 1;

    /** As {@link #BIND}, for a daemon. */
    static final int BIND_DAEMON = 2;

    /** Interrupt the connection's call with this number. */
    static final int INTERRUPT = 3;

    /** This logical thread has ended. */
    static final int ENDED = 4;

    /** The client has closed the connection. */
    static final int CLOSED = 5;

    /** The client has given up this logical thread, which may live on elsewhere. */
    static final int RELEASED = 6;

    /** The client has dropped the connection's reply with this number, after reading so many of its references. */
    static final int UNREAD = 7;

    /** The client is alive, has a time-out of so many nanoseconds, and wants an echo. */
    static final int HEARTBEAT = 8;

    /** The client has ended the session, and will not reconnect this link. */
    static final int BYE = 9;

    /** The server's answer to a heartbeat. */
    static final byte ECHO = 0;

    /** The server has read another {@link #NOTICES_PER_RECEIPT}. Only a resumable link carries this. */
    static final byte RECEIPT = 1;

    static final int NOTICES_PER_RECEIPT = 128;

    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final Waiter NOBODY = new Waiter() {
        @Override
        public void watch(SelectableChannel channel, int operations) {}

        @Override
        public void wake() {}
    };

    private final Link link;
    private final String name;

    // Guarded by this.
    private ByteBuffer unsent = ByteBuffer.allocate(NOTICE);
    private final ByteBuffer incoming = ByteBuffer.allocate(64);
    private long echoes;
    private boolean pushing;

    /** The link, while it is closed for being idle. */
    private @Nullable ResumableLink suspended;

    /** Whether the last notice was a heartbeat, whose echo shows that the server has read all. */
    private boolean endsWithHeartbeat;

    /** How many more bytes the link may be given. */
    private long credit;

    ControlChannel(Link link, String name) {
        this.link = link;
        this.name = name;
        credit = link instanceof ResumableLink ? ResumableLink.KEPT_NOTICES : Long.MAX_VALUE;
    }

    /** What the link does not take at once is left to a thread. */
    synchronized void send(int kind, int connection, long first, long second) throws IOException {
        if (unsent.remaining() < NOTICE) {
            unsent = ByteBuffer.allocate(2 * unsent.capacity()).put(unsent.flip());
        }
        unsent.putInt(kind).putInt(connection).putLong(first).putLong(second);
        endsWithHeartbeat = kind == HEARTBEAT;
        push();
    }

    /** Sees to it that all notices so far will be sent, those that a new link must repeat included. */
    synchronized void push() throws IOException {
        if (suspended != null) {
            if (unsent.position() == 0) {
                return;
            }
            suspended.resume();
            suspended = null;
        }
        if (!flush() && !pushing) {
            new MiddlewareThread("karmi-push " + name, true) {
                @Override
                public void run() {
                    pushAll();
                }
            }.start();
            pushing = true;
        }
    }

    private boolean flush() throws IOException {
        if (unsent.position() > 0) {
            int length = unsent.position();
            if (length > credit) {
                listen();
            }
            try {
                credit -= link.write(unsent.flip().limit((int) Math.min(length, credit)));
            } finally {
                unsent.limit(length).compact();
            }
        }
        return unsent.position() == 0 && (!(link instanceof ResumableLink resumable) || resumable.isReady());
    }

    private void pushAll() {
        boolean more = true;
        try (SelectorWaiter sleeper = new SelectorWaiter()) {
            while (more) {
                synchronized (this) {
                    listen();
                    more = !flush();
                    pushing = more;
                    if (more && credit == 0) {
                        link.watchRead(sleeper);
                    } else if (more) {
                        link.watchWrite(sleeper);
                    }
                }
                // Other threads use the link meanwhile, and may take the news that was to wake this one.
                more = more && sleeper.sleepUntil(System.nanoTime() + LOOK_NANOS);
            }
        } catch (IOException | OutOfMemoryError e) {
            // The next notice or heartbeat tries again, or finds that the link has failed.
            synchronized (this) {
                pushing = false;
            }
        }
    }

    /** Takes what has arrived, and returns how many echoes there have ever been. */
    synchronized long listen() throws IOException {
        for (int count = link.read(incoming.clear()); count != 0; count = link.read(incoming.clear())) {
            if (count < 0) {
                throw new IOException("the connection was closed");
            }
            for (int i = 0; i < count; i++) {
                if (incoming.get(i) == RECEIPT) {
                    credit += NOTICES_PER_RECEIPT * NOTICE;
                } else {
                    echoes++;
                }
            }
        }
        return echoes;
    }

    synchronized long echoes() {
        return echoes;
    }

    /** Closes the link until the next notice, if the last was a heartbeat and so many have been echoed. Returns whether it is closed. */
    synchronized boolean suspendAfter(long heartbeats) {
        if (suspended == null
                && endsWithHeartbeat
                && echoes >= heartbeats
                && link instanceof ResumableLink resumable
                && resumable.suspend()) {
            suspended = resumable;
        }
        return suspended != null;
    }

    /** Whether the link is known to be broken, and is being reconnected. */
    synchronized boolean isBroken() throws IOException {
        listen();
        return suspended == null && link instanceof ResumableLink resumable && !resumable.isReady();
    }

    /** As {@link #isBroken}, but a link that polls memory looks for its peer's end too, as it does before a sleep. */
    synchronized boolean probe() throws IOException {
        if (suspended == null && link.pollsMemory()) {
            link.watchRead(NOBODY);
        }
        return isBroken();
    }

    void close() {
        link.close();
    }
}
