package karmi.reference.internal.call;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.ReferenceLoans;
import karmi.reference.internal.session.ClientSession;
import karmi.reference.internal.session.ReconnectRefusal;
import karmi.reference.internal.session.ResumableLink;
import karmi.reference.spi.CallChains;
import karmi.reference.spi.CallMeter;
import karmi.reference.spi.MessageHooks;
import karmi.reference.spi.StackReserve;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.CallException.Reason;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.frame.FrameFormat;
import org.jspecify.annotations.Nullable;

/** The caller's end of a call. */
public final class ClientCall extends AbstractCall<ClientConnection> implements InvocationContext {
    private static final int MOST_INTERRUPTS = Character.MAX_VALUE;

    @SuppressWarnings("NullAway.Init") // Contexts are reused, and each call sets it.
    private Operation operation;

    private long objectNumber;

    /** The call of the same logical thread whose connection this one shares. */
    private @Nullable ClientCall outer;

    /** If it is still open, the stack had no room to end it, and the logical thread's next call does. */
    boolean abandoned;

    /** What the request is to carry for the server's {@link MessageHooks}. */
    @Nullable
    Object piggyback;

    private boolean started;
    private boolean complete;
    private boolean flagSent;
    private boolean overdue;
    private int interruptsSent;
    private @Nullable List<Runnable> loans;

    ClientCall(LogicalThread logical) {
        super(logical);
    }

    void begin(ClientConnection connection, Operation operation, long objectNumber) {
        this.connection = connection;
        this.operation = operation;
        this.objectNumber = objectNumber;
        outer = connection.innermost;
        connection.innermost = this;
        abandoned = false;
        started = false;
        complete = false;
        flagSent = false;
        overdue = false;
        interruptsSent = 0;
        phase = Phase.NEW;
    }

    Operation operation() {
        return operation;
    }

    @Override
    public void openSendCall() {
        expect(Phase.NEW);
        connection.openRequest(this, objectNumber, operation);
        Object carried = piggyback;
        piggyback = null;
        beginWriting(0, carried);
    }

    @Override
    void send(int flags, int interrupts) {
        if (!started) {
            started = true;
            connection.torn = true;
            try {
                if ((flags & FrameFormat.LAST) == 0
                        || connection.outbox.buffer().position() > ResumableLink.KEPT) {
                    // The resumable link could not repeat so much, so it must first find out whether its link is
                    // broken.
                    connection.inbox.poll();
                }
                sequence = connection.startRequest(logical, operation);
            } catch (IOException e) {
                throw lost(e);
            }
        }
        super.send(flags, interrupts);
    }

    @Override
    public void closeSendCall() {
        expect(Phase.WRITING);
        connection.encoder.end();
        lent(connection.loans.endMessage());
        phase = Phase.WAITING;
        flagSent = sendLast(0);
        complete = true;
    }

    @Override
    void lent(@Nullable List<Runnable> loans) {
        this.loans = loans;
    }

    /** Waits for the first frame of a reply. */
    private ByteBuffer receiveReply() {
        ByteBuffer chunk = receive();
        connection.replies++;
        if (received(FrameFormat.EXCEPTION | FrameFormat.DROPPED)) {
            if (chunk.remaining() < Integer.BYTES) {
                throw lost(new IOException("a reply has no header"));
            }
            ReferenceLoans.takeBack(loans, chunk.getInt());
        }
        loans = null;
        return chunk;
    }

    private void discardReply() {
        discardMessage();
        connection.session.unread(connection.number, connection.replies, connection.loans.read());
    }

    /** Passes on an interrupt that came while this call waits for its reply. */
    void forwardInterrupt() {
        if (interruptsSent < MOST_INTERRUPTS) {
            MessageHooks hooks = connection.peer.endpoint.hooks;
            if (hooks != null) {
                hooks.beforeInterrupt();
            }
            interruptsSent++;
            connection.session.interrupt(connection.number, sequence);
        }
    }

    @Override
    public boolean openReceiveResult() {
        expect(Phase.WAITING);
        beginReading(receiveReply());
        if (received(FrameFormat.PIGGYBACK)) {
            try {
                takePiggyback(connection.peer.endpoint.hooks, member());
            } catch (CopyException e) {
                throw sneak(reasonFor(e));
            }
        }
        return !received(FrameFormat.EXCEPTION);
    }

    @Override
    public @Nullable Object readObject() {
        try {
            return super.readObject();
        } catch (CopyException e) {
            throw sneak(reasonFor(e));
        }
    }

    @Override
    public Throwable readException() {
        try {
            return RemoteStackTraces.joinToCaller(connection.decoder.readException());
        } catch (CopyException e) {
            return reasonFor(e);
        }
    }

    /** A server that gives up a reply sends a second one, which says why. Any other failure is thrown again. */
    private Throwable reasonFor(CopyException failure) {
        if (failure.kind() != CopyException.Kind.ABORTED || !received(FrameFormat.ABORTED)) {
            throw failure;
        }
        discardReply();
        phase = Phase.WAITING;
        openReceiveResult();
        return readException();
    }

    @SuppressWarnings("unchecked") // The translator may have made it a checked exception, which the stub declares.
    private static <T extends Throwable> RuntimeException sneak(Throwable thrown) throws T {
        throw (T) thrown;
    }

    @Override
    public void closeReceiveResult() {
        expect(Phase.READING);
        Runnable unfinished;
        try {
            unfinished = connection.decoder.end();
        } catch (CopyException e) {
            throw sneak(reasonFor(e));
        }
        leaveConnection(receivedInterrupts);
        if (unfinished != null) {
            unfinished.run();
        }
        MessageHooks hooks = connection.peer.endpoint.hooks;
        if (hooks != null) {
            hooks.afterReceive(operation.name());
        }
        logical.pop(this);
    }

    @Override
    public void abandon() {
        if (!logical.isOpen(this)) {
            return;
        }
        abandoned = true;
        // A connection that is only half closed keeps its server waiting for ever.
        StackReserve.checkAmple();
        logical.unwindTo(this);
        try {
            if (phase != Phase.DONE && !connection.closed && !connection.torn) {
                leaveConnection(settle());
            }
        } catch (RuntimeException | Error ignored) {
            // The caller is about to throw what made it abandon the call, and the connection is closed below.
        }
        breakOff();
        logical.pop(this);
        if (overdue && logical.top() == null) {
            logical.table.renew(logical);
        }
    }

    /** Brings the connection to the end of the call, and returns how many interrupts the server delivered. */
    private int settle() {
        if (phase == Phase.NEW || (phase == Phase.WRITING && !abortMessage())) {
            return 0;
        }
        if (phase == Phase.READING) {
            discardReply();
            if (!received(FrameFormat.ABORTED)) {
                return receivedInterrupts;
            }
        }
        do {
            phase = Phase.WAITING;
            ByteBuffer chunk = receiveReply();
            if (!received(FrameFormat.DROPPED)) {
                beginReading(chunk);
                discardReply();
            }
        } while (received(FrameFormat.ABORTED));
        return receivedInterrupts;
    }

    @Override
    void breakOff() {
        if (phase != Phase.DONE) {
            connection.close();
            leaveConnection(0);
            if (flagSent) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void leaveConnection(int interruptsDelivered) {
        phase = Phase.DONE;
        loans = null;
        connection.innermost = outer;
        if (outer == null) {
            connection.release();
        }
        // An interrupt that crossed the reply was not delivered over there, so it belongs here.
        if (interruptsSent > interruptsDelivered) {
            Thread.currentThread().interrupt();
        }
        CallMeter measuring = meter;
        if (measuring != null) {
            meter = null;
            try {
                measuring.ended();
            } catch (VirtualMachineError ignored) {
                // A call that has run must not fail for lack of room to count it.
            }
        }
    }

    @Override
    CallException lost(IOException cause) {
        if (cause instanceof CallDeadline.Passed) {
            return giveUp(cause);
        }
        connection.close();
        if (connection.link instanceof MemoryLink) {
            // Each of the others would fail a later call, which could not tell that it had not run.
            connection.session.look();
        }
        // A server that runs on this very stack closes the connection if it has no room to reply. Name that cause.
        StackReserve.checkAmple();
        // The link that was being reconnected may fail with its own cause, just before the expulsion reaches this call.
        String expelReason = connection.peer.whyUnwanted();
        String why = expelReason != null ? expelReason : ClientSession.describe(cause);
        boolean mayHaveRun = complete && !(cause instanceof ReconnectRefusal refusal && sequence > refusal.lastRun);
        boolean refused =
                !mayHaveRun && cause instanceof ReconnectRefusal refusal && refusal.kind == ReconnectRefusal.Kind.LIMIT;
        if (cause instanceof ReconnectRefusal refusal
                && refusal.kind == ReconnectRefusal.Kind.LIMIT
                && sequence > refusal.lastRun) {
            // The server has read none of the request, whether or not all of it was written.
            ReferenceLoans.takeBack(loans, 0);
            ReferenceLoans.takeBack(connection.loans.endMessage(), 0);
            loans = null;
        }
        String what = refused
                ? connection.peerName + " refused " + operation
                : "Lost the connection to " + connection.peerName + " during " + operation;
        return new CallException(
                refused ? Reason.REFUSED : Reason.CONNECTION_LOST,
                mayHaveRun,
                what + ": " + why + ". " + (mayHaveRun ? "The call may have run." : "The call has not run."),
                cause);
    }

    private CallException giveUp(IOException deadline) {
        overdue = true;
        if (complete) {
            connection.session.interrupt(connection.number, sequence);
        }
        connection.close();
        String fate =
                complete ? "The call may have run, and is interrupted if it still does." : "The call has not run.";
        String message = "Gave up " + operation + " on " + connection.peerName + ": " + deadline.getMessage() + ". ";
        return new CallException(Reason.TIMED_OUT, complete, message + fate, deadline);
    }

    private void expect(Phase expected) {
        if (phase != expected) {
            throw new IllegalStateException(
                    "A step of " + operation + " is out of order: the call is " + phase + ", not " + expected);
        }
    }

    /** The server's number in a cluster, or -1. */
    public int member() {
        return connection.peer.number();
    }

    /** See {@link CallChains#of}. */
    public long[] chain() {
        long[] chain = CallChains.allocate(member(), 1);
        CallChains.set(chain, 0, connection.peer.endpoint.id, depth, connection.number, sequence);
        return chain;
    }

    public RemotePeer peer() {
        return connection.peer;
    }

    public void measureWith(CallMeter meter) {
        this.meter = meter;
    }

    /** What measures an open call, if anything does. */
    public static @Nullable CallMeter meterOf(InvocationContext call) {
        return call instanceof ClientCall client ? client.meter : null;
    }

    /** How many bytes the connection of an open call has carried. */
    public static long bytesMoved(InvocationContext call) {
        return ((ClientCall) call).connection.bytes;
    }

    public boolean wasHintedCached() {
        return received(FrameFormat.CACHED);
    }
}
