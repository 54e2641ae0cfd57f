package karmi.reference.spi.analysis;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Set;
import karmi.reference.internal.analysis.InertCopyPolicy;
import karmi.serial.Copier;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/** Copies only graphs without serialization hooks of the program's. Nobody can tell when, where or how often those are copied. */
public final class InertGraphs implements ObjectPolicy {
    private static final Set<String> HOOKS =
            Set.of("writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve");

    /** Above so many elements, another copy of an array costs more than a round trip saves. */
    private static final int LARGE = 4096;

    private final ObjectPolicy policy;

    private InertGraphs(ObjectPolicy policy) {
        this.policy = policy;
    }

    /** It throws a runtime exception before it would run a hook, or other code of the program's that can show. */
    public static Copier copierFor(ObjectPolicy policy) {
        return new Copier(new InertCopyPolicy(policy));
    }

    /** The part of that copier's policy that refuses hooks. */
    public static ObjectPolicy policyFor(ObjectPolicy policy) {
        return new InertGraphs(policy);
    }

    /** Whether a class is the JDK's or this product's. Their hooks only rebuild their objects. */
    public static boolean isTrusted(Class<?> type) {
        return type.getClassLoader() == null || ProductClasses.has(type.getName());
    }

    /** A string or a box. */
    public static boolean isValue(Object value) {
        return value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || (value instanceof Number && value.getClass().getName().startsWith("java.lang."));
    }

    /** An array of primitives. */
    public static boolean isFlat(Object value) {
        return value.getClass().isArray() && !(value instanceof Object[]);
    }

    /** Whether it refers to no other object. */
    public static boolean isLeaf(@Nullable Object value) {
        return value == null || isValue(value) || isFlat(value);
    }

    public static boolean isLarge(@Nullable Object value) {
        return value != null && value.getClass().isArray() && Array.getLength(value) > LARGE;
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        Treatment treatment = policy.treatmentOf(type);
        if (treatment != Treatment.REFERENCE && hasHooks(type)) {
            return Treatment.REPLACE;
        }
        return treatment;
    }

    public static boolean hasHooks(Class<?> type) {
        return Hooks.OF_CLASS.get(type);
    }

    @Override
    public Object replace(Object value) {
        Object replaced = policy.treatmentOf(value.getClass()) == Treatment.REPLACE ? policy.replace(value) : value;
        if (replaced.getClass() == value.getClass() && hasHooks(value.getClass())) {
            throw new CopyException(
                    CopyException.Kind.UNCOPYABLE, value.getClass().getName() + " has serialization hooks", null);
        }
        return replaced;
    }

    @Override
    public Object copyReference(Object value) {
        return policy.copyReference(value);
    }

    private static final class Hooks extends ClassValue<Boolean> {
        static final Hooks OF_CLASS = new Hooks();

        @Override
        protected Boolean computeValue(Class<?> type) {
            if (isTrusted(type)) {
                return false;
            }
            if (!Serializable.class.isAssignableFrom(type)) {
                return false;
            }
            for (Method method : type.getDeclaredMethods()) {
                if (HOOKS.contains(method.getName())) {
                    return !type.isHidden();
                }
            }
            Class<?> parent = Objects.requireNonNull(type.getSuperclass());
            // A superclass that is not serializable has its constructor run.
            boolean constructs = parent.getClassLoader() != null && !Serializable.class.isAssignableFrom(parent);
            return Externalizable.class.isAssignableFrom(type) || constructs || get(parent);
        }
    }
}
