package jp.internal.team.step;

import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value on its way between members. In a reduction, it is the result for a subtree of the ranks.
 *
 * @param from the member that gave it, or the subtree's first
 * @param to the member that it is for, or {@link #ALL}. In a reduction it is the subtree's width, a power of two.
 */
public record Parcel(int from, int to, @Nullable Object value) {
    public static final int ALL = -1;

    /** A member's own value in a reduction. */
    public static Parcel leaf(int rank, @Nullable Object value) {
        return new Parcel(rank, 1, value);
    }

    /**
     * Folds all subtrees whose siblings are in the list, and leaves the rest in rank order. Ranks 0 and 1 are siblings, and 2
     * and 3, and then those two pairs, and so on. So the shape of a reduction depends on nothing but the team's size.
     */
    public static void foldSiblings(List<Parcel> parcels, int size, BinaryOperator<@Nullable Object> fold) {
        if (parcels.size() > 1) {
            parcels.sort((one, other) -> one.from - other.from);
        }
        int kept = 0;
        for (int i = 0; i < parcels.size(); i++) {
            Parcel right = parcels.get(i).widened(size);
            while (kept > 0 && parcels.get(kept - 1).isLeftSiblingOf(right)) {
                Parcel left = parcels.get(--kept);
                right = new Parcel(left.from, 2 * left.to, fold.apply(left.value, right.value)).widened(size);
            }
            parcels.set(kept++, right);
        }
        while (parcels.size() > kept) {
            parcels.remove(parcels.size() - 1);
        }
    }

    private boolean isLeftSiblingOf(Parcel right) {
        return to == right.to && (from & to) == 0 && from + to == right.from;
    }

    /** A subtree whose right sibling lies beyond the last rank stands for its parent. */
    private Parcel widened(int size) {
        int width = to;
        while (from > 0 && (from & width) == 0 && from + width >= size) {
            width *= 2;
        }
        return width == to ? this : new Parcel(from, width, value);
    }
}
