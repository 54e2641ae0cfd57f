package jp.compiler.internal.copies.bytecode;

import java.util.HashMap;
import java.util.Map;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A method as a call names it.
 *
 * @param flags the boolean arguments that are constants, by position. Many methods copy an array only if one says so.
 */
public record CalledMethod(String name, String descriptor, boolean isStatic, Map<Integer, Boolean> flags) {
    /** With the receiver. */
    int parameters() {
        return Type.getArgumentTypes(descriptor).length + (isStatic ? 0 : 1);
    }

    /** Null unless the class has this method. */
    @Nullable
    MethodNode in(ClassNode type) {
        return ClassIndex.declared(type, name, descriptor);
    }

    /** The method's code, less the branches that the flags rule out. */
    MethodNode specialize(MethodNode method) {
        Map<Integer, Boolean> bySlot = new HashMap<>();
        Type[] types = Type.getArgumentTypes(descriptor);
        for (int i = 0, slot = isStatic ? 0 : 1; i < types.length; slot += types[i++].getSize()) {
            bySlot.put(slot, flags.get(i));
        }
        MethodNode copy = new MethodNode(method.access, method.name, method.desc, null, null);
        method.accept(copy);
        AbstractInsnNode[] code = copy.instructions.toArray();
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof VarInsnNode store && store.getOpcode() == Opcodes.ISTORE) {
                bySlot.remove(store.var);
            }
        }
        for (AbstractInsnNode instruction : code) {
            Boolean flag =
                    instruction.getOpcode() == Opcodes.ILOAD ? bySlot.get(((VarInsnNode) instruction).var) : null;
            if (flag == null) {
                continue;
            }
            if (instruction.getNext() instanceof JumpInsnNode test
                    && (test.getOpcode() == Opcodes.IFEQ || test.getOpcode() == Opcodes.IFNE)) {
                boolean jumps = flag == (test.getOpcode() == Opcodes.IFNE);
                copy.instructions.set(
                        test, jumps ? new JumpInsnNode(Opcodes.GOTO, test.label) : new InsnNode(Opcodes.NOP));
                copy.instructions.remove(instruction);
            } else {
                copy.instructions.set(instruction, new InsnNode(flag ? Opcodes.ICONST_1 : Opcodes.ICONST_0));
            }
        }
        return copy;
    }
}
