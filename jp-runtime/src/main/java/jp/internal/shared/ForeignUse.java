package jp.internal.shared;

/** What code without checks, such as the JDK's, may do with an array that it keeps. */
enum ForeignUse {
    NONE,
    READS,
    WRITES,
    READS_ROWS,
    ANYTHING;

    static ForeignUse of(boolean writes, boolean deep) {
        return deep ? (writes ? ANYTHING : READS_ROWS) : (writes ? WRITES : READS);
    }

    boolean writes() {
        return this == WRITES || this == ANYTHING;
    }

    /** Whether it does the same with the arrays that this one holds. */
    boolean isDeep() {
        return this == READS_ROWS || this == ANYTHING;
    }

    ForeignUse and(ForeignUse other) {
        return other == NONE ? this : of(writes() || other.writes(), isDeep() || other.isDeep());
    }
}
