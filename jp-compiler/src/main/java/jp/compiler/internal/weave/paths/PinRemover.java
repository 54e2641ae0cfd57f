package jp.compiler.internal.weave.paths;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import java.util.List;
import java.util.stream.Stream;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.compiler.internal.weave.scope.OwnScope;
import jp.compiler.internal.weave.scope.RoleInterpreter;
import jp.compiler.internal.weave.scope.RoleValue;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.link.PurityAnalysis;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Removes the pins that turn out to be needless. The source marks take any call for an effect, but in {@code r.out[i] = f(i)} a
 * pure {@code f} cannot change {@code r.out}, so the path need not be evaluated before it.
 */
public final class PinRemover {
    private PinRemover() {}

    public static void removeNeedless(WovenClass currentClass, MethodNode method, OwnScope scope) {
        if (Stream.of(method.instructions.toArray()).noneMatch(node -> Abi.isMark(node, "$pin"))) {
            return;
        }
        StackFlow flow =
                new StackFlow(currentClass.node.name, method, new RoleInterpreter(currentClass.resolver, scope));
        for (StackFlow.Step pin : flow.steps) {
            if (Abi.isMark(pin.instruction(), "$pin")) {
                // The mark is generic, so javac casts its result.
                StackFlow.Step last = flow.next(pin).opcode() == CHECKCAST ? flow.next(pin) : pin;
                StackFlow.Step user = flow.userOf(last);
                if (user != null
                        && user.low() == last.low()
                        && (SegmentFinder.isStore(user) || (user.opcode() >= IALOAD && user.opcode() <= SALOAD))
                        && onlyCallsPurely(currentClass, flow.steps.subList(last.index() + 1, user.index()))) {
                    flow.steps
                            .subList(pin.index(), last.index() + 1)
                            .forEach(step -> method.instructions.remove(step.instruction()));
                }
            }
        }
    }

    /** False without any call, since the pin then has another reason. */
    private static boolean onlyCallsPurely(WovenClass currentClass, List<StackFlow.Step> operands) {
        boolean calls = false;
        for (StackFlow.Step step : operands) {
            int opcode = step.opcode();
            if (currentClass.resolver.initializers.mayRun(currentClass.node.name, step.instruction())) {
                return false;
            }
            if (step.instruction() instanceof MethodInsnNode call) {
                calls = true;
                if (currentClass.resolver.purity.of(
                                currentClass.node.name, call, RoleValue.ofOperand(step, 0, RoleValue.Kind.SELF) != null)
                        == null) {
                    return false;
                }
            } else if ((opcode >= ISTORE && opcode <= SASTORE)
                    || List.of(IINC, PUTFIELD, PUTSTATIC, TABLESWITCH, LOOKUPSWITCH)
                            .contains(opcode)
                    || !PurityAnalysis.onlyComputes(step.instruction())) {
                return false;
            }
        }
        return calls;
    }
}
