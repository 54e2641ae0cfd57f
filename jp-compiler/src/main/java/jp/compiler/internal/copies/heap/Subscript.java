package jp.compiler.internal.copies.heap;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an index or a key.
 *
 * @param constant its value, if that is a constant
 * @param counter the loop variable that it is, if any
 * @param coversAll whether a store with it replaces all elements, as in a loop from zero
 */
public record Subscript(@Nullable Object constant, AbstractValue.@Nullable Counter counter, boolean coversAll) {
    public static final Subscript ANY = new Subscript(null, null, false);
    public static final Subscript ALL = new Subscript(null, null, true);

    /** The two elements that stand for all those of an array that a loop fills. */
    enum Half {
        EVEN,
        ODD
    }

    public static Subscript of(@Nullable Object constant, Set<AbstractValue> values) {
        for (AbstractValue value : values) {
            if (constant == null && value instanceof AbstractValue.Counter counter) {
                return new Subscript(null, counter, false);
            }
        }
        return new Subscript(constant, null, false);
    }

    /** Null if it may be any. */
    @Nullable
    Object key() {
        return counter == null ? constant : half(counter.round);
    }

    static Half half(int position) {
        return position % 2 == 0 ? Half.EVEN : Half.ODD;
    }

    static boolean mayMeet(@Nullable Object key, @Nullable Object other) {
        return key == null || other == null || key.equals(other) || (key instanceof Half) != (other instanceof Half);
    }

    /** Whether a constant index picks the other half. */
    static boolean misses(@Nullable Object index, @Nullable Object stored) {
        return index instanceof Integer position && stored instanceof Half half && half != half(position);
    }
}
