package karmi.reference.spi.aggregation;

import java.util.List;
import karmi.reference.spi.MemoryContext;
import karmi.reference.spi.analysis.QuietMethodCheck;

/**
 * One value of a {@link AggregationScript}. Its opcode is the JVM's, or one of those here. A conditional jump gives 1 if it is
 * taken, and else 0. Class files hold these numbers and flags.
 *
 * @param type how the JVM's stack holds it: I, J, F, D or L, or V for none
 * @param guard an earlier term, or {@link #ALWAYS}. If its value is 0, the code has taken a branch around this one.
 * @param operands the indices of earlier terms. A call's target comes first.
 * @param texts for a call its operation, {@link MemoryContext#dispatch signature} and title; for a member its class, name and descriptor; for
 *     a concatenation its recipe and descriptor; else a constant or a class, as {@link Class#getName} gives it
 */
@SuppressWarnings("ArrayRecordComponent") // Terms are never compared, and nothing writes to the array.
public record ScriptTerm(int opcode, char type, int flags, int guard, int[] operands, List<String> texts) {
    /** The program's code gives its value. */
    public static final int INPUT = 200;

    public static final int CALL = 201;

    /** Fails if its operand is null. */
    public static final int PRESENT = 202;

    /** Its operands are pairs of a guard and a value. It gives the value whose guard holds, as where branches meet. */
    public static final int SELECT = 203;

    /** Whether both of two guards hold. */
    public static final int BOTH = 204;

    /** Whether one of two guards holds. */
    public static final int EITHER = 205;

    /** In place of a guard. */
    public static final int ALWAYS = -1;

    /** The program's code uses the value, for more than the operands of other terms. */
    public static final int LIVE = 1;

    /** That code asks for the value before it would compute it. It computes the other terms again, or gives them. */
    public static final int ASKED = 2;

    /** It reads memory that a callback or another thread can change. */
    public static final int UNSTABLE = 4;

    /** It may initialize a class, so it is not evaluated early until the program's code has been past it. */
    public static final int GATED = 8;

    /** Nothing can change what it refers to. */
    public static final int PRIVATE = 16;

    /** A call that is known to be {@link QuietMethodCheck}. */
    public static final int QUIET = 32;

    /** A call without a target. */
    public static final int STATIC = 64;

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public boolean isCall() {
        return opcode == CALL;
    }

    /** Where a call's arguments start among its operands. */
    public int firstArgument() {
        return has(STATIC) ? 0 : 1;
    }

    public String operation() {
        return texts.get(0);
    }

    public String signature() {
        return texts.get(1);
    }

    public String title() {
        return texts.get(2);
    }
}
