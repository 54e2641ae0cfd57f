package jp.internal.checks.insert;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;

import jp.internal.checks.AccessHooks;
import jp.internal.checks.ForeignHooks;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts a check at single array instructions of one method. It adds no jump, and each instruction still throws its own exceptions. */
final class AccessChecks {
    private final InsnList code;
    private final ProgramMembers members;
    private final HookCalls hooks;
    private final int spare;

    AccessChecks(MethodNode method, ProgramMembers members, HookCalls hooks) {
        this.code = method.instructions;
        this.members = members;
        this.hooks = hooks;
        this.spare = method.maxLocals;
    }

    /** @param element what an {@code aaload} gives, if that is known */
    void insert(AbstractInsnNode access, @Nullable Type element) {
        int opcode = access.getOpcode();
        if (opcode == AASTORE) {
            before(access, new VarInsnNode(ASTORE, spare), new InsnNode(DUP2), new VarInsnNode(ALOAD, spare));
            after(access, new VarInsnNode(ALOAD, spare), hook("afterReferenceStore"));
        } else if (ArrayOperands.isStore(access)) {
            // The instructions for byte, char and short come after aastore, and take an int.
            int kind = opcode < AASTORE ? opcode - IASTORE : 0;
            before(access, new VarInsnNode(ISTORE + kind, spare), new InsnNode(DUP2), new InsnNode(DUP2));
            before(access, hook("beforeStore"), new InsnNode(DUP_X2), new InsnNode(POP));
            before(access, new VarInsnNode(ILOAD + kind, spare));
            after(access, hook("afterStore"));
        } else if (opcode != AALOAD || (element != null && !ArrayOperands.mayBeArray(element))) {
            before(access, new InsnNode(DUP2), hook("beforeLoad"));
        } else if (element != null && members.mayName(element)) {
            before(access, new InsnNode(DUP2));
            after(access, hook("afterLoad"), new TypeInsnNode(CHECKCAST, element.getInternalName()));
        } else {
            // A row from a hook could not be cast to its type, so the Java array must hold the rows.
            before(access, new InsnNode(DUP2), new InsnNode(POP), hooks.to(ForeignHooks.class, "useUnchecked"));
        }
    }

    private AbstractInsnNode hook(String name) {
        return hooks.to(AccessHooks.class, name);
    }

    private void before(AbstractInsnNode access, AbstractInsnNode... instructions) {
        for (AbstractInsnNode instruction : instructions) {
            code.insertBefore(access, instruction);
        }
    }

    private void after(AbstractInsnNode access, AbstractInsnNode... instructions) {
        for (int i = instructions.length - 1; i >= 0; i--) {
            code.insert(access, instructions[i]);
        }
    }
}
