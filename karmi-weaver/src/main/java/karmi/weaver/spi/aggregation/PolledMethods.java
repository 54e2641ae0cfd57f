package karmi.weaver.spi.aggregation;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.JvmTypes;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.link.PurityAnalysis;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes copies of pure methods that may take long, for loops whose calls wait. A copy lets the runtime send those calls when
 * they are due. Without that, a call that should have thrown could be followed by a computation that never ends.
 */
final class PolledMethods {
    private PolledMethods() {}

    /** Gives the call of the copy, which also takes a null and the loop's state. */
    static MethodInsnNode callOf(AggregatedClass currentClass, MethodInsnNode call) {
        ClassIndex.Method callee =
                Objects.requireNonNull(currentClass.resolver().index.method(call.owner, call.name, call.desc));
        ClassNode owner = callee.owner();
        String marked = currentClass.resolver().ownDescriptor(call.desc);
        String descriptor = marked.replace(")", JvmTypes.OBJECT.getDescriptor() + ")");
        if (ClassIndex.declared(owner, call.name, descriptor) == null) {
            MethodNode copy = MethodNodes.copy(callee.node());
            copy.access = (copy.access & Opcodes.ACC_STATIC) | Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
            owner.methods.add(copy);
            addPolls(currentClass, copy, descriptor);
        }
        boolean inInterface = AccessFlags.hasAny(owner.access, Opcodes.ACC_INTERFACE);
        int opcode = MethodNodes.isStatic(callee.node())
                ? Opcodes.INVOKESTATIC
                : inInterface ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        return new MethodInsnNode(opcode, owner.name, call.name, descriptor, inInterface);
    }

    /** The copy still has the original's descriptor. */
    private static void addPolls(AggregatedClass currentClass, MethodNode copy, String descriptor) {
        AnalysedMethod code = new AnalysedMethod(currentClass, copy, Map.of());
        Set<AbstractInsnNode> slow = code.flow.steps.stream()
                .map(StackFlow.Step::instruction)
                .filter(instruction -> instruction instanceof MethodInsnNode call && isSlow(currentClass, call))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        int parameter = (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - (MethodNodes.isStatic(copy) ? 2 : 1);
        // The state moves out of the way of the variables, whose numbers are in the JVM's message about a null.
        int state = Math.max(copy.maxLocals, parameter + 1);
        copy.maxLocals = state + 1;
        Set<AbstractInsnNode> openEnded = ControlFlow.openEnded(copy);
        nullChecks(code, code.flow.steps, slow).forEach(copy.instructions::insertBefore);
        copy.desc = descriptor;
        for (AbstractInsnNode jump : openEnded) {
            copy.instructions.insertBefore(
                    jump, MethodNodes.list(new VarInsnNode(Opcodes.ALOAD, state), code.runtime.call("poll")));
        }
        for (AbstractInsnNode call : slow) {
            copy.instructions.insertBefore(
                    call, MethodNodes.list(new InsnNode(Opcodes.ACONST_NULL), new VarInsnNode(Opcodes.ALOAD, state)));
            copy.instructions.set(call, callOf(currentClass, (MethodInsnNode) call));
        }
        MethodNodes.prepend(
                copy,
                new VarInsnNode(Opcodes.ALOAD, parameter),
                new InsnNode(Opcodes.DUP),
                new VarInsnNode(Opcodes.ASTORE, state),
                code.runtime.call("poll"));
    }

    /** The code to put before each step at which the JVM's message about a null would name the copy of a slow method. */
    static Map<AbstractInsnNode, InsnList> nullChecks(
            AnalysedMethod code, List<StackFlow.Step> steps, Set<AbstractInsnNode> slow) {
        NullPointerMessages messages = new NullPointerMessages(code);
        Map<AbstractInsnNode, InsnList> checks = new HashMap<>();
        for (StackFlow.Step step : slow.isEmpty() ? List.<StackFlow.Step>of() : steps) {
            String message = messages.of(step);
            if (message != null
                    && (slow.contains(step.instruction()) || messages.mentions(step.operand(0), slow::contains))) {
                checks.put(step.instruction(), messages.check(step, message));
            }
        }
        return checks;
    }

    private static boolean isSlow(AggregatedClass currentClass, MethodInsnNode call) {
        PurityAnalysis.Summary purity = currentClass.resolver().purity.of(currentClass.node().name, call, true);
        return purity != null && !purity.bounded();
    }
}
