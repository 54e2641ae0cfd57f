package jp.internal.checks.insert;

import static jp.internal.checks.insert.SymbolicValue.INT;
import static jp.internal.checks.insert.SymbolicValue.UNKNOWN;
import static jp.internal.checks.insert.SymbolicValue.UNKNOWN_WIDE;
import static jp.internal.checks.insert.SymbolicValue.operation;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.List;
import jp.internal.checks.insert.SymbolicValue.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Gives the expression for what one instruction computes. Fields and calls are left to {@link LoopEffects}. */
final class SymbolicInterpreter extends Interpreter<SymbolicValue> {
    /** It knows which instructions give a {@code long} or {@code double}. */
    private static final BasicInterpreter SIZES = new BasicInterpreter();

    private static final BasicValue ANY = BasicValue.UNINITIALIZED_VALUE;

    private final LoopEffects effects;

    SymbolicInterpreter(LoopEffects effects) {
        super(ASM9);
        this.effects = effects;
    }

    static SymbolicValue unknown(Type type) {
        return type.getSize() == 2 ? UNKNOWN_WIDE : UNKNOWN;
    }

    private static SymbolicValue unknown(@Nullable BasicValue value) {
        return value != null && value.getSize() == 2 ? UNKNOWN_WIDE : UNKNOWN;
    }

    /** The two parts of a remainder, each of which may be checked by itself. */
    static SymbolicValue wrapping(String name, SymbolicValue a, SymbolicValue b) {
        return operation("parts", operation(name.concat("Head"), a, b), operation(name.concat("Tail"), a, b));
    }

    @Override
    public SymbolicValue newValue(@Nullable Type type) {
        return UNKNOWN;
    }

    @Override
    public SymbolicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        int opcode = instruction.getOpcode();
        if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
            return SymbolicValue.constant(opcode - ICONST_0);
        }
        if (opcode == BIPUSH || opcode == SIPUSH) {
            return SymbolicValue.constant(((IntInsnNode) instruction).operand);
        }
        if (instruction instanceof LdcInsnNode load && load.cst instanceof Integer value) {
            return SymbolicValue.constant(value);
        }
        return instruction instanceof FieldInsnNode field
                ? effects.field(field)
                : unknown(SIZES.newOperation(instruction));
    }

    @Override
    public SymbolicValue copyOperation(AbstractInsnNode instruction, SymbolicValue value) {
        int opcode = instruction.getOpcode();
        if (opcode == LLOAD || opcode == DLOAD) {
            return UNKNOWN_WIDE;
        }
        // A slot may have held a long on one of the paths that met.
        return opcode <= ALOAD && value.getSize() == 2 ? UNKNOWN : value;
    }

    @Override
    public SymbolicValue unaryOperation(AbstractInsnNode instruction, SymbolicValue value) throws AnalyzerException {
        return switch (instruction.getOpcode()) {
            case IINC -> SymbolicValue.sum(value, SymbolicValue.constant(((IincInsnNode) instruction).incr));
            case INEG -> SymbolicValue.difference(SymbolicValue.ZERO, value);
            case ARRAYLENGTH -> SymbolicValue.of(Kind.LENGTH, INT, "", value);
            default ->
                instruction instanceof FieldInsnNode field
                        ? effects.field(field, value)
                        : unknown(SIZES.unaryOperation(instruction, ANY));
        };
    }

    @Override
    public SymbolicValue binaryOperation(AbstractInsnNode instruction, SymbolicValue a, SymbolicValue b)
            throws AnalyzerException {
        return switch (instruction.getOpcode()) {
            case IADD -> SymbolicValue.sum(a, b);
            case ISUB -> SymbolicValue.difference(a, b);
            case IMUL -> operation("multiply", a, b);
            case IDIV -> operation("divide", a, b);
            case IREM -> wrapping("remainder", a, b);
            case ISHL -> operation("shiftLeft", a, b);
            case ISHR -> operation("shiftRight", a, b);
            case IUSHR -> operation("shiftRightUnsigned", a, b);
            case IAND -> operation("and", a, b);
            case IOR -> operation("or", a, b);
            case IXOR -> operation("xor", a, b);
            case IALOAD -> SymbolicValue.of(Kind.ELEMENT, INT, "", a, b);
            case AALOAD -> effects.element(a, b);
            default ->
                instruction instanceof FieldInsnNode field
                        ? effects.field(field, a)
                        : unknown(SIZES.binaryOperation(instruction, ANY, ANY));
        };
    }

    @Override
    public SymbolicValue ternaryOperation(
            AbstractInsnNode instruction, SymbolicValue array, SymbolicValue index, SymbolicValue value) {
        effects.store(instruction.getOpcode(), array);
        return UNKNOWN;
    }

    @Override
    public SymbolicValue naryOperation(AbstractInsnNode instruction, List<? extends SymbolicValue> values)
            throws AnalyzerException {
        return instruction instanceof MethodInsnNode call
                ? effects.call(call, List.copyOf(values))
                : unknown(SIZES.naryOperation(instruction, List.of()));
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, SymbolicValue value, SymbolicValue expected) {}

    @Override
    public SymbolicValue merge(SymbolicValue a, SymbolicValue b) {
        return SymbolicValue.either(a, b);
    }
}
