package jp.gen;

import jp.internal.objects.Pin;
import jp.internal.objects.RangeCopy;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/**
 * The steps of paths that need the runtime. A cursor is how far a path has got when an operand with side effects comes
 * next: the value itself if that is on this node or null, and otherwise a pin.
 */
public final class Cursors {
    private Cursors() {}

    public static @Nullable RemoteReference homeOf(@Nullable Object cursor) {
        return cursor instanceof Pin pin ? pin.reference() : null;
    }

    /** At the owner: gives the number to send in place of a value. */
    public static long hold(@Nullable Object value) {
        return Pin.hold(value);
    }

    /** At the caller: makes a cursor of that number. */
    public static @Nullable Object adopt(long number, RemoteReference owner) {
        return number == 0 ? null : new Pin(owner, number);
    }

    /** At the owner: gives the value that a cursor stands for, and frees it if no step follows. */
    public static Object open(Object target, boolean last) {
        return Pin.open(target, last);
    }

    /** At the caller, after the last step from a pin. */
    public static void spent(Object cursor) {
        ((Pin) cursor).spent();
    }

    /** Ends a path whose value is only compared with null, so that the value need not be copied. */
    public static @Nullable String presence(@Nullable Object value) {
        return value == null ? null : "";
    }

    /** {@code System.arraycopy} where an array is a cursor, and the two have different owners. */
    public static void arraycopy(Object source, int from, Object target, int to, int length) {
        RangeCopy.between(source, from, target, to, length);
    }

    /** {@code System.arraycopy} between two cursors of one owner. */
    public static void arraycopyWithin(Object source, int from, Object target, int to, int length) {
        RangeCopy.within(source, from, target, to, length);
    }
}
