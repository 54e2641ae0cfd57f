package karmi.serial.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of a traversal's stack that lives on the heap.
 *
 * <p>A traversal recurses until its budget is spent. Then each active codec pushes where it was and returns, and the
 * driver resumes the frames one by one with the budget restored. So the bytes and the order of events are those of plain
 * recursion at any depth, and a shallow graph pays one counter for it.
 */
final class Frames {
    /** Levels of recursion before frames move to the heap. */
    static final int BUDGET = 96;

    /** Hooks need the real stack. Beyond this many inside each other, their data is gathered in a list instead. */
    static final int MAX_NESTED_HOOKS = 64;

    /** The index of a frame whose codec has not begun. */
    static final int START = -1;

    private static final int WIDTH = 3;

    /** Frames are kept in pages, so that a deep stack is never copied and never one huge array. */
    private static final int PAGE = 1024;

    private final List<@Nullable Object[]> references = new ArrayList<>();
    private final List<int[]> indexes = new ArrayList<>();
    private int size;

    int size() {
        return size;
    }

    void push(Codec codec, @Nullable Object holder, @Nullable Object source, int index) {
        if (size / PAGE == indexes.size()) {
            references.add(new Object[WIDTH * PAGE]);
            indexes.add(new int[PAGE]);
        }
        set(size++, codec, holder, source, index);
    }

    /** Frames are pushed from the innermost outwards, and must be resumed in that same order. */
    void reverseFrom(int first) {
        for (int low = first, high = size - 1; low < high; low++, high--) {
            Codec codec = codec(low);
            Object holder = holder(low);
            Object source = source(low);
            int index = index(low);
            set(low, codec(high), holder(high), source(high), index(high));
            set(high, codec, holder, source, index);
        }
    }

    /** Gives the place of the top frame, which can be read until the next push. */
    int pop() {
        return --size;
    }

    Codec codec(int frame) {
        return (Codec) Objects.requireNonNull(reference(frame, 0));
    }

    @Nullable
    Object holder(int frame) {
        return reference(frame, 1);
    }

    @Nullable
    Object source(int frame) {
        return reference(frame, 2);
    }

    int index(int frame) {
        return indexes.get(frame / PAGE)[frame % PAGE];
    }

    void clear() {
        size = 0;
        if (!indexes.isEmpty()) {
            references.clear();
            indexes.clear();
        }
    }

    private @Nullable Object reference(int frame, int which) {
        return references.get(frame / PAGE)[frame % PAGE * WIDTH + which];
    }

    private void set(int frame, Codec codec, @Nullable Object holder, @Nullable Object source, int index) {
        Object[] page = references.get(frame / PAGE);
        int at = frame % PAGE;
        page[at * WIDTH] = codec;
        page[at * WIDTH + 1] = holder;
        page[at * WIDTH + 2] = source;
        indexes.get(frame / PAGE)[at] = index;
    }
}
