package karmi.reference.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.transport.Link;
import karmi.transport.Technology;
import karmi.transport.internal.Entropy;
import karmi.transport.internal.Exchange;
import karmi.transport.internal.MemoryLink;
import org.jspecify.annotations.Nullable;

/**
 * A client's connections to one peer, and the control link beside them, whose notices never queue behind a message. The
 * server's end is a {@link Visit}. When the control link closes, the server closes all the session's connections.
 */
final class Session {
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

    /** A peer that reads no notices is treated like one that sends no reply: the caller waits. */
    private static final Duration FOR_EVER = Duration.ofDays(36_500);

    private final RemotePeer peer;
    private final @Nullable Technology technology;
    private final String address;
    private final long id = Entropy.nextLong();
    private final AtomicInteger lastConnection = new AtomicInteger(Greeting.CONTROL);
    private final Link control;
    private final ByteBuffer notice = ByteBuffer.allocate(NOTICE);
    private volatile boolean broken;

    /** Opens the control link. Without a technology, the peer is the client's own endpoint. */
    Session(RemotePeer peer, @Nullable Technology technology, String address, Duration reachWithin) throws IOException {
        this.peer = peer;
        this.technology = technology;
        this.address = address;
        this.control = openLink(Greeting.CONTROL, reachWithin);
    }

    ClientConnection connect() throws IOException {
        int number = lastConnection.incrementAndGet();
        Link link = openLink(number, peer.node.settings().connectTimeout());
        try {
            return new ClientConnection(peer, this, link, number);
        } catch (RuntimeException | Error e) {
            link.close();
            tell(CLOSED, number, 0, 0);
            throw e;
        }
    }

    private Link openLink(int number, Duration reachWithin) throws IOException {
        Node node = peer.node;
        Duration limit = node.settings().connectTimeout();
        Link link;
        if (technology != null) {
            link = technology.connect(address, reachWithin);
        } else {
            MemoryLink memory = new MemoryLink();
            node.doorman.accept(memory.otherEnd());
            link = memory;
        }
        try (Exchange exchange = new Exchange(link, limit)) {
            node.settings().handshake().introduce(exchange, new Greeting(node.id, id, number, node.name()).toBytes());
            return link;
        } catch (IOException | RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    void bind(ClientConnection connection, Strand strand) throws IOException {
        send(strand.daemon ? BIND_DAEMON : BIND, connection.number, strand.id.origin(), strand.id.number());
    }

    void interrupt(ClientConnection connection, long sequence) {
        tell(INTERRUPT, connection.number, sequence, 0);
    }

    void unread(ClientConnection connection, long reply, int read) {
        tell(UNREAD, connection.number, reply, read);
    }

    void retired(LogicalThread thread, boolean everywhere) {
        tell(everywhere ? ENDED : RELEASED, 0, thread.origin(), thread.number());
    }

    void closed(ClientConnection connection) {
        tell(CLOSED, connection.number, 0, 0);
    }

    private void tell(int kind, int connection, long first, long second) {
        try {
            send(kind, connection, first, second);
        } catch (IOException ignored) {
            // The session is over, so its calls fail and the server forgets its threads.
        }
    }

    private synchronized void send(int kind, int connection, long first, long second) throws IOException {
        notice.clear()
                .putInt(kind)
                .putInt(connection)
                .putLong(first)
                .putLong(second)
                .flip();
        try {
            control.write(notice);
            if (notice.hasRemaining()) {
                try (Exchange exchange = new Exchange(control, FOR_EVER)) {
                    exchange.send(notice);
                }
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Whether the server still has this session. It never writes to the control link, so anything read is its end. */
    synchronized boolean isAlive() {
        try {
            if (!broken && control.read(notice.clear()) == 0) {
                return true;
            }
        } catch (IOException ignored) {
            // That answers the question too.
        }
        close();
        return false;
    }

    void close() {
        broken = true;
        control.close();
    }

    static String describe(IOException failure) {
        String message = failure.getMessage();
        return message != null ? message : "the connection was closed";
    }
}
