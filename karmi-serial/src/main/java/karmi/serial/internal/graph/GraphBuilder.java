package karmi.serial.internal.graph;

import java.util.Objects;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.Placeholder;
import org.jspecify.annotations.Nullable;

/** What reading and copying share: a depth-first traversal that makes objects. See {@link HeapStack}. */
public abstract class GraphBuilder {
    public final GraphAssembly assembly;

    public int budget = HeapStack.BUDGET;

    /** Null at a root, and without a filter. */
    public @Nullable FilterNesting nesting;

    private final HeapStack frames = new HeapStack();

    GraphBuilder(GraphAssembly assembly) {
        this.assembly = assembly;
    }

    /** Gives the next child or a {@link Placeholder}: a copier copies the original, and a reader ignores it. */
    public abstract @Nullable Object next(@Nullable Object original);

    /**
     * Replaces one or more parts by what {@link #next} gives for them. Only the last can be a placeholder.
     *
     * @return the index after the last
     */
    int nextRun(@Nullable Object[] parts, int from) {
        parts[from] = next(parts[from]);
        return from + 1;
    }

    /** Runs a codec on an object whose tag is read, or whose handle is taken. */
    public abstract @Nullable Object start(Codec codec, @Nullable Object original);

    /** Like {@link #next}, but goes to the value's end whatever its depth. May still give a pending object. */
    public final @Nullable Object whole(@Nullable Object original) {
        Object result = next(original);
        return result == Placeholder.SUSPENDED ? drive() : result;
    }

    private @Nullable Object drive() {
        int before = budget;
        budget = Math.max(before, 2);
        int holder = assembly.holder;
        FilterNesting outer = nesting;
        Object result = null;
        for (HeapStack.Frame frame = frames.after(null); frame != null; frame = frames.after(frame)) {
            assembly.holder = frame.holderHandle;
            nesting = frame.nesting;
            result = frame.index == HeapStack.START
                    ? start(frame.codec, frame.source)
                    : frame.codec.resume(this, Objects.requireNonNull(frame.holder), frame.source, frame.index, result);
        }
        assembly.holder = holder;
        nesting = outer;
        budget = before;
        return result;
    }

    /** Notes the child whose value is awaited. */
    public final Placeholder suspend(Codec codec, @Nullable Object holder, @Nullable Object source, int index) {
        HeapStack.Frame frame = frames.push(codec, holder, source, index);
        frame.holderHandle = assembly.holder;
        frame.nesting = nesting;
        return Placeholder.SUSPENDED;
    }

    public void reset() {
        budget = HeapStack.BUDGET;
        frames.clear();
        assembly.clear();
    }
}
