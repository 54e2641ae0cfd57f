package karmi.reference.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.transport.Link;
import karmi.transport.internal.MemoryLink;
import karmi.transport.internal.Sleeper;

/** The server's end of a {@link Session}. The thread that reads its notices never runs a call. */
final class Visit {
    /** The client's random identity. */
    final long endpoint;

    private final Node node;
    private final Link control;
    private final Map<Integer, ServerConnection> connections = new ConcurrentHashMap<>();
    private volatile boolean over;

    Visit(Node node, Link control, long endpoint) {
        this.node = node;
        this.control = control;
        this.endpoint = endpoint;
    }

    /** Adds a connection, which no thread reads until it is bound. */
    ServerConnection admit(Link link, Greeting greeting) {
        ServerConnection connection = new ServerConnection(node, this, link, greeting.connection(), greeting.name());
        connections.put(connection.number, connection);
        if (link instanceof MemoryLink memory) {
            memory.hand(connection);
        }
        if (over) {
            connection.close();
        }
        return connection;
    }

    void forget(ServerConnection connection) {
        connections.remove(connection.number);
    }

    /** Obeys notices until the control link closes. */
    void listen() throws IOException {
        ByteBuffer notices = ByteBuffer.allocate(32 * Session.NOTICE);
        try (Sleeper sleeper = new Sleeper()) {
            while (!over && control.read(notices) >= 0) {
                notices.flip();
                while (notices.remaining() >= Session.NOTICE) {
                    obey(notices.getInt(), notices.getInt(), notices.getLong(), notices.getLong());
                }
                notices.compact();
                Thread.interrupted();
                control.watchRead(sleeper);
                sleeper.sleep(0);
            }
        }
    }

    private void obey(int kind, int number, long first, long second) throws IOException {
        if (kind == Session.ENDED) {
            node.strands.ended(new LogicalThread(first, second));
            return;
        }
        if (kind == Session.RELEASED) {
            node.strands.released(new LogicalThread(first, second), this);
            return;
        }
        ServerConnection connection = connections.get(number);
        if (connection == null) {
            return;
        }
        try {
            switch (kind) {
                case Session.BIND, Session.BIND_DAEMON ->
                    node.strands.bind(connection, new LogicalThread(first, second), kind == Session.BIND_DAEMON);
                case Session.INTERRUPT -> connection.interrupt(first);
                case Session.UNREAD -> connection.unread(first, (int) second);
                case Session.CLOSED -> connection.close();
                default -> throw new IOException("unknown notice " + kind);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            // No thread could be started, say. That fails one call, not the session.
            connection.close();
        }
    }

    void close() {
        over = true;
        control.close();
        for (ServerConnection connection : connections.values()) {
            connection.close();
        }
    }
}
