package karmi.transport.tcp.internal;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import karmi.transport.Link;
import karmi.transport.Waiter;
import karmi.transport.spi.security.WrongSecretException;
import karmi.transport.tcp.spi.TlsKey;
import org.jspecify.annotations.Nullable;

/**
 * TLS over another link. Reads and writes both drive the handshake, and move nothing until it is over.
 *
 * <p>Any failure closes the link, since the engine may have been left within a record. Closing sends no alert: any
 * thread may close, and the frames above show whether a message was cut short.
 *
 * <p>The methods take a lock that nobody holds for long. The peer's answer can start the link's next user while the
 * last is still returning from its write.
 */
public final class TlsLink implements Link {
    /** A genuine handshake has about 1 KB each way. */
    private static final int MOST_HANDSHAKE_BYTES = 16 * 1024;

    // A record starts with its type (1), a version (2) and its length (2).
    private static final int HEADER = 5;
    private static final int LENGTH_AT = 3;
    private static final int FIRST_TYPE = 20;
    private static final int LAST_TYPE = 23;

    private static final int FIRST_CAPACITY = 1024;

    /** A link that has carried a large message moves so many records with one system call. */
    private static final int RECORDS_AT_ONCE = 4;

    private final Link carrier;
    private final SSLEngine engine;
    private final SharedKeyTrust trust;
    private final int largestRecord;

    // Each holds bytes from its position to its limit. They grow when needed, so that a silent stranger costs little.
    private ByteBuffer arrived = empty(FIRST_CAPACITY);
    private ByteBuffer decrypted = empty(FIRST_CAPACITY);
    private ByteBuffer unsent = empty(0);

    /**
     * How many of the writer's next bytes are in {@link #unsent}. They count as written only once the socket has them
     * all, so the writer comes back for them, and none stays behind when it is done.
     */
    private int encrypted;

    private volatile boolean closed;
    private boolean begun;
    private boolean established;
    private boolean answered;
    private int handshakeBytes;

    public TlsLink(Link carrier, SSLEngine engine, SharedKeyTrust trust) {
        this.carrier = carrier;
        this.engine = engine;
        this.trust = trust;
        largestRecord = engine.getSession().getPacketBufferSize();
    }

    private static ByteBuffer empty(int capacity) {
        return ByteBuffer.allocate(capacity).limit(0);
    }

    @Override
    public synchronized int read(ByteBuffer into) throws IOException {
        try {
            int count = isReady() ? receive(into) : 0;
            answered |= count > 0;
            if (count < 0 && wasRefusedForItsKey()) {
                throw new EOFException("the connection was closed");
            }
            return count;
        } catch (IOException | RuntimeException | Error e) {
            throw closeFor(e);
        }
    }

    @Override
    public synchronized int write(ByteBuffer from) throws IOException {
        try {
            return isReady() ? send(from) : 0;
        } catch (IOException | RuntimeException | Error e) {
            throw closeFor(e);
        }
    }

    private IOException closeFor(Throwable failure) {
        close();
        if (failure instanceof Error error) {
            throw error;
        }
        if (wasRefusedForItsKey()) {
            return new WrongSecretException("it has a different secret", failure);
        }
        if (failure instanceof SSLException ssl) {
            return TlsKey.explain(ssl);
        }
        return failure instanceof IOException io ? io : new IOException("TLS failed: " + failure, failure);
    }

    /**
     * A client ends its handshake before the server has checked it, and then only sees the link close. One that accepts
     * any server can still tell why.
     */
    private boolean wasRefusedForItsKey() {
        return established && !answered && trust.isOfAnotherKey(engine.getSession());
    }

    private boolean isReady() throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        return established || shakeHands();
    }

    /** Goes on until the handshake is over, or the socket must take or bring more. */
    private boolean shakeHands() throws IOException {
        if (!begun) {
            begun = true;
            engine.beginHandshake();
        }
        while (flush()) {
            switch (engine.getHandshakeStatus()) {
                case NEED_TASK -> runTask(engine.getDelegatedTask());
                case NEED_WRAP -> encrypt(empty(0));
                case NEED_UNWRAP, NEED_UNWRAP_AGAIN -> {
                    if (!takeHandshakeRecord()) {
                        return false;
                    }
                }
                case FINISHED, NOT_HANDSHAKING -> {
                    if (engine.isInboundDone() || engine.isOutboundDone()) {
                        throw new EOFException("the connection was closed");
                    }
                    established = true;
                    return true;
                }
            }
        }
        return false;
    }

    /** A task only computes, for about a millisecond. */
    private static void runTask(@Nullable Runnable task) {
        if (task != null) {
            task.run();
        }
    }

    private boolean takeHandshakeRecord() throws IOException {
        while (!hasRecord()) {
            int count = fill();
            if (count < 0) {
                throw new EOFException("the connection was closed");
            }
            if (count == 0) {
                return false;
            }
        }
        handshakeBytes += recordSize();
        if (handshakeBytes > MOST_HANDSHAKE_BYTES) {
            throw new IOException("its TLS handshake has more than " + MOST_HANDSHAKE_BYTES + " bytes");
        }
        decrypt();
        return true;
    }

    private int receive(ByteBuffer into) throws IOException {
        int moved = 0;
        while (into.hasRemaining()) {
            if (decrypted.hasRemaining()) {
                int count = Math.min(decrypted.remaining(), into.remaining());
                into.put(decrypted.array(), decrypted.arrayOffset() + decrypted.position(), count);
                decrypted.position(decrypted.position() + count);
                moved += count;
            } else if (hasRecord()) {
                decrypt();
            } else if (moved > 0) {
                // Asking the socket again would cost most calls a system call for nothing.
                break;
            } else {
                int count = fill();
                if (count <= 0) {
                    return count;
                }
            }
        }
        return moved;
    }

    private int send(ByteBuffer from) throws IOException {
        int start = from.position();
        while (flush()) {
            int done = Math.min(encrypted, from.remaining());
            from.position(from.position() + done);
            encrypted -= done;
            if (!from.hasRemaining()) {
                break;
            }
            encrypted = encrypt(from);
        }
        return from.position() - start;
    }

    /** The size of the next record, or of its header until that is whole. */
    private int recordSize() {
        return arrived.remaining() < HEADER ? HEADER : HEADER + arrived.getChar(arrived.position() + LENGTH_AT);
    }

    private boolean hasRecord() {
        return arrived.remaining() >= recordSize();
    }

    /** Reads from the socket, with room for the whole of the next record. */
    private int fill() throws IOException {
        if (arrived.hasRemaining()) {
            int type = arrived.get(arrived.position());
            if (type < FIRST_TYPE || type > LAST_TYPE) {
                throw new IOException("it does not speak TLS");
            }
        }
        if (recordSize() > largestRecord) {
            throw new IOException("a TLS record claims " + recordSize() + " bytes, but the limit is " + largestRecord);
        }
        int room = recordSize() > FIRST_CAPACITY ? roomFor(recordSize()) : 0;
        if (arrived.capacity() < room) {
            arrived = ByteBuffer.allocate(room).put(arrived);
        } else if (arrived.position() > 0) {
            arrived.compact();
        } else {
            arrived.position(arrived.limit()).limit(arrived.capacity());
        }
        int count = carrier.read(arrived);
        arrived.flip();
        return count;
    }

    private int roomFor(int bytes) {
        return established && bytes > largestRecord / 2 ? RECORDS_AT_ONCE * largestRecord : largestRecord;
    }

    /** Opens the next record, which must be whole. All that was decrypted before must have been read. */
    private void decrypt() throws IOException {
        if (decrypted.capacity() < recordSize()) {
            decrypted = empty(Math.min(arrived.capacity(), largestRecord));
        }
        SSLEngineResult result = engine.unwrap(arrived, decrypted.clear());
        decrypted.flip();
        check(result, result.bytesConsumed());
    }

    /** Makes records of the next bytes, and returns how many they have. Their buffer's position stays. */
    private int encrypt(ByteBuffer from) throws IOException {
        if (unsent.capacity() < roomFor(from.remaining())) {
            unsent = empty(roomFor(from.remaining()));
        }
        int start = from.position();
        unsent.clear();
        do {
            SSLEngineResult result = engine.wrap(from, unsent);
            check(result, result.bytesProduced());
        } while (from.hasRemaining() && unsent.remaining() >= largestRecord);
        unsent.flip();
        int count = from.position() - start;
        from.position(start);
        return count;
    }

    /** An engine that makes no progress would keep its caller's loop spinning. */
    private static void check(SSLEngineResult result, int progress) throws IOException {
        if (result.getStatus() == Status.CLOSED) {
            throw new EOFException("the connection was closed");
        }
        if (result.getStatus() != Status.OK
                || (progress == 0 && result.getHandshakeStatus() != HandshakeStatus.FINISHED)) {
            throw new IOException("TLS is stuck at " + result.getStatus() + ", " + result.getHandshakeStatus());
        }
    }

    private boolean flush() throws IOException {
        if (unsent.hasRemaining()) {
            carrier.write(unsent);
        }
        return !unsent.hasRemaining();
    }

    @Override
    public synchronized void watchRead(Waiter waiter) throws IOException {
        if (!established) {
            watchHandshake(waiter);
        } else if (decrypted.hasRemaining() || hasRecord()) {
            waiter.wake();
        } else {
            carrier.watchRead(waiter);
        }
    }

    @Override
    public synchronized void watchWrite(Waiter waiter) throws IOException {
        if (established) {
            carrier.watchWrite(waiter);
        } else {
            watchHandshake(waiter);
        }
    }

    /** The handshake may need the opposite of what the caller waits for. */
    private void watchHandshake(Waiter waiter) throws IOException {
        if (!begun) {
            waiter.wake();
        } else if (unsent.hasRemaining()) {
            carrier.watchWrite(waiter);
        } else {
            carrier.watchRead(waiter);
        }
    }

    @Override
    public @Nullable InetAddress remoteAddress() {
        return carrier.remoteAddress();
    }

    @Override
    public void close() {
        closed = true;
        carrier.close();
    }

    @Override
    public String toString() {
        return carrier.toString();
    }
}
