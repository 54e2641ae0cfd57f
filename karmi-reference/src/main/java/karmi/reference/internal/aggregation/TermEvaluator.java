package karmi.reference.internal.aggregation;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import karmi.reference.internal.dispatch.PrimitiveBits;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.reference.spi.analysis.JdkMethodEffects;
import org.jspecify.annotations.Nullable;

/** Evaluates the terms that are no calls. A server evaluates only those that compute, and reaches none of its own state. */
final class TermEvaluator {
    /** Longer texts are left to the caller, so that a short script cannot fill a server's heap. */
    private static final int LONGEST_TEXT = 1 << 16;

    private final @Nullable Class<?> host;
    private final ScriptTerm[] terms;

    /** What each term's texts stand for. */
    private final @Nullable Link[] links;

    private record Link(Object target) {}

    TermEvaluator(@Nullable Class<?> host, ScriptTerm[] terms) {
        this.host = host;
        this.terms = terms;
        this.links = new Link[terms.length];
    }

    /**
     * Returns false if the term fails, or may. The program's own code then finds out how. So no term may be the first to
     * initialize a class, which fails only once in the same way: see {@link ScriptTerm#GATED}.
     */
    boolean evaluate(int index, ScriptRegisters values) {
        ScriptTerm term = terms[index];
        int[] operands = term.operands();
        try {
            if (term.opcode() >= IADD && term.opcode() <= IF_ICMPLE) {
                long last = values.bits[operands[operands.length - 1]];
                values.bits[index] = term.opcode() <= I2S
                        ? JvmArithmetic.apply(term.opcode(), values.bits[operands[0]], last)
                        : JvmArithmetic.compare(term.opcode(), values.bits[operands[0]], last);
                return true;
            }
            if (term.opcode() == ScriptTerm.SELECT) {
                select(index, values);
                return true;
            }
            Object first = operands.length == 0 ? null : values.references[operands[0]];
            if (term.opcode() == CHECKCAST) {
                values.references[index] = first;
                return first == null || isInstance(index, first.getClass());
            }
            Object value = compute(index, first, values);
            if (term.type() == 'L') {
                values.references[index] = value;
            } else if (term.type() != 'V') {
                values.bits[index] = PrimitiveBits.unbox(value);
            }
            return true;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | OutOfMemoryError e) {
            return false;
        }
    }

    private void select(int index, ScriptRegisters values) {
        int[] pairs = terms[index].operands();
        for (int i = 0; i < pairs.length; i += 2) {
            if (values.holds(pairs[i])) {
                values.bits[index] = values.bits[pairs[i + 1]];
                values.references[index] = values.references[pairs[i + 1]];
            }
        }
    }

    private @Nullable Object compute(int index, @Nullable Object first, ScriptRegisters values)
            throws ReflectiveOperationException {
        ScriptTerm term = terms[index];
        int opcode = term.opcode();
        if (opcode >= IALOAD && opcode <= SALOAD) {
            return Array.get(Objects.requireNonNull(first), (int) values.bits[term.operands()[1]]);
        }
        if (opcode >= IASTORE && opcode <= SASTORE && host != null) {
            Class<?> element = Objects.requireNonNull(first).getClass().getComponentType();
            Array.set(
                    first,
                    (int) values.bits[term.operands()[1]],
                    operand(term, 2, PrimitiveBits.kindOf(element), values));
            return null;
        }
        if (opcode == GETFIELD || (opcode >= INVOKEVIRTUAL && opcode <= INVOKEINTERFACE && opcode != INVOKESTATIC)) {
            // Reflection would initialize the member's class first.
            Objects.requireNonNull(first);
        }
        return switch (opcode) {
            case ACONST_NULL -> null;
            case LDC -> link(index);
            case ScriptTerm.PRESENT -> Objects.requireNonNull(first);
            case ScriptTerm.BOTH -> values.holds(term.operands()[0]) && values.holds(term.operands()[1]);
            case ScriptTerm.EITHER -> values.holds(term.operands()[0]) || values.holds(term.operands()[1]);
            case IFNULL, IFNONNULL -> (first == null) == (opcode == IFNULL);
            case IF_ACMPEQ, IF_ACMPNE ->
                RunExecution.isSame(first, values.references[term.operands()[1]]) == (opcode == IF_ACMPEQ);
            case ARRAYLENGTH -> Array.getLength(Objects.requireNonNull(first));
            case NEWARRAY -> Array.newInstance((Class<?>) link(index), (int) values.bits[term.operands()[0]]);
            case GETSTATIC, GETFIELD -> ((Field) link(index)).get(first);
            case INVOKEDYNAMIC -> concatenate(term, values);
            default -> invoke(term, (Executable) link(index), first, values);
        };
    }

    private static @Nullable Object operand(ScriptTerm term, int position, char kind, ScriptRegisters values) {
        int operand = term.operands()[position];
        return kind == 'L' ? values.references[operand] : PrimitiveBits.box(kind, values.bits[operand]);
    }

    private static @Nullable Object invoke(
            ScriptTerm term, Executable callee, @Nullable Object receiver, ScriptRegisters values)
            throws ReflectiveOperationException {
        Class<?>[] parameters = callee.getParameterTypes();
        @Nullable Object[] arguments = new Object[parameters.length];
        int skipped = term.operands().length - parameters.length;
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = operand(term, skipped + i, PrimitiveBits.kindOf(parameters[i]), values);
        }
        return callee instanceof Method method
                ? method.invoke(receiver, arguments)
                : ((Constructor<?>) callee).newInstance(arguments);
    }

    /** The texts are {@code StringConcatFactory}'s recipe, and the operands' kinds. */
    private static String concatenate(ScriptTerm term, ScriptRegisters values) {
        StringBuilder text = new StringBuilder();
        int next = 0;
        for (char part : term.texts().get(0).toCharArray()) {
            if (part != '\1') {
                text.append(part);
                continue;
            }
            Object value = operand(term, next, term.texts().get(1).charAt(next), values);
            next++;
            if ((value != null && !InertGraphs.isValue(value))
                    || text.append(value).length() > LONGEST_TEXT) {
                throw new IllegalArgumentException("That is left to the caller");
            }
        }
        return text.toString();
    }

    /** Goes by names, so that no server loads a class for it. */
    private boolean isInstance(int index, Class<?> type) {
        Link known = links[index];
        if (known != null && type.equals(known.target)) {
            return true;
        }
        if (!hasSupertype(type, terms[index].texts().get(0))) {
            return false;
        }
        links[index] = new Link(type);
        return true;
    }

    private static boolean hasSupertype(@Nullable Class<?> type, String name) {
        if (type == null || type.getName().equals(name)) {
            return type != null;
        }
        for (Class<?> implemented : type.getInterfaces()) {
            if (hasSupertype(implemented, name)) {
                return true;
            }
        }
        return hasSupertype(type.getSuperclass(), name);
    }

    private Object link(int index) throws ReflectiveOperationException {
        Link link = links[index];
        if (link == null) {
            link = new Link(resolve(terms[index]));
            links[index] = link;
        }
        return link.target;
    }

    private Object resolve(ScriptTerm term) throws ReflectiveOperationException {
        List<String> texts = term.texts();
        if (term.opcode() == LDC) {
            // A pure method may compare it with a constant of its own.
            return term.type() == 'L' ? texts.get(0).intern() : (Object) Long.valueOf(texts.get(0));
        }
        boolean function = texts.size() == 3
                && JdkMethodEffects.isFunction(texts.get(0).replace('.', '/'), texts.get(1), texts.get(2));
        if (host == null && !(function && term.opcode() >= INVOKEVIRTUAL && term.opcode() <= INVOKESTATIC)) {
            throw new IllegalAccessException("A server evaluates no such term");
        }
        Class<?> owner = Class.forName(texts.get(0), false, host == null ? null : host.getClassLoader());
        if (term.opcode() == NEWARRAY) {
            return owner.getComponentType();
        }
        AccessibleObject member = term.opcode() <= GETFIELD
                ? owner.getDeclaredField(texts.get(1))
                : find(owner, texts.get(1), texts.get(2));
        member.trySetAccessible();
        return member;
    }

    private static Executable find(Class<?> owner, String name, String descriptor) throws NoSuchMethodException {
        Class<?>[] parameters = MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader())
                .parameterArray();
        return name.equals("<init>")
                ? owner.getDeclaredConstructor(parameters)
                : owner.getDeclaredMethod(name, parameters);
    }
}
