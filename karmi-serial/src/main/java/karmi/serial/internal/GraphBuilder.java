package karmi.serial.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What reading and copying share: a depth-first traversal that makes objects. See {@link Frames}. */
abstract class GraphBuilder {
    final Assembly assembly;

    int budget = Frames.BUDGET;

    private final Frames frames = new Frames();

    GraphBuilder(Assembly assembly) {
        this.assembly = assembly;
    }

    /** Gives the next child or a {@link Marker}: a copier copies the original, and a reader ignores it. */
    abstract @Nullable Object next(@Nullable Object original);

    /** Runs a codec on an object whose tag is read, or whose handle is taken. */
    abstract @Nullable Object start(Codec codec, @Nullable Object original);

    /** Like {@link #next}, but goes to the value's end whatever its depth. May still give a pending object. */
    final @Nullable Object whole(@Nullable Object original) {
        int base = frames.size();
        Object result = next(original);
        return result == Marker.SUSPENDED ? drive(base) : result;
    }

    private @Nullable Object drive(int base) {
        int before = budget;
        budget = Math.max(before, 2);
        frames.reverseFrom(base);
        Object result = null;
        while (frames.size() > base) {
            int top = frames.pop();
            Codec codec = frames.codec(top);
            int index = frames.index(top);
            result = index == Frames.START
                    ? start(codec, frames.source(top))
                    : codec.resume(this, Objects.requireNonNull(frames.holder(top)), frames.source(top), index, result);
            if (result == Marker.SUSPENDED) {
                frames.reverseFrom(top);
            }
        }
        budget = before;
        return result;
    }

    /** Notes the child whose value is awaited. */
    final Marker suspend(Codec codec, @Nullable Object holder, @Nullable Object source, int index) {
        frames.push(codec, holder, source, index);
        return Marker.SUSPENDED;
    }

    void reset() {
        budget = Frames.BUDGET;
        frames.clear();
        assembly.clear();
    }
}
