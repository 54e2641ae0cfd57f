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
import karmi.serial.internal.ImmutableJdkClasses;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** This JVM's constants. Thread-safe: changes take the lock of the one instance, and a search takes none. */
public final class Constants {
    /** Beyond this, a static array or list is data, and its elements are no constants. */
    private static final int MAX_TABLE_LENGTH = 256;

    private static volatile @Nullable Constants enabled;

    final ProgramScope scope;
    final Comparisons comparisons;

    private final StaticFields fields;
    private final IdentityHashMap<Object, Constant> byValue = new IdentityHashMap<>();
    private final Map<String, Constant> byName = new HashMap<>();
    private final Map<Class<?>, Boolean> equalsOnlyItself = new HashMap<>();
    private final Set<Class<?>> jdkClasses = ConcurrentHashMap.newKeySet();
    private volatile int version;
    private volatile boolean hasLiterals;

    private Constants(ProgramScope scope) {
        this.scope = scope;
        comparisons = new Comparisons(scope);
        fields = new StaticFields(scope, comparisons);
    }

    /** Makes all later copies in this JVM keep the identity of constants. */
    public static synchronized void enable(ProgramScope scope) {
        if (enabled == null) {
            enabled = new Constants(scope);
        }
    }

    /**
     * Takes in the classes that were initialized since the last call.
     *
     * @return a number that changes whenever a class's constants do
     */
    public static int refresh() {
        Constants all = enabled;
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
        Constants all = enabled;
        if (all != null && !all.hasLiterals) {
            all.takeLiterals();
        }
    }

    private synchronized void takeNews() {
        fields.report(this);
    }

    private synchronized void takeLiterals() {
        for (String literal : comparisons.literalsOfProgram()) {
            constantFor(literal.intern()).settle(Constant.Identity.LITERAL);
        }
        hasLiterals = true;
    }

    /** Takes the value of a static field. */
    void addField(Constant.Name name, Object value) {
        add(name, value);
        Object table = value instanceof List<?> list && isShortFixedList(list) ? list.toArray() : value;
        if (table instanceof Object[] elements && elements.length <= MAX_TABLE_LENGTH) {
            for (int i = 0; i < elements.length; i++) {
                Object element = elements[i];
                if (element != null && equalsOnlyItself(element.getClass()) && Contents.isImmutable(element, scope)) {
                    add(new Constant.Name(name.holder(), name.member() + "[" + i + "]", name.modifiers()), element);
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
                    : ClassFiles.read(scope, owner.getName().replace('.', '/'));
            known = owner == Object.class || (file != null && ClassFiles.equalsIgnoresState(file));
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

    private void add(Constant.Name name, Object value) {
        if (!(value instanceof Enum<?> || value instanceof Class<?> || Contents.isRuntimes(value.getClass(), scope))) {
            Constant constant = constantFor(value);
            constant.addName(name);
            byName.put(name.toString(), constant);
        }
    }

    private Constant constantFor(Object value) {
        Constant constant = byValue.get(value);
        if (constant == null) {
            constant = new Constant(this, value);
            byValue.put(value, constant);
            ClassConstants.of(value.getClass()).add(constant);
            changed();
        }
        return constant;
    }

    /** Stops looking for an object whose identity has proved not to matter. */
    synchronized void drop(Constant constant) {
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
        Constants all = enabled;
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
                Object value = Contents.read(field, null);
                synchronized (all) {
                    all.add(
                            new Constant.Name(type, field.getName(), field.getModifiers()),
                            Objects.requireNonNull(value));
                }
            }
        }
        all.jdkClasses.add(type);
    }

    /**
     * Gives what stands here for a constant that has arrived.
     *
     * @param header what {@link Constant#header} gave
     * @param copy the sender's object, which need not be complete yet
     * @throws CopyException if the program could tell both this node's constant and the copy from the original
     */
    @SuppressWarnings("EnumOrdinal") // The order is the wire format.
    public static @Nullable Object resolve(@Nullable Object[] header, @Nullable Object copy)
            throws ClassNotFoundException {
        Constants all = enabled;
        if (all == null || copy == null) {
            return copy;
        }
        Constant.Identity identity = Constant.Identity.values()[(Integer) part(header, 0)];
        if (identity == Constant.Identity.LITERAL) {
            return ((String) copy).intern();
        }
        Constant.Name name = new Constant.Name((Class<?>) part(header, 1), (String) part(header, 2), Modifier.PRIVATE);
        Constant own = all.named(name);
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
        if (identity == Constant.Identity.COMPARED) {
            throw new CopyException(
                    CopyException.Kind.UNCOPYABLE,
                    name + " is compared with ==, but each node has its own"
                            + " copy of it, and their contents differ. Compare with a constant that never changes, such as an enum constant.",
                    null);
        }
        return copy;
    }

    private static Object part(@Nullable Object[] header, int index) {
        return Objects.requireNonNull(header[index]);
    }

    private synchronized @Nullable Constant named(Constant.Name name) {
        refresh();
        return byName.get(name.toString());
    }

    /** While this node has no value of its own, the first copy is the constant here, and goes home as the original. */
    private synchronized Constant adopt(Constant.Name name, Object copy, Constant.Identity identity, long fingerprint) {
        Constant constant = byName.get(name.toString());
        if (constant == null) {
            constant = constantFor(copy);
            constant.adopt(name, identity, fingerprint);
            byName.put(name.toString(), constant);
        }
        return constant;
    }
}
