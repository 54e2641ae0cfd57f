package jp.internal.shared;

import org.jspecify.annotations.Nullable;

/** Variables that are kept equal to the elements of a shared array of references. Neither method may wait or make calls. */
public interface Mirror {
    /** A primitive comes in its box. */
    @Nullable
    Object get(int index);

    void set(int index, @Nullable Object value);
}
