package bench.network;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import karmi.transport.spi.waiting.SelectorWaiter;

/**
 * The least that TCP costs a JVM: a polled socket between direct buffers. A request is a length and so many zeros, and its reply
 * is four bytes. Nothing is deserialized.
 */
final class Floor implements Closeable {
    static final int LARGEST = 4 << 20;
    static final int CONNECT_MILLIS = 3000;

    /** An end whose turn is over must leave the cores to the other contender. */
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Only for a link that is cut in a job that keeps going. */
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(5);

    private static final int PIECE = 256 << 10;

    private final SocketChannel channel;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(PIECE);
    private final SelectorWaiter sleeper = new SelectorWaiter();

    Floor(SocketChannel channel) throws IOException {
        this.channel = channel;
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
    }

    static Floor connect(FloorServer.Invitation invitation) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            channel.socket().connect(new InetSocketAddress(invitation.address(), invitation.port()), CONNECT_MILLIS);
            channel.socket().getOutputStream().write(invitation.password());
            Floor floor = new Floor(channel);
            floor.send(0);
            return floor;
        } catch (IOException e) {
            channel.close();
            throw new IOException(
                    "port " + invitation.port() + " of " + invitation.address() + " cannot be reached: " + e, e);
        }
    }

    /** One round trip. */
    void send(int size) throws IOException {
        buffer.putInt(0, size);
        for (int left = Integer.BYTES + size; left > 0; left -= PIECE) {
            write(Math.min(left, PIECE));
        }
        read(Integer.BYTES, Integer.BYTES);
    }

    /** Answers requests until the connection ends, which it throws. */
    void serve() throws IOException {
        while (true) {
            // The next request comes only after the reply, so this cannot read beyond the first.
            int got = read(Integer.BYTES, PIECE);
            int left = Integer.BYTES + buffer.getInt(0) - got;
            while (left > 0) {
                left -= read(1, Math.min(left, PIECE));
            }
            write(Integer.BYTES);
        }
    }

    private void write(int count) throws IOException {
        buffer.clear().limit(count);
        channel.write(buffer);
        while (buffer.hasRemaining()) {
            poll(SelectionKey.OP_WRITE);
        }
    }

    private int read(int least, int most) throws IOException {
        buffer.clear().limit(most);
        while (buffer.position() < least) {
            poll(SelectionKey.OP_READ);
        }
        int count = buffer.position();
        buffer.clear();
        return count;
    }

    /** Returns once some bytes have moved. */
    @SuppressWarnings("ThreadPriorityCheck") // Two ends that poll on one core must both get on.
    private void poll(int operation) throws IOException {
        long start = System.nanoTime();
        while (true) {
            int count = operation == SelectionKey.OP_READ ? channel.read(buffer) : channel.write(buffer);
            if (count > 0) {
                return;
            } else if (count < 0) {
                throw new EOFException("the socket was closed");
            } else if (System.nanoTime() - start < POLL_NANOS) {
                Thread.yield();
            } else {
                sleeper.watch(channel, operation);
                if (!sleeper.sleepUntil(start + PATIENCE_NANOS)) {
                    throw new IOException("the socket has been silent for minutes");
                }
                // A channel that a selector holds makes every later packet dearer.
                sleeper.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        sleeper.close();
        channel.close();
    }
}
