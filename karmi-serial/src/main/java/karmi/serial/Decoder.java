package karmi.serial;

import karmi.serial.internal.GraphReader;
import karmi.serial.internal.PrimitiveInput;
import karmi.serial.internal.SegmentInput;
import org.jspecify.annotations.Nullable;

/**
 * Reads the messages that one {@link Encoder} wrote.
 *
 * <p>Every message, wanted or not, must go through {@link #begin} and then {@link #end} or {@link #discard}, because it
 * may describe classes that later messages use. One thread uses a decoder at a time. Reading an object can run the
 * program's hooks, which may make calls of their own; those need another decoder.
 */
public final class Decoder extends PrimitiveInput {
    private final SegmentInput in;
    private final GraphReader reader;

    public Decoder(ObjectPolicy policy, SerialSettings settings) {
        this(policy, new SegmentInput(settings));
    }

    private Decoder(ObjectPolicy policy, SegmentInput in) {
        super(in);
        this.in = in;
        this.reader = new GraphReader(in, policy);
    }

    /** Starts a message. */
    public void begin(ByteSource source) {
        in.begin(source);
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
        in.skipRest();
        in.checkNotAborted();
        return reader.endMessage();
    }

    /**
     * Drops the rest of a message, at any point and after any failure. Does nothing if the message has ended.
     *
     * @return false if the bytes were too damaged to find the message's end; the connection must then be closed
     */
    public boolean discard() {
        reader.endMessage();
        try {
            in.skipRest();
            return true;
        } catch (CopyException e) {
            return false;
        }
    }

    /** Whether the sender gave up the current or last message, as far as it has been read or discarded. */
    public boolean wasAborted() {
        return in.wasAborted();
    }

    /** Reads what {@link Encoder#writeException} wrote. A missing class gives a {@link ForeignException}. */
    public Throwable readException() {
        if (readObject() instanceof Throwable thrown) {
            return thrown;
        }
        throw new CopyException(CopyException.Kind.CORRUPT, "The message holds no exception where one is due", null);
    }

    @Override
    public @Nullable Object readObject() {
        return reader.readRoot();
    }
}
