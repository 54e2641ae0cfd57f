package karmi.reference.spi.cache;

import org.jspecify.annotations.Nullable;

/** An object at its home. */
public interface CachedOriginal {
    /**
     * Makes writers call {@link CacheProtocol.Provider#beforeWrite}, unless one is inside. It must not block.
     *
     * @return a stamp that no other state of this object has had, on any node; 0 if the object cannot be barred now
     */
    long bar();

    void unbar();

    /** While barred: gives a copy of the state, or null if there can be none within this size. */
    StateSnapshots.@Nullable Snapshot snapshot(long mostBytes);
}
