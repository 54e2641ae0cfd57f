package karmi.reference.internal.aggregation;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The calls of a {@link ChunkExecution}. Each has a stretch of primitives and one of references: its operands, then the variables. */
final class ChunkBuffer {
    private static final int FIRST_CAPACITY = 16;

    /** For each call: its number, its target's object number, and where its two stretches start. */
    private static final int HEAD = 4;

    private long[] heads = new long[HEAD * FIRST_CAPACITY];
    private long[] bits = new long[FIRST_CAPACITY];
    private @Nullable Object[] references = new Object[FIRST_CAPACITY];
    private long[] scratch = {};
    private int size;

    /** Where the call that is being given starts. */
    private int stagedBits;

    private int stagedReferences;

    private int nextBits;
    private int nextReference;

    int size() {
        return size;
    }

    /** An array with room for all primitives, and two more for each call. */
    long[] scratch() {
        if (scratch.length < stagedBits + 2 * size) {
            scratch = new long[stagedBits + 2 * size];
        }
        return scratch;
    }

    void give(long value) {
        if (nextBits == bits.length) {
            bits = Arrays.copyOf(bits, 4 * nextBits);
        }
        bits[nextBits++] = value;
    }

    void give(@Nullable Object value) {
        if (nextReference == references.length) {
            references = Arrays.copyOf(references, 4 * nextReference);
        }
        // The target is usually there already, from the last chunk, and a store costs the collector's barrier.
        if (!RunExecution.isSame(references[nextReference], value)) {
            references[nextReference] = value;
        }
        nextReference++;
    }

    @Nullable
    Object staged(int index) {
        return references[stagedReferences + index];
    }

    /** Gives the value that is replaced. */
    @Nullable
    Object restage(int index, @Nullable Object value) {
        Object old = staged(index);
        references[stagedReferences + index] = value;
        return old;
    }

    void unstage() {
        nextBits = stagedBits;
        nextReference = stagedReferences;
    }

    void commit(int number, long objectNumber) {
        int at = HEAD * size;
        if (at == heads.length) {
            heads = Arrays.copyOf(heads, 4 * at);
        }
        heads[at] = number;
        heads[at + 1] = objectNumber;
        heads[at + 2] = stagedBits;
        heads[at + 3] = stagedReferences;
        size++;
        stagedBits = nextBits;
        stagedReferences = nextReference;
    }

    int numberOf(int call) {
        return (int) heads[HEAD * call];
    }

    long objectNumberOf(int call) {
        return heads[HEAD * call + 1];
    }

    long bitsOf(int call, int index) {
        return bits[(int) heads[HEAD * call + 2] + index];
    }

    @Nullable
    Object referenceOf(int call, int index) {
        return references[(int) heads[HEAD * call + 3] + index];
    }

    /** Makes a call's values the next to be taken, and gives its number. */
    int rewind(int call) {
        nextBits = (int) heads[HEAD * call + 2];
        nextReference = (int) heads[HEAD * call + 3];
        return numberOf(call);
    }

    long takeBits() {
        return bits[nextBits++];
    }

    @Nullable
    Object take() {
        return references[nextReference++];
    }

    void clear() {
        size = 0;
        stagedBits = 0;
        stagedReferences = 0;
        unstage();
    }
}
