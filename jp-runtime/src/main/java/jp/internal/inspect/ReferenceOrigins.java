package jp.internal.inspect;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.objectweb.asm.tree.analysis.Value;

/** Follows through one method where each reference may come from. An origin is a set of bits, and 0 for a JDK value or a primitive. */
final class ReferenceOrigins extends Interpreter<ReferenceOrigins.Slot> {
    /** The read has made the object. */
    static final int FRESH = 1;

    /** The object outlasts the read, so it must not change. */
    static final int KEPT = 2;

    /** The object comes from an argument or a static variable, so its class is not known. */
    static final int UNKNOWN = 4;

    /** What an instruction does beyond the method's own variables. It gives the origin of the result. */
    interface Effects {
        int of(BytecodeReader.Method method, AbstractInsnNode instruction, List<Integer> operands);
    }

    record Slot(int size, int origin) implements Value {
        @Override
        public int getSize() {
            return size;
        }
    }

    private static final BasicInterpreter SIZES = new BasicInterpreter();

    private final BytecodeReader.Method method;
    private final List<Integer> arguments;
    private final Effects effects;
    private int nextArgument;
    private int result;

    private ReferenceOrigins(BytecodeReader.Method method, List<Integer> arguments, Effects effects) {
        super(Opcodes.ASM9);
        this.method = method;
        this.arguments = arguments;
        this.effects = effects;
    }

    /** Gives the origin of the method's result. The receiver is the first argument. */
    static int follow(BytecodeReader.Method method, List<Integer> arguments, Effects effects) {
        ReferenceOrigins origins = new ReferenceOrigins(method, arguments, effects);
        try {
            new Analyzer<>(origins).analyze(Type.getInternalName(method.owner()), method.node());
        } catch (AnalyzerException e) {
            throw new IllegalStateException("Cannot follow " + method.title(), e);
        }
        return origins.result;
    }

    /** An immutable value has no origin, whatever it was taken from. */
    static int narrow(Type type, int origin) {
        return type.getSort() == Type.ARRAY
                        || (type.getSort() == Type.OBJECT && !KnownJdkMethods.isImmutable(type.getInternalName()))
                ? origin
                : 0;
    }

    private @Nullable Slot apply(
            AbstractInsnNode instruction, @Nullable BasicValue shape, List<? extends Slot> operands) {
        int origin = effects.of(
                method, instruction, operands.stream().map(Slot::origin).toList());
        return shape == null
                ? null
                : new Slot(shape.getSize(), shape.isReference() ? narrow(typeOf(instruction), origin) : 0);
    }

    private static Type typeOf(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode field) {
            return Type.getType(field.desc);
        }
        if (instruction instanceof MethodInsnNode call) {
            return Type.getReturnType(call.desc);
        }
        if (instruction instanceof InvokeDynamicInsnNode site) {
            return Type.getReturnType(site.desc);
        }
        return instruction instanceof TypeInsnNode named && named.getOpcode() != Opcodes.ANEWARRAY
                ? Type.getObjectType(named.desc)
                : Type.getType(Object.class);
    }

    @Override
    public @Nullable Slot newValue(@Nullable Type type) {
        return Type.VOID_TYPE.equals(type) ? null : new Slot(type == null ? 1 : type.getSize(), FRESH);
    }

    @Override
    public Slot newEmptyValue(int local) {
        return new Slot(1, 0);
    }

    @Override
    public Slot newParameterValue(boolean isInstanceMethod, int local, Type type) {
        return new Slot(type.getSize(), narrow(type, arguments.get(nextArgument++)));
    }

    @Override
    public @Nullable Slot newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        return apply(instruction, SIZES.newOperation(instruction), List.of());
    }

    @Override
    public Slot copyOperation(AbstractInsnNode instruction, Slot value) {
        return value;
    }

    @Override
    public @Nullable Slot unaryOperation(AbstractInsnNode instruction, Slot value) throws AnalyzerException {
        return apply(instruction, SIZES.unaryOperation(instruction, null), List.of(value));
    }

    @Override
    public @Nullable Slot binaryOperation(AbstractInsnNode instruction, Slot first, Slot second)
            throws AnalyzerException {
        return apply(instruction, SIZES.binaryOperation(instruction, null, null), List.of(first, second));
    }

    @Override
    public @Nullable Slot ternaryOperation(AbstractInsnNode instruction, Slot array, Slot index, Slot value) {
        return apply(instruction, null, List.of(array, index, value));
    }

    @Override
    public @Nullable Slot naryOperation(AbstractInsnNode instruction, List<? extends Slot> values)
            throws AnalyzerException {
        return apply(instruction, SIZES.naryOperation(instruction, null), values);
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, Slot value, Slot expected) {
        result |= value.origin;
    }

    @Override
    public Slot merge(Slot first, Slot second) {
        return new Slot(Math.min(first.size, second.size), first.origin | second.origin);
    }
}
