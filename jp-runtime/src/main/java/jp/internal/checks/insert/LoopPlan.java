package jp.internal.checks.insert;

import static jp.internal.checks.insert.SymbolicValue.constant;
import static jp.internal.checks.insert.SymbolicValue.operation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.internal.checks.Intervals;
import jp.internal.checks.LoopHooks;
import jp.internal.checks.insert.LoopEffects.VirtualCall;
import jp.internal.checks.insert.SymbolicExecution.ArrayAccess;
import jp.internal.checks.insert.SymbolicValue.Kind;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Decides which checks can go before one loop that does not synchronize, and how much each may fetch. */
final class LoopPlan {
    /** One check, for the accesses whose indices are a base plus offsets. The array is invariant, or is one of the {@link #rowSets}. */
    static final class RangeCheck {
        final SymbolicValue array;
        final SymbolicValue base;
        final SymbolicValue budget;
        final boolean writes;
        long offsets;

        RangeCheck(SymbolicValue array, SymbolicValue index, SymbolicValue budget, boolean writes) {
            this.array = array;
            this.base = index.base();
            this.budget = budget;
            this.writes = writes;
            this.offsets = Intervals.point(index.offset());
        }

        SymbolicValue indices() {
            return offsets == 0 ? base : operation("add", base, SymbolicValue.interval(offsets));
        }
    }

    /** Rows that change from one iteration to the next, and are all found before the loop. */
    record RowSet(SymbolicValue step, SymbolicValue budget) {}

    private static final int MOST_ALTERNATIVES = 4;
    private static final int MOST_CHECKS = 48;

    final CodeLoop loop;
    final LoopEffects effects;

    /** The accesses that need no check of their own. */
    final Set<AbstractInsnNode> covered = new HashSet<>();

    /** What each of those gives that loads a row. */
    final Map<AbstractInsnNode, SymbolicValue> rowLoads = new HashMap<>();

    final Map<SymbolicValue, RowSet> rowSets = new LinkedHashMap<>();
    final Map<List<Object>, RangeCheck> checks = new LinkedHashMap<>();
    final List<VirtualCall> virtualCalls = new ArrayList<>();

    /** Pairs of arrays that must not be the same: one that gives indices, and one that is written. */
    final List<List<SymbolicValue>> distinct = new ArrayList<>();

    private final ValueResolver values;
    private final SymbolicExecution execution;
    private final SymbolicValue iterationsSoFar;

    /** The accesses whose index is indirect even to their innermost loop, whose plan is made first. */
    private final Set<AbstractInsnNode> indirect;

    /** @param counterSlot the variable that counts the iterations of the loop's checked version */
    LoopPlan(
            CodeLoop loop,
            LoopEffects effects,
            SymbolicExecution execution,
            int counterSlot,
            Set<AbstractInsnNode> indirect) {
        this.loop = loop;
        this.effects = effects;
        this.execution = execution;
        this.values = new ValueResolver(effects, execution);
        this.iterationsSoFar = SymbolicValue.of(Kind.LOCAL, SymbolicValue.INT, counterSlot);
        this.indirect = indirect;
    }

    /** Gives false if the loop is better left to the plans of its inner loops, or to single checks. */
    boolean make(ArrayOperands arrays) {
        boolean reusesRows = reusesRows();
        boolean coversInnerLoops = true;
        for (ArrayAccess access : execution.accesses) {
            AbstractInsnNode instruction = access.instruction();
            if (!arrays.needsCheck(instruction) || instruction.getOpcode() == Opcodes.AASTORE) {
                continue;
            }
            Type element = arrays.elementType(instruction);
            boolean loadsRow =
                    instruction.getOpcode() == Opcodes.AALOAD && (element == null || ArrayOperands.mayBeArray(element));
            if (loadsRow ? coverRow(access, reusesRows) : coverElement(access)) {
                covered.add(instruction);
            } else {
                coversInnerLoops &= access.loop().equals(loop);
            }
        }
        for (VirtualCall call : effects.virtualCalls) {
            SymbolicValue receiver = values.resolve(call.receiver());
            if (!receiver.isInvariant()) {
                return false;
            }
            virtualCalls.add(new VirtualCall(receiver, call.owner(), call.name()));
        }
        for (SymbolicValue read : List.copyOf(values.indexArrays)) {
            for (SymbolicValue written : effects.writtenIntArrays) {
                distinct.add(List.of(read, values.resolve(written)));
            }
        }
        return coversInnerLoops && !covered.isEmpty() && checks.size() <= MOST_CHECKS;
    }

    /** To find all rows first pays only if an innermost loop goes through them, as in {@code b[k][j]}. */
    private boolean reusesRows() {
        for (ArrayAccess access : execution.accesses) {
            SymbolicValue array = values.resolve(access.array());
            List<CodeLoop> path = pathTo(access);
            if (array.kind == Kind.ELEMENT && path.size() > 1 && array.dependsOn(path.get(0))) {
                return true;
            }
        }
        return false;
    }

    private boolean coverRow(ArrayAccess access, boolean reusesRows) {
        SymbolicValue row = values.resolve(effects.element(access.array(), access.index()));
        if (row.kind != Kind.ELEMENT) {
            return false;
        }
        if (!row.isInvariant()) {
            if (!reusesRows || !row.type.startsWith("[")) {
                return false;
            }
            // Workers that take every fourth row must not claim the others.
            SymbolicValue step = values.isCounter(access.index(), loop) ? values.step(loop) : constant(1);
            rowSets.putIfAbsent(
                    row, new RowSet(step.isInvariant() ? step : constant(1), volume(access, row.operands.get(1))));
        }
        rowLoads.put(access.instruction(), row);
        return true;
    }

    private boolean coverElement(ArrayAccess access) {
        SymbolicValue array = values.resolve(access.array());
        SymbolicValue index = values.resolve(access.index());
        if (ValueResolver.isIndirect(index) && pathTo(access).size() <= 1) {
            indirect.add(access.instruction());
        }
        if (!array.isInvariant() && !rowSets.containsKey(array)) {
            return false;
        }
        boolean writes = ArrayOperands.isStore(access.instruction());
        SymbolicValue budget = budget(access, index, rowSets.containsKey(array));
        for (SymbolicValue alternative : alternatives(index)) {
            RangeCheck check = new RangeCheck(array, alternative, budget, writes);
            RangeCheck known = checks.putIfAbsent(List.of(array, check.base, budget, writes), check);
            if (known != null) {
                known.offsets = Intervals.union(known.offsets, check.offsets);
            }
        }
        return true;
    }

    /** Splits an index such as {@code i == 0 ? n - 1 : i - 1} or {@code (i + 1) % n}, whose values lie at both ends of an array. */
    private static List<SymbolicValue> alternatives(SymbolicValue index) {
        if (index.kind != Kind.OPERATION || !index.isKnown() || index.isInvariant()) {
            return List.of(index);
        }
        List<SymbolicValue> all = new ArrayList<>();
        for (SymbolicValue first : alternatives(index.operands.get(0))) {
            if (index.is("union") || index.is("parts")) {
                all.add(first);
                continue;
            }
            for (SymbolicValue second : alternatives(index.operands.get(1))) {
                all.add(index.with(List.of(first, second)));
            }
        }
        if (index.is("union") || index.is("parts")) {
            all.addAll(alternatives(index.operands.get(1)));
        }
        return all.size() > MOST_ALTERNATIVES ? List.of(index) : all;
    }

    /** The loops from an access out to this plan's, without the tiny ones. */
    private List<CodeLoop> pathTo(ArrayAccess access) {
        List<CodeLoop> path = new ArrayList<>();
        for (CodeLoop around = access.loop(); around != null && !around.equals(loop.outer); around = around.outer) {
            if (!values.isTiny(around)) {
                path.add(around);
            }
        }
        return path;
    }

    /** How many different indices an access is sure to have, as far as the loops' tests say. */
    private SymbolicValue volume(ArrayAccess access, SymbolicValue index) {
        SymbolicValue volume = null;
        for (CodeLoop around : pathTo(access)) {
            if (around.endsEarly || (around.isConditional && !around.equals(loop))) {
                return SymbolicValue.ZERO;
            }
            if (!index.isKnown() || index.dependsOn(around)) {
                volume = volume == null ? values.count(around) : operation("multiply", volume, values.count(around));
            }
        }
        return volume == null ? constant(1) : volume;
    }

    /**
     * Where the only other way is a check at each access, a sparse range is worth its cost. So is any range, once the checked version
     * has run long enough. Where an inner loop can check more exactly, the range must be dense.
     */
    private SymbolicValue budget(ArrayAccess access, SymbolicValue index, boolean inRow) {
        List<CodeLoop> path = pathTo(access);
        if (path.size() <= 1 || inRow || indirect.contains(access.instruction())) {
            return operation(
                    "multiply",
                    operation("add", volume(access, index), iterationsSoFar),
                    constant(LoopHooks.SPARSENESS));
        }
        if (!index.isKnown()) {
            return SymbolicValue.ZERO;
        }
        for (CodeLoop fastest : path) {
            if (index.dependsOn(fastest)) {
                SymbolicValue stride = operation("multiply", values.step(fastest), constant(factorIn(index, fastest)));
                return operation("multiply", volume(access, index), operation("stride", stride));
            }
        }
        return SymbolicValue.ZERO;
    }

    /** The constant by which an index multiplies a loop's counter, as in {@code 3 * i + 1}. */
    private static int factorIn(SymbolicValue index, CodeLoop inner) {
        int factor = 1;
        for (SymbolicValue operand : index.kind == Kind.OPERATION ? index.operands : List.<SymbolicValue>of()) {
            Integer constant = operand.asConstant();
            if (operand.dependsOn(inner)) {
                factor *= factorIn(operand, inner);
            } else if (constant != null && index.is("multiply")) {
                factor *= constant;
            }
        }
        return factor;
    }
}
