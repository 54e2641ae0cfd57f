package karmi.serial.internal;

import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** One object of a {@link CompositeCodec} on its way from parts to value. */
final class Build {
    final CompositeCodec codec;
    final @Nullable Object[] parts;
    final int handle;

    /** {@link Assembly#deferrals} before the first part. */
    final int mark;

    /** What is being copied, in a local copy. */
    final @Nullable Object original;

    /** A container, which exists before it is filled. */
    @Nullable
    Object shell;

    /** The size of a hashed or sorted container just after it was filled. */
    int filledSize;

    /** An immutable set or map, once it is constructed. */
    @Nullable
    Object hashed;

    /** Parts that are still pending. */
    int missing;

    // For the backlog: whether its turn has come, how many parts are known to have no gap, and how it went.
    boolean due;
    int scanned;
    boolean failedOnce;
    boolean done;

    /** Why the last attempt to fill it failed, while it waits for another. */
    @Nullable
    CopyException failure;

    Build(CompositeCodec codec, @Nullable Object[] parts, int handle, int mark, @Nullable Object original) {
        this.codec = codec;
        this.parts = parts;
        this.handle = handle;
        this.mark = mark;
        this.original = original;
    }

    Build(CompositeCodec codec, @Nullable Object[] parts, Assembly assembly, @Nullable Object original) {
        this(codec, parts, assembly.reserve(), assembly.deferrals, original);
    }
}
