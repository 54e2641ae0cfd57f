package jp.internal.inspect;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jp.internal.values.LambdaCopies;
import karmi.Immutable;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;

/** How the objects of one local class come through a copy. */
final class PartClass {
    private static final Set<String> HOOKS =
            Set.of("writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve", "finalize");

    /** Those whose copy is complete, and whose parts {@link ObjectParts} can reach. No view is, nor any wrapper. */
    private static final Set<String> MUTABLE_JDK_CLASSES = Set.of(
            "java.lang.Object",
            "java.lang.StringBuilder",
            "java.lang.StringBuffer",
            "java.util.ArrayDeque",
            "java.util.ArrayList",
            "java.util.BitSet",
            "java.util.Date",
            "java.util.EnumMap",
            "java.util.HashMap",
            "java.util.HashSet",
            "java.util.Hashtable",
            "java.util.LinkedHashMap",
            "java.util.LinkedHashSet",
            "java.util.LinkedList",
            "java.util.PriorityQueue",
            "java.util.Random",
            "java.util.RegularEnumSet",
            "java.util.Stack",
            "java.util.TreeMap",
            "java.util.TreeSet",
            "java.util.Vector",
            "java.util.concurrent.ConcurrentHashMap",
            "java.util.concurrent.ConcurrentLinkedDeque",
            "java.util.concurrent.ConcurrentLinkedQueue",
            "java.util.concurrent.ConcurrentSkipListMap",
            "java.util.concurrent.CopyOnWriteArrayList",
            "java.util.concurrent.CopyOnWriteArraySet",
            "java.util.concurrent.atomic.AtomicBoolean",
            "java.util.concurrent.atomic.AtomicInteger",
            "java.util.concurrent.atomic.AtomicLong",
            "java.util.concurrent.atomic.AtomicReference",
            "java.util.concurrent.atomic.DoubleAdder",
            "java.util.concurrent.atomic.LongAdder",
            "java.util.concurrent.locks.ReentrantLock",
            "java.util.concurrent.locks.ReentrantReadWriteLock");

    /** As those, but only their parts can change. */
    private static final Set<String> FIXED_JDK_CLASSES = Set.of(
            "java.util.Collections$EmptyList",
            "java.util.Collections$EmptyMap",
            "java.util.Collections$EmptySet",
            "java.util.Collections$ReverseComparator",
            "java.util.ImmutableCollections$List12",
            "java.util.ImmutableCollections$ListN",
            "java.util.ImmutableCollections$Map1",
            "java.util.ImmutableCollections$MapN",
            "java.util.ImmutableCollections$Set12",
            "java.util.ImmutableCollections$SetN",
            "java.util.Optional");

    private static final ClassValue<PartClass> OF_CLASS = new ClassValue<>() {
        @Override
        protected PartClass computeValue(Class<?> type) {
            return new PartClass(type);
        }
    };

    /** Those that the program has declared, transient ones too. */
    final List<Field> fields = new ArrayList<>();

    final boolean isBox;

    /** Whether it is a JDK class, or extends one that can have fields. */
    final boolean hasJdkState;

    /** Whether it makes a difference if such an object is shared. That of its parts is their own matter. */
    final boolean mutable;

    final boolean hashedByIdentity;

    /** The types of the program's objects that may be inside such an object, out of sight. */
    final List<Class<?>> hiddenTypes;

    /** Why a copy could differ, as the end of a sentence; or null. */
    final @Nullable String flaw;

    private final List<Field> transients = new ArrayList<>();
    private final boolean isView;
    private final boolean hasHooks;

    private PartClass(Class<?> type) {
        String name = type.getName();
        List<Class<?>> levels = new ArrayList<>();
        Class<?> base = type;
        for (; base != null && !base.isArray() && !BytecodeReader.isJdk(base); base = base.getSuperclass()) {
            levels.add(base);
        }
        boolean open = addFields(levels);
        boolean jdk = levels.isEmpty() && !type.isArray();
        boolean value = jdk && Copier.isImmutableJdkClass(name);
        boolean known = value || FIXED_JDK_CLASSES.contains(name) || MUTABLE_JDK_CLASSES.contains(name);
        boolean plainBase = base == null || base == Object.class || base == Record.class;
        isBox = value && name.startsWith("java.lang.") && type != Class.class;
        hasJdkState =
                !plainBase && (jdk || !Objects.requireNonNull(base).getName().startsWith("java.util.Abstract"));
        boolean fixed = value
                || FIXED_JDK_CLASSES.contains(name)
                || type.isHidden()
                || Enum.class.isAssignableFrom(type)
                || BytecodeReader.isRemote(type)
                || Immutable.class.isAssignableFrom(type)
                || (jdk && Comparator.class.isAssignableFrom(type))
                || (plainBase && open && fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers())));
        mutable = !fixed;
        hashedByIdentity = !jdk
                && plainBase
                && !type.isHidden()
                && levels.stream().noneMatch(level -> declares(level, Set.of("hashCode")) != null);
        isView = jdk && isCollection(type) && name.contains("$") && !Serializable.class.isAssignableFrom(type);
        hasHooks = Serializable.class.isAssignableFrom(type)
                && (Externalizable.class.isAssignableFrom(type)
                        || levels.stream().anyMatch(level -> declares(level, HOOKS) != null));
        if (jdk && !known && isCollection(type)) {
            hiddenTypes = List.of(Map.class.isAssignableFrom(type) ? Map.class : Collection.class);
        } else if (jdk && !known && (type.isHidden() || Comparator.class.isAssignableFrom(type))) {
            hiddenTypes = Stream.concat(
                            ObjectParts.ORDERS.stream(),
                            Stream.of(type.getInterfaces()).filter(KnownJdkMethods::isFunction))
                    .toList();
        } else {
            hiddenTypes = List.of();
        }
        if (jdk || type.isArray()) {
            flaw = known || !jdk ? null : "is not among the JDK classes that are moved";
        } else if (type.isHidden()) {
            // The copy of a lambda is outside code, which matters only if it has captured something.
            flaw = LambdaCopies.isKnown(type) && fields.isEmpty() ? null : "is a lambda";
        } else {
            String first = open ? flawOf(type, levels) : "hides its fields";
            flaw = first != null || plainBase
                    ? first
                    : "extends " + Objects.requireNonNull(base).getName();
        }
    }

    static PartClass of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    static boolean isCollection(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    static @Nullable Object[] valuesOf(Object object) {
        return of(object.getClass()).fields.stream()
                .map(field -> ObjectParts.read(field, object))
                .toArray();
    }

    /**
     * What a copy of this object is sure to lose, as the end of a sentence; or null.
     *
     * @param ownCode whether it counts that an inner object's copy is outside code
     */
    @Nullable
    String lossOf(Object part, boolean ownCode) {
        if (isView) {
            return "is a view, and its copy would not follow its collection";
        }
        for (Field field : hasHooks ? List.<Field>of() : transients) {
            if ((ownCode || !field.isSynthetic())
                    && !Objects.equals(
                            Array.get(Array.newInstance(field.getType(), 1), 0), ObjectParts.read(field, part))) {
                return field.isSynthetic()
                        ? "is an inner object of its own code"
                        : "would lose its transient field " + field.getName();
            }
        }
        return null;
    }

    /** Returns whether all are accessible. */
    private boolean addFields(List<Class<?>> levels) {
        boolean open = true;
        for (Class<?> level : levels) {
            for (Field field : level.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) {
                    continue;
                }
                if (!field.trySetAccessible()) {
                    open = false;
                } else if (fields.add(field) && Modifier.isTransient(field.getModifiers())) {
                    transients.add(field);
                }
            }
        }
        return open;
    }

    private static @Nullable String declares(Class<?> level, Set<String> methods) {
        return Stream.of(level.getDeclaredMethods())
                .map(Method::getName)
                .filter(methods::contains)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable String flawOf(Class<?> type, List<Class<?>> levels) {
        for (Class<?> level : levels) {
            String hook = declares(level, HOOKS);
            if (Serializable.class.isAssignableFrom(type) && !Serializable.class.isAssignableFrom(level)) {
                return "would lose the fields of " + level.getName();
            }
            if (hook != null) {
                return "has a method " + hook;
            }
            if (Stream.of(level.getDeclaredFields())
                    .anyMatch(field -> field.getName().equals("serialPersistentFields"))) {
                return "has serialPersistentFields";
            }
        }
        return Externalizable.class.isAssignableFrom(type) ? "is Externalizable" : null;
    }
}
