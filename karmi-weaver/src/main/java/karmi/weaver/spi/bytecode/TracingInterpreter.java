package karmi.weaver.spi.bytecode;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import karmi.reference.spi.analysis.JdkMethodEffects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Makes every value an {@link TracedValue}, and finds the arrays that only the method itself can reach. */
public final class TracingInterpreter extends BasicInterpreter {
    private final ClassIndex index;
    private final Predicate<MethodInsnNode> copies;
    private final Set<AbstractInsnNode> escaped = new HashSet<>();

    /** @param copies tells the calls that copy their arguments and their result */
    public TracingInterpreter(ClassIndex index, Predicate<MethodInsnNode> copies) {
        super(ASM9);
        this.index = index;
        this.copies = copies;
    }

    /** Whether it is an array of primitives that no callback and no other thread can change. */
    public boolean isPrivate(BasicValue value) {
        return value instanceof TracedValue origin
                && !origin.foreign
                && origin.getType().getDescriptor().length() == 2
                && Collections.disjoint(origin.allocations, escaped);
    }

    @Override
    public @Nullable BasicValue newValue(@Nullable Type type) {
        if (type == null || type.getSort() == Type.VOID) {
            return super.newValue(type);
        }
        return new TracedValue(
                JvmTypes.isReference(type) ? type : super.newValue(type).getType(), null, Set.of(), true);
    }

    private static @Nullable BasicValue pushed(@Nullable BasicValue value, AbstractInsnNode producer, boolean fresh) {
        if (value == null) {
            return null;
        }
        boolean allocated =
                producer.getOpcode() == NEW || (fresh && value.getType().getSort() == Type.ARRAY);
        boolean foreign = !allocated && !value.getType().equals(NULL_TYPE);
        return new TracedValue(value.getType(), producer, allocated ? Set.of(producer) : Set.of(), foreign);
    }

    /** As the verifier has it (JVMS 4.10.1.9). */
    private static Type elementOf(Type array) {
        return array.equals(NULL_TYPE) ? NULL_TYPE : JvmTypes.elementOf(array);
    }

    private void escape(BasicValue value) {
        escaped.addAll(((TracedValue) value).allocations);
    }

    @Override
    public @Nullable BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        return pushed(super.newOperation(instruction), instruction, false);
    }

    @Override
    public BasicValue copyOperation(AbstractInsnNode instruction, BasicValue value) {
        return instruction.getOpcode() <= ALOAD && value instanceof TracedValue origin
                ? new TracedValue(origin.getType(), instruction, origin.allocations, origin.foreign)
                : value;
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value)
            throws AnalyzerException {
        int opcode = instruction.getOpcode();
        BasicValue result = super.unaryOperation(instruction, value);
        if (opcode == CHECKCAST && value instanceof TracedValue origin) {
            return new TracedValue(result.getType(), origin.producer, origin.allocations, origin.foreign);
        }
        if (opcode == PUTSTATIC) {
            escape(value);
        }
        return pushed(result, instruction, opcode == NEWARRAY || opcode == ANEWARRAY);
    }

    @Override
    public @Nullable BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue first, BasicValue second)
            throws AnalyzerException {
        if (instruction.getOpcode() == PUTFIELD) {
            escape(second);
        }
        BasicValue result = instruction.getOpcode() == AALOAD
                ? newValue(elementOf(first.getType()))
                : super.binaryOperation(instruction, first, second);
        return pushed(result, instruction, false);
    }

    @Override
    public @Nullable BasicValue ternaryOperation(
            AbstractInsnNode instruction, BasicValue array, BasicValue position, BasicValue element) {
        escape(element);
        return null;
    }

    @Override
    public @Nullable BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> values)
            throws AnalyzerException {
        boolean copied = instruction instanceof MethodInsnNode call && copies.test(call);
        boolean borrowed = instruction instanceof MethodInsnNode call
                && !call.name.equals("requireNonNull")
                && JdkMethodEffects.isQuiet(call.owner, call.name, call.desc);
        if (!copied && !borrowed) {
            values.forEach(this::escape);
        }
        BasicValue result = super.naryOperation(instruction, values);
        if (instruction instanceof MethodInsnNode call && isAppend(call) && values.get(0) instanceof TracedValue text) {
            return new TracedValue(result.getType(), call, text.allocations, text.foreign);
        }
        return pushed(result, instruction, copied);
    }

    /** Such a call returns its receiver. */
    public static boolean isAppend(MethodInsnNode call) {
        return call.name.equals("append")
                && (call.owner.equals("java/lang/StringBuilder") || call.owner.equals("java/lang/StringBuffer"));
    }

    @Override
    public BasicValue merge(BasicValue first, BasicValue second) {
        if (first.equals(second)) {
            return first;
        }
        if (!(first instanceof TracedValue one) || !(second instanceof TracedValue other)) {
            return BasicValue.UNINITIALIZED_VALUE;
        }
        boolean references = JvmTypes.isReference(one.getType()) && JvmTypes.isReference(other.getType());
        if (!references && !one.getType().equals(other.getType())) {
            return BasicValue.UNINITIALIZED_VALUE;
        }
        Set<AbstractInsnNode> allocations = new HashSet<>(one.allocations);
        allocations.addAll(other.allocations);
        return new TracedValue(
                common(one.getType(), other.getType()),
                Objects.equals(one.producer, other.producer) ? one.producer : null,
                allocations,
                one.foreign || other.foreign);
    }

    /** As the stack map frames will have it. */
    private Type common(Type first, Type second) {
        if (first.equals(second) || second.equals(NULL_TYPE)) {
            return first;
        }
        if (first.equals(NULL_TYPE)) {
            return second;
        }
        if (first.getSort() == Type.OBJECT && second.getSort() == Type.OBJECT) {
            return Type.getObjectType(index.commonSuperclass(first.getInternalName(), second.getInternalName()));
        }
        Type one = JvmTypes.elementOf(first);
        Type other = JvmTypes.elementOf(second);
        return first.getSort() == second.getSort() && JvmTypes.isReference(one) && JvmTypes.isReference(other)
                ? Type.getType("[" + common(one, other).getDescriptor())
                : JvmTypes.OBJECT;
    }
}
