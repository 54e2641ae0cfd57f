package karmi.rmi.internal.cache;

import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.rmi.Remote;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import karmi.rmi.UnicastRemoteObject;
import karmi.serial.spi.FieldWrites;
import org.jspecify.annotations.Nullable;

/**
 * The fields that are the state of a class's objects. A copy is built from their values, since serializing the object itself
 * would give its stub, and reading it would export it.
 */
final class StateFields {
    private static final ClassValue<StateFields> OF_CLASS = new ClassValue<>() {
        @Override
        protected StateFields computeValue(Class<?> type) {
            return new StateFields(type);
        }
    };

    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    private final String signature;

    private StateFields(Class<?> type) {
        this.type = type;
        if (type.isHidden() || type.isRecord() || Proxy.isProxyClass(type) || Enum.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException("it is a lambda, a proxy, a record or an enum; use a plain class");
        }
        for (Class<?> level = type;
                level != null && level != UnicastRemoteObject.class;
                level = level.getSuperclass()) {
            Arrays.stream(level.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .sorted(Comparator.comparing(Field::getName))
                    .forEach(this::add);
        }
        signature = fields.stream()
                .map(field -> field.getType().getName() + " " + field.getName())
                .collect(Collectors.joining(";"));
    }

    private void add(Field field) {
        if (!field.trySetAccessible()) {
            throw new IllegalArgumentException(
                    "the fields of " + field.getDeclaringClass().getName() + " are out of reach, since "
                            + field.getDeclaringClass().getModule() + " does not open its package");
        }
        if (Modifier.isTransient(field.getModifiers())) {
            throw new IllegalArgumentException("a copy would lack its transient field " + field.getName());
        }
        if (namesRemoteClass(field.getGenericType())) {
            throw new IllegalArgumentException("its field " + field.getName() + " is a "
                    + field.getGenericType().getTypeName()
                    + ", but a copy has stubs in place of exported objects; declare it with their remote interface");
        }
        fields.add(field);
    }

    private static boolean namesRemoteClass(Type type) {
        if (type instanceof Class<?> plain) {
            return plain.isArray()
                    ? namesRemoteClass(plain.getComponentType())
                    : Remote.class.isAssignableFrom(plain) && !plain.isInterface();
        }
        if (type instanceof ParameterizedType generic) {
            return namesRemoteClass(generic.getRawType())
                    || Arrays.stream(generic.getActualTypeArguments()).anyMatch(StateFields::namesRemoteClass);
        }
        if (type instanceof WildcardType wildcard) {
            return namesRemoteClass(wildcard.getUpperBounds()[0]);
        }
        return type instanceof GenericArrayType array && namesRemoteClass(array.getGenericComponentType());
    }

    /** Throws {@link IllegalArgumentException} with the reason, if the class alone shows that a copy would not be the same */
    static StateFields of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** Equal in two JVMs if their versions of the class have the same fields. */
    String signature() {
        return signature;
    }

    String nameOf(int index) {
        return fields.get(index).getName();
    }

    @Nullable
    Object[] valuesOf(Object object) {
        @Nullable Object[] values = new Object[fields.size()];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = fields.get(i).get(object);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("An accessible field was refused", e);
        }
        return values;
    }

    /** Runs no constructor, and so has no finalizer run either. */
    Object build(@Nullable Object[] values, Remote stub) throws ReflectiveOperationException {
        Object copy = Builder.ALLOCATE.invoke(Builder.UNSAFE, type);
        for (int i = 0; i < fields.size(); i++) {
            FieldWrites.set(fields.get(i), copy, values[i]);
        }
        if (copy instanceof UnicastRemoteObject) {
            Builder.STAND_FOR.invoke(copy, stub);
        }
        return copy;
    }

    /** By reflection, because javac warns of every direct use of {@code Unsafe}, and the other method must not be public. */
    private static final class Builder {
        static final Object UNSAFE;
        static final Method ALLOCATE;
        static final Method STAND_FOR;

        static {
            try {
                Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                UNSAFE = instance.get(null);
                ALLOCATE = instance.getType().getMethod("allocateInstance", Class.class);
                STAND_FOR = UnicastRemoteObject.class.getDeclaredMethod("standFor", Remote.class);
                STAND_FOR.setAccessible(true);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Copying objects needs the JDK module jdk.unsupported", e);
            }
        }
    }
}
