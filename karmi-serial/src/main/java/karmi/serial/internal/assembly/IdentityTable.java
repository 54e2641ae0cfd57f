package karmi.serial.internal.assembly;

import java.util.Arrays;
import karmi.serial.internal.wire.PrimitiveKind;
import org.jspecify.annotations.Nullable;

/**
 * Finds the handle of an object that a traversal has met before.
 *
 * <p>The hash table holds no references, so the collector never sees its scattered stores. Most objects are new, and a
 * search for one reads only a byte a slot, which keeps it in the processor's cache.
 */
public final class IdentityTable extends HandleTable {
    private static final int MIN_SLOTS = 64;
    private static final int MAX_KEPT_SLOTS = 1 << 18;
    private static final int MAX_HASHED_TEXT = 64;

    /** Zero for a free slot, else bits of the object's hash. Only the slots up to {@link #mask} are in use. */
    private byte[] marks = new byte[MIN_SLOTS];

    private int[] handles = new int[MIN_SLOTS];
    private int mask = -1;

    /** Slots whose handles were taken back. They match no object, unless it has that handle again. */
    private int stale;

    private boolean hasFiledText;

    /** The first handle at which a string may be missing from the hash table, or -1. */
    private int firstUnfiled = -1;

    private @Nullable ReplacementLog replacements;

    public ReplacementLog replacements() {
        if (replacements == null) {
            replacements = new ReplacementLog();
        }
        return replacements;
    }

    /** Gives the object's handle, or gives it the next one and returns -1. Not for strings and boxes. */
    public int findOrAdd(Object object) {
        return findOrAdd(object, System.identityHashCode(object), false);
    }

    /**
     * The same for a string or box. An object's first identity hash costs a call into the JVM, so the first with a value
     * is filed under that value.
     */
    public int findOrAddValue(Object value, int hashCode) {
        return findOrAdd(value, spread(hashCode), true);
    }

    public int findOrAddText(String text) {
        if (!hasFiledText) {
            fileTexts();
        }
        return findOrAddValue(text, hashOf(text));
    }

    /**
     * Starts the keys of a map. They differ from each other, so if they are the graph's first strings, they need neither
     * a search nor, until another string comes, a place in the hash table.
     */
    public void beginKeys() {
        if (firstUnfiled >= 0) {
            fileTexts();
        } else if (!hasFiledText) {
            firstUnfiled = count();
        }
    }

    public int findOrAddKey(String key) {
        if (hasFiledText) {
            return findOrAddText(key);
        }
        add(key);
        return -1;
    }

    private void fileTexts() {
        hasFiledText = true;
        for (int handle = firstUnfiled; handle >= 0 && handle < count(); handle++) {
            if (get(handle) instanceof String text) {
                findOrFile(text, spread(hashOf(text)), true, handle);
            }
        }
        firstUnfiled = -1;
    }

    private static int hashOf(String text) {
        return text.length() <= MAX_HASHED_TEXT ? text.hashCode() : System.identityHashCode(text);
    }

    private static int spread(int hashCode) {
        int mixed = hashCode * 0x9E3779B9;
        return mixed ^ (mixed >>> 15);
    }

    private static byte markOf(int hash) {
        return (byte) (hash >>> 24 | 0x80);
    }

    private int findOrAdd(Object object, int hash, boolean byValue) {
        byte[] table = marks;
        int[] numbers = handles;
        @Nullable Object[] objects = tail;
        int index = used;
        int handle = start + index;
        int at = hash & mask;
        if (index >= objects.length || table[at] != 0) {
            return findOrAddSlowly(object, hash, byValue);
        }
        table[at] = markOf(hash);
        numbers[at] = handle;
        used = index + 1;
        objects[index] = object;
        return -1;
    }

    private int findOrAddSlowly(Object object, int hash, boolean byValue) {
        if (used == tail.length) {
            grow();
        }
        int handle = findOrFile(object, hash, byValue, count());
        if (handle < 0) {
            add(object);
        }
        return handle;
    }

    /** Gives the object's handle if that is below the next one. Otherwise files it under the next, and returns -1. */
    private int findOrFile(Object object, int hash, boolean byValue, int next) {
        byte mark = markOf(hash);
        int at = hash & mask;
        for (; marks[at] != 0; at = (at + 1) & mask) {
            if (marks[at] == mark) {
                int handle = handles[at];
                if (handle < next && get(handle) == object) {
                    return handle;
                }
                if (byValue) {
                    // Many objects with one value would otherwise form one long run.
                    return findOrFile(object, System.identityHashCode(object), false, next);
                }
            }
        }
        marks[at] = mark;
        handles[at] = next;
        return -1;
    }

    @Override
    public void truncate(int first) {
        stale += count() - first;
        super.truncate(first);
        if (stale > mask / 8) {
            rehash(mask + 1);
        }
    }

    @Override
    public void clear() {
        if (tail.length == 0) {
            return;
        }
        super.clear();
        if (marks.length > MAX_KEPT_SLOTS) {
            marks = new byte[MIN_SLOTS];
            handles = new int[MIN_SLOTS];
        } else {
            Arrays.fill(marks, 0, mask + 1, (byte) 0);
        }
        mask = -1;
        stale = 0;
        hasFiledText = false;
        firstUnfiled = -1;
        replacements = null;
    }

    @Override
    void grow() {
        super.grow();
        // Only a graph that has proved large is taken to be as large as the last.
        int expected = Math.max(start + tail.length, start == 0 ? 0 : lastCount);
        // A sparse table avoids mispredicted probes; a large one is kept dense, since cache misses cost more.
        int wanted = Math.max(2 * expected, (int) Math.min(8L * expected, MAX_KEPT_SLOTS));
        if (wanted > mask + 1) {
            rehash(Integer.highestOneBit(wanted - 1) << 1);
        }
    }

    private void rehash(int size) {
        if (size > marks.length) {
            marks = new byte[size];
            handles = new int[size];
        } else {
            Arrays.fill(marks, 0, mask + 1, (byte) 0);
        }
        mask = size - 1;
        stale = 0;
        for (int handle = 0; handle < count(); handle++) {
            Object object = get(handle);
            if (object instanceof String text) {
                if (hasFiledText) {
                    findOrFile(text, spread(hashOf(text)), true, handle);
                }
            } else if (object != null && PrimitiveKind.isBox(object)) {
                findOrFile(object, spread(object.hashCode()), true, handle);
            } else if (object != null) {
                findOrFile(object, System.identityHashCode(object), false, handle);
            }
        }
    }
}
