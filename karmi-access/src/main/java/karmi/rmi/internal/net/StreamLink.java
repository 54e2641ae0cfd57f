package karmi.rmi.internal.net;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.rmi.server.RMIClientSocketFactory;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import karmi.rmi.internal.marshal.ConnectionSetupException;
import karmi.transport.Link;
import karmi.transport.Waiter;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/** A link over a factory's socket. Its streams block, and a link must not, so each has a thread and a buffer. */
final class StreamLink implements Link {
    private static final int BUFFER = 32 << 10;

    /** A socket takes so much without blocking if the other end has answered all before it. That saves a wake-up. */
    private static final int PROMPT = 4 << 10;

    /** How long a closed link may take to send what it has accepted. */
    private static final int LINGER_SECONDS = 2;

    private volatile @Nullable Socket socket;

    /** Spares an empty poll the lock. */
    private volatile boolean readable;

    /** The writer's own. */
    private final byte[] prompt = new byte[PROMPT];

    /** Null for a socket with a channel, which the writer's interrupt would close. */
    private volatile @Nullable OutputStream promptStream;

    // Guarded by this.
    private final ByteBuffer incoming = ByteBuffer.allocate(BUFFER);
    private final ByteBuffer outgoing = ByteBuffer.allocate(BUFFER);
    private @Nullable Waiter waiter;
    private @Nullable IOException failure;
    private boolean sending;
    private boolean stalled;
    private boolean ended;
    private boolean closed;

    /** The bytes written since the last arrived. Until the first has, a write may have a TLS handshake to wait for. */
    private long unanswered = PROMPT + 1;

    private StreamLink() {}

    static StreamLink over(Socket socket) {
        StreamLink link = new StreamLink();
        link.socket = socket;
        return link.start(false, () -> socket);
    }

    /**
     * Returns at once, since a factory takes no time-out. If it fails, so does the first read.
     *
     * @param readTimeout is told the socket's, if it has one, which must not end a link that is only idle
     */
    static StreamLink dial(RMIClientSocketFactory csf, String host, int port, IntConsumer readTimeout) {
        return new StreamLink().start(true, () -> {
            Socket opened;
            try {
                opened = csf.createSocket(host, port);
            } catch (IOException | RuntimeException e) {
                throw new ConnectionSetupException(e);
            }
            try {
                int millis = opened.getSoTimeout();
                if (millis > 0) {
                    opened.setSoTimeout(0);
                    readTimeout.accept(millis);
                }
            } catch (IOException | RuntimeException ignored) {
                // A factory's socket need not know of time-outs.
            }
            return opened;
        });
    }

    /** Null until it has connected. */
    @Nullable
    Socket socket() {
        return socket;
    }

    /**
     * @param speaksFirst whether reading waits for the first write. That write makes a TLS handshake, and if it fails, a reader
     *     would only learn that the socket is closed, and hide the reason.
     */
    private StreamLink start(boolean speaksFirst, Callable<Socket> source) {
        run("karmi-stream-out", () -> {
            try (Socket opened = source.call()) {
                socket = opened;
                sendPromptly(opened);
                InputStream in = opened.getInputStream();
                OutputStream out = opened.getOutputStream();
                promptStream = opened.getChannel() == null ? out : null;
                byte[] piece = new byte[BUFFER];
                if (speaksFirst && !send(out, piece)) {
                    return;
                }
                run("karmi-stream-in", () -> receive(in));
                while (send(out, piece)) {}
            }
        });
        return this;
    }

    private interface Pump {
        void run() throws Exception;
    }

    private void run(String name, Pump pump) {
        new MiddlewareThread(name, true) {
            @Override
            public void run() {
                try {
                    pump.run();
                } catch (Exception | Error e) {
                    end(e instanceof IOException io ? io : new IOException(e.toString(), e));
                }
            }

            /** Ignored: an interrupt for the whole thread group would break the link. */
            @Override
            public void interrupt() {}
        }.start();
    }

    private void receive(InputStream in) throws IOException, InterruptedException {
        byte[] piece = new byte[BUFFER];
        for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
            synchronized (this) {
                while (incoming.remaining() < count && !closed) {
                    stalled = true;
                    wait();
                }
                stalled = false;
                if (closed) {
                    return;
                }
                incoming.put(piece, 0, count);
                unanswered = 0;
                readable = true;
                wake();
            }
        }
        end(null);
    }

    /** Waits for bytes and sends them. Returns false instead once the link is closed and has none left. */
    private boolean send(OutputStream out, byte[] piece) throws IOException, InterruptedException {
        int count;
        synchronized (this) {
            sending = false;
            while (outgoing.position() == 0 && !closed) {
                wait();
            }
            count = outgoing.position();
            if (count == 0) {
                return false;
            }
            sending = true;
            outgoing.flip().get(piece, 0, count).clear();
            if (count == BUFFER) {
                wake();
            }
        }
        out.write(piece, 0, count);
        out.flush();
        return true;
    }

    private synchronized void end(@Nullable IOException cause) {
        if (!ended) {
            ended = true;
            failure = cause;
        }
        readable = true;
        wake();
    }

    private void wake() {
        if (waiter != null) {
            waiter.wake();
            waiter = null;
        }
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (!readable) {
            return 0;
        }
        synchronized (this) {
            if (closed) {
                throw new ClosedChannelException();
            }
            if (incoming.position() == 0 && ended) {
                if (failure != null) {
                    throw failure;
                }
                return -1;
            }
            if (stalled) {
                notifyAll();
            }
            int count = move(incoming.flip(), into);
            readable = incoming.compact().position() > 0 || ended;
            return count;
        }
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        OutputStream out = promptStream;
        int count = from.remaining();
        synchronized (this) {
            if (closed || ended) {
                throw failure != null ? failure : new EOFException("the connection was closed");
            }
            if (out == null || unanswered + count > PROMPT || sending || outgoing.position() > 0) {
                notifyAll();
                int moved = move(from, outgoing);
                unanswered += moved;
                return moved;
            }
            unanswered += count;
        }
        from.get(prompt, 0, count);
        try {
            out.write(prompt, 0, count);
            out.flush();
        } catch (RuntimeException e) {
            throw new IOException(e.toString(), e);
        }
        return count;
    }

    private static int move(ByteBuffer from, ByteBuffer into) {
        int count = Math.min(from.remaining(), into.remaining());
        into.put(into.position(), from, from.position(), count).position(into.position() + count);
        from.position(from.position() + count);
        return count;
    }

    @Override
    public synchronized void watchRead(Waiter reader) {
        watch(reader, readable);
    }

    @Override
    public synchronized void watchWrite(Waiter writer) {
        watch(writer, outgoing.hasRemaining() || ended);
    }

    private void watch(Waiter sleeper, boolean ready) {
        waiter = sleeper;
        if (ready) {
            wake();
        }
    }

    @Override
    public @Nullable InetAddress remoteAddress() {
        Socket known = socket;
        return known == null ? null : known.getInetAddress();
    }

    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            end(null);
            notifyAll();
        }
        // The sending thread closes the socket, unless it is stuck in a write.
        CompletableFuture.delayedExecutor(
                        LINGER_SECONDS, TimeUnit.SECONDS, close -> run("karmi-stream-close", close::run))
                .execute(() -> closeQuietly(socket));
    }

    static void sendPromptly(Socket socket) {
        try {
            socket.setTcpNoDelay(true);
        } catch (IOException | RuntimeException ignored) {
            // A factory's socket need not be TCP.
        }
    }

    static void closeQuietly(@Nullable Socket socket) {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException ignored) {
            // It is unusable either way.
        }
    }
}
