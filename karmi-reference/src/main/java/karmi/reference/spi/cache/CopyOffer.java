package karmi.reference.spi.cache;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A home's answer to a reader.
 *
 * @param leaseNanos how long the state may be read, counted from before the question was sent
 * @param bytes the state's serialized size
 */
public record CopyOffer(
        Kind kind,
        long stamp,
        long leaseNanos,
        long bytes,
        @Nullable Object state) implements Serializable {
    public enum Kind {
        /** The state comes with it. */
        COPY,
        /** The reader's state is still current. */
        RENEWAL,
        /** A writer is inside, or the object is not here. */
        BUSY,
        /** The object is not cached, is too large, or cannot be copied. */
        NONE
    }

    public static final CopyOffer BUSY = new CopyOffer(Kind.BUSY, 0, 0, 0, null);
    public static final CopyOffer NONE = new CopyOffer(Kind.NONE, 0, 0, 0, null);
}
