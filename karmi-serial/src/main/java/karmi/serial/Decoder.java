package karmi.serial;

import org.jspecify.annotations.Nullable;

/**
 * Reads the messages that one {@link Encoder} wrote.
 *
 * <p>Every message, wanted or not, must go through {@link #begin} and then {@link #end} or {@link #discard}, because it
 * may describe classes that later messages use. One thread uses a decoder at a time. Reading an object can run the
 * program's hooks, which may make calls of their own; those need another decoder.
 */
public final class Decoder implements ValueInput {
    public Decoder(ObjectPolicy policy, SerialSettings settings) {}

    /** Starts a message. */
    public void begin(ByteSource source) {
        throw new UnsupportedOperationException();
    }

    /**
     * Ends a message whose values will be used, and skips what was not read. The decoder is then free.
     *
     * @return null, or work that must run before the values are used. It fills hashed and sorted collections in a
     *     message with remote references, where {@code hashCode} may make calls, so run it once the connection is free.
     *     It may throw {@link CopyException}.
     * @throws CopyException if the message was aborted or is corrupt; call {@link #discard} next
     */
    public @Nullable Runnable end() {
        throw new UnsupportedOperationException();
    }

    /**
     * Drops the rest of a message, at any point and after any failure. Does nothing if the message has ended.
     *
     * @return false if the bytes were too damaged to find the message's end; the connection must then be closed
     */
    public boolean discard() {
        throw new UnsupportedOperationException();
    }

    /** Whether the sender gave up the current or last message, as far as it has been read or discarded. */
    public boolean wasAborted() {
        throw new UnsupportedOperationException();
    }

    /** Reads what {@link Encoder#writeException} wrote. A missing class gives a {@link ForeignException}. */
    public Throwable readException() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean readBoolean() {
        throw new UnsupportedOperationException();
    }

    @Override
    public byte readByte() {
        throw new UnsupportedOperationException();
    }

    @Override
    public short readShort() {
        throw new UnsupportedOperationException();
    }

    @Override
    public char readChar() {
        throw new UnsupportedOperationException();
    }

    @Override
    public int readInt() {
        throw new UnsupportedOperationException();
    }

    @Override
    public long readLong() {
        throw new UnsupportedOperationException();
    }

    @Override
    public float readFloat() {
        throw new UnsupportedOperationException();
    }

    @Override
    public double readDouble() {
        throw new UnsupportedOperationException();
    }

    @Override
    public @Nullable Object readObject() {
        throw new UnsupportedOperationException();
    }
}
