package karmi.reference.internal.session;

import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.EndpointSettings;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.spi.ClusterMembership;
import karmi.transport.Link;
import karmi.transport.Technology;
import karmi.transport.spi.host.DescriptorLimit;
import karmi.transport.spi.security.Entropy;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/**
 * A client's connections to one peer, and the {@link ControlChannel} link beside them, whose notices never queue behind a message.
 * The server's end is a {@link ServerSession}. Links that break are replaced, so a session ends only with one of its endpoints.
 */
public final class ClientSession {
    /** How many heartbeats a session sends in the course of a time-out. */
    public static final int BEATS = 8;

    /** Makes the client's end of a connection from a link that the server has admitted. */
    public interface ConnectionFactory<C> {
        C newConnection(ClientSession session, Link link, int number);
    }

    private final PeerConnector peer;
    private final @Nullable Technology technology;
    public final String address;
    private final long id = Entropy.nextLong();
    private final AtomicInteger lastConnection = new AtomicInteger(LinkGreeting.CONTROL);
    private final ControlChannel control;

    /** A peer in this JVM lives as long as the session's links do. */
    private final boolean inMemory;

    private volatile @Nullable IOException ending;

    /** Why the last attempt to mend the control link failed, if it is broken. */
    private volatile String trouble = "";

    // The housekeeper's. A beat is sent only when the last has been echoed.
    private long beats;
    private long lastBeat = Long.MIN_VALUE / 2;

    /** Opens the control link. Without a technology, the peer is the client's own endpoint. */
    public ClientSession(PeerConnector peer, @Nullable Technology technology, String address, Duration reachWithin) throws IOException {
        this.peer = peer;
        this.technology = technology;
        this.address = address;
        Link link = openLink(LinkGreeting.CONTROL, false, reachWithin);
        inMemory = link instanceof MemoryLink;
        control = new ControlChannel(mendable(link, LinkGreeting.CONTROL, ResumableLink.KEPT_NOTICES), peer.node.name());
    }

    <C> C connect(ConnectionFactory<C> factory) throws IOException {
        for (ConnectRetries attempts = new ConnectRetries(peer, this); ; ) {
            int number = lastConnection.incrementAndGet();
            Link link = null;
            C connection = null;
            try {
                link = openLink(number, false, peer.node.settings().attemptTimeout());
                connection = factory.newConnection(this, mendable(link, number, ResumableLink.KEPT), number);
                return connection;
            } catch (IOException e) {
                attempts.failed(e);
            } catch (OutOfMemoryError e) {
                throw new IOException("there is no memory for another connection: " + e.getMessage());
            } finally {
                if (connection == null) {
                    if (link != null) {
                        link.close();
                    }
                    tell(ControlChannel.CLOSED, number, 0, 0);
                }
            }
        }
    }

    private Link openLink(int number, boolean again, Duration reachWithin) throws IOException {
        SessionHost node = peer.node;
        CallDeadline deadline = node.connectDeadline();
        Link link;
        if (technology != null) {
            if (!again && !inMemory) {
                DescriptorLimit.admitLink(number == LinkGreeting.CONTROL || !peer.hasConnections());
            }
            link = technology.connect(address, CallDeadline.cap(deadline, reachWithin));
        } else {
            MemoryLink memory = new MemoryLink();
            node.doorman.accept(memory.otherEnd());
            link = memory;
        }
        try (BlockingTransfer exchange =
                new BlockingTransfer(link, CallDeadline.cap(deadline, node.settings().attemptTimeout()))) {
            LinkGreeting greeting = new LinkGreeting(node.id, peer.number(), id, number, again, node.name());
            node.settings().handshake().introduce(exchange, greeting.toBytes());
            if (again) {
                ReconnectRefusal.expectNone(exchange);
            }
            return link;
        } catch (IOException | RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private Link mendable(Link link, int number, int kept) {
        return inMemory ? link : new ResumableLink(link, kept, new Redial(number));
    }

    /** Replaces one line's links, each on a thread of its own, since the line's user must not block. */
    private final class Redial implements ResumableLink.Mender {
        private final int number;

        Redial(int number) {
            this.number = number;
        }

        @Override
        public void mend(ResumableLink line, IOException cause) throws IOException {
            ConnectRetries attempts = new ConnectRetries(peer, ClientSession.this);
            attempts.checkWanted();
            try {
                new MiddlewareThread("karmi-mend " + peer.node.name(), true) {
                    @Override
                    public void run() {
                        try {
                            redial(line, attempts);
                        } catch (IOException e) {
                            giveUp(line, e, cause);
                        } catch (RuntimeException | Error e) {
                            line.fail(cause);
                        }
                    }
                }.start();
            } catch (OutOfMemoryError e) {
                throw cause;
            }
        }

        private void redial(ResumableLink line, ConnectRetries attempts) throws IOException {
            while (!line.hasFailed()) {
                try {
                    line.offer(openLink(number, true, peer.node.settings().attemptTimeout()));
                    trouble = "";
                    // Whatever broke a connection may have broken the control link, which may hold its binding.
                    control.listen();
                    control.push();
                    return;
                } catch (IOException e) {
                    trouble = e instanceof ReconnectRefusal ? "" : describe(e);
                    attempts.failed(e);
                }
            }
        }

        private void giveUp(ResumableLink line, IOException failure, IOException cause) {
            boolean over = failure instanceof ReconnectRefusal refusal
                    ? refusal.kind == ReconnectRefusal.Kind.SESSION_OVER
                    : failure instanceof ConnectException || inTrouble();
            if (over || number == LinkGreeting.CONTROL) {
                failed(cause);
            }
            line.fail(failure instanceof ReconnectRefusal || !over ? failure : cause);
        }

        private boolean inTrouble() {
            try {
                return control.isBroken();
            } catch (IOException e) {
                return true;
            }
        }
    }

    public void bind(int connection, LogicalThreadId thread, boolean daemon) throws IOException {
        checkOpen();
        tell(
                daemon ? ControlChannel.BIND_DAEMON : ControlChannel.BIND,
                connection,
                thread.origin(),
                thread.number());
    }

    public void interrupt(int connection, long sequence) {
        tell(ControlChannel.INTERRUPT, connection, sequence, 0);
    }

    public void unread(int connection, long reply, int read) {
        tell(ControlChannel.UNREAD, connection, reply, read);
    }

    public void retired(LogicalThreadId thread, boolean everywhere) {
        tell(everywhere ? ControlChannel.ENDED : ControlChannel.RELEASED, 0, thread.origin(), thread.number());
    }

    public void closed(int connection) {
        tell(ControlChannel.CLOSED, connection, 0, 0);
    }

    private void tell(int kind, int connection, long first, long second) {
        try {
            if (ending == null) {
                control.send(kind, connection, first, second);
            }
        } catch (IOException e) {
            failed(e);
        }
    }

    /** The control link cannot be mended. Under a referee, the missing echoes lead to a verdict. */
    private void failed(IOException cause) {
        if (peer.node.settings().referee() == null && ending == null) {
            ending = cause;
            control.close();
            peer.closeIdle(this);
        }
    }

    /** The housekeeper's round. Silence counts from a beat, so a pause shorter than the time-out is never too long. */
    public void beat(long now) {
        if (inMemory || ending != null) {
            return;
        }
        EndpointSettings settings = peer.node.settings();
        try {
            control.listen();
            control.push();
        } catch (IOException e) {
            failed(e);
        }
        if (control.echoes() >= beats) {
            if (now - lastBeat >= settings.timeoutNanos() / BEATS) {
                lastBeat = now;
                tell(ControlChannel.BEAT, 0, settings.timeoutNanos(), 0);
                beats++;
            }
        } else if (now - lastBeat > settings.timeoutNanos()) {
            ClusterMembership referee = settings.referee();
            if (referee != null) {
                referee.suspect(peer.number(), trouble);
            } else {
                long millis = TimeUnit.NANOSECONDS.toMillis(settings.timeoutNanos());
                end(new IOException("it has been silent for " + millis + " ms"));
            }
        }
    }

    long echoes() {
        return control.echoes();
    }

    public void checkOpen() throws IOException {
        IOException cause = ending;
        if (cause != null) {
            throw cause;
        }
    }

    /** Whether the server still has this session. If the control link is being mended, this waits to see. */
    public boolean isAlive() throws CallDeadline.Passed {
        try {
            for (ConnectRetries pauses = new ConnectRetries(peer, this); ending == null && control.isBroken(); ) {
                pauses.pause();
            }
        } catch (CallDeadline.Passed e) {
            throw e;
        } catch (IOException e) {
            failed(e);
        }
        return ending == null;
    }

    /** Whether the server has dropped the control link. This does not wait to see if that can be mended. */
    public boolean seemsGone() {
        try {
            return ending != null || control.probe();
        } catch (IOException e) {
            failed(e);
            return true;
        }
    }

    /** For a session in this JVM: closes the idle connections if the server has gone. */
    public void look() {
        try {
            control.listen();
        } catch (IOException e) {
            failed(e);
        }
    }

    /** Fails every call of the session, now. */
    public void end(IOException cause) {
        if (peer.node.settings().referee() == null) {
            tell(ControlChannel.BYE, 0, 0, 0);
        }
        ending = cause;
        control.close();
        peer.failConnections(this, cause);
    }

    public static String describe(IOException failure) {
        String message = failure.getMessage();
        return message != null ? message : "the connection was closed";
    }
}
