package karmi.reference.internal.call;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.ReferenceLoans;
import karmi.reference.internal.ShapeCache;
import karmi.reference.spi.CallMeter;
import karmi.reference.spi.MessageHooks;
import karmi.serial.ByteSink;
import karmi.serial.ByteSource;
import karmi.serial.ValueInput;
import karmi.transport.CallException;
import karmi.transport.spi.frame.FrameFormat;
import karmi.transport.spi.frame.FrameReader;
import org.jspecify.annotations.Nullable;

/**
 * One end of a call, on its logical thread's stack. It streams a message out and a message in.
 *
 * <p>The calls of a logical thread nest strictly, across all nodes. While a large message is streamed, its sender and
 * its receiver both run, and hooks at either end may make calls. The receiver's hook first waits for the rest of the
 * message ({@link #drain}), so only one of the two ever has a call open.
 */
public abstract class AbstractCall<C extends CallConnection> extends CallValueStreams<C>
        implements ByteSink, ByteSource {
    enum Phase {
        /** A client's call before its request. */
        NEW,
        WRITING,
        /** A client's call between its request and the reply. */
        WAITING,
        READING,
        /** A server's call while the method runs, or a client's while it serves a call that came back. */
        RUNNING,
        /** The connection is no longer used. */
        DONE
    }

    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    final LogicalThread logical;
    Phase phase = Phase.DONE;

    @Nullable
    AbstractCall<?> below;

    /** How many calls the logical thread has open, on all nodes, up to this one. */
    int depth;

    /**
     * The depth of the innermost call that a hook made. A call of lesser depth may be in the middle of a message at its
     * other end, so its connection cannot carry a nested one.
     */
    int floor;

    /** Only a client's call can have one. */
    @Nullable
    CallDeadline deadline;

    /** Only a client's call can have one. */
    @Nullable
    CallMeter meter;

    /** This call's number on its connection. */
    long sequence;

    /** What the last frame that arrived said. */
    int receivedFlags;

    int receivedInterrupts;

    /** The flags of every frame of the message being written. */
    int messageFlags;

    private ByteBuffer firstChunk = EMPTY;
    private @Nullable ArrayDeque<ByteBuffer> drained;

    AbstractCall(LogicalThread logical) {
        this.logical = logical;
    }

    /** Closes the connection, and describes that for whoever made the call. */
    abstract CallException lost(IOException cause);

    /** Ends a call that cannot be brought to an orderly end. It may be called at any point, and again. */
    abstract void breakOff();

    /** Takes the loans of the message just written, before the peer gets its last frame. */
    abstract void lent(@Nullable List<Runnable> loans);

    /** Sends the frame that is open in the outbox. */
    void send(int flags, int interrupts) {
        try {
            connection.torn = true;
            connection.bytes += connection.outbox.buffer().position();
            connection.outbox.seal(messageFlags | flags, interrupts);
            if (meter != null) {
                // A sealed frame starts with the size of its payload.
                meter.sent += connection.outbox.buffer().getInt(0);
            }
            if (!connection.outbox.push()) {
                logical.waitLoop.untilSent(connection, deadline);
            }
            connection.torn = false;
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Sends a message's last frame with the interrupt flag, which goes where the logical thread goes, and returns it. */
    final boolean sendLast(int interrupts) {
        if (logical.table.apart || !Thread.interrupted()) {
            send(FrameFormat.LAST, interrupts);
            return false;
        }
        try {
            send(FrameFormat.LAST | FrameFormat.INTERRUPTED, interrupts);
            return true;
        } catch (RuntimeException | Error e) {
            Thread.currentThread().interrupt();
            throw e;
        }
    }

    /** Begins the values of a message, with an object for the receiver's {@link MessageHooks} if there is one. */
    final void beginWriting(int flags, @Nullable Object piggyback) {
        phase = Phase.WRITING;
        messageFlags = piggyback == null ? flags : flags | FrameFormat.PIGGYBACK;
        connection.encoder.begin(this);
        if (piggyback != null) {
            connection.encoder.writePreamble(piggyback);
        }
    }

    /** Hands on the object that {@link #beginWriting} has put first. An endpoint without hooks drops it. */
    final void takePiggyback(@Nullable MessageHooks hooks, int member) {
        Object carried = Objects.requireNonNull(connection.decoder.readPreamble());
        if (hooks != null) {
            hooks.piggybacked(member, carried);
        }
    }

    /** Gives up the message being written, and returns whether the peer has seen part of it. */
    final boolean abortMessage() {
        List<Runnable> loans = connection.loans.endMessage();
        if (connection.encoder.abort() == null) {
            ReferenceLoans.takeBack(loans, 0);
            return false;
        }
        lent(loans);
        send(FrameFormat.LAST | FrameFormat.ABORTED, 0);
        return true;
    }

    /** Waits for a frame and takes it. */
    final ByteBuffer receive() {
        FrameReader inbox = connection.inbox;
        try {
            logical.waitLoop.untilFrame(this);
        } catch (IOException e) {
            throw lost(e);
        }
        receivedFlags = inbox.flags();
        receivedInterrupts = inbox.interrupts();
        if (received(FrameFormat.INTERRUPTED)) {
            Thread.currentThread().interrupt();
        }
        ByteBuffer frame = inbox.take();
        connection.bytes += frame.remaining();
        if (meter != null) {
            meter.received += frame.remaining();
        }
        return frame;
    }

    final boolean received(int flag) {
        return (receivedFlags & flag) != 0;
    }

    final void beginReading(ByteBuffer chunk) {
        firstChunk = chunk;
        drained = null;
        phase = Phase.READING;
        connection.loans.beginReading();
        connection.decoder.begin(this);
    }

    /** Skips what is left of the message being read. */
    final void discardMessage() {
        if (!connection.decoder.discard() || !received(FrameFormat.LAST)) {
            throw lost(new IOException("a message was damaged"));
        }
    }

    /** Takes in the rest of the message being read, and keeps it for the decoder. */
    final void drain() {
        if (received(FrameFormat.LAST)) {
            return;
        }
        connection.inbox.keepPayload();
        ArrayDeque<ByteBuffer> chunks = new ArrayDeque<>();
        try {
            while (!received(FrameFormat.LAST)) {
                ByteBuffer chunk = receive();
                chunks.add(ByteBuffer.allocate(chunk.remaining()).put(chunk).flip());
            }
            drained = chunks;
        } catch (CallException ignored) {
            // The connection is closed, so the decoder's next read fails too. The hook's own call may well succeed.
        } catch (Error e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public final ByteBuffer open() {
        return phase == Phase.READING ? firstChunk : connection.outbox.buffer();
    }

    @Override
    public final ByteBuffer flush(ByteBuffer full) {
        send(0, 0);
        connection.torn = true;
        connection.outbox.grow();
        ByteBuffer next = connection.outbox.open(MIN_CHUNK);
        connection.torn = false;
        return next;
    }

    @Override
    public final ByteBuffer next() {
        if (drained != null && !drained.isEmpty()) {
            return drained.remove();
        }
        if (connection.closed) {
            throw lost(new IOException("the connection was closed"));
        }
        if (received(FrameFormat.LAST)) {
            throw lost(new IOException("a message was cut short"));
        }
        connection.torn = true;
        ByteBuffer chunk = receive();
        connection.torn = false;
        return chunk;
    }

    public final boolean isWriting() {
        return phase == Phase.WRITING;
    }

    /** The shapes that the connection of an open call has carried. */
    public static ShapeCache shapesOf(ValueInput call) {
        CallConnection connection = ((AbstractCall<?>) call).connection;
        if (connection.shapes == null) {
            connection.shapes = new ShapeCache();
        }
        return connection.shapes;
    }
}
