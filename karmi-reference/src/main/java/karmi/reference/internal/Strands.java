package karmi.reference.internal;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import karmi.settings.KarmiSettings;
import org.jspecify.annotations.Nullable;

/**
 * The logical threads that an endpoint knows. Each has one strand here: on the thread where it began, on a serving
 * thread, or on the thread of a guest, which is a caller from another endpoint of this JVM.
 */
final class Strands {
    final Node node;

    /** Weak, so that a thread does not keep a closed endpoint. The maps below keep the strands. */
    @SuppressWarnings("ThreadLocalUsage") // A thread has a strand for each endpoint.
    private final ThreadLocal<@Nullable WeakReference<Strand>> current = new ThreadLocal<>();

    /** See {@link Hosting#within}. The flag spares all other programs the look. */
    @SuppressWarnings("ThreadLocalUsage") // As above.
    final ThreadLocal<@Nullable Deadline> deadline = new ThreadLocal<>();

    volatile boolean hasDeadlines;

    /** See {@link Hosting#keepThreadsApart}. */
    boolean apart;

    /** A thread that never starts. Apart, so that it is made only once a caller has ended. */
    private static final class Nobody {
        static final Thread THREAD = new Thread(null, null, "karmi-ended", 0, false);
    }

    // Guarded by this.
    private final Map<LogicalThread, Strand> known = new HashMap<>();
    private final IdentityHashMap<Thread, Strand> origins = new IdentityHashMap<>();
    private long lastNumber;
    private int newSinceSweep;
    private boolean closed;

    Strands(Node node) {
        this.node = node;
    }

    Strand current() {
        Strand strand = peekCurrent();
        return strand != null ? strand : originate();
    }

    /** That of a call which this thread begins now. */
    @Nullable
    Deadline newDeadline() {
        Deadline scoped = scopedDeadline();
        Duration each = node.settings().callTimeout();
        return each == null ? scoped : Deadline.earlier(scoped, Deadline.after(each));
    }

    @Nullable
    Deadline scopedDeadline() {
        return hasDeadlines ? deadline.get() : null;
    }

    /** That of the call for which this thread is connecting. */
    @Nullable
    Deadline connectDeadline() {
        Strand strand = peekCurrent();
        return strand == null || strand.connecting == null ? null : strand.deadline;
    }

    /**
     * Has a thread go on as a new logical thread, after it has given up a call. Its next would otherwise wait for that method,
     * which may never end.
     */
    void renew(Strand strand) {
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
    Strand peekCurrent() {
        WeakReference<Strand> reference = current.get();
        return reference == null ? null : reference.get();
    }

    @Nullable
    Strand swapCurrent(@Nullable Strand strand) {
        Strand former = peekCurrent();
        current.set(strand == null ? null : strand.weakly);
        return former;
    }

    private Strand originate() {
        Thread thread = Thread.currentThread();
        Strand strand;
        boolean sweep;
        synchronized (this) {
            // Some pools clear a thread's thread-locals between tasks.
            strand = origins.get(thread);
            if (strand == null) {
                strand = new Strand(new LogicalThread(node.id, ++lastNumber), apart || thread.isDaemon(), this);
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
        List<Strand> dead = new ArrayList<>();
        List<Strand> alive = new ArrayList<>();
        synchronized (this) {
            newSinceSweep = 0;
            for (Strand strand : origins.values()) {
                (strand.thread.isAlive() ? alive : dead).add(strand);
            }
            for (Strand strand : dead) {
                origins.remove(strand.thread);
                // An idle connection can keep the strand, and from JDK 21 on an ended thread keeps its task.
                strand.thread = Nobody.THREAD;
                known.remove(strand.id);
            }
        }
        for (Strand strand : dead) {
            strand.retire(true);
        }
        for (Strand strand : alive) {
            strand.waits.trim();
        }
    }

    /** Gives a connection to the strand of a logical thread, and starts one if this is the thread's first visit. */
    synchronized void bind(ServerConnection connection, LogicalThread id, boolean daemon) {
        if (closed || connection.visit.isOver()) {
            connection.close();
            return;
        }
        Strand strand = known.get(id);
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
        strand = new Strand(id, daemon, this);
        strand.sponsors.add(connection.visit);
        connection.handTo(strand);
        ServingThread.start(strand, daemon);
        known.put(id, strand);
    }

    /** As {@link #bind}, but the caller serves its own call, unless its logical thread has a Java thread here. */
    synchronized void bindGuest(ServerConnection connection, Strand guest) {
        connection.handTo(known.getOrDefault(guest.id, guest));
        known.putIfAbsent(guest.id, guest);
    }

    /** The thread where the logical thread began has died. */
    synchronized void ended(LogicalThread id) {
        Strand strand = known.get(id);
        if (strand != null) {
            dismiss(strand, true);
        }
    }

    /** A peer has gone, and will report no thread's end. */
    synchronized void left(Visit visit) {
        for (Strand strand : List.copyOf(known.values())) {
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
    synchronized void released(LogicalThread id, Visit sponsor) {
        Strand strand = known.get(id);
        if (strand != null && strand.home == this && strand.sponsors.remove(sponsor) && strand.sponsors.isEmpty()) {
            strand.disowned = true;
            strand.waits.wake();
        }
    }

    /**
     * Ends an idle strand that has no sponsor. Until it is idle it stays known, so that the calls which come back to a
     * method whose caller has gone find the thread that holds its monitors.
     */
    synchronized void dismissIfUnwanted(Strand strand) {
        if (strand.sponsors.isEmpty() && !strand.ended) {
            dismiss(strand, false);
        }
    }

    /** A referee has expelled a member. */
    synchronized void bereave() {
        for (Strand strand : known.values()) {
            strand.bereaved = true;
            strand.waits.wake();
        }
    }

    private void dismiss(Strand strand, boolean everywhere) {
        if (strand.home != this) {
            known.remove(strand.id);
        } else if (origins.get(strand.thread) != strand && strand.thread instanceof ServingThread server) {
            known.remove(strand.id);
            server.dismiss(everywhere);
        }
    }

    synchronized List<Strand> all() {
        return List.copyOf(known.values());
    }

    synchronized void forget(Strand strand) {
        known.remove(strand.id, strand);
    }

    synchronized void close() {
        closed = true;
        for (Strand strand : List.copyOf(known.values())) {
            dismiss(strand, false);
        }
    }

    /** Frees the descriptors of the threads that began here, and returns whether that is done. */
    synchronized boolean freeSleepers() {
        boolean done = true;
        for (Strand strand : origins.values()) {
            done &= strand.waits.freeSleeper();
        }
        return done;
    }
}
