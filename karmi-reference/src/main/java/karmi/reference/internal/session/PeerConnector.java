package karmi.reference.internal.session;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import karmi.reference.internal.CallDeadline;
import karmi.reference.spi.ClusterMembership;
import karmi.reference.spi.PeerControl;
import karmi.settings.KarmiSettings;
import karmi.transport.Technology;
import karmi.transport.spi.host.OutOfDescriptorsException;
import karmi.transport.spi.security.WrongSecretException;
import org.jspecify.annotations.Nullable;

/** The way to a peer: a session at the first of its addresses that works. The subclass has the connections. */
public abstract class PeerConnector implements PeerControl {
    private static final Duration BRIEF_TRY = Duration.ofSeconds(2);

    final SessionHost host;
    private final String name;
    private final Supplier<List<String>> addresses;
    private final List<Technology> technologies;
    private final boolean self;
    private final ReentrantLock opening = new ReentrantLock();

    /** Written under {@link #opening}. */
    private volatile @Nullable ClientSession session;

    /** Whether its session must last: the peer may hold something for it, or its silence is to be noticed. */
    private volatile boolean lasting;

    /** Whether its silence is to be noticed even while there is no connection to it. */
    private volatile boolean watched;

    /** Why it was expelled from the cluster. */
    private volatile @Nullable String expelReason;

    // The last failure to open a session, and how many there have been. Those who waited for an attempt share its fate.
    private @Nullable IOException failure;
    private volatile int failures;

    protected PeerConnector(
            SessionHost host,
            String name,
            Supplier<List<String>> addresses,
            List<Technology> technologies,
            boolean self) {
        this.host = host;
        this.name = name;
        this.addresses = addresses;
        this.technologies = technologies;
        this.self = self;
    }

    protected abstract boolean hasConnections();

    /** Closes all connections and returns true, unless one is in use or being opened, or the session {@link #isLasting}. */
    protected abstract boolean closeAllIfUnused();

    /** Closes the connections of a session that are not in use. */
    protected abstract void closeIdle(ClientSession of);

    /** Closes the connections of a session, or with null of all sessions, and has their calls name this cause. */
    protected abstract void failConnections(@Nullable ClientSession of, IOException cause);

    /** Opens a connection, and first a session if there is none. */
    protected final <C> C connect(ClientSession.ConnectionFactory<C> factory) throws IOException {
        return connect(factory, null);
    }

    final <C> C connect(ClientSession.ConnectionFactory<C> factory, @Nullable String tag) throws IOException {
        if (host.isClosed()) {
            throw new IOException("this endpoint was closed");
        }
        if (tag != null) {
            makeLasting();
        }
        host.startHeartbeats();
        return session(failures).connect(factory, tag);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<String> addresses() {
        return addresses.get();
    }

    @Override
    public boolean isSelf() {
        return self;
    }

    @Override
    public int number() {
        ClusterMembership membership = host.settings().membership();
        return membership == null ? -1 : membership.numberOf(this);
    }

    @Override
    public void watch() {
        watched = true;
        makeLasting();
        host.startHeartbeats();
        try {
            for (ConnectRetries retries = new ConnectRetries(this, null); ; retries.pause()) {
                try {
                    session(failures);
                    return;
                } catch (OutOfDescriptorsException e) {
                    // No call waits for this, so it can wait for a descriptor.
                }
            }
        } catch (IOException e) {
            // It has been expelled, or this endpoint closed.
        }
    }

    @Override
    public String route() {
        ClientSession known = session;
        return known == null ? "" : known.address;
    }

    public final boolean isLasting() {
        return lasting;
    }

    /** The caller holds a connection, or has yet to ask for the session. */
    public final void makeLasting() {
        lasting = true;
    }

    /** Ends the session if nothing needs it, and returns whether it has. The next call opens another. */
    protected final boolean closeSessionIfUnused() {
        ClientSession known = session;
        if (known == null || !known.isSound() || !opening.tryLock()) {
            return false;
        }
        try {
            if (session != known || !closeAllIfUnused()) {
                return false;
            }
            session = null;
            known.leave();
            return true;
        } finally {
            opening.unlock();
        }
    }

    /** Sends a heartbeat if one is due. If this endpoint is crowded, a lasting session without connections rests instead. */
    public void heartbeat(long now, boolean crowded) {
        ClientSession known = session;
        if (known != null) {
            known.heartbeat(now, crowded && lasting && !watched);
        }
    }

    /** Why there is no point in connecting to it any more, or null. */
    public @Nullable String whyUnwanted() {
        return host.isClosed() ? "this endpoint was closed" : expelReason;
    }

    public void checkWanted() throws IOException {
        String why = whyUnwanted();
        if (why != null) {
            throw new IOException(why);
        }
    }

    public void expel(String why) {
        expelReason = why;
        endSession(why);
    }

    private ClientSession session(int failuresBefore) throws IOException {
        awaitTurn(host.connectDeadline());
        try {
            return findOrOpenSession(failuresBefore);
        } finally {
            opening.unlock();
        }
    }

    /** The thread whose turn it is may have a later deadline, or none. */
    private void awaitTurn(@Nullable CallDeadline deadline) throws CallDeadline.Passed {
        if (deadline == null) {
            opening.lock();
            return;
        }
        boolean interrupted = false;
        try {
            for (boolean locked = false; !locked; ) {
                try {
                    locked = opening.tryLock(CallDeadline.millisLeft(deadline), TimeUnit.MILLISECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only written under the lock.
    private ClientSession findOrOpenSession(int failuresBefore) throws IOException {
        ClientSession known = session;
        if (known != null && known.isAlive()) {
            return known;
        }
        checkWanted();
        if (failure != null && failures != failuresBefore) {
            throw failure;
        }
        if (known != null) {
            closeIdle(known);
        }
        try {
            ClientSession opened =
                    self ? new ClientSession(this, null, "", host.settings().connectTimeout()) : insistOnSession();
            session = opened;
            // Whoever ends this peer meanwhile sees the session, or is seen here.
            if (host.isClosed() || expelReason != null) {
                close();
                checkWanted();
            }
            return opened;
        } catch (CallDeadline.Passed e) {
            // That is this caller's own.
            throw e;
        } catch (IOException e) {
            failure = e;
            failures++;
            throw e;
        }
    }

    /** Not through {@code System.err}, which the program may have replaced by code that makes calls. */
    private void explain(String address, String why) {
        String line = "karmi: " + host.name() + " reaches " + name + " by " + address + ", " + why + "\n";
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8).print(line);
    }

    /** Outside a cluster, a server that is not there is news for the caller. */
    private ClientSession insistOnSession() throws IOException {
        for (ConnectRetries retries = new ConnectRetries(this, null); ; ) {
            try {
                return openSession();
            } catch (IOException e) {
                if (host.settings().membership() == null) {
                    throw e;
                }
                retries.failed(e);
            }
        }
    }

    /** An address that swallows packets must not cost the whole time-out while another would work, so each gets a brief try first. */
    private ClientSession openSession() throws IOException {
        Duration limit = host.settings().attemptTimeout();
        StringJoiner reasons = new StringJoiner("; ");
        IOException last = null;
        boolean stranger = false;
        List<String> all = addresses();
        List<String> untried = new ArrayList<>(all);
        for (int i = 0; i < untried.size(); i++) {
            checkWanted();
            String address = untried.get(i);
            Technology technology = technologyFor(address);
            if (technology == null) {
                reasons.add(address + ": no technology here has that scheme");
                continue;
            }
            boolean brief = i < all.size() && i < untried.size() - 1 && BRIEF_TRY.compareTo(limit) < 0;
            try {
                ClientSession opened = new ClientSession(this, technology, address, brief ? BRIEF_TRY : limit);
                if (KarmiSettings.VERBOSE.orElse(false)) {
                    explain(address, reasons.length() == 0 ? "its first choice" : "after " + reasons);
                }
                return opened;
            } catch (OutOfDescriptorsException e) {
                throw e;
            } catch (IOException e) {
                CallDeadline.millisLeft(host.connectDeadline());
                stranger |= e instanceof WrongSecretException;
                if (brief && e instanceof SocketTimeoutException) {
                    untried.add(address);
                }
                reasons.add(address + ": " + ClientSession.describe(e));
                last = e;
            }
        }
        throw stranger ? new WrongSecretException(reasons.toString(), last) : new IOException(reasons.toString(), last);
    }

    private @Nullable Technology technologyFor(String address) {
        for (Technology technology : technologies) {
            if (address.startsWith(technology.scheme() + ":")) {
                return technology;
            }
        }
        return null;
    }

    @Override
    public void dropStaleConnections() {
        ClientSession known = session;
        if (known != null && known.seemsGone()) {
            closeIdle(known);
        }
    }

    public void close() {
        endSession("this endpoint was closed");
    }

    private void endSession(String why) {
        IOException cause = new IOException(why);
        ClientSession known = session;
        if (known != null) {
            known.end(cause);
        }
        failConnections(null, cause);
    }

    @Override
    public String toString() {
        return name;
    }
}
