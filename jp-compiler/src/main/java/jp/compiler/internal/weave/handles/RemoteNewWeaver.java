package jp.compiler.internal.weave.handles;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.handles.RemoteOperation.Operand;
import jp.compiler.internal.weave.handles.RemoteOperation.Place;
import jp.compiler.internal.weave.scope.RoleValue;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackFlow.Step;
import karmi.weaver.spi.link.BytecodeResolver;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns each {@code new} of a remote class into a call that places the object. The stack keeps its shape, whatever the
 * arguments do to it: the placement takes the slots of the object that was not yet constructed.
 */
public final class RemoteNewWeaver {
    private final WovenClass currentClass;
    private final InsnList code;
    private final StackFlow flow;

    /** With a count, this names each expression that has no {@code @at} comment, for the runtime to spread its objects. */
    private final String methodName;

    private int unplaced;

    public RemoteNewWeaver(WovenClass currentClass, MethodNode method, StackFlow flow) {
        this.currentClass = currentClass;
        this.code = method.instructions;
        this.flow = flow;
        this.methodName = currentClass.node.name + "." + method.name + method.desc;
    }

    public void place() {
        for (Step step : flow.steps) {
            RoleValue fresh = RoleValue.ofOperand(step, 0, RoleValue.Kind.FRESH);
            if (fresh != null
                    && step.instruction() instanceof MethodInsnNode call
                    && call.name.equals("<init>")
                    && currentClass.resolver.index.isRemote(call.owner)) {
                boolean placed = Abi.isMark(flow.next(step).instruction(), "$at");
                replaceAllocation(Objects.requireNonNull(fresh.origin), call.owner, placed);
                code.insertBefore(
                        call, MethodNodes.list(handleOf(call), new InsnNode(Opcodes.SWAP), new InsnNode(Opcodes.POP)));
                code.remove(call);
            }
        }
    }

    /** The mark's first argument, the node, is on top of the stack here. */
    private void replaceAllocation(AbstractInsnNode allocation, String className, boolean placed) {
        if (currentClass.resolver.isWoven(className)) {
            code.insertBefore(allocation, MemberResolver.initialize(className, className));
        }
        if (placed) {
            code.insertBefore(allocation, new InsnNode(Opcodes.DUP));
            code.set(
                    allocation,
                    new MethodInsnNode(Opcodes.INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;"));
        } else {
            code.set(allocation, new LdcInsnNode(methodName + unplaced++));
        }
    }

    private MethodInsnNode handleOf(MethodInsnNode constructor) {
        Type type = Type.getObjectType(constructor.owner);
        FormatAttribute format = FormatAttribute.of(currentClass.resolver.index.find(constructor.owner));
        List<Operand> operands = new ArrayList<>(List.of(new Operand("place", Abi.OBJECT)));
        operands.addAll(Operand.named(
                constructor.desc,
                format == null ? List.of() : format.parametersOf(constructor.name + constructor.desc)));
        currentClass.requireAccessible(List.of(Type.getArgumentTypes(constructor.desc)), constructor);
        String name = "new " + constructor.owner + constructor.desc;
        String title = "new " + BytecodeResolver.shortName(constructor.owner);
        return currentClass.companion.handleOf(
                body -> new RemoteOperation(
                        name, title, Place.CHOSEN, operands, 0, type, false, TargetEffect.WRITES, body),
                body -> {
                    body.newInstance(type);
                    body.dup();
                    body.loadArgs(1, operands.size() - 1);
                    body.emit(constructor);
                });
    }
}
