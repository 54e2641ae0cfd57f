package karmi.reference.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import karmi.transport.Link;
import karmi.transport.internal.MemoryLink;
import karmi.transport.internal.Sleeper;
import org.jspecify.annotations.Nullable;

/** The server's end of a {@link Session}. The thread that reads its notices never runs a call. */
final class Visit {
    private static final int RETRY_MILLIS = 50;

    /** The client's identity. */
    final long endpoint;

    /** Where its control link arrived, unless that was a listener of the endpoint. */
    final @Nullable Entrance entrance;

    private final Node node;
    private final Link control;
    private final Map<Integer, ServerConnection> connections = new ConcurrentHashMap<>();

    /** Why connections were closed here, until the client has closed them too. */
    private final Map<Integer, Refusal> refusals = new ConcurrentHashMap<>();

    private final ByteBuffer answer = ByteBuffer.allocate(1);
    private int echoesOwed;
    private int receiptsOwed;
    private long noticesRead;
    private volatile long heard;
    private volatile long patience;
    private volatile boolean over;

    Visit(Node node, Link link, long endpoint, @Nullable Entrance entrance) {
        this.node = node;
        this.entrance = entrance;
        this.control = mendable(link, Line.KEPT_NOTICES);
        this.endpoint = endpoint;
        heard = node.housekeeper.now();
        patience = node.settings().timeoutNanos();
    }

    private static Link mendable(Link link, int kept) {
        return link instanceof MemoryLink ? link : new Line(link, kept, null);
    }

    /** Adds a connection, which no thread reads until it is bound. */
    ServerConnection admit(Link link, Greeting greeting) {
        ServerConnection connection = new ServerConnection(
                node, this, mendable(link, Line.KEPT), greeting.connection(), greeting.name(), link.remoteAddress());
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
    Line lineOf(int number) throws Refusal {
        ServerConnection connection = connections.get(number);
        Link link = number == Greeting.CONTROL ? control : connection == null ? null : connection.link;
        if (over) {
            throw Refusal.unknown(Refusal.Kind.SESSION_OVER);
        }
        if (link instanceof Line line && !line.hasFailed()) {
            return line;
        }
        if (connection != null) {
            connection.close();
        }
        throw refusals.getOrDefault(number, Refusal.unknown(Refusal.Kind.CLOSED));
    }

    void closed(ServerConnection connection, Refusal why) {
        refusals.put(connection.number, why);
        connections.remove(connection.number);
    }

    /** Obeys notices until the session is over, or the control link has failed. */
    void listen() throws IOException {
        ByteBuffer notices = ByteBuffer.allocate(32 * Control.NOTICE);
        try (Sleeper sleeper = new Sleeper()) {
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
            while (notices.remaining() >= Control.NOTICE) {
                heard = node.housekeeper.now();
                if (++noticesRead % Control.NOTICES_PER_RECEIPT == 0 && control instanceof Line) {
                    receiptsOwed++;
                }
                obey(notices.getInt(), notices.getInt(), notices.getLong(), notices.getLong());
            }
        } finally {
            notices.compact();
        }
        echoesOwed -= answer(Control.ECHO, echoesOwed);
        receiptsOwed -= answer(Control.RECEIPT, receiptsOwed);
        return true;
    }

    /** Returns how many it has sent. */
    private int answer(byte kind, int owed) throws IOException {
        return owed > 0 && !over ? control.write(answer.clear().put(0, kind)) : 0;
    }

    private void obey(int kind, int number, long first, long second) throws IOException {
        switch (kind) {
            case Control.ENDED -> node.strands.ended(new LogicalThread(first, second));
            case Control.RELEASED -> node.strands.released(new LogicalThread(first, second), this);
            case Control.BYE -> close();
            case Control.BEAT -> {
                patience = Math.max(node.settings().timeoutNanos(), first);
                echoesOwed++;
            }
            default -> {
                ServerConnection connection = connections.get(number);
                if (connection != null) {
                    obey(kind, connection, first, second);
                }
                if (kind == Control.CLOSED) {
                    refusals.remove(number);
                }
            }
        }
    }

    private void obey(int kind, ServerConnection connection, long first, long second) throws IOException {
        try {
            switch (kind) {
                case Control.BIND, Control.BIND_DAEMON ->
                    node.strands.bind(connection, new LogicalThread(first, second), kind == Control.BIND_DAEMON);
                case Control.INTERRUPT -> connection.interrupt(first);
                case Control.UNREAD -> connection.unread(first, (int) second);
                case Control.CLOSED -> connection.close();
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
        return control instanceof Line && now - heard > patience + patience / 2;
    }

    boolean isLeftOver() {
        return entrance != null
                && !entrance.isOpen()
                && connections.values().stream().allMatch(ServerConnection::isIdle);
    }

    boolean hasConnections() {
        return !connections.isEmpty();
    }

    boolean isOver() {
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
