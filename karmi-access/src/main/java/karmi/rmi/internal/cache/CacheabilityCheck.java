package karmi.rmi.internal.cache;

import java.util.ConcurrentModificationException;
import java.util.NoSuchElementException;
import karmi.reference.spi.cache.StateSnapshots;
import org.jspecify.annotations.Nullable;

/** Copies an object once when caching is switched on, so that the provider hears of a state that no client could get. */
final class CacheabilityCheck {
    private static final int DEEPEST_CAUSE = 16;

    private CacheabilityCheck() {}

    /** Throws {@link IllegalArgumentException} if the object cannot be cached */
    static void check(Object object, StateSnapshots snapshots) {
        Class<?> type = object.getClass();
        StateFields stateFields;
        try {
            stateFields = StateFields.of(type);
        } catch (IllegalArgumentException e) {
            throw refusal(type, e.getMessage(), null);
        }
        if (ReadOnlyRemoteMethods.of(type).names().isEmpty()) {
            throw refusal(type, "none of its remote methods can run on a copy; mark one @karmi.rmi.ReadOnly", null);
        }
        @Nullable Object[] values = stateFields.valuesOf(object);
        if (failureOf(values, object, snapshots) == null) {
            return;
        }
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            RuntimeException failure = value == null ? null : failureOf(value, object, snapshots);
            if (failure != null) {
                String problem = "its field " + stateFields.nameOf(i) + " cannot be copied faithfully: ";
                throw refusal(type, problem + failure.getMessage(), failure);
            }
        }
    }

    private static IllegalArgumentException refusal(Class<?> type, @Nullable String why, @Nullable Throwable cause) {
        return new IllegalArgumentException("Cannot cache a " + type.getName() + ": " + why, cause);
    }

    private static @Nullable RuntimeException failureOf(Object value, Object owner, StateSnapshots snapshots) {
        try {
            snapshots.take(value, new Object[] {value}, owner, Long.MAX_VALUE);
            return null;
        } catch (RuntimeException e) {
            return isRace(e) ? null : e;
        }
    }

    /** Writers may be inside, the caller among them. That is no reason to refuse: each real copy is made without any. */
    private static boolean isRace(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++, cause = cause.getCause()) {
            if (cause instanceof ConcurrentModificationException
                    || cause instanceof IndexOutOfBoundsException
                    || cause instanceof NoSuchElementException) {
                return true;
            }
        }
        return false;
    }
}
