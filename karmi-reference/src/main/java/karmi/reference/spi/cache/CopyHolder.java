package karmi.reference.spi.cache;

import org.jspecify.annotations.Nullable;

/** The place where a reader's node keeps an object's state. */
public interface CopyHolder {
    /**
     * Calls {@link CacheProtocol.Provider#offer} at the home. It gives {@link CopyOffer#BUSY} if that fails.
     *
     * @param stamp that of the state which is here, or 0
     */
    CopyOffer ask(long stamp, long mostBytes);

    /** After {@link #ask}: whether a call to the home takes only about a microsecond, so that a copy saves little. */
    default boolean isNear() {
        return false;
    }

    /** Puts a state in place, or none. Returns false, changing nothing, if a reader is inside. It must not block. */
    boolean replace(@Nullable Object state);
}
