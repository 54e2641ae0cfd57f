package jp.internal.reflect;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jp.internal.cluster.Job;
import jp.internal.objects.Companions;
import jp.internal.objects.StandIns;
import org.jspecify.annotations.Nullable;

/**
 * What the agent puts around the getters and setters of {@link Field}, which still check access and types, and in place of
 * the field instructions of code that {@code jpc} did not compile.
 */
public final class FieldHooks {
    private FieldHooks() {}

    /** Follows a getter, and corrects what that has seen. */
    public static @Nullable Object got(@Nullable Object seen, Field field, @Nullable Object target) {
        if (isDirect(field, target)) {
            return seen;
        }
        Object value = remote(field).get(target);
        return seen != null && field.getType().isPrimitive() ? widen(value, seen.getClass()) : value;
    }

    /** As {@code getLong} does to an {@code int}. */
    private static Object widen(@Nullable Object value, Class<?> box) {
        Object cell = Array.newInstance(MethodType.methodType(box).unwrap().returnType(), 1);
        Array.set(cell, 0, value);
        return Array.get(cell, 0);
    }

    /** Gives a setter its target. That is a throwaway instance if {@link #set} is to write, since a stand-in can hold a cached copy. */
    public static @Nullable Object targetOfSet(Field field, @Nullable Object target) throws IllegalAccessException {
        if (isDirect(field, target)) {
            return target;
        }
        RemoteField remote = remote(field);
        if (!remote.isStatic) {
            return target == null ? null : StandIns.allocate(target.getClass());
        }
        Companions.of(remote.owner).initialize();
        if (remote.isReplicated) {
            throw new IllegalAccessException("Can not set static final field " + remote);
        }
        return null;
    }

    /** Follows a setter. */
    public static void set(Field field, @Nullable Object target, @Nullable Object value) {
        MarkedFields.storing(value, field);
        if (!isDirect(field, target)
                && !(Modifier.isStatic(field.getModifiers()) && Job.current().node() == 0)) {
            remote(field).set(target, value);
        }
    }

    public static @Nullable Object read(@Nullable Object target, Class<?> owner, String name) {
        return RemoteField.of(owner, name).get(target);
    }

    public static void write(@Nullable Object target, @Nullable Object value, Class<?> owner, String name) {
        RemoteField.of(owner, name).set(target, value);
    }

    private static boolean isDirect(Field field, @Nullable Object target) {
        return !RemoteField.isRemote(field)
                || (!Modifier.isStatic(field.getModifiers()) && RemoteField.isDirect(target));
    }

    private static RemoteField remote(Field field) {
        return RemoteField.of(field.getDeclaringClass(), field.getName());
    }
}
