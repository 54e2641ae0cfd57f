package jp.internal.objects;

import java.lang.reflect.Array;
import java.util.Objects;
import jp.gen.Copies;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/** {@code System.arraycopy} between arrays that may be pinned on other nodes. Only the range moves. */
public final class RangeCopy {
    private static final class Remote {
        static final Builtin SLICE =
                on("slice", (held, args) -> slice(Pin.open(held, true), (Integer) args.get(0), (Integer) args.get(1)));

        static final Builtin PASTE = on("paste", (held, args) -> {
            paste(args.get(0), Pin.open(held, true), (Integer) args.get(1));
            return null;
        });

        static final Builtin WITHIN = on("within", (held, args) -> {
            Object source = Pin.open(held, true);
            Pin.Held target = Pin.find((Long) args.get(1));
            System.arraycopy(source, (Integer) args.get(0), target.value, (Integer) args.get(2), (Integer) args.get(3));
            target.free();
            return null;
        });

        private static Builtin on(String member, Builtin.Body<Object> body) {
            return Builtin.of(Remote.class, Object.class, member, body);
        }
    }

    private RangeCopy() {}

    /** Gives a range as an array of its own, and fails as {@code System.arraycopy} would. */
    public static Object slice(Object source, int position, int length) {
        Class<?> element = source.getClass().getComponentType();
        if (element == null || position < 0 || length < 0 || length > Array.getLength(source) - position) {
            // For the JVM's own exception, without allocating a bad length.
            System.arraycopy(source, position, source, 0, length);
        }
        Object slice = Array.newInstance(element, length);
        System.arraycopy(source, position, slice, 0, length);
        return slice;
    }

    public static void paste(Object slice, Object target, int position) {
        System.arraycopy(slice, 0, target, position, Array.getLength(slice));
    }

    /** Copies between arrays of different owners, so the elements are copied too. */
    public static void between(@Nullable Object source, int from, @Nullable Object target, int to, int length) {
        Objects.requireNonNull(source);
        Objects.requireNonNull(target);
        Object slice;
        if (source instanceof Pin pin) {
            slice = Objects.requireNonNull(Remote.SLICE.send(pin.reference(), from, length));
        } else {
            slice = slice(source, from, length);
        }
        if (target instanceof Pin pin) {
            Remote.PASTE.send(pin.reference(), slice, to);
        } else {
            paste(source instanceof Pin ? slice : Copies.argument(slice, "System.arraycopy:src"), target, to);
        }
    }

    /** Copies between arrays of one owner, so the elements stay the same objects. */
    public static void within(@Nullable Object source, int from, @Nullable Object target, int to, int length) {
        if (source instanceof Pin first
                && target instanceof Pin second
                && first.reference().peer() == second.reference().peer()) {
            RemoteReference other = second.reference();
            Remote.WITHIN.send(first.reference(), from, other.objectNumber(), to, length);
        } else if (source == null || target == null || source instanceof Pin || target instanceof Pin) {
            // One array is null, or another thread changed the variable that named the owner.
            between(source, from, target, to, length);
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }
}
