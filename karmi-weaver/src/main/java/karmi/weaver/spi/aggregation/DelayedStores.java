package karmi.weaver.spi.aggregation;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.TracedValue;
import karmi.weaver.spi.bytecode.TracingInterpreter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The stores of a run into {@link ConfinedObjects}. The code makes them in their order, but after later calls have run. So the
 * script only checks that they will not fail, and nothing else in the run may use such an object.
 */
final class DelayedStores {
    private final AnalysedMethod code;
    private final TermInterpreter interpreter;

    /** The allocations of the objects that the run has written to, and of those that it has used in another way. */
    private final Set<AbstractInsnNode> written = new HashSet<>();

    private final Set<AbstractInsnNode> used = new HashSet<>();

    DelayedStores(AnalysedMethod code, TermInterpreter interpreter) {
        this.code = code;
        this.interpreter = interpreter;
    }

    /** Takes every step of the run. Returns true if it is such a store, and has been executed on the frame. */
    boolean execute(StackFlow.Step step, Frame<DraftTerm> frame) {
        boolean stores = ConfinedObjects.isStore(step);
        if (!ConfinedObjects.onlyMoves(step) && step.opcode() != Opcodes.ARRAYLENGTH) {
            boolean constructs = step.instruction() instanceof MethodInsnNode call && call.name.equals("<init>");
            for (int i = stores || constructs ? 1 : 0; i < step.operandCount(); i++) {
                use(step, TracedValue.of(step, i));
            }
        }
        if (!stores) {
            return false;
        }
        List<DraftTerm> operands = IntStream.range(step.low(), frame.getStackSize())
                .mapToObj(frame::getStack)
                .toList();
        if (interpreter.fillsLiteral(operands) || !canWait(step, operands)) {
            return false;
        }
        written.addAll(TracedValue.of(step, 0).allocations);
        operands.forEach(operand -> interpreter.keep(frame.pop()));
        DraftTerm target = operands.get(0);
        if (ConfinedObjects.isArrayStore(step)) {
            interpreter.require(step.opcode() - Opcodes.IASTORE + Opcodes.IALOAD, operands.subList(0, 2));
        } else if (target.opcode == ScriptTerm.INPUT) {
            interpreter.require(ScriptTerm.PRESENT, List.of(target));
        }
        if (step.high() > step.low()) {
            boolean appends = TracingInterpreter.isAppend((MethodInsnNode) step.instruction());
            frame.push(appends ? target : interpreter.constant(Type.INT_TYPE, "1"));
        }
        return true;
    }

    private void use(StackFlow.Step step, TracedValue value) {
        if (!Collections.disjoint(written, value.allocations)) {
            throw new AggregationObstacle(step.instruction(), "uses an object that the run has written to");
        }
        used.addAll(value.allocations);
    }

    private boolean canWait(StackFlow.Step step, List<DraftTerm> operands) {
        TracedValue target = TracedValue.of(step, 0);
        if (!List.of(ScriptTerm.INPUT, Opcodes.NEW, Opcodes.NEWARRAY).contains(operands.get(0).opcode)
                || !Collections.disjoint(used, target.allocations)
                || !code.confined.isConfinedAt(step)) {
            return false;
        }
        if (step.instruction() instanceof FieldInsnNode field) {
            return !code.resolver.isVolatile(field);
        }
        return !ConfinedObjects.isArrayStore(step)
                || (!operands.get(1).dependent
                        && (step.opcode() != Opcodes.AASTORE
                                || target.allocations.stream()
                                        .allMatch(array -> fits(step.operand(2).getType(), array))));
    }

    /** Whether no {@code ArrayStoreException} is possible. */
    private boolean fits(Type value, AbstractInsnNode allocation) {
        if (!(allocation instanceof TypeInsnNode array)) {
            return false;
        }
        return value.equals(BasicInterpreter.NULL_TYPE)
                || array.desc.equals(ClassIndex.OBJECT)
                || array.desc.equals(value.getInternalName())
                || code.resolver.index.lineage(value.getInternalName()).stream()
                        .anyMatch(type -> type.name.equals(array.desc));
    }
}
