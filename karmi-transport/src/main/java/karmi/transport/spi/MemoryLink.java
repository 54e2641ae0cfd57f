package karmi.transport.spi;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import karmi.transport.Link;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * One end of a link within a JVM. A write always takes all its bytes, so one thread can write a request and then serve
 * it, which is what the reference layer does with such a link.
 */
public final class MemoryLink implements Link {
    private final Pipe in;
    private final Pipe out;

    public MemoryLink() {
        this(new Pipe(), new Pipe());
    }

    private MemoryLink(Pipe in, Pipe out) {
        this.in = in;
        this.out = out;
    }

    public MemoryLink otherEnd() {
        return new MemoryLink(out, in);
    }

    /** Leaves an object for the other end's {@link #received}. */
    public void hand(Object value) {
        out.handed = value;
    }

    public @Nullable Object received() {
        return in.handed;
    }

    @Override
    public int read(ByteBuffer into) {
        return in.read(into);
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        return out.write(from);
    }

    @Override
    public void watchRead(Waiter waiter) {
        in.watch(waiter);
    }

    @Override
    public void watchWrite(Waiter waiter) {
        waiter.wake();
    }

    @Override
    public InetAddress remoteAddress() {
        return InetAddress.getLoopbackAddress();
    }

    @Override
    public void close() {
        in.close();
        out.close();
    }

    private static final class Pipe {
        private final ArrayDeque<ByteBuffer> pieces = new ArrayDeque<>(2);
        private @Nullable ByteBuffer spare;
        private @Nullable Waiter reader;
        private boolean closed;
        volatile @Nullable Object handed;

        /** Spares an empty poll the lock. */
        private volatile boolean readable;

        synchronized int write(ByteBuffer from) throws IOException {
            if (closed) {
                throw new ClosedChannelException();
            }
            int count = from.remaining();
            ByteBuffer piece = spare;
            spare = null;
            if (piece == null || piece.capacity() < count) {
                piece = ByteBuffer.allocate(count);
            }
            pieces.add(piece.clear().put(from).flip());
            becomeReadable();
            return count;
        }

        int read(ByteBuffer into) {
            if (!readable) {
                return 0;
            }
            synchronized (this) {
                ByteBuffer piece = pieces.peek();
                if (piece == null) {
                    return closed ? -1 : 0;
                }
                int limit = piece.limit();
                int count = Math.min(piece.remaining(), into.remaining());
                into.put(piece.limit(piece.position() + count));
                if (!piece.limit(limit).hasRemaining()) {
                    spare = pieces.remove();
                    readable = closed || !pieces.isEmpty();
                }
                return count;
            }
        }

        synchronized void watch(Waiter waiter) {
            reader = waiter;
            if (readable) {
                becomeReadable();
            }
        }

        synchronized void close() {
            closed = true;
            becomeReadable();
        }

        private void becomeReadable() {
            readable = true;
            if (reader != null) {
                reader.wake();
                reader = null;
            }
        }
    }
}
