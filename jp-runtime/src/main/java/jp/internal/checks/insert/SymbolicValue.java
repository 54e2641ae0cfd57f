package jp.internal.checks.insert;

import java.util.List;
import jp.internal.checks.Intervals;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.analysis.Value;

/** An expression for a value in a loop, in terms of what the code before the loop knows. Equal expressions are equal objects. */
final class SymbolicValue implements Value {
    enum Kind {
        UNKNOWN,
        /** The detail is an interval. */
        CONSTANT,
        /** A variable as it is before the loop. The detail is its slot. */
        LOCAL,
        /** A field of the operand, or a static one. The detail has the opcode, class, name and descriptor that read it. */
        FIELD,
        LENGTH,
        /** Of an array and an index. That of an {@code int[]} has a budget too once it is resolved, and its hook as the detail. */
        ELEMENT,
        /** The detail names a method of {@link Intervals}. */
        OPERATION,
        /** A variable at the start of any iteration, even one that the test ends. The detail is its induction. */
        AT_HEADER,
        /** The same after the test. Once it is resolved, the operand has its values, and the detail is its loop. */
        IN_BODY
    }

    /** The type of all that the JVM treats as an {@code int}. Any other type is a reference's, and is its internal name. */
    static final String INT = "I;";

    static final SymbolicValue UNKNOWN = new SymbolicValue(Kind.UNKNOWN, "", 1, List.of());
    static final SymbolicValue UNKNOWN_WIDE = new SymbolicValue(Kind.UNKNOWN, "", 2, List.of());
    static final SymbolicValue ZERO = constant(0);

    /** The code of a hash function would otherwise give expressions of exponential size. */
    private static final int MOST_NODES = 600;

    /** Accesses whose indices differ by no more are checked together. */
    private static final int NEAR = 64;

    final Kind kind;
    final String type;
    final Object detail;
    final List<SymbolicValue> operands;

    private final int nodes;
    private final int hash;

    private SymbolicValue(Kind kind, String type, Object detail, List<SymbolicValue> operands) {
        this.kind = kind;
        this.type = type;
        this.detail = detail;
        this.operands = operands;
        int count = 1;
        for (SymbolicValue operand : operands) {
            count += operand.nodes;
        }
        nodes = count;
        hash = (kind.hashCode() * 31 + detail.hashCode()) * 31 + operands.hashCode();
    }

    static SymbolicValue of(Kind kind, String type, Object detail, SymbolicValue... operands) {
        SymbolicValue value = new SymbolicValue(kind, type, detail, List.of(operands));
        return value.nodes > MOST_NODES ? UNKNOWN : value;
    }

    static SymbolicValue constant(int value) {
        return interval(Intervals.point(value));
    }

    static SymbolicValue interval(long interval) {
        return of(Kind.CONSTANT, INT, interval);
    }

    static SymbolicValue operation(String name, SymbolicValue... operands) {
        return of(Kind.OPERATION, INT, name, operands);
    }

    /** Moves small constants outward, which does not change a sum that wraps around. */
    static SymbolicValue sum(SymbolicValue a, SymbolicValue b) {
        SymbolicValue base = a.base().equals(ZERO)
                ? b.base()
                : b.base().equals(ZERO) ? a.base() : operation("add", a.base(), b.base());
        return base.plus(a.offset() + b.offset());
    }

    static SymbolicValue difference(SymbolicValue a, SymbolicValue b) {
        SymbolicValue base = b.base().equals(ZERO) ? a.base() : operation("subtract", a.base(), b.base());
        return base.plus(a.offset() - b.offset());
    }

    /** For a value that can come from either of two branches. */
    static SymbolicValue either(SymbolicValue a, SymbolicValue b) {
        if (a.equals(b)) {
            return a;
        }
        return a.isInt() && b.isInt() ? operation("union", a, b) : a.getSize() == 2 ? a : UNKNOWN;
    }

    private SymbolicValue plus(int offset) {
        return offset == 0 ? this : equals(ZERO) ? constant(offset) : operation("add", this, constant(offset));
    }

    /** This value is {@link #base} plus this. */
    int offset() {
        Integer last = (is("add") ? operands.get(1) : this).asConstant();
        return last != null && last >= -NEAR && last <= NEAR ? last : 0;
    }

    SymbolicValue base() {
        return offset() == 0 ? this : is("add") ? operands.get(0) : ZERO;
    }

    @Nullable
    Integer asConstant() {
        boolean isPoint = kind == Kind.CONSTANT && Intervals.low((Long) detail) == Intervals.high((Long) detail);
        return isPoint ? Integer.valueOf((int) Intervals.low((Long) detail)) : null;
    }

    boolean is(String operation) {
        return kind == Kind.OPERATION && detail.equals(operation);
    }

    boolean isInt() {
        return type.equals(INT);
    }

    boolean isKnown() {
        for (SymbolicValue operand : operands) {
            if (!operand.isKnown()) {
                return false;
            }
        }
        return kind != Kind.UNKNOWN;
    }

    /** Whether a resolved value is the same all through the loop. */
    boolean isInvariant() {
        for (SymbolicValue operand : operands) {
            if (!operand.isInvariant()) {
                return false;
            }
        }
        return kind != Kind.UNKNOWN && kind != Kind.IN_BODY && !is("union");
    }

    /** Whether a resolved value changes with a loop's iterations. */
    boolean dependsOn(CodeLoop loop) {
        for (SymbolicValue operand : operands) {
            if (operand.dependsOn(loop)) {
                return true;
            }
        }
        return kind == Kind.IN_BODY && detail.equals(loop);
    }

    SymbolicValue with(List<SymbolicValue> others) {
        return of(kind, type, detail, others.toArray(new SymbolicValue[0]));
    }

    @Override
    public int getSize() {
        return kind == Kind.UNKNOWN ? (Integer) detail : 1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SymbolicValue value
                && hash == value.hash
                && kind == value.kind
                && detail.equals(value.detail)
                && operands.equals(value.operands);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
