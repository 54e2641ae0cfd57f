package karmi.weaver.spi.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Copies and reshapes whole methods. */
public final class MethodNodes {
    /** In the order of their opcodes. */
    private static final List<Number> SHORT_CONSTANTS = List.of(-1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d);

    private MethodNodes() {}

    /** Copies the code, and none of the annotations. */
    public static MethodNode copy(MethodNode original) {
        MethodNode copy = new MethodNode(original.access, original.name, original.desc, null, null);
        // Labels cache their nodes; without this the two methods would share them.
        original.instructions.resetLabels();
        original.accept(copy);
        original.instructions.resetLabels();
        copy.instructions.resetLabels();
        copy.parameters = null;
        copy.visibleAnnotations = null;
        copy.invisibleAnnotations = null;
        copy.visibleTypeAnnotations = null;
        copy.invisibleTypeAnnotations = null;
        copy.visibleParameterAnnotations = null;
        copy.invisibleParameterAnnotations = null;
        copy.visibleLocalVariableAnnotations = null;
        copy.invisibleLocalVariableAnnotations = null;
        return copy;
    }

    public static void removeCode(MethodNode method) {
        method.instructions = new InsnList();
        method.tryCatchBlocks = new ArrayList<>();
        method.localVariables = new ArrayList<>();
        method.visibleLocalVariableAnnotations = null;
        method.invisibleLocalVariableAnnotations = null;
    }

    /** Puts code before all else in a method, on its first line. */
    public static void prepend(MethodNode method, AbstractInsnNode... instructions) {
        InsnList prologue = new InsnList();
        int line = lineOf(next(method.instructions.getFirst()));
        if (line > 0) {
            LabelNode start = new LabelNode();
            prologue.add(start);
            prologue.add(new LineNumberNode(line, start));
        }
        prologue.add(list(instructions));
        method.instructions.insert(prologue);
    }

    public static InsnList list(AbstractInsnNode... instructions) {
        InsnList list = new InsnList();
        List.of(instructions).forEach(list::add);
        return list;
    }

    /** This instruction or the first after it that is no label or line number. A method never ends with those alone. */
    public static AbstractInsnNode next(AbstractInsnNode from) {
        AbstractInsnNode instruction = from;
        while (instruction.getOpcode() < 0 && instruction.getNext() != null) {
            instruction = instruction.getNext();
        }
        return instruction;
    }

    /** Zero without line numbers. */
    public static int lineOf(AbstractInsnNode instruction) {
        for (AbstractInsnNode node = instruction; node != null; node = node.getPrevious()) {
            if (node instanceof LineNumberNode line) {
                return line.line;
            }
        }
        return 0;
    }

    /** Puts the code of another version of a method behind its own. */
    public static void append(MethodNode method, LabelNode start, MethodNode other) {
        method.instructions.add(start);
        method.instructions.add(other.instructions);
        method.tryCatchBlocks.addAll(other.tryCatchBlocks);
        if (method.localVariables != null && other.localVariables != null) {
            method.localVariables.addAll(other.localVariables);
        }
    }

    /** The variable that an instruction sets, or -1. */
    public static int variableWrittenBy(AbstractInsnNode instruction) {
        if (instruction instanceof IincInsnNode increment) {
            return increment.var;
        }
        return instruction instanceof VarInsnNode store && store.getOpcode() >= Opcodes.ISTORE ? store.var : -1;
    }

    /** What an instruction from {@code aconst_null} to {@code ldc} pushes. */
    public static @Nullable Object constantOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.BIPUSH) {
            return instruction instanceof IntInsnNode small ? (Object) small.operand : ((LdcInsnNode) instruction).cst;
        }
        return opcode == Opcodes.ACONST_NULL ? null : SHORT_CONSTANTS.get(opcode - Opcodes.ICONST_M1);
    }

    public static boolean isReturn(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN;
    }

    public static boolean isStatic(MethodNode method) {
        return AccessFlags.hasAny(method.access, Opcodes.ACC_STATIC);
    }

    public static boolean hasCode(MethodNode method) {
        return method.instructions.size() > 0;
    }
}
