package jp.internal.reflect;

import static java.lang.invoke.VarHandle.AccessMode.COMPARE_AND_SET;
import static java.lang.invoke.VarHandle.AccessMode.GET_VOLATILE;
import static java.lang.invoke.VarHandle.AccessMode.SET_VOLATILE;
import static jp.internal.reflect.RemoteField.isDirect;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Field updaters that act on the object's node. The agent puts a {@code newUpdater} after each of the JDK's, which has
 * checked the field and the caller's access.
 */
public final class RemoteFieldUpdaters {
    private RemoteFieldUpdaters() {}

    public static AtomicIntegerFieldUpdater<?> newUpdater(
            AtomicIntegerFieldUpdater<?> made, Class<?> owner, String name) {
        return (AtomicIntegerFieldUpdater<?>) inPlaceOf(made, RemoteField.of(owner, name));
    }

    public static AtomicLongFieldUpdater<?> newUpdater(AtomicLongFieldUpdater<?> made, Class<?> owner, String name) {
        return (AtomicLongFieldUpdater<?>) inPlaceOf(made, RemoteField.of(owner, name));
    }

    public static AtomicReferenceFieldUpdater<?, ?> newUpdater(
            AtomicReferenceFieldUpdater<?, ?> made, Class<?> owner, Class<?> type, String name) {
        return (AtomicReferenceFieldUpdater<?, ?>) inPlaceOf(made, RemoteField.of(owner, name));
    }

    private static Object inPlaceOf(Object made, RemoteField field) {
        return FieldAccessors.register(
                field.isRemote() || MarkedFields.isMarked(field.field) ? of(field) : made, field);
    }

    static Object of(RemoteField field) {
        Class<?> type = field.type();
        return type == int.class
                ? new OfInt<>(field)
                : type == long.class ? new OfLong<>(field) : new OfReference<>(field);
    }

    private static final class OfInt<T> extends AtomicIntegerFieldUpdater<T> {
        private final RemoteField field;
        private final VarHandle handle;

        OfInt(RemoteField field) {
            this.field = field;
            this.handle = field.handle();
        }

        @Override
        public int get(T target) {
            return isDirect(target)
                    ? (int) handle.getVolatile(target)
                    : (Integer) Objects.requireNonNull(field.access(GET_VOLATILE, target));
        }

        @Override
        public void set(T target, int value) {
            if (isDirect(target)) {
                handle.setVolatile(target, value);
            } else {
                field.access(SET_VOLATILE, target, value);
            }
        }

        @Override
        public void lazySet(T target, int value) {
            set(target, value);
        }

        @Override
        public boolean compareAndSet(T target, int expected, int value) {
            return isDirect(target)
                    ? handle.compareAndSet(target, expected, value)
                    : Boolean.TRUE.equals(field.access(COMPARE_AND_SET, target, expected, value));
        }

        @Override
        public boolean weakCompareAndSet(T target, int expected, int value) {
            return compareAndSet(target, expected, value);
        }
    }

    private static final class OfLong<T> extends AtomicLongFieldUpdater<T> {
        private final RemoteField field;
        private final VarHandle handle;

        OfLong(RemoteField field) {
            this.field = field;
            this.handle = field.handle();
        }

        @Override
        public long get(T target) {
            return isDirect(target)
                    ? (long) handle.getVolatile(target)
                    : (Long) Objects.requireNonNull(field.access(GET_VOLATILE, target));
        }

        @Override
        public void set(T target, long value) {
            if (isDirect(target)) {
                handle.setVolatile(target, value);
            } else {
                field.access(SET_VOLATILE, target, value);
            }
        }

        @Override
        public void lazySet(T target, long value) {
            set(target, value);
        }

        @Override
        public boolean compareAndSet(T target, long expected, long value) {
            return isDirect(target)
                    ? handle.compareAndSet(target, expected, value)
                    : Boolean.TRUE.equals(field.access(COMPARE_AND_SET, target, expected, value));
        }

        @Override
        public boolean weakCompareAndSet(T target, long expected, long value) {
            return compareAndSet(target, expected, value);
        }
    }

    private static final class OfReference<T, V> extends AtomicReferenceFieldUpdater<T, V> {
        private final RemoteField field;
        private final VarHandle handle;

        OfReference(RemoteField field) {
            this.field = field;
            this.handle = field.handle();
        }

        @Override
        @SuppressWarnings("unchecked") // The field has that type.
        public @Nullable V get(T target) {
            return isDirect(target) ? (V) handle.getVolatile(target) : (V) field.access(GET_VOLATILE, target);
        }

        @Override
        public void set(T target, @Nullable V value) {
            MarkedFields.storing(value, field.field);
            if (isDirect(target)) {
                handle.setVolatile(target, value);
            } else {
                field.access(SET_VOLATILE, target, value);
            }
        }

        @Override
        public void lazySet(T target, @Nullable V value) {
            set(target, value);
        }

        @Override
        public boolean compareAndSet(T target, @Nullable V expected, @Nullable V value) {
            MarkedFields.storing(value, field.field);
            return isDirect(target)
                    ? handle.compareAndSet(target, expected, value)
                    : Boolean.TRUE.equals(field.access(COMPARE_AND_SET, target, expected, value));
        }

        @Override
        public boolean weakCompareAndSet(T target, @Nullable V expected, @Nullable V value) {
            return compareAndSet(target, expected, value);
        }
    }
}
