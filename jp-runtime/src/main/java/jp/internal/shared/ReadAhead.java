package jp.internal.shared;

/** Asks for what follows a miss, if the misses come in order: the next blocks of an array, or the next rows of a matrix. */
final class ReadAhead {
    /** About half a megabyte. What is fetched in vain costs its bytes, and a few updates until it is found unused. */
    private static final int MOST_BLOCKS = 256;

    /** The rest of so short an array costs less than another round trip. */
    private static final int SHORT_ARRAY_BLOCKS = 8;

    /** Rows that are dealt round lie as far apart as there are workers. */
    private static final int MOST_STRIDE = 1024;

    private ReadAhead() {}

    /** Needs the node's lock. */
    static void afterMiss(SharedArray array, int first, int last, boolean toWrite) {
        if (last + 1 < array.blockCount()) {
            int count = array.blockCount() <= SHORT_ARRAY_BLOCKS
                    ? SHORT_ARRAY_BLOCKS
                    : advance(array, first <= array.lastFetched + 1 && array.lastFetched < last, last, 1, MOST_BLOCKS);
            request(array, last + 1, Math.min(last + count, array.blockCount() - 1), toWrite);
        }
        ReferenceArray parent = array.parent;
        boolean whole = first == 0 && (last + 1 == array.blockCount() || array.blockCount() <= SHORT_ARRAY_BLOCKS);
        if (parent != null && whole && array.blockCount() <= MOST_BLOCKS / 2) {
            int index = array.indexInParent;
            int blocks = array.blockCount();
            int count = rowsAfter(parent, index, MOST_BLOCKS / blocks);
            int room = 2 * MOST_BLOCKS;
            for (long next = (long) index + parent.stride;
                    count > 0 && next < parent.length;
                    count--, next += parent.stride) {
                if (parent.slots()[(int) next] instanceof SharedArray row
                        && row.blockCount() <= Math.min(room, Math.max(2 * blocks, SHORT_ARRAY_BLOCKS))) {
                    request(row, 0, row.blockCount() - 1, toWrite);
                    room -= row.blockCount();
                }
            }
        }
    }

    /** Gives how many rows to fetch after one that was missed, and sets their stride. */
    private static int rowsAfter(ReferenceArray parent, int index, int most) {
        int distance = index - parent.lastFetched;
        boolean inStep = distance % parent.stride == 0;
        if (inStep && distance <= 0 && -distance / parent.stride < parent.ahead) {
            // It was due with the rows before it, but has another home, or had no name here yet.
            return -distance / parent.stride;
        }
        boolean near = distance > 0 && distance <= MOST_STRIDE;
        boolean inOrder = near && inStep;
        for (int row = index - parent.stride; inOrder && row > parent.lastFetched; row -= parent.stride) {
            // A row that was here already has caused no miss.
            inOrder =
                    parent.slots()[row] instanceof SharedArray passed && passed.isReadable(0, passed.blockCount() - 1);
        }
        if (!inOrder) {
            parent.stride = near ? distance : 1;
        }
        return advance(parent, inOrder, index, parent.stride, most);
    }

    /** Gives how many to fetch after the last. That doubles with each miss that goes on where the one before ended. */
    private static int advance(SharedArray array, boolean inOrder, int last, int stride, int most) {
        array.ahead = inOrder ? Math.min(most, Math.max(1, 2 * array.ahead)) : 0;
        array.lastFetched = last + array.ahead * stride;
        return array.ahead;
    }

    private static void request(SharedArray array, int first, int last, boolean toWrite) {
        for (int block = first; block <= last; block++) {
            array.node.prefetch(array, block, toWrite);
        }
    }
}
