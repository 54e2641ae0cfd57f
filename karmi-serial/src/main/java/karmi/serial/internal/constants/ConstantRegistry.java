package karmi.serial.internal.constants;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import karmi.serial.CopyException;
import karmi.serial.internal.jdk.ImmutableJdkClasses;
import karmi.serial.spi.ConstantIdentity.Variable;
import karmi.serial.spi.ProgramScope;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** This JVM's constants. Thread-safe: changes take the lock of the one instance, and a search takes none. */
public final class ConstantRegistry {
    /** Beyond this, a static array or list is data, and its elements are no constants. */
    private static final int MAX_TABLE_LENGTH = 256;

    private static volatile @Nullable ConstantRegistry enabled;

    final ProgramScope scope;
    final IdentityComparisons comparisons;

    private final StaticFieldWatcher fields;
    private final IdentityHashMap<Object, StaticConstant> byValue = new IdentityHashMap<>();
    private final Map<String, StaticConstant> byName = new HashMap<>();
    private final Map<Class<?>, Boolean> equalsOnlyItself = new HashMap<>();
    private final Set<Class<?>> jdkClasses = ConcurrentHashMap.newKeySet();
    private volatile int version;
    private volatile boolean hasLiterals;

    private ConstantRegistry(ProgramScope scope) {
        this.scope = scope;
        comparisons = new IdentityComparisons(scope);
        fields = new StaticFieldWatcher(scope, comparisons);
    }

    /** Makes all later copies in this JVM keep the identity of constants. */
    public static synchronized void enable(ProgramScope scope) {
        if (enabled == null) {
            enabled = new ConstantRegistry(scope);
        }
    }

    /**
     * Takes in the classes that were initialized since the last call.
     *
     * @return a number that changes whenever a class's constants do
     */
    public static int refresh() {
        ConstantRegistry all = enabled;
        if (all == null) {
            return 0;
        }
        if (all.fields.hasNews()) {
            all.takeNews();
        }
        return all.version;
    }

    /** Takes in the string literals that the program compares by identity. Only the wire could lose that. */
    public static void prepareLiterals() {
        ConstantRegistry all = enabled;
        if (all != null && !all.hasLiterals) {
            all.takeLiterals();
        }
    }

    private synchronized void takeNews() {
        fields.report(this);
    }

    private synchronized void takeLiterals() {
        for (String literal : comparisons.literalsOfProgram()) {
            constantFor(literal.intern()).settle(StaticConstant.Identity.LITERAL);
        }
        hasLiterals = true;
    }

    /** Takes the value of a static field. */
    void addField(StaticConstant.Name name, Object value) {
        add(name, value);
        Object table = value instanceof List<?> list && isShortFixedList(list) ? list.toArray() : value;
        if (table instanceof Object[] elements && elements.length <= MAX_TABLE_LENGTH) {
            for (int i = 0; i < elements.length; i++) {
                Object element = elements[i];
                if (element != null
                        && equalsOnlyItself(element.getClass())
                        && ConstantContents.isImmutable(element, scope)) {
                    add(
                            new StaticConstant.Name(name.holder(), name.member() + "[" + i + "]", name.modifiers()),
                            element);
                }
            }
        }
    }

    /** Asking any other list could run the program's code or take its lock. */
    private static boolean isShortFixedList(List<?> list) {
        String name = list.getClass().getName();
        boolean fixed =
                name.startsWith("java.util.ImmutableCollections$List") || name.equals("java.util.Arrays$ArrayList");
        return fixed && list.size() <= MAX_TABLE_LENGTH;
    }

    /** Whether a copy of an object could not be told to equal it by its contents. */
    boolean equalsOnlyItself(Class<?> type) {
        Boolean known = equalsOnlyItself.get(type);
        if (known == null) {
            Class<?> owner = ownerOfEquals(type);
            ClassReader file = owner.getClassLoader() == null || owner.isRecord()
                    ? null
                    : ClassFileFacts.read(scope, owner.getName().replace('.', '/'));
            known = owner == Object.class || (file != null && ClassFileFacts.equalsIgnoresState(file));
            equalsOnlyItself.put(type, known);
        }
        return known;
    }

    private static Class<?> ownerOfEquals(Class<?> type) {
        try {
            return type.getMethod("equals", Object.class).getDeclaringClass();
        } catch (NoSuchMethodException | LinkageError e) {
            return Object.class;
        }
    }

    private void add(StaticConstant.Name name, Object value) {
        if (!(value instanceof Enum<?>
                || value instanceof Class<?>
                || ConstantContents.isRuntimes(value.getClass(), scope))) {
            StaticConstant constant = constantFor(value);
            constant.addName(name);
            byName.put(name.toString(), constant);
        }
    }

    private StaticConstant constantFor(Object value) {
        StaticConstant constant = byValue.get(value);
        if (constant == null) {
            constant = new StaticConstant(this, value);
            byValue.put(value, constant);
            ClassConstants.of(value.getClass()).add(constant);
            changed();
        }
        return constant;
    }

    /** Stops looking for an object whose identity has proved not to matter. */
    synchronized void drop(StaticConstant constant) {
        if (byValue.remove(constant.value, constant)) {
            ClassConstants.of(constant.value.getClass()).remove(constant);
            changed();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
    private void changed() {
        version++;
    }

    /** Takes in the public constants of a JDK value class, such as {@code BigDecimal.ZERO}, once it has objects. */
    public static void includeJdk(Class<?> type) {
        ConstantRegistry all = enabled;
        if (all == null
                || !ImmutableJdkClasses.contains(type.getName())
                || type.getPackageName().equals("java.lang")) {
            return;
        }
        if (all.jdkClasses.contains(type)) {
            return;
        }
        for (Field field : type.getFields()) {
            if (Modifier.isStatic(field.getModifiers()) && field.getType() == type) {
                Object value = ConstantContents.read(field, null);
                synchronized (all) {
                    all.add(
                            new StaticConstant.Name(type, field.getName(), field.getModifiers()),
                            Objects.requireNonNull(value));
                }
            }
        }
        all.jdkClasses.add(type);
    }

    /**
     * Gives what stands here for a constant that has arrived.
     *
     * @param header what {@link StaticConstant#header} gave
     * @param copy the sender's object, which need not be complete yet
     * @throws CopyException if the program could tell both this node's constant and the copy from the original
     */
    @SuppressWarnings("EnumOrdinal") // The order is the wire format.
    public static @Nullable Object resolve(@Nullable Object[] header, @Nullable Object copy)
            throws ClassNotFoundException {
        ConstantRegistry all = enabled;
        if (all == null || copy == null) {
            return copy;
        }
        StaticConstant.Identity identity = StaticConstant.Identity.values()[(Integer) part(header, 0)];
        if (identity == StaticConstant.Identity.LITERAL) {
            return ((String) copy).intern();
        }
        StaticConstant.Name name =
                new StaticConstant.Name((Class<?>) part(header, 1), (String) part(header, 2), Modifier.PRIVATE);
        StaticConstant own = all.named(name);
        if (own == null && identity.initializesHolder() && !all.scope.isRemote(name.holder())) {
            Class.forName(name.holder().getName(), true, name.holder().getClassLoader());
            includeJdk(name.holder());
            own = all.named(name);
        }
        long fingerprint = (Long) part(header, 3);
        own = own != null ? own : all.adopt(name, copy, identity, fingerprint);
        if (own.value == copy || own.fingerprint() == fingerprint) {
            return own.value;
        }
        if (identity == StaticConstant.Identity.COMPARED) {
            throw new CopyException(
                    CopyException.Kind.UNCOPYABLE,
                    name + " is compared with ==, but each node has its own"
                            + " copy of it, and their contents differ. Compare with a constant that never changes, such as an enum constant.",
                    null);
        }
        return copy;
    }

    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    public static @Nullable Variable variableHolding(Object value) {
        ConstantRegistry all = Objects.requireNonNull(enabled);
        synchronized (all) {
            refresh();
            return all.byName.values().stream()
                    .filter(constant -> constant.value == value)
                    .findFirst()
                    .map(StaticConstant::variable)
                    .orElse(null);
        }
    }

    public static @Nullable Object valueOf(Class<?> holder, String member) {
        includeJdk(holder);
        StaticConstant own =
                Objects.requireNonNull(enabled).named(new StaticConstant.Name(holder, member, Modifier.PRIVATE));
        return own == null ? null : own.value;
    }

    public static long fingerprintOf(Object value) {
        return ConstantContents.of(value, Objects.requireNonNull(enabled).scope).fingerprint();
    }

    private static Object part(@Nullable Object[] header, int index) {
        return Objects.requireNonNull(header[index]);
    }

    private synchronized @Nullable StaticConstant named(StaticConstant.Name name) {
        refresh();
        return byName.get(name.toString());
    }

    /** While this node has no value of its own, the first copy is the constant here, and goes home as the original. */
    private synchronized StaticConstant adopt(
            StaticConstant.Name name, Object copy, StaticConstant.Identity identity, long fingerprint) {
        StaticConstant constant = byName.get(name.toString());
        if (constant == null) {
            constant = constantFor(copy);
            constant.adopt(name, identity, fingerprint);
            byName.put(name.toString(), constant);
        }
        return constant;
    }
}
