package karmi.serial.internal.assembly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one graph, numbered in order of first appearance.
 *
 * <p>A store to a young array skips the costly part of the collector's write barrier. So the arrays are new for each
 * graph, and a large graph gets many, since one large array would be born old.
 */
public class HandleTable {
    static final int MAX_COUNT = 1 << 29;
    private static final int CHUNK_BITS = 15;
    private static final int CHUNK = 1 << CHUNK_BITS;
    private static final Object[] NONE = {};

    /** The newest objects, from the handle {@link #start} on. */
    @Nullable
    Object[] tail = NONE;

    int used;
    int start;

    /** The size of the graph before. A connection's graphs tend to be alike. */
    int lastCount;

    private List<@Nullable Object[]> full = List.of();

    public final int count() {
        return start + used;
    }

    /** Takes the next handle, and leaves null at it. */
    public final int reserve() {
        if (used == tail.length) {
            grow();
        }
        return start + used++;
    }

    public final Object add(Object object) {
        if (used == tail.length) {
            grow();
        }
        @Nullable Object[] objects = tail;
        objects[used++] = object;
        return object;
    }

    public final @Nullable Object get(int handle) {
        return handle >= start ? tail[handle - start] : full.get(handle >> CHUNK_BITS)[handle & (CHUNK - 1)];
    }

    final void set(int handle, @Nullable Object object) {
        if (handle >= start) {
            tail[handle - start] = object;
        } else {
            full.get(handle >> CHUNK_BITS)[handle & (CHUNK - 1)] = object;
        }
    }

    /** Makes room in a full tail. */
    void grow() {
        if (used == 0) {
            tail = new Object[Math.min(lastCount + 2, CHUNK)];
        } else if (used < CHUNK) {
            tail = Arrays.copyOf(tail, Math.min(used + Math.max(16, used), CHUNK));
        } else if (count() < MAX_COUNT) {
            if (start == 0) {
                full = new ArrayList<>();
            }
            full.add(tail);
            tail = new Object[CHUNK];
            start += CHUNK;
            used = 0;
        } else {
            throw new CopyException(
                    Kind.TOO_LARGE, "A graph of more than " + MAX_COUNT + " objects cannot be copied", null);
        }
    }

    /** Takes back the handles from one on. */
    void truncate(int first) {
        while (first < start) {
            tail = full.remove(full.size() - 1);
            start -= CHUNK;
            used = CHUNK;
        }
        Arrays.fill(tail, first - start, used, null);
        used = first - start;
    }

    /** Gives the objects to a successor, which may go on using them after {@link #clear}. */
    final void shareWith(HandleTable successor) {
        successor.tail = tail;
        successor.used = used;
        successor.start = start;
        successor.full = full;
    }

    void clear() {
        if (tail.length != 0) {
            lastCount = count();
            tail = NONE;
            used = 0;
        }
        if (start != 0) {
            start = 0;
            full = List.of();
        }
    }
}
