package jp.internal.sharedstatics;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import jp.internal.shared.Mirror;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * One class's shared variables on this node. While its initializer runs, the JVM would hold up any other thread that used them,
 * and that thread may be one which the initializer's calls need. So until {@link #connect}, only an array stands for them.
 */
final class StaticsMirror implements Mirror {
    private final Field[] fields;

    /** What each variable held when it was last looked at. */
    private final @Nullable Object[] values;

    private boolean connected;

    StaticsMirror(Class<?> type, String[] names) {
        fields = new Field[names.length];
        values = new Object[names.length];
        for (int i = 0; i < names.length; i++) {
            try {
                fields[i] = type.getDeclaredField(names[i]);
            } catch (NoSuchFieldException e) {
                throw new RemoteError("The class " + type.getName() + " has lost its shared variable " + names[i], e);
            }
            fields[i].setAccessible(true);
            values[i] = read(i);
        }
    }

    synchronized @Nullable Object[] values() {
        return values.clone();
    }

    /** Must be the last thing in an initializer that can wait. Gives the values. */
    synchronized @Nullable Object[] connect() {
        connected = true;
        for (int i = 0; i < values.length; i++) {
            set(i, values[i]);
        }
        return values();
    }

    private boolean isLive(int index) {
        return connected && !Modifier.isFinal(fields[index].getModifiers());
    }

    /** A primitive that has not changed comes in the same box as before. */
    @Override
    public synchronized @Nullable Object get(int index) {
        if (isLive(index)) {
            Object value = read(index);
            if (!fields[index].getType().isPrimitive() || !Objects.equals(value, values[index])) {
                values[index] = value;
            }
        }
        return values[index];
    }

    @Override
    public synchronized void set(int index, @Nullable Object value) {
        values[index] = value;
        try {
            if (isLive(index)) {
                fields[index].set(null, value);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private @Nullable Object read(int index) {
        try {
            return fields[index].get(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
