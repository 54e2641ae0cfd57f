package jp.internal.shared;

/** Asks for what follows a miss, if the misses come in order: the next blocks of an array, or the next rows of a matrix. */
final class ReadAhead {
    /** About half a megabyte. What is fetched in vain costs its bytes, and a few updates until it is found unused. */
    private static final int MOST_BLOCKS = 256;

    /** The rest of so short an array costs less than another round trip. */
    private static final int SHORT_ARRAY_BLOCKS = 8;

    private ReadAhead() {}

    /** Needs the node's lock. */
    static void afterMiss(SharedArray array, int first, int last, boolean toWrite) {
        if (last + 1 < array.blockCount()) {
            int count = array.blockCount() <= SHORT_ARRAY_BLOCKS
                    ? SHORT_ARRAY_BLOCKS
                    : advance(array, first, last, MOST_BLOCKS);
            request(array, last + 1, Math.min(last + count, array.blockCount() - 1), toWrite);
        }
        ReferenceArray parent = array.parent;
        if (parent != null && array.blockCount() <= MOST_BLOCKS / 2 && first == 0 && last + 1 == array.blockCount()) {
            int index = array.indexInParent;
            int count = advance(parent, index, index, MOST_BLOCKS / array.blockCount());
            for (int next = index + 1; next <= index + count && next < parent.length; next++) {
                if (parent.slots()[next] instanceof SharedArray row && row.length <= array.length) {
                    request(row, 0, row.blockCount() - 1, toWrite);
                }
            }
        }
    }

    /** Gives how many to fetch after the last. That doubles with each miss that goes on where the one before ended. */
    private static int advance(SharedArray array, int first, int last, int most) {
        boolean inOrder = first <= array.nextMiss && array.nextMiss <= last;
        array.ahead = inOrder ? Math.min(most, Math.max(1, 2 * array.ahead)) : 0;
        array.nextMiss = last + 1 + array.ahead;
        return array.ahead;
    }

    private static void request(SharedArray array, int first, int last, boolean toWrite) {
        for (int block = first; block <= last; block++) {
            array.node.prefetch(array, block, toWrite);
        }
    }
}
