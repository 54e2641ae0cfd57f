package jp.compiler.internal.weave.closures;

import java.util.ArrayList;
import java.util.List;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.compiler.internal.weave.scope.OuterFields;
import jp.compiler.internal.weave.scope.OwnScope;
import karmi.weaver.spi.bytecode.MethodNodes;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Keeps an object from moving while a lambda or an inner object of its own code runs. */
final class ClosureGuard {
    private final MethodNode method;

    /** What leaves the object on the stack. */
    private final List<AbstractInsnNode> load;

    private ClosureGuard(MethodNode method, List<AbstractInsnNode> load) {
        this.method = method;
        this.load = load;
    }

    /** Null if the method's scope has no object that can move. */
    static @Nullable ClosureGuard of(WovenClass currentClass, MethodNode method, OwnScope scope) {
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(method.desc)));
        if (!MethodNodes.isStatic(method)) {
            parameters.add(0, currentClass.type());
        }
        int slot = 0;
        for (Type parameter : parameters) {
            List<AbstractInsnNode> load = new ArrayList<>(List.of(new VarInsnNode(Opcodes.ALOAD, slot)));
            if (scope.selves().contains(slot) && reachesMovable(currentClass.resolver, parameter, load)) {
                return new ClosureGuard(method, load);
            }
            slot += parameter.getSize();
        }
        return null;
    }

    /** Follows enclosing instances to the remote object, and adds those steps. */
    private static boolean reachesMovable(MemberResolver resolver, Type type, List<AbstractInsnNode> load) {
        ClassNode node = type.getSort() == Type.OBJECT ? resolver.index.find(type.getInternalName()) : null;
        if (node == null || resolver.index.isRemote(type)) {
            return node != null && resolver.canMove(type);
        }
        for (FieldNode field : node.fields) {
            if (OuterFields.holdsOuter(field.name) && resolver.facts.of(node.name).hasOwnOuter) {
                load.add(new FieldInsnNode(Opcodes.GETFIELD, node.name, field.name, field.desc));
                if (reachesMovable(resolver, Type.getType(field.desc), load)) {
                    return true;
                }
                load.remove(load.size() - 1);
            }
        }
        return false;
    }

    /** Wraps the method's code. If the object has moved away, it jumps to the label instead. */
    void wrap(LabelNode leftBehind) {
        InsnList code = method.instructions;
        LabelNode start = new LabelNode();
        LabelNode done = new LabelNode();
        LabelNode failed = new LabelNode();
        int owner = method.maxLocals++;
        int returns = -1;
        for (AbstractInsnNode instruction : code.toArray()) {
            if (MethodNodes.isReturn(instruction)) {
                returns = instruction.getOpcode();
                code.set(instruction, new JumpInsnNode(Opcodes.GOTO, done));
            }
        }
        List<AbstractInsnNode> prologue = new ArrayList<>(load);
        prologue.addAll(List.of(
                new InsnNode(Opcodes.DUP),
                new VarInsnNode(Opcodes.ASTORE, owner),
                Abi.READS.call("resume"),
                new JumpInsnNode(Opcodes.IFEQ, leftBehind),
                start));
        MethodNodes.prepend(method, prologue.toArray(new AbstractInsnNode[0]));
        code.add(leave(failed, owner, Opcodes.ATHROW));
        if (returns >= 0) {
            code.add(leave(done, owner, returns));
        }
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, failed, failed, null));
    }

    private static InsnList leave(LabelNode label, int owner, int last) {
        return MethodNodes.list(
                label, new VarInsnNode(Opcodes.ALOAD, owner), Abi.GUARDS.call("leave"), new InsnNode(last));
    }
}
