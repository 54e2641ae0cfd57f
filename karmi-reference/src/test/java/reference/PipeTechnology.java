package reference;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.Waiter;

/** A technology as an outsider would write it, from the public API alone. Its small buffers split most frames. */
final class PipeTechnology implements Technology {
    final AtomicInteger connects = new AtomicInteger();
    final AtomicInteger openLinks = new AtomicInteger();

    private final AtomicInteger ports = new AtomicInteger();
    private final Map<String, Consumer<Link>> acceptors = new ConcurrentHashMap<>();

    @Override
    public String scheme() {
        return "pipe";
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) {
        String address = "pipe:" + ports.incrementAndGet();
        acceptors.put(address, acceptor);
        return new Listener() {
            @Override
            public String address() {
                return address;
            }

            @Override
            public void close() {
                acceptors.remove(address);
            }
        };
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        Consumer<Link> acceptor = acceptors.get(address);
        if (acceptor == null) {
            throw new IOException("nobody listens");
        }
        connects.incrementAndGet();
        Pipe there = new Pipe();
        Pipe back = new Pipe();
        acceptor.accept(new End(there, back));
        return new End(back, there);
    }

    private final class End implements Link {
        private final Pipe in;
        private final Pipe out;
        private boolean closed;

        End(Pipe in, Pipe out) {
            this.in = in;
            this.out = out;
            openLinks.incrementAndGet();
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
            in.watchRead(waiter);
        }

        @Override
        public void watchWrite(Waiter waiter) {
            out.watchWrite(waiter);
        }

        @Override
        public synchronized void close() {
            if (!closed) {
                closed = true;
                openLinks.decrementAndGet();
                in.close();
                out.close();
            }
        }
    }

    private static final class Pipe {
        private final ByteBuffer bytes = ByteBuffer.allocate(10_007);
        private boolean closed;
        private Waiter reader;
        private Waiter writer;

        synchronized int read(ByteBuffer into) {
            int count = move(bytes.flip(), into);
            bytes.compact();
            signal();
            return count == 0 && closed ? -1 : count;
        }

        synchronized int write(ByteBuffer from) throws IOException {
            if (closed) {
                throw new IOException("closed");
            }
            int count = move(from, bytes);
            signal();
            return count;
        }

        private static int move(ByteBuffer from, ByteBuffer to) {
            int count = Math.min(from.remaining(), to.remaining());
            to.put(from.slice(from.position(), count));
            from.position(from.position() + count);
            return count;
        }

        synchronized void watchRead(Waiter waiter) {
            reader = waiter;
            signal();
        }

        synchronized void watchWrite(Waiter waiter) {
            writer = waiter;
            signal();
        }

        synchronized void close() {
            closed = true;
            signal();
        }

        private void signal() {
            if (reader != null && (closed || bytes.position() > 0)) {
                reader.wake();
                reader = null;
            }
            if (writer != null && (closed || bytes.hasRemaining())) {
                writer.wake();
                writer = null;
            }
        }
    }
}
