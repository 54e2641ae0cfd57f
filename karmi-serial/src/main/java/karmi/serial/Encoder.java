package karmi.serial;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the messages of one direction of one connection, and describes each class to the peer's {@link Decoder} once.
 *
 * <p>A message is {@link #begin}, any writes, then {@link #end} or {@link #abort}. The peer's decoder must get every
 * chunk that the encoder gave out, in order. One thread uses an encoder at a time. Writing an object can run the
 * program's hooks, which may make calls of their own; those need another encoder.
 */
public final class Encoder implements ValueOutput {
    public Encoder(ObjectPolicy policy, SerialSettings settings) {}

    /** Starts a message. */
    public void begin(ByteSink sink) {
        throw new UnsupportedOperationException();
    }

    /**
     * Completes the message. This may still flush chunks.
     *
     * @return the buffer with the last chunk, not flipped, which the caller must send
     * @throws CopyException if the message is over the size limit; it must then be aborted
     */
    public ByteBuffer end() {
        throw new UnsupportedOperationException();
    }

    /**
     * Gives up the message, in place of {@link #end}. The connection stays usable.
     *
     * @return null if no chunk was flushed: send nothing, and the peer never learns of the message. Otherwise a last
     *     chunk, which the caller must send, and on which the peer's decoder throws a {@link CopyException} of the kind
     *     {@link CopyException.Kind#ABORTED}.
     */
    public @Nullable ByteBuffer abort() {
        throw new UnsupportedOperationException();
    }

    /** Writes an exception, with null in the fields that cannot be copied. */
    public void writeException(Throwable thrown) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeBoolean(boolean value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeByte(byte value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeShort(short value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeChar(char value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeInt(int value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeLong(long value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeFloat(float value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeDouble(double value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeObject(@Nullable Object value) {
        throw new UnsupportedOperationException();
    }
}
