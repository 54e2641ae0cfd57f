package karmi.reference.internal.call;

import java.io.IOException;
import java.io.ObjectInputFilter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BooleanSupplier;
import karmi.reference.Endpoint;
import karmi.reference.Skeleton;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.ThreadLocalIsolation;
import karmi.reference.internal.session.ClientSession;
import karmi.reference.internal.session.ReconnectRefusal;
import karmi.reference.spi.ExternalListener;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.MessageHooks;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.reference.spi.ServedCall;
import karmi.transport.CallException;
import karmi.transport.CallException.Reason;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.frame.FrameFormat;
import org.jspecify.annotations.Nullable;

/** The server's end of a call. */
public final class ServerCall extends AbstractCall<ServerConnection> implements ServedCall {
    /** The call of the same logical thread whose connection this one shares. Guarded by the connection. */
    @Nullable
    ServerCall outer;

    /** Guarded by the connection. */
    int interruptsDelivered;

    /** Whether it was interrupted because its caller has died. Written under the connection's lock, before it is left. */
    boolean orphaned;

    // See ClusterControl.runDeferringInterrupts: how many are open within this call, and whether an interrupt waits for
    // their end. Guarded
    // by the connection.
    int deferrals;
    boolean interruptOwed;

    /** What {@link #filterArguments} has given it. */
    private @Nullable ObjectInputFilter filter;

    /** Whether the target that was entered last has asked for that filter. */
    private boolean filterConfirmed;

    /** What the request's header names. */
    private long objectNumber;

    private int operation;

    private @Nullable GuardedTarget entered;
    private int referencesRead;

    /** Null until it first runs on a thread that waits for a call of its own. */
    private @Nullable ThreadLocalIsolation isolation;

    /** The table that finds the logical thread among those thread-locals. */
    private @Nullable LogicalThreadTable isolatedFor;

    ServerCall(LogicalThread logical) {
        super(logical);
    }

    /** As {@link #serve}, and of the thread's thread-locals the call sees only its logical thread and its deadline. */
    void serveIsolated(ServerConnection connection) {
        LogicalThreadTable host = connection.endpoint.threads;
        CallDeadline scoped = host.scopedDeadline();
        isolation = isolation != null ? isolation : new ThreadLocalIsolation();
        isolation.run(new Runnable() {
            @Override
            public void run() {
                if (host != isolatedFor) {
                    host.swapCurrent(logical);
                    logical.table.swapCurrent(logical);
                    isolatedFor = host;
                }
                if (host.hasDeadlines) {
                    host.deadline.set(scoped);
                }
                serve(connection);
            }
        });
    }

    /**
     * Runs the request that is waiting on a connection which this logical thread holds, and lets go of it. Stack traces are cut
     * at this method.
     */
    void serve(ServerConnection connection) {
        this.connection = connection;
        phase = Phase.NEW;
        filter = null;
        boolean setAside = logical.table.apart && Thread.interrupted();
        ClassLoader ownLoader = logical.table.apart ? Thread.currentThread().getContextClassLoader() : null;
        try {
            if (!connection.enter(this)) {
                return;
            }
            ByteBuffer chunk = receive();
            chunk.position(chunk.position() + 2 * Long.BYTES);
            depth = chunk.getInt();
            floor = chunk.getInt();
            objectNumber = chunk.getLong();
            operation = connection.readOperation(chunk);
            try {
                beginReading(chunk);
                if (received(FrameFormat.PIGGYBACK)) {
                    takePiggyback(connection.endpoint.hooks, callerMember());
                }
                Skeleton skeleton = connection.skeleton(operation);
                // A missing object comes first, since a server that has restarted may know neither.
                Object target = target(skeleton);
                if (skeleton == null) {
                    throw new CallException(
                            Reason.NO_SUCH_OPERATION,
                            false,
                            "There is no operation " + connection.operationName(operation) + " on "
                                    + connection.endpoint.name(),
                            null);
                }
                skeleton.dispatch(target, this);
                if (phase != Phase.DONE) {
                    throw new IllegalStateException(
                            "The skeleton of " + connection.operationName(operation) + " did not finish its reply");
                }
            } catch (Throwable thrown) {
                logical.unwindTo(this);
                fail(thrown);
            }
        } catch (OutOfMemoryError e) {
            connection.endpoint.memoryShort = true;
        } catch (RuntimeException | Error ignored) {
            // No reply can be sent. Closing the connection tells the caller, if it is still there.
        } finally {
            breakOff();
            if (orphaned) {
                // The logical thread may live on, and that interrupt was meant for this call alone.
                orphaned = false;
                Thread.interrupted();
            }
            if (logical.table.apart) {
                restoreOwnInterrupt(setAside);
                if (Thread.currentThread().getContextClassLoader() != ownLoader) {
                    Thread.currentThread().setContextClassLoader(ownLoader);
                }
            }
        }
    }

    /** A thread that ran this call while it waited for its own keeps the interrupts that may have been meant for it. */
    private void restoreOwnInterrupt(boolean setAside) {
        boolean meanwhile = Thread.interrupted() && below != null && interruptsDelivered == 0;
        if (setAside || meanwhile) {
            Thread.currentThread().interrupt();
        }
    }

    private @Nullable Object target(@Nullable Skeleton skeleton) {
        if (objectNumber == Endpoint.NO_TARGET) {
            return null;
        }
        Object target = connection.endpoint.find(objectNumber);
        if (target == null) {
            throw new CallException(
                    Reason.NO_SUCH_OBJECT,
                    false,
                    "There is no object " + objectNumber + " on " + connection.endpoint.name() + " to run "
                            + connection.operationName(operation),
                    null);
        }
        if (target instanceof GuardedTarget guarded) {
            GuardedTarget reading = guarded.forReading();
            GuardedTarget way = reading != null && ReadOnlySkeleton.is(skeleton) ? reading : guarded;
            target = way.enter();
            entered = way;
        }
        return target;
    }

    private void fail(Throwable thrown) {
        if (phase == Phase.DONE || connection.closed || connection.torn) {
            return;
        }
        if (phase == Phase.READING) {
            discardMessage();
            referencesRead = connection.loans.read();
            if (received(FrameFormat.ABORTED)) {
                messageFlags = FrameFormat.DROPPED;
                connection.outbox.open(Integer.BYTES).putInt(referencesRead);
                finish();
                return;
            }
        } else if (phase == Phase.WRITING) {
            abortMessage();
        }
        try {
            phase = Phase.RUNNING;
            beforeReply(-1);
            sendException(thrown);
        } catch (RuntimeException | Error unsendable) {
            if (phase == Phase.DONE || connection.closed || connection.torn) {
                return;
            }
            if (phase == Phase.WRITING) {
                abortMessage();
            }
            sendException(unsendable);
        }
    }

    private void sendException(Throwable thrown) {
        phase = Phase.RUNNING;
        Throwable translated = connection.endpoint.translate(thrown);
        openReply(FrameFormat.EXCEPTION, null);
        connection.encoder.writeException(translated);
        closeSendResult();
    }

    @Override
    public void closeReceiveCall() {
        if (phase != Phase.READING) {
            return;
        }
        Runnable unfinished = connection.decoder.end();
        referencesRead = connection.loans.read();
        phase = Phase.RUNNING;
        if (unfinished != null) {
            unfinished.run();
        }
        MessageHooks hooks = connection.endpoint.hooks;
        if (hooks != null) {
            hooks.afterReceive(connection.operationName(operation));
        }
    }

    @Override
    public void openSendResult() {
        closeReceiveCall();
        openReply(0, beforeReply(callerMember()));
    }

    private @Nullable Object beforeReply(int member) {
        MessageHooks hooks = connection.endpoint.hooks;
        return hooks == null ? null : hooks.beforeSend(connection.operationName(operation), member);
    }

    private void openReply(int flags, @Nullable Object piggyback) {
        if (phase != Phase.RUNNING) {
            throw new IllegalStateException("A call has one reply, and this one's has begun");
        }
        logical.unwindTo(this);
        ByteBuffer frame = connection.outbox.open(Integer.BYTES + MIN_CHUNK);
        if (flags == FrameFormat.EXCEPTION) {
            frame.putInt(referencesRead);
        }
        beginWriting(flags, piggyback);
    }

    @Override
    public void closeSendResult() {
        if (phase != Phase.WRITING) {
            throw new IllegalStateException("closeSendResult must follow openSendResult");
        }
        connection.encoder.end();
        finish();
    }

    @Override
    void lent(@Nullable List<Runnable> loans) {
        connection.replied(loans);
    }

    /** Leaves the request's own target, if it is a {@link GuardedTarget}. That may be done before the reply. */
    public void leaveTarget() {
        GuardedTarget guarded = entered;
        if (guarded != null) {
            entered = null;
            guarded.leave();
        }
    }

    private void finish() {
        leaveTarget();
        lent(connection.loans.endMessage());
        connection.torn = true;
        // No interrupt is delivered after this, so the flag and the count agree.
        sendLast(connection.leave(this));
        leaveConnection();
    }

    @Override
    void breakOff() {
        if (phase != Phase.DONE) {
            leaveTarget();
            connection.close();
            connection.leave(this);
            leaveConnection();
        }
    }

    private void leaveConnection() {
        phase = Phase.DONE;
        connection.letGo();
    }

    @Override
    CallException lost(IOException cause) {
        connection.close(
                ReconnectRefusal.Kind.CLOSED, ClientSession.describe(cause), phase == Phase.READING ? this : null);
        return new CallException(
                Reason.CONNECTION_LOST,
                phase != Phase.READING,
                "Lost the connection from " + connection.peerName + ": " + ClientSession.describe(cause),
                cause);
    }

    public long objectNumber() {
        return objectNumber;
    }

    /** The object or its {@link GuardedTarget} that a request with this number would reach. */
    public @Nullable Object find(long number) {
        return connection.endpoint.find(number);
    }

    /** What the caller would get if the skeleton threw this. */
    public Throwable translate(Throwable thrown) {
        return connection.endpoint.translate(thrown);
    }

    public void hintCached() {
        messageFlags |= FrameFormat.CACHED;
    }

    @Override
    public @Nullable Object targetEntry() {
        return find(objectNumber);
    }

    @Override
    public boolean isCutOff() {
        return connection.closed;
    }

    @Override
    public boolean filterArguments(ObjectInputFilter wanted) {
        if (phase == Phase.READING) {
            connection.decoder.setFilter(wanted);
            filter = wanted;
        }
        filterConfirmed = wanted.equals(filter);
        return filterConfirmed;
    }

    /** Whether a serial filter has judged the request's values. */
    public boolean isFiltered() {
        return filter != null || jvmHasFilter();
    }

    /** Comes before another target is entered. */
    public void forgetTargetsFilter() {
        filterConfirmed = false;
    }

    /** Whether the filter of an earlier target has judged the values in place of the JVM's, which this target relies on. */
    public boolean hasBypassedJvmFilter() {
        return filter != null && !filterConfirmed && jvmHasFilter();
    }

    private static boolean jvmHasFilter() {
        return ObjectInputFilter.Config.getSerialFilter() != null
                || ObjectInputFilter.Config.getSerialFilterFactory().getClass().getClassLoader() != null;
    }

    @Override
    public @Nullable ExternalListener listener() {
        return connection.session.listener;
    }

    @Override
    public boolean isFromOwnJvm() {
        return connection.link instanceof MemoryLink;
    }

    @Override
    public InetAddress clientAddress() {
        return connection.client != null ? connection.client : new InetSocketAddress(0).getAddress();
    }

    @Override
    public int callerMember() {
        return (int) connection.session.clientId;
    }

    /** A thread dump knows this method by its name. */
    @Override
    public void replyAndStay(BooleanSupplier released) {
        if (isFromOwnJvm()) {
            throw new IllegalStateException("A call that runs on its caller's thread cannot outlast its reply");
        }
        closeSendResult();
        logical.waitLoop.untilReleased(this, released);
    }

    @Override
    public void takeCallersPlace() {
        depth--;
    }
}
