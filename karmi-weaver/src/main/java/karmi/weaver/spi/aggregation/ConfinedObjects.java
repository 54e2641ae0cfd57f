package karmi.weaver.spi.aggregation;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import karmi.reference.spi.analysis.JdkMethodEffects;
import karmi.weaver.spi.bytecode.JvmTypes;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.TracedValue;
import karmi.weaver.spi.bytecode.TracingInterpreter;
import karmi.weaver.spi.bytecode.VariableLiveness;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * An escape analysis of one method. An object that the method has made is confined until something else may get hold of it.
 * Until then, no callback and no other thread can tell when the method writes to it.
 */
final class ConfinedObjects {
    /** Adding to one of these calls no code of the program's, and cannot fail. */
    private static final Set<String> CONTAINERS = Set.of(
            "java/util/ArrayList",
            "java/util/LinkedList",
            "java/util/Vector",
            "java/lang/StringBuilder",
            "java/lang/StringBuffer");

    private static final Set<String> ADDITIONS = Set.of("add(Ljava/lang/Object;)Z", "addElement(Ljava/lang/Object;)V");

    private final AnalysedMethod code;

    /** For each allocation, the steps at which one of its objects may have escaped, by their index. */
    private final Map<AbstractInsnNode, BitSet> escaped = new HashMap<>();

    ConfinedObjects(AnalysedMethod code) {
        this.code = code;
    }

    /** Whether the step only writes to its first operand. */
    static boolean isStore(StackFlow.Step step) {
        if (!(step.instruction() instanceof MethodInsnNode call)) {
            return step.opcode() == Opcodes.PUTFIELD || isArrayStore(step);
        }
        boolean adds = TracingInterpreter.isAppend(call)
                ? call.desc.matches("\\((.|Ljava/lang/String;)\\).*")
                : ADDITIONS.contains(call.name + call.desc) || (call.name + call.desc).equals("<init>()V");
        return adds && call.getOpcode() != Opcodes.INVOKESTATIC && isContainer(TracedValue.of(step, 0));
    }

    static boolean isArrayStore(StackFlow.Step step) {
        return step.opcode() >= Opcodes.IASTORE && step.opcode() <= Opcodes.SASTORE;
    }

    private static boolean isContainer(TracedValue value) {
        return !value.foreign
                && !value.allocations.isEmpty()
                && value.allocations.stream()
                        .allMatch(made -> made instanceof TypeInsnNode type
                                && made.getOpcode() == Opcodes.NEW
                                && CONTAINERS.contains(type.desc));
    }

    /** Whether the step only moves values between the stack and the variables, or drops them. */
    static boolean onlyMoves(StackFlow.Step step) {
        return step.instruction() instanceof VarInsnNode
                || (step.opcode() >= Opcodes.POP && step.opcode() <= Opcodes.SWAP)
                || MethodNodes.isReturn(step.instruction());
    }

    /** Whether the object that a store writes to is confined there. The result of a call never counts as confined. */
    boolean isConfinedAt(StackFlow.Step store) {
        TracedValue target = TracedValue.of(store, 0);
        return !target.foreign
                && target.allocations.stream()
                        .noneMatch(made -> made instanceof MethodInsnNode
                                || escaped.computeIfAbsent(made, this::follow).get(store.index()));
    }

    private BitSet follow(AbstractInsnNode allocation) {
        Deque<StackFlow.Step> open = new ArrayDeque<>();
        for (StackFlow.Step step : code.flow.steps) {
            for (int i = 0; i < step.operandCount(); i++) {
                if (isFrom(allocation, step.operand(i)) && letsEscape(step, i)) {
                    open.add(step);
                }
            }
        }
        BitSet reached = new BitSet();
        while (!open.isEmpty()) {
            StackFlow.Step step = open.remove();
            AbstractInsnNode instruction = step.instruction();
            // A loop's next object starts afresh, unless the last one is still at hand.
            if (!reached.get(step.index()) && (!instruction.equals(allocation) || holds(step, allocation))) {
                reached.set(step.index());
                VariableLiveness.successorsOf(instruction).forEach(next -> open.add(code.stepAt(next)));
                code.liveness.handlersOf(instruction).forEach(next -> open.add(code.stepAt(next)));
            }
        }
        return reached;
    }

    private boolean holds(StackFlow.Step step, AbstractInsnNode allocation) {
        Frame<BasicValue> frame = step.before();
        return IntStream.range(0, frame.getStackSize()).anyMatch(depth -> isFrom(allocation, frame.getStack(depth)))
                || code.liveness.before(step.instruction()).stream()
                        .anyMatch(variable -> isFrom(allocation, frame.getLocal(variable)));
    }

    private static boolean isFrom(AbstractInsnNode allocation, BasicValue value) {
        return value instanceof TracedValue traced && traced.allocations.contains(allocation);
    }

    private boolean letsEscape(StackFlow.Step step, int operand) {
        int opcode = step.opcode();
        if (onlyMoves(step) || opcode == Opcodes.CHECKCAST || step.instruction() instanceof JumpInsnNode) {
            return false;
        }
        if (operand > 0) {
            return true;
        }
        if (step.instruction() instanceof MethodInsnNode call && call.name.equals("<init>")) {
            return !CONTAINERS.contains(call.owner) && code.purityOf(call) == null;
        }
        if (opcode == Opcodes.GETFIELD) {
            // A constructor may have put the object into one of its parts.
            Type type = Type.getType(((FieldInsnNode) step.instruction()).desc);
            return JvmTypes.isReference(type) && !JdkMethodEffects.isValue(type.getInternalName());
        }
        return !isStore(step) && opcode != Opcodes.ARRAYLENGTH && (opcode < Opcodes.IALOAD || opcode > Opcodes.SALOAD);
    }
}
