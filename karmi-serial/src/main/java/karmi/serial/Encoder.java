package karmi.serial;

import java.nio.ByteBuffer;
import karmi.serial.internal.codec.CodecSelector;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.wire.PrimitiveOutput;
import karmi.serial.internal.wire.SegmentOutput;
import org.jspecify.annotations.Nullable;

/**
 * Writes the messages of one direction of one connection, and describes each class to the peer's {@link Decoder} once.
 *
 * <p>A message is {@link #begin}, any writes, then {@link #end} or {@link #abort}. The peer's decoder must get every
 * chunk that the encoder gave out, in order. One thread uses an encoder at a time. Writing an object can run the
 * program's hooks, which may make calls of their own; those need another encoder.
 */
public final class Encoder extends PrimitiveOutput {
    private final SegmentOutput out;
    private final GraphWriter writer;

    public Encoder(ObjectPolicy policy, SerialSettings settings) {
        this(policy, new SegmentOutput(settings));
    }

    private Encoder(ObjectPolicy policy, SegmentOutput out) {
        super(out);
        this.out = out;
        this.writer = new GraphWriter(out, new CodecSelector(policy));
    }

    /** Starts a message. */
    public void begin(ByteSink sink) {
        out.begin(sink);
    }

    /**
     * Completes the message. This may still flush chunks.
     *
     * @return the buffer with the last chunk, not flipped, which the caller must send
     * @throws CopyException if the message is over the size limit; it must then be aborted
     */
    public ByteBuffer end() {
        writer.endMessage();
        return out.end();
    }

    /**
     * Gives up the message, in place of {@link #end}. The connection stays usable.
     *
     * @return null if no chunk was flushed: send nothing, and the peer never learns of the message. Otherwise a last
     *     chunk, which the caller must send, and on which the peer's decoder throws a {@link CopyException} of the kind
     *     {@link CopyException.Kind#ABORTED}.
     */
    public @Nullable ByteBuffer abort() {
        writer.endMessage();
        return out.abort();
    }

    /** Writes an object ahead of the message's values, which errors then number as if it were not there. */
    public void writePreamble(Object value) {
        writeObject(value);
        writer.preambles++;
    }

    /** Writes an exception, with null in the fields that cannot be copied. */
    public void writeException(Throwable thrown) {
        writeObject(thrown);
    }

    @Override
    public void writeObject(@Nullable Object value) {
        writer.writeRoot(value);
        out.checkSize();
    }
}
