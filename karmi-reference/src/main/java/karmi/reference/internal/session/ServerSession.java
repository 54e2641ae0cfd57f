package karmi.reference.internal.session;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.spi.ExternalListener;
import karmi.transport.Link;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.waiting.SelectorWaiter;
import org.jspecify.annotations.Nullable;

/** The server's end of a {@link ClientSession}. The thread that reads its notices never runs a call. */
public final class ServerSession {
    private static final int RETRY_MILLIS = 50;
    private static final int MOST_MILLIS_UNTIL_CLOSED = 1000;

    /** What the client's notices can do to the server's end of a connection. Any thread may call these. */
    public interface Connection {
        Link link();

        /** The next request is from this logical thread. */
        void bind(LogicalThreadId thread, boolean daemon);

        /** Interrupts a call that is running or yet to start. If it has ended, its reply says that none was delivered. */
        void interrupt(long sequence);

        /** The client has dropped a reply, after reading so many of its references. */
        void unread(long reply, int read);

        /** Whether no request has begun whose reply is not complete. */
        boolean isIdle();

        /** The client is dead. Its calls are interrupted, or they might wait for ever, or take what was meant for the living. */
        void orphan();

        /** Closes it for lack of threads or memory. */
        void refuse(String why);

        void close();
    }

    /** The client's identity. */
    public final long clientId;

    /** Where its control link arrived, unless that was a listener of the endpoint. */
    public final @Nullable ExternalListener listener;

    private final SessionHost host;
    private final Link control;
    private final Map<Integer, Connection> connections = new ConcurrentHashMap<>();

    /** Why connections were closed here, until the client has closed them too. */
    private final Map<Integer, ReconnectRefusal> refusals = new ConcurrentHashMap<>();

    private final ByteBuffer answer = ByteBuffer.allocate(1);
    private int echoesOwed;
    private int receiptsOwed;
    private long noticesRead;
    private volatile long heard;
    private volatile long patience;
    private volatile boolean over;

    ServerSession(SessionHost host, Link link, long clientId, @Nullable ExternalListener listener) {
        this.host = host;
        this.listener = listener;
        this.control = resumable(link, ResumableLink.KEPT_NOTICES);
        this.clientId = clientId;
        heard = host.now();
        patience = host.settings().timeoutNanos();
    }

    private static Link resumable(Link link, int kept) {
        return link instanceof MemoryLink ? link : new ResumableLink(link, kept, null);
    }

    /** Adds a connection, which no thread reads until it is bound. */
    Connection admit(Link link, LinkGreeting greeting) {
        Link resumable = resumable(link, ResumableLink.KEPT);
        Connection connection = greeting.direct()
                ? DirectLinks.serverEnd(this, resumable, greeting.connection())
                : host.newConnection(this, resumable, greeting.connection(), greeting.name(), link.remoteAddress());
        connections.put(greeting.connection(), connection);
        if (link instanceof MemoryLink memory) {
            memory.hand(connection);
        }
        if (over) {
            connection.close();
        }
        return connection;
    }

    /** The resumable link that a new link is to go on with. */
    ResumableLink resumableLinkOf(int number) throws ReconnectRefusal {
        Connection connection = connections.get(number);
        Link link = number == LinkGreeting.CONTROL ? control : connection == null ? null : connection.link();
        if (over) {
            throw ReconnectRefusal.unknown(ReconnectRefusal.Kind.SESSION_OVER);
        }
        if (link instanceof ResumableLink resumable && !resumable.hasFailed()) {
            return resumable;
        }
        if (connection != null) {
            // The thread that saw the link fail is about to close the connection, and only it knows whether the last
            // request ran.
            awaitClosed(number);
            connection.close();
        }
        throw refusals.getOrDefault(number, ReconnectRefusal.unknown(ReconnectRefusal.Kind.CLOSED));
    }

    private synchronized void awaitClosed(int number) {
        long left = TimeUnit.MILLISECONDS.toNanos(MOST_MILLIS_UNTIL_CLOSED);
        try {
            for (long end = System.nanoTime() + left;
                    left > 0 && connections.containsKey(number);
                    left = end - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public synchronized void closed(int number, ReconnectRefusal why) {
        refusals.put(number, why);
        connections.remove(number);
        notifyAll();
    }

    /** Obeys notices until the session is over, or the control link has failed. */
    void listen() throws IOException {
        ByteBuffer notices = ByteBuffer.allocate(32 * ControlChannel.NOTICE);
        try (SelectorWaiter sleeper = new SelectorWaiter()) {
            while (!over) {
                try {
                    if (!obeyAll(notices)) {
                        return;
                    }
                    Thread.interrupted();
                    control.watchRead(sleeper);
                    sleeper.sleep(echoesOwed + receiptsOwed > 0 ? RETRY_MILLIS : 0);
                } catch (OutOfMemoryError e) {
                    // The program has filled the heap, and may yet free it. A heartbeat must not be what ends this
                    // thread.
                    host.memoryShort = true;
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
                }
            }
        }
    }

    /** Returns false at the link's end. */
    private boolean obeyAll(ByteBuffer notices) throws IOException {
        if (control.read(notices) < 0) {
            return false;
        }
        notices.flip();
        try {
            while (notices.remaining() >= ControlChannel.NOTICE) {
                heard = host.now();
                if (++noticesRead % ControlChannel.NOTICES_PER_RECEIPT == 0 && control instanceof ResumableLink) {
                    receiptsOwed++;
                }
                obey(notices.getInt(), notices.getInt(), notices.getLong(), notices.getLong());
            }
        } finally {
            notices.compact();
        }
        echoesOwed -= answer(ControlChannel.ECHO, echoesOwed);
        receiptsOwed -= answer(ControlChannel.RECEIPT, receiptsOwed);
        return true;
    }

    /** Returns how many it has sent. */
    private int answer(byte kind, int owed) throws IOException {
        return owed > 0 && !over ? control.write(answer.clear().put(0, kind)) : 0;
    }

    private void obey(int kind, int number, long first, long second) throws IOException {
        switch (kind) {
            case ControlChannel.ENDED -> host.threadEnded(new LogicalThreadId(first, second));
            case ControlChannel.RELEASED -> host.threadReleased(new LogicalThreadId(first, second), this);
            case ControlChannel.BYE -> close();
            case ControlChannel.HEARTBEAT -> {
                patience = Math.max(host.settings().timeoutNanos(), first);
                echoesOwed++;
            }
            default -> {
                Connection connection = connections.get(number);
                if (connection != null) {
                    obey(kind, connection, first, second);
                }
                if (kind == ControlChannel.CLOSED) {
                    refusals.remove(number);
                }
            }
        }
    }

    private void obey(int kind, Connection connection, long first, long second) throws IOException {
        try {
            switch (kind) {
                case ControlChannel.BIND, ControlChannel.BIND_DAEMON ->
                    connection.bind(new LogicalThreadId(first, second), kind == ControlChannel.BIND_DAEMON);
                case ControlChannel.INTERRUPT -> connection.interrupt(first);
                case ControlChannel.UNREAD -> connection.unread(first, (int) second);
                case ControlChannel.CLOSED -> connection.close();
                default -> throw new IOException("unknown notice " + kind);
            }
        } catch (OutOfMemoryError e) {
            // That fails one call, not the session.
            connection.refuse("it cannot start another thread");
        } catch (RuntimeException e) {
            connection.close();
        }
    }

    /** Half as long again as the time-out, since a pause can begin just before a heartbeat is due. */
    boolean isSilent(long now) {
        return control instanceof ResumableLink && now - heard > patience + patience / 2;
    }

    boolean isLeftOver() {
        return listener != null
                && !listener.isOpen()
                && connections.values().stream().allMatch(Connection::isIdle);
    }

    boolean hasConnections() {
        return !connections.isEmpty();
    }

    public boolean isOver() {
        return over;
    }

    /** Ends it because the client is dead. */
    void expel() {
        for (Connection connection : connections.values()) {
            connection.orphan();
        }
        close();
    }

    void close() {
        over = true;
        control.close();
        for (Connection connection : connections.values()) {
            connection.close();
        }
    }
}
