package karmi.serial.internal.assembly;

import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** One object on its way from parts to value. */
public final class PartialObject {
    final ObjectAssembler assembler;
    public final @Nullable Object[] parts;
    public final int handle;

    /** {@link GraphAssembly#deferrals} before the first part. */
    public final int mark;

    /** What is being copied, in a local copy. */
    public final @Nullable Object original;

    /** A container, which exists before it is filled. */
    public @Nullable Object shell;

    /** The size of a hashed or sorted container just after it was filled. */
    public int filledSize;

    /** An immutable set or map, once it is constructed. */
    public @Nullable Object hashed;

    /** Parts that are still pending. */
    public int missing;

    // For deferred work: whether its turn has come, how many parts are known to have no gap, and how it went.
    boolean due;
    int scanned;
    public boolean failedOnce;
    boolean done;

    /** Why the last attempt to fill it failed, while it waits for another. */
    @Nullable
    CopyException failure;

    public PartialObject(
            ObjectAssembler assembler, @Nullable Object[] parts, int handle, int mark, @Nullable Object original) {
        this.assembler = assembler;
        this.parts = parts;
        this.handle = handle;
        this.mark = mark;
        this.original = original;
    }

    public PartialObject(
            ObjectAssembler assembler, @Nullable Object[] parts, GraphAssembly assembly, @Nullable Object original) {
        this(assembler, parts, assembly.reserve(), assembly.deferrals, original);
    }
}
