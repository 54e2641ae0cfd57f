package karmi.serial.internal.graph;

import java.lang.reflect.Array;
import java.util.Arrays;
import karmi.serial.ObjectPolicy;
import karmi.serial.internal.graph.CodecCache.Entry;
import karmi.serial.spi.ArraySharing;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for the usual argument: a small tree of plain objects, primitive arrays and immutable values.
 *
 * <p>In a tree nothing is met twice, so neither originals nor copies need be remembered. Hashes suffice to prove that. At
 * a hash that may have come before, or any other kind of object, the attempt is dropped and the general copier starts
 * afresh. None of the program's code has run by then.
 */
public final class TreeCopier {
    private static final int MIN_SLOTS = 1 << 6;
    private static final int MAX_SLOTS = 1 << 15;
    private static final int SLOTS_PER_OBJECT = 8;
    private static final int ROUND_MASK = (1 << 12) - 1;
    private static final int MAX_PAUSE = 1 << 12;

    /** An array is cloned before the attempt is sure to succeed, so it must be cheap to lose. */
    private static final int MAX_ARRAY_LENGTH = 1 << 12;

    private final CodecCache cache;
    private final ObjectPolicy policy;

    /** A slot is in use if its low bits are the round. The others are from an object's hash. */
    private int[] slots = new int[MIN_SLOTS];

    private int round;
    private int room;

    TreeCopier(CodecCache cache, ObjectPolicy policy) {
        this.policy = policy;
        this.cache = cache;
    }

    /** Gives the copy, or null. Attempts on a class of root that keeps failing become ever rarer. */
    @Nullable
    Object tryCopy(Object root) {
        Entry entry = cache.get(root.getClass());
        if (entry.codec.compiled == null) {
            return null;
        }
        if (entry.treePause > 0) {
            entry.treePause--;
            return null;
        }
        if (++round > ROUND_MASK) {
            Arrays.fill(slots, 0);
            round = 1;
        }
        room = slots.length / SLOTS_PER_OBJECT;
        Object copy = copy(root, HeapStack.BUDGET);
        if (copy != null) {
            entry.treeBackOff /= 2;
        } else if (room < 0 && slots.length < MAX_SLOTS) {
            slots = new int[2 * slots.length];
        } else {
            entry.treeBackOff = Math.min(2 * entry.treeBackOff + 1, MAX_PAUSE);
            entry.treePause = entry.treeBackOff;
        }
        return copy;
    }

    /** Gives the copy, or null to drop the attempt. */
    @Nullable
    public Object copy(Object original, int budget) {
        Entry entry = cache.get(original.getClass());
        Codec codec = entry.codec;
        CompiledCodec compiled = codec.compiled;
        if (codec.immutable || entry.constantFor(original) != null) {
            return original;
        } else if (compiled != null) {
            return compiled.copyTree(this, original, budget);
        }
        if (ArraySharing.passesByReference(original, policy)) {
            return original;
        }
        boolean small = codec.leaf && codec.type.isArray() && Array.getLength(original) <= MAX_ARRAY_LENGTH;
        return small && admits(original, budget) ? codec.copyLeaf(original) : null;
    }

    /** Whether the object is surely new, and the tree still small and shallow. */
    public boolean admits(Object original, int budget) {
        int[] table = slots;
        int mask = table.length - 1;
        int now = round;
        int hash = System.identityHashCode(original);
        int mark = (hash & ~ROUND_MASK) | now;
        int at = hash & mask;
        if ((--room | budget) < 0) {
            return false;
        }
        for (int slot; ((slot = table[at]) & ROUND_MASK) == now; at = (at + 1) & mask) {
            if (slot == mark) {
                return false;
            }
        }
        table[at] = mark;
        return true;
    }
}
