package karmi.serial.internal.graph;

import karmi.serial.internal.assembly.GraphAssembly;
import org.jspecify.annotations.Nullable;

/**
 * The part of a traversal's stack that lives on the heap.
 *
 * <p>A traversal recurses until its budget is spent. Then each active codec adds where it was and returns, and the
 * driver resumes the frames one by one with the budget restored. So the bytes and the order of events are those of plain
 * recursion at any depth, and a shallow graph pays one counter for it.
 */
public final class HeapStack {
    /** Levels of recursion before frames move to the heap. */
    static final int BUDGET = 96;

    /** The JDK's hooks need the real stack. Beyond this many inside each other, their slots are read beforehand. */
    public static final int MAX_NESTED_HOOKS = 64;

    /** The index of a frame whose codec has not begun. */
    static final int START = -1;

    static final class Frame {
        final Codec codec;
        final @Nullable Object holder;
        final @Nullable Object source;
        final int index;

        /** {@link GraphAssembly#holder}, when reading. */
        int holderHandle;

        @Nullable
        FilterNesting nesting;

        private @Nullable Frame outer;

        private Frame(Codec codec, @Nullable Object holder, @Nullable Object source, int index) {
            this.codec = codec;
            this.holder = holder;
            this.source = source;
            this.index = index;
        }
    }

    // The frames added while the real stack unwinds. No hook runs then, so drivers inside hooks can share this.
    private @Nullable Frame innermost;
    private @Nullable Frame outermost;

    Frame push(Codec codec, @Nullable Object holder, @Nullable Object source, int index) {
        Frame frame = new Frame(codec, holder, source, index);
        if (outermost == null) {
            innermost = frame;
        } else {
            outermost.outer = frame;
        }
        outermost = frame;
        return frame;
    }

    /** Gives the frame to resume after one that has run, or the first if that is null. */
    @Nullable
    Frame after(@Nullable Frame done) {
        Frame rest = done == null ? null : done.outer;
        if (outermost == null) {
            return rest;
        }
        outermost.outer = rest;
        Frame next = innermost;
        clear();
        return next;
    }

    void clear() {
        innermost = null;
        outermost = null;
    }
}
