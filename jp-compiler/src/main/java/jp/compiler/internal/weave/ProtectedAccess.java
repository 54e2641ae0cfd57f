package jp.compiler.internal.weave;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.bytecode.CodeEmitter;
import jp.compiler.internal.link.MemberResolver;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.link.BytecodeResolver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The JVM lets only a subclass reach a protected member from another package, so javac sends inner classes through
 * {@code access$} methods of the subclass. Those would hide a path, and a companion has none. So the weaver first
 * replaces them by the plain access, and last replaces what is left by public accessors of the declaring class.
 */
final class ProtectedAccess {
    private ProtectedAccess() {}

    static boolean isAccessor(String methodName) {
        return methodName.startsWith("access$");
    }

    /** Adds the public accessors to a remote class. */
    static void declare(ClassNode owner) {
        for (FieldNode field : owner.fields) {
            if (AccessFlags.hasAny(field.access, Opcodes.ACC_PROTECTED)) {
                boolean isStatic = AccessFlags.hasAny(field.access, Opcodes.ACC_STATIC);
                declare(owner, field, isStatic ? Opcodes.GETSTATIC : Opcodes.GETFIELD);
                if (!AccessFlags.hasAny(field.access, Opcodes.ACC_FINAL)) {
                    declare(owner, field, isStatic ? Opcodes.PUTSTATIC : Opcodes.PUTFIELD);
                }
            }
        }
    }

    private static void declare(ClassNode owner, FieldNode field, int opcode) {
        FieldInsnNode access = new FieldInsnNode(opcode, owner.name, field.name, field.desc);
        MethodInsnNode accessor = accessorOf(access, owner.name);
        CodeEmitter code = CodeEmitter.add(owner, CodeEmitter.PUBLIC_STATIC, accessor.name, accessor.desc);
        code.loadArgs();
        code.emit(access);
        code.returnValue();
    }

    private static MethodInsnNode accessorOf(FieldInsnNode access, String declaringClass) {
        int opcode = access.getOpcode();
        String receiver = opcode >= Opcodes.GETFIELD ? "L" + declaringClass + ";" : "";
        return opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC
                ? new MethodInsnNode(
                        Opcodes.INVOKESTATIC,
                        access.owner,
                        Abi.getterMethod(access.name),
                        "(" + receiver + ")" + access.desc)
                : new MethodInsnNode(
                        Opcodes.INVOKESTATIC,
                        access.owner,
                        Abi.setterMethod(access.name),
                        "(" + receiver + access.desc + ")V");
    }

    /** The one field instruction of a javac accessor that only reads or only writes a remote field. */
    static @Nullable FieldInsnNode fieldAccessIn(MethodNode accessor, MemberResolver resolver) {
        List<AbstractInsnNode> work = new ArrayList<>();
        for (AbstractInsnNode instruction : accessor.instructions) {
            int opcode = instruction.getOpcode();
            if (opcode >= 0
                    && !(instruction instanceof VarInsnNode)
                    && !(opcode >= Opcodes.DUP && opcode <= Opcodes.DUP2_X2)
                    && !(opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)) {
                work.add(instruction);
            }
        }
        return work.size() == 1 && resolver.remoteField(work.get(0)) != null ? (FieldInsnNode) work.get(0) : null;
    }

    static void inlineFieldAccessors(MethodNode method, MemberResolver resolver) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            FieldInsnNode access = instruction instanceof MethodInsnNode call
                    ? resolver.fieldAccessors.get(call.owner + "." + call.name)
                    : null;
            if (access == null) {
                continue;
            }
            boolean wide = Type.getType(access.desc).getSize() == 2;
            // A writing accessor returns the value.
            if (access.getOpcode() == Opcodes.PUTFIELD) {
                method.instructions.insertBefore(instruction, new InsnNode(wide ? Opcodes.DUP2_X1 : Opcodes.DUP_X1));
            } else if (access.getOpcode() == Opcodes.PUTSTATIC) {
                method.instructions.insertBefore(instruction, new InsnNode(wide ? Opcodes.DUP2 : Opcodes.DUP));
            }
            method.instructions.set(instruction, access.clone(Map.of()));
            method.maxStack += 2;
        }
    }

    /** The last pass over a class or a companion. */
    static void legalize(ClassNode user, MemberResolver resolver) {
        for (MethodNode method : user.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                ClassIndex.Field field = resolver.remoteField(instruction);
                if (field != null
                        && AccessFlags.hasAny(field.node().access, Opcodes.ACC_PROTECTED)
                        && !BytecodeResolver.inSamePackage(field.owner().name, user.name)) {
                    method.instructions.set(instruction, accessorOf((FieldInsnNode) instruction, field.owner().name));
                }
            }
        }
    }
}
