package karmi.reference.internal.call;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import karmi.reference.Endpoint;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.internal.session.ServerSession;
import karmi.reference.spi.EndpointControl;
import karmi.settings.KarmiSettings;
import org.jspecify.annotations.Nullable;

/**
 * The logical threads that an endpoint knows. Each has one Java thread here: the thread where it began, a serving thread, or the thread of a guest, which is a caller from another endpoint of this JVM.
 */
final class LogicalThreadTable {
    final EndpointState endpoint;

    /** Weak, so that a thread does not keep a closed endpoint. The maps below keep the values. */
    @SuppressWarnings("ThreadLocalUsage") // A Java thread has a logical thread for each endpoint.
    private final ThreadLocal<@Nullable WeakReference<LogicalThread>> current = new ThreadLocal<>();

    /** See {@link EndpointControl#within}. The flag spares all other programs the look. */
    @SuppressWarnings("ThreadLocalUsage") // As above.
    final ThreadLocal<@Nullable CallDeadline> deadline = new ThreadLocal<>();

    volatile boolean hasDeadlines;

    /** See {@link Endpoint.Builder#keepThreadsApart}. */
    final boolean apart;

    /** A thread that never starts. Apart, so that it is made only once a caller has ended. */
    private static final class EndedThread {
        static final Thread THREAD = new Thread(null, null, "karmi-ended", 0, false);
    }

    // Guarded by this.
    private final Map<LogicalThreadId, LogicalThread> known = new HashMap<>();
    private final IdentityHashMap<Thread, LogicalThread> origins = new IdentityHashMap<>();
    private long lastNumber;
    private int newSinceSweep;
    private boolean closed;

    LogicalThreadTable(EndpointState endpoint) {
        this.endpoint = endpoint;
        this.apart = endpoint.settings().threadsApart();
    }

    LogicalThread current() {
        LogicalThread logical = peekCurrent();
        return logical != null ? logical : originate();
    }

    /** That of a call which this thread begins now. */
    @Nullable
    CallDeadline newDeadline() {
        CallDeadline scoped = scopedDeadline();
        Duration each = endpoint.settings().callTimeout();
        return each == null ? scoped : CallDeadline.earlier(scoped, CallDeadline.after(each));
    }

    @Nullable
    CallDeadline scopedDeadline() {
        return hasDeadlines ? deadline.get() : null;
    }

    /** That of the call for which this thread is connecting. */
    @Nullable
    CallDeadline connectDeadline() {
        LogicalThread logical = peekCurrent();
        return logical == null || logical.connecting == null ? null : logical.deadline;
    }

    /**
     * Has a thread go on as a new logical thread, after it has given up a call. Its next would otherwise wait for that method,
     * which may never end.
     */
    void renew(LogicalThread logical) {
        synchronized (this) {
            if (!origins.remove(logical.thread, logical)) {
                return;
            }
            known.remove(logical.id);
            for (ServerConnection connection : logical.waitLoop.takeInbound()) {
                if (connection.endpoint != endpoint) {
                    connection.close();
                } else if (logical.usingSessions.contains(connection.session)) {
                    // That method may still call back, and its client may give the connection to another thread.
                    bind(connection, logical.id, true);
                }
            }
        }
        current.remove();
        logical.retire(true);
    }

    @Nullable
    LogicalThread peekCurrent() {
        WeakReference<LogicalThread> reference = current.get();
        return reference == null ? null : reference.get();
    }

    @Nullable
    LogicalThread swapCurrent(@Nullable LogicalThread logical) {
        LogicalThread former = peekCurrent();
        current.set(logical == null ? null : logical.weakly);
        return former;
    }

    private LogicalThread originate() {
        Thread thread = Thread.currentThread();
        LogicalThread logical;
        boolean sweep;
        synchronized (this) {
            // Some pools clear a thread's thread-locals between tasks.
            logical = origins.get(thread);
            if (logical == null) {
                logical = new LogicalThread(
                        new LogicalThreadId(endpoint.id, ++lastNumber), apart || thread.isDaemon(), this);
                logical.thread = thread;
                origins.put(thread, logical);
                known.put(logical.id, logical);
            }
            // Threads may come and go faster than the liveness monitor looks. This keeps the cost for each constant.
            sweep = ++newSinceSweep > origins.size() / 8;
        }
        current.set(logical.weakly);
        if (sweep) {
            sweep();
        }
        return logical;
    }

    /** Retires the logical threads whose Java threads have died here. */
    void sweep() {
        List<LogicalThread> dead = new ArrayList<>();
        List<LogicalThread> alive = new ArrayList<>();
        synchronized (this) {
            newSinceSweep = 0;
            for (LogicalThread logical : origins.values()) {
                (logical.thread.isAlive() ? alive : dead).add(logical);
            }
            for (LogicalThread logical : dead) {
                origins.remove(logical.thread);
                // An idle connection can keep the logical thread, and from JDK 21 on an ended thread keeps its task.
                logical.thread = EndedThread.THREAD;
                known.remove(logical.id);
            }
        }
        for (LogicalThread logical : dead) {
            logical.retire(true);
        }
        for (LogicalThread logical : alive) {
            logical.waitLoop.trim();
        }
    }

    /** Gives a connection to a logical thread, and starts a serving thread if it has no Java thread here yet. */
    synchronized void bind(ServerConnection connection, LogicalThreadId id, boolean daemon) {
        if (closed || connection.session.isOver()) {
            connection.close();
            return;
        }
        LogicalThread logical = known.get(id);
        if (logical != null) {
            if (logical.table == this) {
                logical.usingSessions.add(connection.session);
            }
            connection.handTo(logical);
            return;
        }
        long limit = endpoint.settings().threads();
        if (known.size() - origins.size() >= limit) {
            connection.refuse("it has a thread for each of " + limit + " callers, and the limit is "
                    + KarmiSettings.MAX_THREADS.option(limit));
            return;
        }
        logical = new LogicalThread(id, daemon, this);
        logical.usingSessions.add(connection.session);
        connection.handTo(logical);
        ServingThread.start(logical, daemon);
        known.put(id, logical);
    }

    /** As {@link #bind}, but the caller serves its own call, unless its logical thread has a Java thread here. */
    synchronized void bindGuest(ServerConnection connection, LogicalThread guest) {
        connection.handTo(known.getOrDefault(guest.id, guest));
        known.putIfAbsent(guest.id, guest);
    }

    /** The thread where the logical thread began has died. */
    synchronized void ended(LogicalThreadId id) {
        LogicalThread logical = known.get(id);
        if (logical != null) {
            dismiss(logical, true);
        }
    }

    /** A peer has gone, and will report no thread's end. */
    synchronized void left(ServerSession session) {
        for (LogicalThread logical : List.copyOf(known.values())) {
            if (logical.table == this) {
                released(logical.id, session);
                // It may be holding a monitor for that peer.
                logical.waitLoop.wake();
            } else if (logical.id.origin() == session.clientId) {
                known.remove(logical.id);
            }
        }
    }

    /** A logical thread stays while any session uses it, since that may send a request without binding its connection again. */
    synchronized void released(LogicalThreadId id, ServerSession user) {
        LogicalThread logical = known.get(id);
        if (logical != null
                && logical.table == this
                && logical.usingSessions.remove(user)
                && logical.usingSessions.isEmpty()) {
            logical.unused = true;
            logical.waitLoop.wake();
        }
    }

    /**
     * Ends an idle logical thread that no session uses. Until it is idle it stays known, so that the calls which come back to a
     * method whose caller has gone find the thread that holds its monitors.
     */
    synchronized void dismissIfUnwanted(LogicalThread logical) {
        if (logical.usingSessions.isEmpty() && !logical.ended) {
            dismiss(logical, false);
        }
    }

    /** A member has been expelled, so each serving thread must review what it holds. */
    synchronized void noteMemberDeath() {
        for (LogicalThread logical : known.values()) {
            logical.memberDied = true;
            logical.waitLoop.wake();
        }
    }

    private void dismiss(LogicalThread logical, boolean everywhere) {
        if (logical.table != this) {
            known.remove(logical.id);
        } else if (origins.get(logical.thread) != logical && logical.thread instanceof ServingThread server) {
            known.remove(logical.id);
            server.dismiss(everywhere);
        }
    }

    synchronized List<LogicalThread> all() {
        return List.copyOf(known.values());
    }

    synchronized void forget(LogicalThread logical) {
        known.remove(logical.id, logical);
    }

    synchronized void close() {
        closed = true;
        for (LogicalThread logical : List.copyOf(known.values())) {
            dismiss(logical, false);
        }
    }

    /** Frees the descriptors of the threads that began here, and returns whether that is done. */
    synchronized boolean freeSleepers() {
        boolean done = true;
        for (LogicalThread logical : origins.values()) {
            done &= logical.waitLoop.freeSleeper();
        }
        return done;
    }
}
