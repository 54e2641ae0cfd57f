package jp.internal.team.step;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What one node brings to a collective operation, and afterwards what it takes from it. */
public final class Exchange {
    /** Names the operation. All nodes must have the same. */
    public final long call;

    /** Null unless it is a reduction. */
    final @Nullable BinaryOperator<@Nullable Object> fold;

    /** Null unless the values are short arrays, all of one length, which then travel as raw bytes. */
    final @Nullable Elements elements;

    final int length;

    public List<Parcel> parcels = new ArrayList<>(2);

    /** A number that is summed over all nodes. */
    public int sum;

    public Exchange(
            long call, @Nullable BinaryOperator<@Nullable Object> fold, @Nullable Elements elements, int length) {
        this.call = call;
        this.fold = fold;
        this.elements = elements;
        this.length = length;
    }
}
