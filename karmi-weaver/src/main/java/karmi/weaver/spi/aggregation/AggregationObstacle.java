package karmi.weaver.spi.aggregation;

import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.link.BytecodeResolver;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What keeps code from being aggregated, in words for {@code --explain-aggregation}. */
final class AggregationObstacle extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int line;

    AggregationObstacle(AbstractInsnNode place, String what) {
        super(what, null, false, false);
        this.line = MethodNodes.lineOf(place);
    }

    /** For an instruction that has an effect, or may have. */
    static AggregationObstacle effectOf(AggregatedClass currentClass, AbstractInsnNode instruction) {
        return new AggregationObstacle(instruction, describe(currentClass, instruction));
    }

    private static String describe(AggregatedClass currentClass, AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof FieldInsnNode field) {
            boolean writes = opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
            return (writes ? "writes the field " : "reads the volatile field ") + field.name;
        }
        if (instruction instanceof MethodInsnNode call) {
            AggregatedClass.GeneratedCall generated = currentClass.generatedCall(call);
            if (generated != null) {
                return generated instanceof AggregatedClass.SingleCall single
                        ? single.reason()
                        : "has a path that takes more than one step";
            }
            if (currentClass.resolver().isMonitorCall(call)) {
                return "uses a monitor";
            }
            String owner = BytecodeResolver.shortName(call.owner);
            return "calls " + (call.name.equals("<init>") ? "new " + owner : owner + "." + call.name)
                    + ", which may have effects";
        }
        if (instruction instanceof InvokeDynamicInsnNode site) {
            return site.name.startsWith("makeConcat") ? "turns an object into a string" : "makes a lambda";
        }
        if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            return "writes to an array";
        }
        if (opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT) {
            return "uses a monitor";
        }
        if (opcode == Opcodes.ATHROW || MethodNodes.isReturn(instruction)) {
            return "leaves the method";
        }
        return (opcode >= Opcodes.LCMP && opcode <= Opcodes.LOOKUPSWITCH) || opcode >= Opcodes.IFNULL
                ? "branches"
                : "has an expression that cannot be evaluated ahead";
    }

    String explanation() {
        return "line " + line + " " + getMessage();
    }
}
