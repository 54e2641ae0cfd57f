package jp.internal.checks;

import jp.internal.shared.ArrayChecks;
import jp.internal.shared.SharedArray;
import org.jspecify.annotations.Nullable;

/** A list of the ranges that a loop or a foreign call is writing. The code keeps it in a variable, and null is the empty list. */
public final class PendingWrite {
    private final @Nullable PendingWrite earlier;
    private final @Nullable Object token;
    private final Object array;
    private final int from;
    private final int to;

    PendingWrite(@Nullable Object earlier, @Nullable SharedArray shared, Object array, int from, int to) {
        this.earlier = (PendingWrite) earlier;
        this.token = shared == null ? null : ArrayChecks.beforeWrite(shared, from, to);
        this.array = array;
        this.from = from;
        this.to = to;
    }

    /** Comes after the writes, however they end. */
    public static void finish(@Nullable Object pending) {
        for (PendingWrite write = (PendingWrite) pending; write != null; write = write.earlier) {
            ArrayChecks.afterWrite(write.token, write.array, write.from, write.to);
        }
    }
}
