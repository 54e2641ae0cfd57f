package karmi.reference.internal.session;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.internal.call.EndpointState;
import karmi.reference.internal.call.ServerConnection;
import karmi.reference.spi.ExternalListener;
import karmi.transport.Link;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.waiting.SelectorWaiter;
import org.jspecify.annotations.Nullable;

/** The server's end of a {@link ClientSession}. The thread that reads its notices never runs a call. */
public final class ServerSession {
    private static final int RETRY_MILLIS = 50;

    /** The client's identity. */
    public final long endpoint;

    /** Where its control link arrived, unless that was a listener of the endpoint. */
    public final @Nullable ExternalListener entrance;

    private final EndpointState node;
    private final Link control;
    private final Map<Integer, ServerConnection> connections = new ConcurrentHashMap<>();

    /** Why connections were closed here, until the client has closed them too. */
    private final Map<Integer, ReconnectRefusal> refusals = new ConcurrentHashMap<>();

    private final ByteBuffer answer = ByteBuffer.allocate(1);
    private int echoesOwed;
    private int receiptsOwed;
    private long noticesRead;
    private volatile long heard;
    private volatile long patience;
    private volatile boolean over;

    ServerSession(EndpointState node, Link link, long endpoint, @Nullable ExternalListener entrance) {
        this.node = node;
        this.entrance = entrance;
        this.control = mendable(link, ResumableLink.KEPT_NOTICES);
        this.endpoint = endpoint;
        heard = node.housekeeper.now();
        patience = node.settings().timeoutNanos();
    }

    private static Link mendable(Link link, int kept) {
        return link instanceof MemoryLink ? link : new ResumableLink(link, kept, null);
    }

    /** Adds a connection, which no thread reads until it is bound. */
    ServerConnection admit(Link link, LinkGreeting greeting) {
        ServerConnection connection = new ServerConnection(
                node, this, mendable(link, ResumableLink.KEPT), greeting.connection(), greeting.name(), link.remoteAddress());
        connections.put(connection.number, connection);
        if (link instanceof MemoryLink memory) {
            memory.hand(connection);
        }
        if (over) {
            connection.close();
        }
        return connection;
    }

    /** The line that a new link is to go on with. */
    ResumableLink lineOf(int number) throws ReconnectRefusal {
        ServerConnection connection = connections.get(number);
        Link link = number == LinkGreeting.CONTROL ? control : connection == null ? null : connection.link;
        if (over) {
            throw ReconnectRefusal.unknown(ReconnectRefusal.Kind.SESSION_OVER);
        }
        if (link instanceof ResumableLink line && !line.hasFailed()) {
            return line;
        }
        if (connection != null) {
            connection.close();
        }
        throw refusals.getOrDefault(number, ReconnectRefusal.unknown(ReconnectRefusal.Kind.CLOSED));
    }

    public void closed(ServerConnection connection, ReconnectRefusal why) {
        refusals.put(connection.number, why);
        connections.remove(connection.number);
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
                    // The program has filled the heap, and may yet free it. A beat must not be what ends this thread.
                    node.housekeeper.starved = true;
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
                heard = node.housekeeper.now();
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
            case ControlChannel.ENDED -> node.strands.ended(new LogicalThreadId(first, second));
            case ControlChannel.RELEASED -> node.strands.released(new LogicalThreadId(first, second), this);
            case ControlChannel.BYE -> close();
            case ControlChannel.BEAT -> {
                patience = Math.max(node.settings().timeoutNanos(), first);
                echoesOwed++;
            }
            default -> {
                ServerConnection connection = connections.get(number);
                if (connection != null) {
                    obey(kind, connection, first, second);
                }
                if (kind == ControlChannel.CLOSED) {
                    refusals.remove(number);
                }
            }
        }
    }

    private void obey(int kind, ServerConnection connection, long first, long second) throws IOException {
        try {
            switch (kind) {
                case ControlChannel.BIND, ControlChannel.BIND_DAEMON ->
                    node.strands.bind(connection, new LogicalThreadId(first, second), kind == ControlChannel.BIND_DAEMON);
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

    /** Half as long again as the time-out, since a pause can begin just before a beat is due. */
    boolean isSilent(long now) {
        return control instanceof ResumableLink && now - heard > patience + patience / 2;
    }

    boolean isLeftOver() {
        return entrance != null
                && !entrance.isOpen()
                && connections.values().stream().allMatch(ServerConnection::isIdle);
    }

    boolean hasConnections() {
        return !connections.isEmpty();
    }

    public boolean isOver() {
        return over;
    }

    /** Ends it because the client is dead. */
    void expel() {
        for (ServerConnection connection : connections.values()) {
            connection.orphan();
        }
        close();
    }

    void close() {
        over = true;
        control.close();
        for (ServerConnection connection : connections.values()) {
            connection.close();
        }
    }
}
