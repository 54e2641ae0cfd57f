package karmi.reference.internal.analysis;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import karmi.Immutable;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.serial.Copier;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * Refuses all that aggregation must not copy early, more often or on another node: what is not {@link InertGraphs}, and what has
 * {@link ConstructionCodeCheck} that can show. It treats those as references, since a copier asks about no other immutable value.
 */
public final class InertCopyPolicy implements ObjectPolicy {
    private final ObjectPolicy policy;
    private final ObjectPolicy inert;

    private final ClassValue<Boolean> refused = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return isOfEnum(type)
                    ? runsCode(elementOf(type))
                    : policy.treatmentOf(type) == Treatment.COPY && canShow(type);
        }
    };

    public InertCopyPolicy(ObjectPolicy policy) {
        this.policy = policy;
        this.inert = InertGraphs.policyFor(policy);
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        if (EnumSet.class.isAssignableFrom(type) || type == EnumMap.class) {
            return Treatment.REPLACE;
        }
        return refused.get(type) ? Treatment.REFERENCE : isOfEnum(type) ? Treatment.COPY : inert.treatmentOf(type);
    }

    /** A node initializes an enum when the first constant arrives. */
    @Override
    public boolean decidesOnEnums() {
        return true;
    }

    @Override
    public Object replace(Object value) {
        if (!(value instanceof EnumSet<?> || value.getClass() == EnumMap.class)) {
            return inert.replace(value);
        }
        try {
            // No method tells the enum of an empty one.
            Object keys = JdkAccess.read(value, value instanceof EnumSet<?> ? "elementType" : "keyType");
            refuseIfShowing((Class<?>) Objects.requireNonNull(keys));
            return value;
        } catch (ReflectiveOperationException e) {
            throw new CopyException(CopyException.Kind.UNCOPYABLE, "The enum of its keys is unknown", e);
        }
    }

    @Override
    public Object copyReference(Object value) {
        refuseIfShowing(value.getClass());
        return inert.copyReference(value);
    }

    private void refuseIfShowing(Class<?> type) {
        if (refused.get(type)) {
            throw new CopyException(
                    CopyException.Kind.UNCOPYABLE, "A copy of " + type + " runs the program's code", null);
        }
    }

    private static Class<?> elementOf(Class<?> type) {
        return type.isArray() ? elementOf(type.getComponentType()) : type;
    }

    private static boolean isOfEnum(Class<?> type) {
        return Enum.class.isAssignableFrom(elementOf(type));
    }

    /** A copier does not look at a field whose declared type is an enum. */
    private static boolean declaresEnumThatRunsCode(@Nullable Class<?> holder) {
        return holder != null
                && !InertGraphs.isTrusted(holder)
                && (Stream.of(holder.getDeclaredFields())
                                .anyMatch(field -> !Modifier.isStatic(field.getModifiers())
                                        && field.getType().isEnum()
                                        && runsCode(field.getType()))
                        || declaresEnumThatRunsCode(holder.getSuperclass()));
    }

    /** A copier skips the fields of an immutable object, and drops what it refuses in those of an exception. */
    private static boolean canShow(Class<?> type) {
        boolean unseen = Immutable.class.isAssignableFrom(type) || Throwable.class.isAssignableFrom(type);
        return runsCode(type) || declaresEnumThatRunsCode(type) || (unseen && mayHoldCode(type, new HashSet<>()));
    }

    private static boolean runsCode(@Nullable Class<?> type) {
        if (type == null || InertGraphs.isTrusted(type) || type.isHidden() || Proxy.isProxyClass(type)) {
            return false;
        }
        return (!type.isInterface() && InertGraphs.hasHooks(type))
                || ConstructionCodeCheck.canShow(type)
                || runsCode(type.getSuperclass())
                || Stream.of(type.getInterfaces()).anyMatch(InertCopyPolicy::runsCode);
    }

    private static boolean mayHoldCode(@Nullable Class<?> holder, Set<Class<?>> holders) {
        if (holder == null || InertGraphs.isTrusted(holder) || !holders.add(holder)) {
            return false;
        }
        for (Field field : holder.getDeclaredFields()) {
            Class<?> type = elementOf(field.getType());
            boolean plain = type.isPrimitive()
                    || (type.isEnum() && !runsCode(type))
                    || Copier.isImmutableJdkClass(type.getName());
            boolean known = Modifier.isFinal(type.getModifiers()) && !InertGraphs.isTrusted(type);
            if (!Modifier.isStatic(field.getModifiers())
                    && !plain
                    && (!known || runsCode(type) || mayHoldCode(type, holders))) {
                return true;
            }
        }
        return mayHoldCode(holder.getSuperclass(), holders);
    }
}
