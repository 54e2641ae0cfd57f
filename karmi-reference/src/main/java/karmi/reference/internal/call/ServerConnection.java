package karmi.reference.internal.call;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import karmi.reference.Dispatcher;
import karmi.reference.Skeleton;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.DeadlineInterrupter;
import karmi.reference.internal.LogicalThreadId;
import karmi.reference.internal.ReferenceLoans;
import karmi.reference.internal.session.ReconnectRefusal;
import karmi.reference.internal.session.ServerSession;
import karmi.transport.Link;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a connection. Its owner is the logical thread that the client last bound it to. A former owner may still
 * be polling it or finishing a reply, so a logical thread touches it only while it holds it.
 */
final class ServerConnection extends CallConnection implements ServerSession.Connection {
    /** A notice of a dropped reply can be overtaken by requests. If by more than so many, its loans are never ended. */
    private static final int REMEMBERED_REPLIES = 8;

    private record Reply(long number, List<Runnable> loans) {}

    final EndpointState endpoint;
    final ServerSession session;
    final @Nullable InetAddress client;
    volatile @Nullable LogicalThread owner;

    private final AtomicReference<@Nullable LogicalThread> holder = new AtomicReference<>();
    private int holds;
    private final List<String> operationNames = new ArrayList<>();
    private final List<@Nullable Skeleton> skeletons = new ArrayList<>();

    // Written by the holder under this object's lock, which orders interrupts against the start and end of calls.
    private @Nullable ServerCall innermost;
    private int earlyInterrupts;

    /** The last replies that held references. Guarded by this. */
    private final ArrayDeque<Reply> lent = new ArrayDeque<>(0);

    ServerConnection(
            EndpointState endpoint,
            ServerSession session,
            Link link,
            int number,
            String peerName,
            @Nullable InetAddress client) {
        super(endpoint, link, number, peerName, (int) session.clientId);
        this.endpoint = endpoint;
        this.session = session;
        this.client = client;
    }

    @Override
    public Link link() {
        return link;
    }

    @Override
    public void bind(LogicalThreadId thread, boolean daemon) {
        endpoint.threads.bind(this, thread, daemon);
    }

    /** Holds the connection until {@link #letGo}, or returns false if it is no longer this logical thread's to read. */
    @SuppressWarnings("ThreadPriorityCheck") // The former owner needs a core to finish its last few instructions.
    boolean hold(LogicalThread logical) {
        while (owner == logical && !closed) {
            if (holder.get() == logical || holder.compareAndSet(null, logical)) {
                holds++;
                if (owner == logical) {
                    return true;
                }
                letGo();
            }
            Thread.yield();
        }
        return false;
    }

    void letGo() {
        if (--holds == 0) {
            holder.setRelease(null);
        }
    }

    /** A logical thread holds the connection from a request's first frame to the reply's last. Any thread may ask. */
    @Override
    public boolean isIdle() {
        return holder.get() == null;
    }

    /** Whether the next frame would start a request, as opposed to continuing one. */
    boolean isBetweenMessages() {
        return innermost == null || innermost.phase == AbstractCall.Phase.RUNNING;
    }

    /**
     * Whether the waiting request is for this logical thread, and is nested in the call at the given depth or is that very call,
     * which a guest serves itself. One of lesser depth is the start of a message whose sender has since called from a
     * hook, and it must wait its turn.
     */
    boolean isRequestFor(LogicalThread logical, int depth) throws IOException {
        ByteBuffer header = inbox.peek();
        if (header.remaining() < REQUEST_HEADER) {
            throw new IOException("a request has no header");
        }
        return header.getLong() == logical.id.origin()
                && header.getLong() == logical.id.number()
                && header.getInt() >= depth;
    }

    int readOperation(ByteBuffer header) {
        int operation = header.getInt();
        if (operation >= 0) {
            return operation;
        }
        byte[] name = new byte[Math.min(~operation, header.remaining())];
        header.get(name);
        operationNames.add(new String(name, StandardCharsets.UTF_8));
        skeletons.add(null);
        return skeletons.size() - 1;
    }

    String operationName(int operation) {
        return operationNames.get(operation);
    }

    @Nullable
    Skeleton skeleton(int operation) {
        Skeleton skeleton = skeletons.get(operation);
        if (skeleton != null) {
            return skeleton;
        }
        Dispatcher dispatcher = endpoint.settings().dispatcher();
        skeleton = dispatcher == null ? null : dispatcher.find(operationName(operation));
        skeletons.set(operation, skeleton);
        return skeleton;
    }

    /** Returns false if the connection is closed, and its client may have been told that this request never runs. */
    synchronized boolean enter(ServerCall call) {
        if (closed) {
            return false;
        }
        call.outer = innermost;
        innermost = call;
        call.sequence = ++requests;
        call.interruptsDelivered = earlyInterrupts;
        if (earlyInterrupts > 0) {
            earlyInterrupts = 0;
            Thread.currentThread().interrupt();
        }
        return true;
    }

    /** Returns how many interrupts the call was given. */
    synchronized int leave(ServerCall call) {
        if (innermost == call) {
            innermost = call.outer;
        }
        return call.interruptsDelivered;
    }

    @Override
    public synchronized void interrupt(long sequence) {
        if (sequence > requests) {
            earlyInterrupts++;
            return;
        }
        for (ServerCall call = innermost; call != null; call = call.outer) {
            if (call.sequence == sequence) {
                call.interruptsDelivered++;
                interrupt(call);
            }
        }
    }

    /** Cancel the result when that call has ended. */
    Future<?> interruptNextCallAt(CallDeadline deadline) {
        long sequence = requests + 1;
        return DeadlineInterrupter.at(deadline, () -> interrupt(sequence));
    }

    private static void interrupt(ServerCall call) {
        if (call.deferrals > 0) {
            call.interruptOwed = true;
        } else {
            call.logical.thread.interrupt();
        }
    }

    /** Holds back the call's interrupts until {@link #resumeInterrupts}. */
    synchronized void deferInterrupts(ServerCall call) {
        call.deferrals++;
    }

    synchronized void resumeInterrupts(ServerCall call) {
        if (--call.deferrals == 0 && call.interruptOwed) {
            call.interruptOwed = false;
            interrupt(call);
        }
    }

    void replied(@Nullable List<Runnable> loans) {
        replies++;
        if (loans != null) {
            synchronized (this) {
                if (lent.size() == REMEMBERED_REPLIES) {
                    lent.remove();
                }
                lent.add(new Reply(replies, loans));
            }
        }
    }

    @Override
    public void unread(long reply, int read) {
        ReferenceLoans.takeBack(removeLoans(reply), read);
    }

    private synchronized @Nullable List<Runnable> removeLoans(long number) {
        for (Iterator<Reply> all = lent.iterator(); all.hasNext(); ) {
            Reply reply = all.next();
            if (reply.number == number) {
                all.remove();
                return reply.loans;
            }
        }
        return null;
    }

    void handTo(LogicalThread logical) {
        LogicalThread former = owner;
        owner = logical;
        logical.waitLoop.adopt(this);
        if (former != null) {
            former.waitLoop.wake();
        }
    }

    @Override
    public void orphan() {
        close();
        synchronized (this) {
            for (ServerCall call = innermost; call != null; call = call.outer) {
                call.orphaned = true;
                interrupt(call);
            }
        }
    }

    @Override
    public void close() {
        close(ReconnectRefusal.Kind.CLOSED, "the connection was closed", null);
    }

    @Override
    public void refuse(String why) {
        close(ReconnectRefusal.Kind.LIMIT, why, null);
    }

    /**
     * Closes it, and keeps the reason for when the client asks.
     *
     * @param unread a call whose arguments will never be complete
     */
    void close(ReconnectRefusal.Kind kind, String why, @Nullable ServerCall unread) {
        try {
            synchronized (this) {
                if (!closed) {
                    closed = true;
                    long lastRun = unread != null && unread.sequence == requests ? requests - 1 : requests;
                    session.closed(number, new ReconnectRefusal(kind, lastRun, why));
                }
            }
        } finally {
            super.close();
        }
    }
}
