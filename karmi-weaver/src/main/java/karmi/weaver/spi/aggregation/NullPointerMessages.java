package karmi.weaver.spi.aggregation;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackSpill;
import karmi.weaver.spi.bytecode.TracedValue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Writes the JVM's message for the use of a null, for where aggregated code hides from the JVM what that null came from. */
final class NullPointerMessages {
    /** How far the JVM follows an expression. */
    private static final int DEEPEST = 5;

    private static final List<String> ARRAYS =
            List.of("int", "long", "float", "double", "object", "byte/boolean", "char", "short");

    private final AnalysedMethod code;

    NullPointerMessages(AnalysedMethod code) {
        this.code = code;
    }

    /** Null unless the step fails if its first operand is null. */
    @Nullable
    String of(StackFlow.Step step) {
        String action = actionOf(step.instruction());
        if (action == null) {
            return null;
        }
        TracedValue value = TracedValue.of(step, 0);
        String source = describe(value, DEEPEST);
        if (source == null) {
            return action;
        }
        String returned = value.producer instanceof MethodInsnNode ? "the return value of " : "";
        return action + " because " + returned + "\"" + source + "\" is null";
    }

    /** Whether the step uses a value that may be null, and whose origin the message would name. */
    boolean canFail(StackFlow.Step step) {
        return actionOf(step.instruction()) != null
                && !TracedValue.of(step, 0).isThis(code.method)
                && describe(step.operand(0), DEEPEST) != null;
    }

    /** Whether the message would name what one of these instructions pushed. */
    boolean mentions(BasicValue value, Predicate<AbstractInsnNode> hidden) {
        AbstractInsnNode producer = ((TracedValue) value).producer;
        if (producer == null || hidden.test(producer)) {
            return producer != null;
        }
        StackFlow.Step step = code.stepOf(producer);
        return (step.opcode() == GETFIELD || step.opcode() == AALOAD || step.opcode() == IALOAD)
                && IntStream.range(0, step.operandCount()).anyMatch(i -> mentions(step.operand(i), hidden));
    }

    /** Code for just before the step, which throws the message if its first operand is null. */
    InsnList check(StackFlow.Step step, String message) {
        List<Type> types = IntStream.range(0, step.operandCount())
                .mapToObj(i -> step.operand(i).getType())
                .toList();
        StackSpill operands = new StackSpill(code.method, types);
        InsnList check = operands.store();
        check.add(MethodNodes.list(
                new VarInsnNode(ALOAD, operands.variable(0)), new LdcInsnNode(message), code.runtime.call("require")));
        check.add(operands.load());
        return check;
    }

    private static @Nullable String actionOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= IALOAD && opcode <= SALOAD) {
            return "Cannot load from " + ARRAYS.get(opcode - IALOAD) + " array";
        }
        if (opcode >= IASTORE && opcode <= SASTORE) {
            return "Cannot store to " + ARRAYS.get(opcode - IASTORE) + " array";
        }
        return switch (opcode) {
            case ARRAYLENGTH -> "Cannot read the array length";
            case GETFIELD -> "Cannot read field \"" + ((FieldInsnNode) instruction).name + "\"";
            case PUTFIELD -> "Cannot assign field \"" + ((FieldInsnNode) instruction).name + "\"";
            case INVOKEVIRTUAL, INVOKEINTERFACE -> "Cannot invoke \"" + nameOf((MethodInsnNode) instruction) + "\"";
            default -> null;
        };
    }

    private @Nullable String describe(BasicValue value, int depth) {
        AbstractInsnNode producer = ((TracedValue) value).producer;
        if (producer == null || depth == 0) {
            return null;
        }
        StackFlow.Step step = code.stepOf(producer);
        if (producer instanceof VarInsnNode variable) {
            return nameOf(variable);
        }
        if (producer instanceof MethodInsnNode call) {
            return nameOf(call);
        }
        if (producer instanceof FieldInsnNode field) {
            String holder = step.opcode() == GETSTATIC ? className(field.owner) : describe(step.operand(0), depth - 1);
            return holder == null ? field.name : holder + "." + field.name;
        }
        if (step.opcode() == AALOAD || step.opcode() == IALOAD) {
            return Objects.requireNonNullElse(describe(step.operand(0), depth - 1), "...") + "["
                    + Objects.requireNonNullElse(describe(step.operand(1), depth), "...") + "]";
        }
        return step.opcode() <= SIPUSH ? String.valueOf(MethodNodes.constantOf(producer)) : null;
    }

    private String nameOf(VarInsnNode variable) {
        InsnList all = code.method.instructions;
        int at = all.indexOf(variable);
        for (LocalVariableNode local :
                Objects.requireNonNullElse(code.method.localVariables, List.<LocalVariableNode>of())) {
            if (local.index == variable.var && all.indexOf(local.start) <= at && at <= all.indexOf(local.end)) {
                return local.name;
            }
        }
        boolean assigned = code.isWrittenBefore(variable);
        int slot = MethodNodes.isStatic(code.method) ? 0 : 1;
        if (variable.var < slot) {
            return "this";
        }
        Type[] parameters = Type.getArgumentTypes(code.method.desc);
        for (int i = 0; i < parameters.length && !assigned; slot += parameters[i++].getSize()) {
            if (slot == variable.var) {
                return "<parameter" + (i + 1) + ">";
            }
        }
        return "<local" + variable.var + ">";
    }

    private static String nameOf(MethodInsnNode call) {
        return className(call.owner) + "." + call.name
                + Stream.of(Type.getArgumentTypes(call.desc))
                        .map(type -> type.getClassName().replaceFirst("^java\\.lang\\.(?=Object|String)", ""))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String className(String internalName) {
        return internalName.replace('/', '.').replaceFirst("^java\\.lang\\.(?=(Object|String)$)", "");
    }
}
