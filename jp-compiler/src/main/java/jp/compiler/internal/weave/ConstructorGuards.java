package jp.compiler.internal.weave;

import java.util.List;
import java.util.stream.Stream;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.weave.handles.WovenClass;
import karmi.weaver.spi.bytecode.MethodNodes;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Keeps an object from moving until its constructor has ended, whoever called that. The topmost of the program's
 * constructors enters the object, and that of its own class leaves. One that {@code this(...)} calls must not, so it has a
 * private copy for that, its delegate.
 */
final class ConstructorGuards {
    private ConstructorGuards() {}

    /** Adds the delegates, and gives them. */
    static List<MethodNode> addDelegates(WovenClass currentClass) {
        if (!currentClass.resolver.canMove(currentClass.type())) {
            return List.of();
        }
        List<MethodNode> all = currentClass.node.methods.stream()
                .filter(ConstructorGuards::isConstructor)
                .toList();
        List<MethodNode> delegates = all.stream()
                .filter(callee -> all.stream().anyMatch(caller -> mayDelegate(currentClass, caller, callee)))
                .map(Abi::ownCopy)
                .toList();
        for (MethodNode delegate : delegates) {
            delegate.access = (delegate.access & ~(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) | Opcodes.ACC_PRIVATE;
            currentClass.node.methods.add(delegate);
        }
        return delegates;
    }

    static boolean isConstructor(MethodNode method) {
        return method.name.equals("<init>");
    }

    private static boolean mayDelegate(WovenClass currentClass, MethodNode caller, MethodNode callee) {
        return Stream.of(caller.instructions.toArray())
                .anyMatch(instruction -> instruction instanceof MethodInsnNode call
                        && call.owner.equals(currentClass.node.name)
                        && call.name.equals(callee.name)
                        && call.desc.equals(callee.desc));
    }

    /** Follows a {@code super(...)} that reaches the runtime's root class. */
    static void enterAfter(MethodNode constructor, MethodInsnNode call) {
        constructor.instructions.insert(
                call, MethodNodes.list(new VarInsnNode(Opcodes.ALOAD, 0), Abi.GUARDS.call("building")));
    }

    static void leaveAtEnd(WovenClass currentClass, MethodNode constructor) {
        for (AbstractInsnNode instruction : constructor.instructions.toArray()) {
            if (MethodNodes.isReturn(instruction)) {
                constructor.instructions.insertBefore(
                        instruction,
                        MethodNodes.list(
                                new VarInsnNode(Opcodes.ALOAD, 0),
                                new LdcInsnNode(currentClass.type()),
                                Abi.GUARDS.call("built")));
            }
        }
    }
}
