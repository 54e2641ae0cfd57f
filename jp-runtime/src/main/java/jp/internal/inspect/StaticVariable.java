package jp.internal.inspect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import jp.gen.Companion;
import karmi.Immutable;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A static variable of which each node has its own copy. Only its declaration is looked at, so its class is not initialized. */
record StaticVariable(Field field) {
    /** Such an object keeps nothing that it is given, and serves alike on each node. */
    private static final Set<String> SERVICES = Set.of(
            "java.io.PrintStream",
            "java.lang.Object",
            "java.lang.System$Logger",
            "java.nio.charset.Charset",
            "java.time.format.DateTimeFormatter",
            "java.util.Comparator",
            "java.util.logging.Logger",
            "org.apache.logging.log4j.Logger",
            "org.slf4j.Logger");

    /** A variable of such a type leads to no object but its own value. */
    private static final Set<String> LEAVES = Set.of(
            "java.util.Random",
            "java.util.concurrent.atomic.AtomicBoolean",
            "java.util.concurrent.atomic.AtomicInteger",
            "java.util.concurrent.atomic.AtomicLong");

    /** Null for a variable of the JDK, of a remote class, or that a compiler has added. */
    static @Nullable StaticVariable of(Class<?> host, FieldInsnNode access) {
        if (access.name.startsWith("$") || access.owner.contains(Companion.SUFFIX)) {
            return null;
        }
        return BytecodeReader.supertypesOf(BytecodeReader.load(host, access.owner)).stream()
                .filter(level -> BytecodeReader.isPrograms(level) && !BytecodeReader.isRemote(level))
                .flatMap(level -> Stream.of(level.getDeclaredFields()))
                .filter(field -> field.getName().equals(access.name))
                .findFirst()
                .map(StaticVariable::new)
                .orElse(null);
    }

    String name() {
        return field.getDeclaringClass().getName() + "." + field.getName();
    }

    /** A final array counts as a table. It is for jpc to refuse a program that writes to one. */
    boolean mayDifferByNode() {
        return !isFinal() || !(field.getType().isArray() || isConstant());
    }

    /** Whether an object of this class, if it can change, could be reached from the variable. */
    boolean mayLeadTo(Class<?> part) {
        Class<?> type = field.getType();
        if (isValue(type) || isConstant()) {
            return false;
        }
        boolean leaf = LEAVES.contains(type.getName()) || holdsOnlyValues();
        return !leaf || type.isAssignableFrom(part);
    }

    private boolean isFinal() {
        return Modifier.isFinal(field.getModifiers());
    }

    private boolean isConstant() {
        Class<?> type = field.getType();
        return isFinal()
                && (isValue(type)
                        || (SERVICES.contains(type.getName())
                                && (type != Object.class || isMadeBy("<init>", "java/lang/Object")))
                        || (holdsOnlyValues() && isMadeBy("of|ofEntries|copyOf", "java/util/(List|Set|Map)")));
    }

    private boolean holdsOnlyValues() {
        Class<?> type = field.getType();
        return type.isArray()
                ? isValue(type.getComponentType())
                : type.getName().startsWith("java.util.")
                        && PartClass.isCollection(type)
                        && field.getGenericType() instanceof ParameterizedType generic
                        && Stream.of(generic.getActualTypeArguments())
                                .allMatch(argument -> argument instanceof Class<?> element && isValue(element));
    }

    /** Takes patterns for the call whose result the class's initializer assigns. */
    private boolean isMadeBy(String method, String owner) {
        return BytecodeReader.methodsOf(field.getDeclaringClass()).stream()
                .filter(node -> node.name.equals("<clinit>"))
                .flatMap(node -> Stream.of(node.instructions.toArray()))
                .filter(step ->
                        step.getOpcode() == Opcodes.PUTSTATIC && ((FieldInsnNode) step).name.equals(field.getName()))
                .map(AbstractInsnNode::getPrevious)
                .allMatch(step ->
                        step instanceof MethodInsnNode call && call.name.matches(method) && call.owner.matches(owner));
    }

    /** Whether nothing of this declared type can change, or lead to a local object that can. */
    static boolean isValue(Class<?> type) {
        return isValue(type, new HashSet<>());
    }

    private static boolean isValue(Class<?> type, Set<Class<?>> assumed) {
        if (type.isPrimitive()
                || BytecodeReader.isRemote(type)
                || Immutable.class.isAssignableFrom(type)
                || Copier.isImmutableJdkClass(type.getName())
                || !assumed.add(type)) {
            return true;
        }
        // An enum's constant can be a singleton with state.
        boolean closed = type.isEnum()
                || type.isRecord()
                || (BytecodeReader.isPrograms(type)
                        && Modifier.isFinal(type.getModifiers())
                        && type.getSuperclass() == Object.class);
        return closed
                && (BytecodeReader.isJdk(type)
                        || Stream.of(type.getDeclaredFields())
                                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                                .allMatch(field ->
                                        Modifier.isFinal(field.getModifiers()) && isValue(field.getType(), assumed)));
    }
}
