package karmi.reference.internal.runs;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import karmi.Immutable;
import karmi.serial.Copier;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Refuses all that aggregation must not copy early, more often or on another node: what is not {@link Inert}, and what has
 * {@link BuildingCode} that can show. It treats those as references, since a copier asks about no other immutable value.
 */
final class StrictlyInert implements ObjectPolicy {
    private final ObjectPolicy policy;
    private final ObjectPolicy inert;

    private final ClassValue<Boolean> refused = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return policy.treatmentOf(type) == Treatment.COPY && canShow(type);
        }
    };

    StrictlyInert(ObjectPolicy policy) {
        this.policy = policy;
        this.inert = Inert.policyFor(policy);
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        return refused.get(type) ? Treatment.REFERENCE : inert.treatmentOf(type);
    }

    @Override
    public Object replace(Object value) {
        return inert.replace(value);
    }

    @Override
    public Object copyReference(Object value) {
        if (refused.get(value.getClass())) {
            throw new CopyException(
                    CopyException.Kind.UNCOPYABLE, "A copy of " + value.getClass() + " runs the program's code", null);
        }
        return inert.copyReference(value);
    }

    /** A copier skips the fields of an immutable object, and drops what it refuses in those of an exception. */
    private static boolean canShow(Class<?> type) {
        boolean unseen = Immutable.class.isAssignableFrom(type) || Throwable.class.isAssignableFrom(type);
        return runsCode(type) || (unseen && mayHoldCode(type, new HashSet<>()));
    }

    private static boolean runsCode(@Nullable Class<?> type) {
        if (type == null || Inert.isTrusted(type) || type.isHidden() || Proxy.isProxyClass(type)) {
            return false;
        }
        return (!type.isInterface() && Inert.hasHooks(type))
                || BuildingCode.canShow(type)
                || runsCode(type.getSuperclass())
                || Stream.of(type.getInterfaces()).anyMatch(StrictlyInert::runsCode);
    }

    private static boolean mayHoldCode(@Nullable Class<?> holder, Set<Class<?>> holders) {
        if (holder == null || Inert.isTrusted(holder) || !holders.add(holder)) {
            return false;
        }
        for (Field field : holder.getDeclaredFields()) {
            Class<?> type = field.getType();
            while (type.isArray()) {
                type = type.getComponentType();
            }
            boolean plain = type.isPrimitive() || type.isEnum() || Copier.isImmutableJdkClass(type.getName());
            boolean known = Modifier.isFinal(type.getModifiers()) && !Inert.isTrusted(type);
            if (!Modifier.isStatic(field.getModifiers())
                    && !plain
                    && (!known || runsCode(type) || mayHoldCode(type, holders))) {
                return true;
            }
        }
        return mayHoldCode(holder.getSuperclass(), holders);
    }
}
