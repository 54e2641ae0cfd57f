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
    public abstract @Nullable Object create(PartialObject build) throws ReflectiveOperationException, IOException;

    public void fill(Object shell, PartialObject build) {}

    @Override
    public boolean comparesParts(@Nullable Object[] parts) {
        return false;
    }

    @Override
    public boolean repair(PartialObject build) {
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
        PartialObject build = new PartialObject(this, splitOrRefuse(value), copier.assembly, value);
        return gather(copier, build, copier.skipImmutable(build.parts, 0));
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
        PartialObject build = (PartialObject) holder;
        return accept(builder, build, index, child) ? gather(builder, build, index + 1) : Placeholder.SUSPENDED;
    }

    /** Gets the parts from an index on, then finishes. */
    public final @Nullable Object gather(GraphBuilder builder, PartialObject build, int from) {
        Object[] parts = build.parts;
        int i = from;
        for (; i < Math.min(head, parts.length); i++) {
            if (!accept(builder, build, i, builder.next(parts[i]))) {
                return Placeholder.SUSPENDED;
            }
        }
        if (isContainer() && build.shell == null && build.missing == 0) {
            try {
                createShell(builder.assembly, build);
            } catch (CopyException e) {
                builder.assembly.fail(e);
            }
        }
        while (i < parts.length) {
            i = nextParts(builder, build, i);
            if (parts[i - 1] instanceof Placeholder marker && !accept(builder, build, i - 1, marker)) {
                return Placeholder.SUSPENDED;
            }
        }
        return finish(builder.assembly, build);
    }

    /** See {@link GraphBuilder#nextRun}. */
    public int nextParts(GraphBuilder builder, PartialObject build, int from) {
        return builder.nextRun(build.parts, from);
    }

    private boolean accept(GraphBuilder builder, PartialObject build, int index, @Nullable Object child) {
        if (!(child instanceof Placeholder)) {
            build.parts[index] = child;
        } else if (child instanceof Pending pending) {
            builder.assembly.defer().awaitPart(pending, build, index);
        } else {
            builder.suspend(this, build, null, index);
            return false;
        }
        return true;
    }

    /** Puts the object together now if that is safe, and otherwise leaves it to the backlog. */
    public @Nullable Object finish(GraphAssembly assembly, PartialObject build) {
        if (build.missing == 0 && (isContainer() || assembly.deferrals == build.mark) && !comparesParts(build.parts)) {
            try {
                return assemble(assembly, build);
            } catch (CopyException e) {
                return assembly.lose(build.handle, e);
            }
        }
        assembly.defer().add(build);
        return build.shell != null ? build.shell : assembly.pendingAt(build.handle);
    }

    @Override
    public @Nullable Object assemble(GraphAssembly assembly, PartialObject build) {
        if (!isContainer()) {
            return assembly.defineResolved(build.handle, type, createOrFail(build));
        }
        Object shell = build.shell != null ? build.shell : createShell(assembly, build);
        try {
            fill(shell, build);
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            throw CopyFailures.hookFailed("Filling", type, e);
        }
        return shell;
    }

    private Object createShell(GraphAssembly assembly, PartialObject build) {
        Object shell = Objects.requireNonNull(createOrFail(build));
        build.shell = shell;
        assembly.define(build.handle, shell);
        return shell;
    }

    private @Nullable Object createOrFail(PartialObject build) {
        try {
            return create(build);
        } catch (ReflectiveOperationException | IOException | RuntimeException | StackOverflowError e) {
            throw CopyFailures.hookFailed("Constructing", type, e);
        }
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.elements(split(value), 0);
    }

    /** A part that an intact message never leaves null. */
    public static <T> T part(PartialObject build, int index, Class<T> type) {
        return type.cast(Objects.requireNonNull(build.parts[index]));
    }
}
