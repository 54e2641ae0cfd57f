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
 * The logical threads that an endpoint knows. Each has one strand here: on the thread where it began, on a serving
 * thread, or on the thread of a guest, which is a caller from another endpoint of this JVM.
 */
public final class LogicalThreadTable {
    public final EndpointState node;

    /** Weak, so that a thread does not keep a closed endpoint. The maps below keep the strands. */
    @SuppressWarnings("ThreadLocalUsage") // A thread has a strand for each endpoint.
    private final ThreadLocal<@Nullable WeakReference<LogicalThread>> current = new ThreadLocal<>();

    /** See {@link EndpointControl#within}. The flag spares all other programs the look. */
    @SuppressWarnings("ThreadLocalUsage") // As above.
    final ThreadLocal<@Nullable CallDeadline> deadline = new ThreadLocal<>();

    volatile boolean hasDeadlines;

    /** See {@link Endpoint.Builder#keepThreadsApart}. */
    final boolean apart;

    /** A thread that never starts. Apart, so that it is made only once a caller has ended. */
    private static final class Nobody {
        static final Thread THREAD = new Thread(null, null, "karmi-ended", 0, false);
    }

    // Guarded by this.
    private final Map<LogicalThreadId, LogicalThread> known = new HashMap<>();
    private final IdentityHashMap<Thread, LogicalThread> origins = new IdentityHashMap<>();
    private long lastNumber;
    private int newSinceSweep;
    private boolean closed;

    LogicalThreadTable(EndpointState node) {
        this.node = node;
        this.apart = node.settings().threadsApart();
    }

    LogicalThread current() {
        LogicalThread strand = peekCurrent();
        return strand != null ? strand : originate();
    }

    /** That of a call which this thread begins now. */
    @Nullable
    CallDeadline newDeadline() {
        CallDeadline scoped = scopedDeadline();
        Duration each = node.settings().callTimeout();
        return each == null ? scoped : CallDeadline.earlier(scoped, CallDeadline.after(each));
    }

    @Nullable
    CallDeadline scopedDeadline() {
        return hasDeadlines ? deadline.get() : null;
    }

    /** That of the call for which this thread is connecting. */
    public @Nullable CallDeadline connectDeadline() {
        LogicalThread strand = peekCurrent();
        return strand == null || strand.connecting == null ? null : strand.deadline;
    }

    /**
     * Has a thread go on as a new logical thread, after it has given up a call. Its next would otherwise wait for that method,
     * which may never end.
     */
    void renew(LogicalThread strand) {
        synchronized (this) {
            if (!origins.remove(strand.thread, strand)) {
                return;
            }
            known.remove(strand.id);
            for (ServerConnection connection : strand.waits.takeInbound()) {
                if (connection.node != node) {
                    connection.close();
                } else if (strand.sponsors.contains(connection.visit)) {
                    // That method may still call back, and its client may give the connection to another thread.
                    bind(connection, strand.id, true);
                }
            }
        }
        current.remove();
        strand.retire(true);
    }

    @Nullable
    LogicalThread peekCurrent() {
        WeakReference<LogicalThread> reference = current.get();
        return reference == null ? null : reference.get();
    }

    @Nullable
    LogicalThread swapCurrent(@Nullable LogicalThread strand) {
        LogicalThread former = peekCurrent();
        current.set(strand == null ? null : strand.weakly);
        return former;
    }

    private LogicalThread originate() {
        Thread thread = Thread.currentThread();
        LogicalThread strand;
        boolean sweep;
        synchronized (this) {
            // Some pools clear a thread's thread-locals between tasks.
            strand = origins.get(thread);
            if (strand == null) {
                strand = new LogicalThread(new LogicalThreadId(node.id, ++lastNumber), apart || thread.isDaemon(), this);
                strand.thread = thread;
                origins.put(thread, strand);
                known.put(strand.id, strand);
            }
            // Threads may come and go faster than the housekeeper looks. This keeps the cost for each constant.
            sweep = ++newSinceSweep > origins.size() / 8;
        }
        current.set(strand.weakly);
        if (sweep) {
            sweep();
        }
        return strand;
    }

    /** Retires the strands of threads that have died. */
    void sweep() {
        List<LogicalThread> dead = new ArrayList<>();
        List<LogicalThread> alive = new ArrayList<>();
        synchronized (this) {
            newSinceSweep = 0;
            for (LogicalThread strand : origins.values()) {
                (strand.thread.isAlive() ? alive : dead).add(strand);
            }
            for (LogicalThread strand : dead) {
                origins.remove(strand.thread);
                // An idle connection can keep the strand, and from JDK 21 on an ended thread keeps its task.
                strand.thread = Nobody.THREAD;
                known.remove(strand.id);
            }
        }
        for (LogicalThread strand : dead) {
            strand.retire(true);
        }
        for (LogicalThread strand : alive) {
            strand.waits.trim();
        }
    }

    /** Gives a connection to the strand of a logical thread, and starts one if this is the thread's first visit. */
    public synchronized void bind(ServerConnection connection, LogicalThreadId id, boolean daemon) {
        if (closed || connection.visit.isOver()) {
            connection.close();
            return;
        }
        LogicalThread strand = known.get(id);
        if (strand != null) {
            if (strand.home == this) {
                strand.sponsors.add(connection.visit);
            }
            connection.handTo(strand);
            return;
        }
        long limit = node.settings().threads();
        if (known.size() - origins.size() >= limit) {
            connection.refuse("it has a thread for each of " + limit + " callers, and the limit is "
                    + KarmiSettings.MAX_THREADS.option(limit));
            return;
        }
        strand = new LogicalThread(id, daemon, this);
        strand.sponsors.add(connection.visit);
        connection.handTo(strand);
        ServingThread.start(strand, daemon);
        known.put(id, strand);
    }

    /** As {@link #bind}, but the caller serves its own call, unless its logical thread has a Java thread here. */
    synchronized void bindGuest(ServerConnection connection, LogicalThread guest) {
        connection.handTo(known.getOrDefault(guest.id, guest));
        known.putIfAbsent(guest.id, guest);
    }

    /** The thread where the logical thread began has died. */
    public synchronized void ended(LogicalThreadId id) {
        LogicalThread strand = known.get(id);
        if (strand != null) {
            dismiss(strand, true);
        }
    }

    /** A peer has gone, and will report no thread's end. */
    public synchronized void left(ServerSession visit) {
        for (LogicalThread strand : List.copyOf(known.values())) {
            if (strand.home == this) {
                released(strand.id, visit);
                // It may be holding a monitor for that peer.
                strand.waits.wake();
            } else if (strand.id.origin() == visit.endpoint) {
                known.remove(strand.id);
            }
        }
    }

    /** A strand stays while any sponsor does, since that may send a request without binding its connection again. */
    public synchronized void released(LogicalThreadId id, ServerSession sponsor) {
        LogicalThread strand = known.get(id);
        if (strand != null && strand.home == this && strand.sponsors.remove(sponsor) && strand.sponsors.isEmpty()) {
            strand.disowned = true;
            strand.waits.wake();
        }
    }

    /**
     * Ends an idle strand that has no sponsor. Until it is idle it stays known, so that the calls which come back to a
     * method whose caller has gone find the thread that holds its monitors.
     */
    synchronized void dismissIfUnwanted(LogicalThread strand) {
        if (strand.sponsors.isEmpty() && !strand.ended) {
            dismiss(strand, false);
        }
    }

    /** A referee has expelled a member. */
    synchronized void bereave() {
        for (LogicalThread strand : known.values()) {
            strand.bereaved = true;
            strand.waits.wake();
        }
    }

    private void dismiss(LogicalThread strand, boolean everywhere) {
        if (strand.home != this) {
            known.remove(strand.id);
        } else if (origins.get(strand.thread) != strand && strand.thread instanceof ServingThread server) {
            known.remove(strand.id);
            server.dismiss(everywhere);
        }
    }

    public synchronized List<LogicalThread> all() {
        return List.copyOf(known.values());
    }

    synchronized void forget(LogicalThread strand) {
        known.remove(strand.id, strand);
    }

    synchronized void close() {
        closed = true;
        for (LogicalThread strand : List.copyOf(known.values())) {
            dismiss(strand, false);
        }
    }

    /** Frees the descriptors of the threads that began here, and returns whether that is done. */
    synchronized boolean freeSleepers() {
        boolean done = true;
        for (LogicalThread strand : origins.values()) {
            done &= strand.waits.freeSleeper();
        }
        return done;
    }
}
