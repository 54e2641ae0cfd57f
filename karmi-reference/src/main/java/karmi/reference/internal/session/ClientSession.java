package karmi.reference.internal.session;

import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.EndpointSettings;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.spi.ClusterMembership;
import karmi.transport.Link;
import karmi.transport.Technology;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.host.DescriptorLimit;
import karmi.transport.spi.host.OutOfDescriptorsException;
import karmi.transport.spi.security.Entropy;
import karmi.transport.spi.waiting.BlockingTransfer;
import org.jspecify.annotations.Nullable;

/**
 * A client's connections to one peer, and the {@link ControlChannel} beside them, whose notices never queue behind a message.
 * The server's end is a {@link ServerSession}. Links that break are replaced, so a session ends only with one of its endpoints.
 */
public final class ClientSession {
    /** How many heartbeats a session sends in the course of a time-out. */
    public static final int HEARTBEATS = 8;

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

    /** The numbers of the connections and direct links that are open, or being opened. */
    private final Set<Integer> inUse = ConcurrentHashMap.newKeySet();

    /** A peer in this JVM lives as long as the session's links do. */
    private final boolean inMemory;

    private volatile @Nullable IOException ending;

    /** Why the last attempt to reconnect the control link failed, if it is broken. */
    private volatile String trouble = "";

    // Only the liveness monitor uses these. A heartbeat is sent only when the last has been echoed.
    private long heartbeats;
    private long lastHeartbeat = Long.MIN_VALUE / 2;

    /** Opens the control link. Without a technology, the peer is the client's own endpoint. */
    ClientSession(PeerConnector peer, @Nullable Technology technology, String address, Duration reachWithin)
            throws IOException {
        this.peer = peer;
        this.technology = technology;
        this.address = address;
        Link link = openLink(LinkGreeting.CONTROL, false, null, reachWithin);
        inMemory = link instanceof MemoryLink;
        control =
                new ControlChannel(resumable(link, LinkGreeting.CONTROL, ResumableLink.KEPT_NOTICES), peer.host.name());
    }

    /** @param tag that of a direct link, or null for a connection */
    <C> C connect(ConnectionFactory<C> factory, @Nullable String tag) throws IOException {
        for (ConnectRetries retries = new ConnectRetries(peer, this); ; ) {
            int number = lastConnection.incrementAndGet();
            Link link = null;
            C connection = null;
            try {
                inUse.add(number);
                link = openLink(number, false, tag, peer.host.settings().attemptTimeout());
                connection = factory.newConnection(this, resumable(link, number, ResumableLink.KEPT), number);
                return connection;
            } catch (IOException e) {
                retries.failed(e);
            } catch (OutOfMemoryError e) {
                throw new IOException("there is no memory for another connection: " + e.getMessage());
            } finally {
                if (connection == null) {
                    if (link != null) {
                        link.close();
                    }
                    closed(number);
                }
            }
        }
    }

    private Link openLink(int number, boolean again, @Nullable String tag, Duration reachWithin) throws IOException {
        SessionHost host = peer.host;
        CallDeadline deadline = host.connectDeadline();
        Link link;
        if (technology != null) {
            if (!again && !inMemory) {
                DescriptorLimit.admitLink(number == LinkGreeting.CONTROL || !peer.hasConnections());
            }
            link = technology.connect(address, CallDeadline.cap(deadline, reachWithin));
        } else {
            MemoryLink memory = new MemoryLink();
            host.acceptor.accept(memory.otherEnd());
            link = memory;
        }
        try (BlockingTransfer exchange = new BlockingTransfer(
                link, CallDeadline.cap(deadline, host.settings().attemptTimeout()))) {
            LinkGreeting greeting = new LinkGreeting(
                    host.id, peer.number(), id, number, again, tag != null, tag != null ? tag : host.name());
            host.settings().handshake().authenticate(exchange, greeting.toBytes());
            if (again) {
                ReconnectRefusal.expectNone(exchange);
            }
            return link;
        } catch (IOException | RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private Link resumable(Link link, int number, int kept) {
        return inMemory ? link : new ResumableLink(link, kept, new Redial(number));
    }

    /** Replaces the broken links under one resumable link, each on a thread of its own, since its user must not block. */
    private final class Redial implements ResumableLink.Reconnector {
        private final int number;

        Redial(int number) {
            this.number = number;
        }

        @Override
        public void reconnect(ResumableLink resumable, IOException cause) throws IOException {
            ConnectRetries retries = new ConnectRetries(peer, ClientSession.this);
            retries.checkWanted();
            try {
                new MiddlewareThread("karmi-reconnect " + peer.host.name(), true) {
                    @Override
                    public void run() {
                        try {
                            redial(resumable, retries);
                        } catch (IOException e) {
                            giveUp(resumable, e, cause);
                        } catch (RuntimeException | Error e) {
                            resumable.fail(cause);
                        }
                    }
                }.start();
            } catch (OutOfMemoryError e) {
                throw cause;
            }
        }

        private void redial(ResumableLink resumable, ConnectRetries retries) throws IOException {
            while (!resumable.hasFailed()) {
                try {
                    resumable.offer(
                            openLink(number, true, null, peer.host.settings().attemptTimeout()));
                    trouble = "";
                    // Whatever broke a connection may have broken the control link, which may hold its binding.
                    control.listen();
                    control.push();
                    return;
                } catch (IOException e) {
                    trouble = e instanceof ReconnectRefusal ? "" : describe(e);
                    if (e instanceof OutOfDescriptorsException
                            && number == LinkGreeting.CONTROL
                            && peer.number() >= 0) {
                        // A member keeps its session through a shortage, unless that outlasts the time-out.
                        retries.pause();
                    } else {
                        retries.failed(e);
                    }
                }
            }
        }

        private void giveUp(ResumableLink resumable, IOException failure, IOException cause) {
            boolean over = failure instanceof ReconnectRefusal refusal
                    ? refusal.kind == ReconnectRefusal.Kind.SESSION_OVER
                    : failure instanceof ConnectException || inTrouble();
            if (over || number == LinkGreeting.CONTROL) {
                failed(cause);
            }
            resumable.fail(failure instanceof ReconnectRefusal || !over ? failure : cause);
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
        tell(daemon ? ControlChannel.BIND_DAEMON : ControlChannel.BIND, connection, thread.origin(), thread.number());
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
        inUse.remove(connection);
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

    /** The control link cannot be reconnected. In a cluster, the missing echoes get the peer expelled. */
    private void failed(IOException cause) {
        if (peer.host.settings().membership() == null && ending == null) {
            ending = cause;
            control.close();
            peer.closeIdle(this);
        }
    }

    /** Sends a heartbeat if one is due, and notices a peer that has not answered the last: this is where a dead peer is
     * found. Silence counts from a heartbeat, so a pause shorter than the time-out is never too long.
     *
     * @param mayRest whether a session without connections is to do without heartbeats, and so without its control link
     */
    void heartbeat(long now, boolean mayRest) {
        if (inMemory || ending != null) {
            return;
        }
        EndpointSettings settings = peer.host.settings();
        try {
            control.listen();
            control.push();
        } catch (IOException e) {
            failed(e);
        }
        boolean resting = mayRest && inUse.isEmpty();
        if (resting && control.suspendAfter(heartbeats)) {
            return;
        }
        if (control.echoes() >= heartbeats) {
            if (resting || now - lastHeartbeat >= settings.timeoutNanos() / HEARTBEATS) {
                lastHeartbeat = now;
                tell(ControlChannel.HEARTBEAT, 0, settings.timeoutNanos(), 0);
                heartbeats++;
            }
        } else if (now - lastHeartbeat > settings.timeoutNanos()) {
            ClusterMembership membership = settings.membership();
            if (membership != null) {
                membership.suspect(peer.number(), trouble);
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

    /** Whether the server still has this session. If the control link is being reconnected, this waits to see. */
    boolean isAlive() throws CallDeadline.Passed {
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

    /** Whether the server has dropped the control link. This does not wait to see if that can be reconnected. */
    boolean seemsGone() {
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

    /** Whether the server has answered every heartbeat, and so will probably get a last notice too. */
    boolean isSound() {
        try {
            return ending == null && !control.isBroken() && control.echoes() >= heartbeats;
        } catch (IOException e) {
            return false;
        }
    }

    /** Ends a session that has no connections, at both ends. */
    void leave() {
        tell(ControlChannel.BYE, 0, 0, 0);
        ending = new IOException("the session was idle");
        control.close();
    }

    /** Fails every call of the session, now. */
    void end(IOException cause) {
        if (peer.host.settings().membership() == null) {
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
