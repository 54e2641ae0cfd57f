package jp.gen;

import jp.internal.cluster.Job;
import jp.internal.paths.ArrayRangeCopy;
import jp.internal.paths.LocalCursor;
import jp.internal.paths.RemoteCursor;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/**
 * The steps of paths that need the runtime. A cursor is how far a path has got when an operand with side effects comes
 * next: a {@link RemoteCursor} if the value is on another node; else the value itself, or a {@link LocalCursor} if
 * its owner could move.
 */
public final class Cursors {
    private Cursors() {}

    public static @Nullable RemoteReference homeOf(@Nullable Object cursor) {
        return cursor instanceof RemoteCursor remote ? remote.reference() : null;
    }

    /** On the owner's own node: makes a cursor of a value that was reached from an object or a cursor. */
    public static @Nullable Object tie(@Nullable Object value, @Nullable Object from) {
        return LocalCursor.of(value, from);
    }

    /** On the owner's own node: gives the value that a cursor stands for. */
    public static @Nullable Object valueOf(@Nullable Object cursor) {
        return LocalCursor.valueOf(cursor);
    }

    /** At the owner: gives the number to send in place of a value that was reached from a call's target. */
    public static long hold(@Nullable Object value, @Nullable Object target) {
        return RemoteCursor.hold(Job.current(), value, target);
    }

    /** At the caller: makes a cursor of that number. */
    public static @Nullable Object adopt(long number, RemoteReference owner) {
        return number == 0 ? null : new RemoteCursor(owner, number);
    }

    /** At the owner: gives the value that a cursor stands for, and frees it if no step follows. */
    public static Object open(Object target, boolean last) {
        return RemoteCursor.open(target, last);
    }

    /** At the caller, after the last step from a cursor. */
    public static void spent(@Nullable Object cursor) {
        if (cursor instanceof RemoteCursor remote) {
            remote.spent();
        } else {
            LocalCursor.release(cursor);
        }
    }

    /** At the caller, when an exception comes before that. */
    public static void release(@Nullable Object cursor) {
        if (cursor instanceof RemoteCursor remote) {
            remote.release();
        } else {
            LocalCursor.release(cursor);
        }
    }

    /** Ends a path whose value is only compared with null, so that the value need not be copied. */
    public static @Nullable String presence(@Nullable Object value) {
        return value == null ? null : "";
    }

    /** {@code System.arraycopy} where an array is a cursor, and the two have different owners. */
    public static void arraycopy(Object source, int from, Object target, int to, int length) {
        ArrayRangeCopy.between(Job.current(), valueOf(source), from, valueOf(target), to, length);
        spent(source);
        spent(target);
    }

    /** {@code System.arraycopy} between two cursors of one owner. */
    public static void arraycopyWithin(Object source, int from, Object target, int to, int length) {
        ArrayRangeCopy.within(Job.current(), valueOf(source), from, valueOf(target), to, length);
        spent(source);
        spent(target);
    }
}
