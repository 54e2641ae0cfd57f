package jp.internal.checkpoint.graph;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import jp.internal.objects.Handle;
import jp.sync.Team;
import karmi.serial.spi.ProductClasses;

/** The ways in which a local object is stored. The order is stored, so a new one goes to the end. */
enum EntryKind {
    /** Ends a unit. As the kind of a class, it means that its objects cannot be saved. */
    NONE,
    STRING,
    /** A string literal that the program compares with {@code ==}. */
    LITERAL,
    ENUM,
    CLASS,
    PRIMITIVES,
    ARRAY,
    FIELDS,
    COLLECTION,
    /** In the JDK's serial form. */
    SERIAL,
    /** The object in a static variable that never changes. */
    CONSTANT,
    PATH,
    CHARSET;

    /** These are not {@code Serializable}, and are nothing but their fields. */
    private static final Set<String> PLAIN_JDK_CLASSES = Set.of(
            "java.lang.Object",
            "java.util.DoubleSummaryStatistics",
            "java.util.IntSummaryStatistics",
            "java.util.KeyValueHolder",
            "java.util.LongSummaryStatistics",
            "java.util.Optional",
            "java.util.OptionalDouble",
            "java.util.OptionalInt",
            "java.util.OptionalLong");

    private static final Set<String> HOOKS = Set.of("writeObject", "readObject", "writeReplace", "readResolve");

    private static final ClassValue<EntryKind> OF_CLASS = new ClassValue<>() {
        @Override
        protected EntryKind computeValue(Class<?> type) {
            return choose(type);
        }
    };

    static EntryKind of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    private static EntryKind choose(Class<?> type) {
        if (type.isArray()) {
            return type.getComponentType().isPrimitive() ? PRIMITIVES : ARRAY;
        } else if (type == String.class) {
            return STRING;
        } else if (type == Class.class) {
            return CLASS;
        } else if (isLambda(type)) {
            return NONE;
        } else if (Handle.class.isAssignableFrom(type) || type == Team.Member.class) {
            return ProductClasses.isRuntime(type.getName()) ? NONE : FIELDS;
        } else if (ProductClasses.isRuntime(type.getName())) {
            return NONE;
        } else if (Enum.class.isAssignableFrom(type)) {
            return ENUM;
        } else if (SavedCollections.has(type)) {
            return COLLECTION;
        }
        boolean serializable = Serializable.class.isAssignableFrom(type);
        if (isJdk(type) || Proxy.isProxyClass(type)) {
            return serializable ? SERIAL : chooseForJdk(type);
        }
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (serializable && (hasHooks(level) || Externalizable.class.isAssignableFrom(level))) {
                return SERIAL;
            } else if (ProductClasses.has(level.getName()) && !Throwable.class.isAssignableFrom(level)) {
                return NONE;
            } else if (isJdk(level) && hasState(level)) {
                return serializable ? SERIAL : NONE;
            }
        }
        return FIELDS;
    }

    private static EntryKind chooseForJdk(Class<?> type) {
        if (PLAIN_JDK_CLASSES.contains(type.getName()) || RandomGenerator.class.isAssignableFrom(type)) {
            return FIELDS;
        } else if (Charset.class.isAssignableFrom(type)) {
            return CHARSET;
        }
        return type == Path.of("").getClass() ? PATH : NONE;
    }

    static boolean isLambda(Class<?> type) {
        return type.isHidden() || type == SerializedLambda.class;
    }

    /** Not by class loader: the application's defines the random generators of JDK 17. */
    static boolean isJdk(Class<?> type) {
        String module = type.getModule().getName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }

    private static boolean hasHooks(Class<?> level) {
        return Stream.of(level.getDeclaredMethods())
                        .anyMatch(method -> HOOKS.contains(method.getName())
                                && Stream.of(method.getParameterTypes())
                                        .allMatch(type -> type.getName().startsWith("java.io.Object")))
                || Stream.of(level.getDeclaredFields())
                        .anyMatch(field -> field.getName().equals("serialPersistentFields"));
    }

    private static boolean hasState(Class<?> level) {
        return Stream.of(level.getDeclaredFields())
                .anyMatch(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0);
    }
}
