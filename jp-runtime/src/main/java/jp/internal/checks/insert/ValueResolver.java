package jp.internal.checks.insert;

import static jp.internal.checks.insert.SymbolicValue.INT;
import static jp.internal.checks.insert.SymbolicValue.UNKNOWN;
import static jp.internal.checks.insert.SymbolicValue.constant;
import static jp.internal.checks.insert.SymbolicValue.operation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.internal.checks.insert.SymbolicExecution.ExitTest;
import jp.internal.checks.insert.SymbolicExecution.Induction;
import jp.internal.checks.insert.SymbolicValue.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Turns the values of a {@link SymbolicExecution} into expressions that the code before the loop can evaluate. Inductions become
 * intervals, and what the loop may change becomes unknown.
 */
final class ValueResolver {
    /** A loop with at most so many iterations, such as one over three coordinates, counts as straight code. */
    private static final int TINY = 8;

    /** The hook for the elements that an innermost loop loads, as in {@code p[column[k]]}. */
    private static final String GATHERED = "gathered";

    /**
     * The variable that a loop tests.
     *
     * @param values what it is in the body
     */
    private record Counter(Induction variable, SymbolicValue values, SymbolicValue step) {}

    /** The arrays whose elements were taken as bounds or indices. The loop must not write them. */
    final Set<SymbolicValue> indexArrays = new LinkedHashSet<>();

    private final LoopEffects effects;
    private final Map<CodeLoop, ExitTest> tests;
    private final Map<CodeLoop, @Nullable Counter> counters = new HashMap<>();
    private final Set<Induction> resolving = new HashSet<>();
    private final boolean knowsWrittenIntArrays;

    ValueResolver(LoopEffects effects, SymbolicExecution execution) {
        this.effects = effects;
        this.tests = execution.tests;
        boolean known = true;
        for (SymbolicValue array : effects.writtenIntArrays) {
            known &= isPath(array) && resolve(array).isInvariant();
        }
        knowsWrittenIntArrays = known;
    }

    /** Whether it can be resolved without the elements of an {@code int[]}. */
    private static boolean isPath(SymbolicValue value) {
        for (SymbolicValue operand : value.operands) {
            if (!isPath(operand)) {
                return false;
            }
        }
        return value.kind != Kind.IN_BODY && !(value.kind == Kind.ELEMENT && value.isInt());
    }

    SymbolicValue resolve(SymbolicValue value) {
        if (value.kind == Kind.AT_HEADER) {
            return UNKNOWN;
        }
        if (value.kind == Kind.IN_BODY) {
            return inBody((Induction) value.detail);
        }
        List<SymbolicValue> operands = new ArrayList<>();
        for (SymbolicValue operand : value.operands) {
            operands.add(resolve(operand));
        }
        boolean hasOwner = operands.isEmpty() || operands.get(0).isInvariant();
        return switch (value.kind) {
            case FIELD ->
                hasOwner && !effects.assignedFields.contains(((List<?>) value.detail).get(2))
                        ? value.with(operands)
                        : UNKNOWN;
            case LENGTH -> hasOwner ? value.with(operands) : UNKNOWN;
            case ELEMENT -> hasOwner && operands.get(1).isKnown() ? element(value, operands) : UNKNOWN;
            case OPERATION -> value.with(operands);
            default -> value;
        };
    }

    private SymbolicValue element(SymbolicValue element, List<SymbolicValue> operands) {
        if (!element.isInt()) {
            return effects.storesReferences ? UNKNOWN : element.with(operands);
        }
        SymbolicValue scanned = constant(1);
        boolean gathers = false;
        for (CodeLoop loop : tests.keySet()) {
            if (operands.get(1).dependsOn(loop)) {
                if (loop.endsEarly) {
                    return UNKNOWN;
                }
                gathers |= isInnermost(loop);
                scanned = operation("multiply", scanned, count(loop));
            }
        }
        if (!knowsWrittenIntArrays || effects.writtenIntArrays.contains(element.operands.get(0))) {
            return UNKNOWN;
        }
        indexArrays.add(operands.get(0));
        return SymbolicValue.of(
                Kind.ELEMENT, INT, gathers ? GATHERED : "values", operands.get(0), operands.get(1), scanned);
    }

    /** Whether a resolved index is unknown, or is loaded anew in each iteration of an innermost loop. */
    static boolean isIndirect(SymbolicValue index) {
        for (SymbolicValue operand : index.operands) {
            if (isIndirect(operand)) {
                return true;
            }
        }
        return index.kind == Kind.UNKNOWN || index.detail.equals(GATHERED);
    }

    private boolean isInnermost(CodeLoop loop) {
        for (CodeLoop inner : loop.inner) {
            if (!isTiny(inner)) {
                return false;
            }
        }
        return true;
    }

    private SymbolicValue inBody(Induction variable) {
        Counter counter = counterOf(variable.loop);
        if (counter == null || !resolving.add(variable)) {
            return UNKNOWN;
        }
        SymbolicValue values = counter.values;
        if (!variable.equals(counter.variable)) {
            SymbolicValue iterations = operation("iterations", counter.values, counter.step);
            values = operation(
                    "add", resolve(variable.first), operation("multiply", resolve(stepOf(variable)), iterations));
        }
        resolving.remove(variable);
        return values.isKnown() ? SymbolicValue.of(Kind.IN_BODY, INT, variable.loop, values) : UNKNOWN;
    }

    private static SymbolicValue stepOf(Induction variable) {
        SymbolicValue step = variable.next == null ? null : increment(variable.next, variable);
        return step == null ? UNKNOWN : step;
    }

    /** What must be added to the variable to give the value. */
    private static @Nullable SymbolicValue increment(SymbolicValue value, Induction variable) {
        if (value.detail.equals(variable)) {
            return SymbolicValue.ZERO;
        }
        if (!value.is("add") && !value.is("subtract") && !value.is("union")) {
            return null;
        }
        SymbolicValue first = value.operands.get(0);
        SymbolicValue second = value.operands.get(1);
        SymbolicValue left = increment(first, variable);
        SymbolicValue right = increment(second, variable);
        if (value.is("union")) {
            return left == null || right == null ? null : SymbolicValue.either(left, right);
        }
        if (left != null) {
            return value.is("add") ? SymbolicValue.sum(left, second) : SymbolicValue.difference(left, second);
        }
        return right != null && value.is("add") ? SymbolicValue.sum(first, right) : null;
    }

    private @Nullable Counter counterOf(CodeLoop loop) {
        if (!counters.containsKey(loop)) {
            // A bound or step that depends on the counter itself is thus unknown.
            counters.put(loop, null);
            ExitTest test = tests.get(loop);
            if (test != null) {
                boolean endsHigh = test.opcode() == Opcodes.IF_ICMPGE || test.opcode() == Opcodes.IF_ICMPGT;
                boolean endsAtBound = test.opcode() == Opcodes.IF_ICMPGE || test.opcode() == Opcodes.IF_ICMPLE;
                Counter left = counter(loop, test.left(), test.right(), endsHigh, endsAtBound);
                counters.put(
                        loop, left != null ? left : counter(loop, test.right(), test.left(), !endsHigh, endsAtBound));
            }
        }
        return counters.get(loop);
    }

    private @Nullable Counter counter(
            CodeLoop loop, SymbolicValue tested, SymbolicValue bound, boolean up, boolean endsAtBound) {
        if (tested.base().kind != Kind.AT_HEADER
                || !(tested.base().detail instanceof Induction variable)
                || !variable.loop.equals(loop)) {
            return null;
        }
        SymbolicValue offset = constant(tested.offset());
        SymbolicValue first = SymbolicValue.sum(resolve(variable.first), offset);
        // Not folded into the bound's own constant, so that an overflow shows.
        SymbolicValue last = endsAtBound ? operation("add", resolve(bound), constant(up ? -1 : 1)) : resolve(bound);
        SymbolicValue step = resolve(stepOf(variable));
        SymbolicValue values = operation(up ? "countUp" : "countDown", first, last, step);
        if (!values.isKnown()) {
            return null;
        }
        return new Counter(variable, tested.offset() == 0 ? values : operation("subtract", values, offset), step);
    }

    /** Whether a loop counts between two constants that are close to each other. */
    boolean isTiny(CodeLoop loop) {
        ExitTest test = tests.get(loop);
        if (test == null || !loop.inner.isEmpty() || !(test.left().detail instanceof Induction variable)) {
            return false;
        }
        Integer first = variable.first.asConstant();
        Integer bound = test.right().asConstant();
        return first != null && bound != null && Math.abs((long) bound - first) <= TINY;
    }

    /** How often a loop's test lets it run, or zero if that is not known. */
    SymbolicValue count(CodeLoop loop) {
        Counter counter = counterOf(loop);
        return counter == null
                ? SymbolicValue.ZERO
                : operation("count", operation("iterations", counter.values, counter.step));
    }

    /** The step of a loop's counter, or one. */
    SymbolicValue step(CodeLoop loop) {
        Counter counter = counterOf(loop);
        return counter == null ? constant(1) : counter.step;
    }

    /** Whether an unresolved value is the counter of this loop, give or take a constant. */
    boolean isCounter(SymbolicValue value, CodeLoop loop) {
        Counter counter = counterOf(loop);
        return counter != null
                && value.base().kind == Kind.IN_BODY
                && value.base().detail.equals(counter.variable);
    }
}
