package karmi.reference.internal.session;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import karmi.transport.spi.waiting.BlockingTransfer;
import org.jspecify.annotations.Nullable;

/** A server's answer to a client that wants to reconnect a resumable link which the server has closed. */
public final class ReconnectRefusal extends IOException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_TEXT = 4096;

    public enum Kind {
        /** The server does not know the session. */
        SESSION_OVER,
        CLOSED,
        /** A limit was reached. */
        LIMIT
    }

    public final Kind kind;

    /** No later request of the connection has run, or will. */
    public final long lastRun;

    public ReconnectRefusal(Kind kind, long lastRun, String why) {
        super(why);
        this.kind = kind;
        this.lastRun = lastRun;
    }

    static ReconnectRefusal unknown(Kind kind) {
        return new ReconnectRefusal(kind, Long.MAX_VALUE, "the connection was closed");
    }

    /** The answer is 0 for a resumable link that goes on. Otherwise: 1 + the kind (1 byte), the request (8), and a text. */
    @SuppressWarnings("EnumOrdinal") // The protocol has a version.
    static ByteBuffer answer(@Nullable ReconnectRefusal refusal) {
        if (refusal == null) {
            return ByteBuffer.allocate(1);
        }
        byte[] text = ClientSession.describe(refusal).getBytes(StandardCharsets.UTF_8);
        int length = Math.min(text.length, LONGEST_TEXT);
        return ByteBuffer.allocate(1 + Long.BYTES + Character.BYTES + length)
                .put((byte) (1 + refusal.kind.ordinal()))
                .putLong(refusal.lastRun)
                .putChar((char) length)
                .put(text, 0, length)
                .flip();
    }

    /** Reads the answer, and throws it if it is a refusal. */
    static void expectNone(BlockingTransfer exchange) throws IOException {
        int code = exchange.receive(1).get();
        if (code == 0) {
            return;
        }
        if (code < 0 || code > Kind.values().length) {
            throw new IOException("its answer makes no sense");
        }
        ByteBuffer head = exchange.receive(Long.BYTES + Character.BYTES);
        long lastRun = head.getLong();
        String why = new String(exchange.receive(head.getChar()).array(), StandardCharsets.UTF_8);
        throw new ReconnectRefusal(Kind.values()[code - 1], lastRun, why);
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It changes nothing.
    public Throwable fillInStackTrace() {
        return this;
    }
}
