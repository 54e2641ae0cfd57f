package karmi.serial.internal.graph;

import java.io.IOException;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.ObjectAssembler;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.assembly.Placeholder.Pending;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.UncopyableException;
import org.jspecify.annotations.Nullable;

/**
 * A codec for objects that are taken apart into an array of values and put together again. The wire and a local copy
 * share both steps, so they cannot disagree.
 *
 * <p>A <em>container</em> is created from its first {@code head} parts and filled with the rest, so its contents can
 * refer to it. Any other object is constructed from all its parts.
 */
public abstract class CompositeCodec extends Codec implements ObjectAssembler {
    public static final int CONSTRUCTED = -1;

    public final int head;

    public CompositeCodec(Class<?> type, int tag, int head) {
        super(type, tag);
        this.head = head;
    }

    /** Gives a new array, which the caller may change. */
    public abstract @Nullable Object[] split(Object value);

    /** Constructs the object, or creates the empty container. */
    public abstract @Nullable Object create(PartialObject partial) throws ReflectiveOperationException, IOException;

    public void fill(Object shell, PartialObject partial) {}

    @Override
    public boolean comparesParts(@Nullable Object[] parts) {
        return false;
    }

    @Override
    public boolean repair(PartialObject partial) {
        return false;
    }

    @Override
    public final Class<?> type() {
        return type;
    }

    @Override
    public final boolean isContainer() {
        return head != CONSTRUCTED;
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        Object[] parts = splitOrRefuse(value);
        writer.out.writeVarint(parts.length);
        return writer.writeAll(this, parts, 0);
    }

    @Override
    public boolean resumeWrite(GraphWriter writer, Object holder, int index) {
        return writer.writeAll(this, (Object[]) holder, index);
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        return readParts(reader, reader.in.readLength(1));
    }

    public final @Nullable Object readParts(GraphReader reader, int count) {
        return gather(reader, new PartialObject(this, new Object[count], reader.assembly, null), 0);
    }

    @Override
    public @Nullable Object copy(GraphCopier copier, Object value) {
        PartialObject partial = new PartialObject(this, splitOrRefuse(value), copier.assembly, value);
        return gather(copier, partial, copier.skipImmutable(partial.parts, 0));
    }

    public final @Nullable Object[] splitOrRefuse(Object value) {
        try {
            return split(value);
        } catch (UncopyableException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new UncopyableException(value, CopyFailures.hookFailed("Taking apart", value.getClass(), e));
        }
    }

    @Override
    public @Nullable Object resume(
            GraphBuilder builder, Object holder, @Nullable Object source, int index, @Nullable Object child) {
        PartialObject partial = (PartialObject) holder;
        return accept(builder, partial, index, child) ? gather(builder, partial, index + 1) : Placeholder.SUSPENDED;
    }

    /** Gets the parts from an index on, then finishes. */
    public final @Nullable Object gather(GraphBuilder builder, PartialObject partial, int from) {
        Object[] parts = partial.parts;
        int i = from;
        for (; i < Math.min(head, parts.length); i++) {
            if (!accept(builder, partial, i, builder.next(parts[i]))) {
                return Placeholder.SUSPENDED;
            }
        }
        if (isContainer() && partial.shell == null && partial.missing == 0) {
            try {
                createShell(builder.assembly, partial);
            } catch (CopyException e) {
                builder.assembly.fail(e);
            }
        }
        while (i < parts.length) {
            i = nextParts(builder, partial, i);
            if (parts[i - 1] instanceof Placeholder placeholder && !accept(builder, partial, i - 1, placeholder)) {
                return Placeholder.SUSPENDED;
            }
        }
        return finish(builder.assembly, partial);
    }

    /** See {@link GraphBuilder#nextRun}. */
    public int nextParts(GraphBuilder builder, PartialObject partial, int from) {
        return builder.nextRun(partial.parts, from);
    }

    private boolean accept(GraphBuilder builder, PartialObject partial, int index, @Nullable Object child) {
        if (!(child instanceof Placeholder)) {
            partial.parts[index] = child;
        } else if (child instanceof Pending pending) {
            builder.assembly.defer().awaitPart(pending, partial, index);
        } else {
            builder.suspend(this, partial, null, index);
            return false;
        }
        return true;
    }

    /** Puts the object together now if that is safe, and otherwise defers that. */
    public @Nullable Object finish(GraphAssembly assembly, PartialObject partial) {
        if (partial.missing == 0
                && (isContainer() || assembly.deferrals == partial.mark)
                && !comparesParts(partial.parts)) {
            try {
                return assemble(assembly, partial);
            } catch (CopyException e) {
                return assembly.lose(partial.handle, e);
            }
        }
        assembly.defer().add(partial);
        return partial.shell != null ? partial.shell : assembly.pendingAt(partial.handle);
    }

    @Override
    public @Nullable Object assemble(GraphAssembly assembly, PartialObject partial) {
        if (!isContainer()) {
            return assembly.defineResolved(partial.handle, type, createOrFail(partial));
        }
        Object shell = partial.shell != null ? partial.shell : createShell(assembly, partial);
        try {
            fill(shell, partial);
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            throw CopyFailures.hookFailed("Filling", type, e);
        }
        return shell;
    }

    private Object createShell(GraphAssembly assembly, PartialObject partial) {
        Object shell = Objects.requireNonNull(createOrFail(partial));
        partial.shell = shell;
        assembly.define(partial.handle, shell);
        return shell;
    }

    private @Nullable Object createOrFail(PartialObject partial) {
        try {
            return create(partial);
        } catch (ReflectiveOperationException | IOException | RuntimeException | StackOverflowError e) {
            throw CopyFailures.hookFailed("Constructing", type, e);
        }
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.elements(split(value), 0);
    }

    /** A part that an intact message never leaves null. */
    public static <T> T part(PartialObject partial, int index, Class<T> type) {
        return type.cast(Objects.requireNonNull(partial.parts[index]));
    }
}
