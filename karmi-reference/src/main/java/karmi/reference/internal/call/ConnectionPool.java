package karmi.reference.internal.call;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.session.ClientSession;
import karmi.transport.Operation;
import karmi.transport.spi.host.OutOfDescriptorsException;
import org.jspecify.annotations.Nullable;

/**
 * The connections to one peer. A thread keeps using the one that is bound to it, without coming here. The pool grows
 * past {@link #KEPT} only while all are in use or kept, and always does then, so blocked callers never starve another.
 *
 * <p>Only a lack of descriptors stops its growth. Callers then wait for the connections that come free, and fail once none
 * does, since the calls that hold them may be waiting for just these.
 */
final class ConnectionPool {
    /** How many connections stay open while idle. */
    static final int KEPT = 32;

    private static final int PARALLEL_CONNECTS = 4;

    /** How often one caller tries for a new connection while descriptors are short. */
    private static final long RETRY_MILLIS = 100;

    /** Longer than it takes to close the surplus connections to other peers. */
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);

    private final RemotePeer peer;

    // Guarded by this.
    private final List<ClientConnection> connections = new ArrayList<>();
    private int connecting;
    private int cursor;

    /** Why the last connect failed, if that was for descriptors, and when. */
    private @Nullable OutOfDescriptorsException shortage;

    private long shortAt;

    /** When the shortage began, or a caller last got a connection in spite of it. */
    private long servedAt;

    /** Whether a waiting caller keeps the time. The others sleep, since there may be thousands. */
    private boolean timed;

    // The last connect that took a cluster's whole time-out, and how many have. Those who waited for it share its fate.
    private @Nullable IOException failure;
    private int failures;

    /** Written under the lock. A release reads it after freeing its connection, so one of the two sees the other. */
    private volatile int takers;

    ConnectionPool(RemotePeer peer) {
        this.peer = peer;
    }

    ClientConnection take(LogicalThread logical, Operation operation) {
        try {
            ClientConnection connection = null;
            while (connection == null) {
                connection = takeOrReserve(logical);
                if (connection == null) {
                    connection = connect();
                }
            }
            return connection;
        } catch (IOException e) {
            throw peer.unreachable(operation, e);
        }
    }

    /** Gives null if descriptors are short. */
    private @Nullable ClientConnection connect() throws IOException {
        ClientConnection connection = null;
        IOException failed = null;
        try {
            connection = peer.connect();
        } catch (OutOfDescriptorsException e) {
            failed = e;
            return null;
        } catch (IOException e) {
            failed = e;
            throw e;
        } finally {
            connectEnded(connection, failed);
        }
        try {
            // Whoever has ended the session meanwhile did not see this connection.
            peer.checkWanted();
            connection.session.checkOpen();
        } catch (IOException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    private synchronized void connectEnded(@Nullable ClientConnection connection, @Nullable IOException failed) {
        connecting--;
        notify();
        if (failed instanceof OutOfDescriptorsException lack) {
            long now = System.nanoTime();
            if (shortage == null || now - shortAt > STALL_NANOS) {
                servedAt = now;
            }
            shortage = lack;
            shortAt = now;
            return;
        }
        shortage = null;
        if (connection != null) {
            connections.add(connection);
        } else if (!(failed instanceof CallDeadline.Passed)
                && peer.endpoint.settings().membership() != null) {
            failure = failed;
            failures++;
        }
    }

    /** Returns an idle connection, or null once the caller may open a new one. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // See the field.
    private synchronized @Nullable ClientConnection takeOrReserve(LogicalThread logical) throws IOException {
        boolean interrupted = false;
        int failuresBefore = failures;
        takers++;
        try {
            while (true) {
                boolean full = shortage != null || connections.size() + connecting >= KEPT;
                ClientConnection idle = takeIdle(logical, false);
                if (idle == null && full) {
                    idle = takeIdle(logical, true);
                }
                if (idle != null) {
                    servedAt = shortage == null ? 0 : System.nanoTime();
                    return idle;
                }
                if (failure != null && failures != failuresBefore) {
                    throw failure;
                }
                if (mayConnect()) {
                    connecting++;
                    return null;
                }
                interrupted |= await(CallDeadline.millisLeft(logical.deadline));
            }
        } finally {
            if (--takers > 0) {
                // This thread may have used up the wake-up of a connect that ended, without taking its place.
                notify();
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean mayConnect() throws OutOfDescriptorsException {
        if (shortage == null) {
            // A crowd of short calls is better served by the connections that come free meanwhile.
            return connecting < PARALLEL_CONNECTS;
        }
        if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - shortAt) >= RETRY_MILLIS) {
            return connecting == 0;
        }
        if (shortAt - servedAt > STALL_NANOS) {
            throw shortage;
        }
        return false;
    }

    /** Returns whether the thread was interrupted. No limit is 0. */
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    private boolean await(long millis) {
        boolean keepsTime = shortage != null && !timed;
        timed |= keepsTime;
        try {
            wait(keepsTime && (millis == 0 || millis > RETRY_MILLIS) ? RETRY_MILLIS : millis);
            return false;
        } catch (InterruptedException e) {
            return true;
        } finally {
            timed &= !keepsTime;
        }
    }

    private @Nullable ClientConnection takeIdle(LogicalThread logical, boolean fromOthers) {
        for (int left = connections.size(); left > 0; left--) {
            cursor = (cursor + 1) % connections.size();
            ClientConnection connection = connections.get(cursor);
            LogicalThread user = connection.boundTo;
            boolean offered = user == null || user == logical || user.ended || (fromOthers && !connection.isKept());
            if (offered && connection.tryTake()) {
                return connection;
            }
        }
        return null;
    }

    void released() {
        if (takers > 0) {
            synchronized (this) {
                notify();
            }
        }
    }

    synchronized boolean isEmpty() {
        return connections.isEmpty();
    }

    synchronized boolean isIdle() {
        return connecting == 0 && connections.stream().noneMatch(ClientConnection::isTaken);
    }

    synchronized void remove(ClientConnection connection) {
        connections.remove(connection);
    }

    synchronized List<ClientConnection> snapshot() {
        return new ArrayList<>(connections);
    }

    /** Those that are in use may still hold a reply, and otherwise fail by themselves. */
    void closeIdle(ClientSession session) {
        for (ClientConnection connection : snapshot()) {
            if (connection.session == session && connection.tryTake()) {
                connection.close();
            }
        }
    }

    /** Closes surplus connections that were not used since the last time, and returns whether any connection was. */
    boolean trim() {
        boolean anyUsed = false;
        List<ClientConnection> all = snapshot();
        int surplus = all.size() - KEPT;
        for (ClientConnection connection : all) {
            anyUsed |= connection.used || connection.isTaken();
            if (connection.used) {
                connection.used = false;
            } else if (surplus > 0 && !connection.isKept() && connection.tryTake()) {
                connection.close();
                surplus--;
            }
        }
        return anyUsed;
    }

    /** Closes the connections that are neither in use nor kept, and returns whether there were any. */
    boolean closeUnkept() {
        boolean any = false;
        for (ClientConnection connection : snapshot()) {
            if (!connection.isKept() && connection.tryTake()) {
                connection.close();
                any = true;
            }
        }
        return any;
    }

    boolean closeAllIfUnused() {
        List<ClientConnection> taken = new ArrayList<>();
        boolean unused;
        synchronized (this) {
            for (ClientConnection connection : connections) {
                if (connection.tryTake()) {
                    taken.add(connection);
                }
            }
            // A call makes the session lasting while it holds its connection, so this must look last.
            unused = connecting == 0 && taken.size() == connections.size() && !peer.isLasting();
        }
        taken.forEach(unused ? ClientConnection::close : ClientConnection::release);
        return unused;
    }
}
