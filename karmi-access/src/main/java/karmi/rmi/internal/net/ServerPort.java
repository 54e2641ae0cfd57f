package karmi.rmi.internal.net;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIFailureHandler;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.RMISocketFactory;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import karmi.rmi.internal.config.NeutralContext;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/** A server socket, which the objects that ask for the same port and factories share. */
public final class ServerPort {
    /** A thousand threads may make their first call at once, and a dropped SYN costs a second. */
    private static final int BACKLOG = 4096;

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** Takes the connections that speak the JDK's protocol. */
    public interface JrmpAcceptor {
        void take(Socket socket, byte[] read) throws IOException;
    }

    /** How many objects are exported on it. Guarded by the network. */
    int users;

    private final int requested;
    private final int number;
    private final @Nullable RMIClientSocketFactory csf;
    private final @Nullable RMIServerSocketFactory ssf;
    private final ServerSocket server;
    private final Acceptor acceptor;
    private final AtomicBoolean socketOpen = new AtomicBoolean(true);
    private volatile @Nullable JrmpAcceptor jrmpAcceptor;
    private volatile boolean closed;

    /** Takes the port. Clients wait until {@link #open}. */
    ServerPort(
            int requested,
            @Nullable RMIClientSocketFactory csf,
            @Nullable RMIServerSocketFactory ssf,
            ProtocolDetector detector)
            throws IOException {
        this.requested = requested;
        this.csf = csf;
        this.ssf = ssf;
        server = ssf != null ? ssf.createServerSocket(requested) : bind(new InetSocketAddress(requested));
        number = server.getLocalPort();
        acceptor = NeutralContext.run(() -> new Acceptor(detector));
    }

    private static ServerSocket bind(InetSocketAddress address) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open();
        try {
            return channel.bind(address, BACKLOG).socket();
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    /** Equal for ports with equal numbers and factories. */
    public Object key() {
        return keyOf(number, csf, ssf);
    }

    static Object keyOf(int number, @Nullable Object csf, @Nullable Object ssf) {
        return Arrays.asList(number, classOf(csf), csf, classOf(ssf), ssf);
    }

    private static @Nullable Class<?> classOf(@Nullable Object factory) {
        return factory == null ? null : factory.getClass();
    }

    /** What the program asked for, which may be 0. */
    public int requested() {
        return requested;
    }

    public int number() {
        return number;
    }

    public @Nullable RMIClientSocketFactory csf() {
        return csf;
    }

    public boolean hasFactory() {
        return csf != null || ssf != null;
    }

    public @Nullable JrmpAcceptor jrmpAcceptor() {
        return jrmpAcceptor;
    }

    public void setJrmpAcceptor(JrmpAcceptor jrmpAcceptor) {
        this.jrmpAcceptor = jrmpAcceptor;
    }

    /** Call this once what clients come for is there. */
    public synchronized void open() {
        if (acceptor.getState() == Thread.State.NEW) {
            acceptor.start();
        }
    }

    void close() {
        closed = true;
        closeSocket();
        acceptor.awaitPort();
    }

    private void closeSocket() {
        try {
            if (socketOpen.getAndSet(false)) {
                server.close();
            }
        } catch (IOException ignored) {
            // The socket is unusable either way.
        }
    }

    private final class Acceptor extends MiddlewareThread {
        private final ProtocolDetector detector;

        Acceptor(ProtocolDetector detector) {
            super("karmi-port " + number, true);
            this.detector = detector;
        }

        @Override
        public void run() {
            try {
                acceptAll();
            } finally {
                // Clients must be refused, and not left waiting.
                closeSocket();
            }
        }

        private void acceptAll() {
            while (!closed && !server.isClosed()) {
                try {
                    detector.receive(server.accept(), ServerPort.this);
                } catch (IOException | RuntimeException | OutOfMemoryError | NoClassDefFoundError e) {
                    // Descriptors or memory are short, a factory's socket has refused someone, or the port was closed.
                    if (closed || server.isClosed() || !goesOnAfter(e)) {
                        return;
                    }
                }
            }
        }

        private boolean goesOnAfter(Throwable failure) {
            RMIFailureHandler handler = RMISocketFactory.getFailureHandler();
            if (handler != null) {
                return handler.failure(failure instanceof Exception e ? e : new InvocationTargetException(failure));
            }
            LockSupport.parkNanos(RETRY_NANOS);
            return true;
        }

        /** Ignored: an interrupt, such as one for the whole thread group, would close the server socket. */
        @Override
        public void interrupt() {}

        /** The port is free only once the thread has left accept(). A factory's socket may never let it. */
        void awaitPort() {
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
            while (isAlive() && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(100_000);
            }
        }
    }
}
