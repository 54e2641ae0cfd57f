package jp.internal.paths;

import jp.internal.objects.Handle;
import jp.internal.objects.ObjectGuard;
import org.jspecify.annotations.Nullable;

/** The counterpart of a {@link RemoteCursor} for a value on this node, in a job that moves objects: it keeps the owner here. */
public final class LocalCursor {
    public final Object value;
    private final Handle owner;
    private boolean released;

    private LocalCursor(Object value, Handle owner) {
        this.value = value;
        this.owner = owner;
        ObjectGuard.stay(owner);
    }

    /** Makes a cursor of a value that was reached from a remote object, or from another cursor. */
    public static @Nullable Object of(@Nullable Object value, @Nullable Object from) {
        if (!ObjectGuard.ENABLED || value == null) {
            return value;
        }
        if (from instanceof LocalCursor local) {
            return new LocalCursor(value, local.owner);
        }
        return from instanceof Handle owner ? new LocalCursor(value, owner) : value;
    }

    /** The value that a cursor on this node stands for. */
    public static @Nullable Object valueOf(@Nullable Object cursor) {
        return ObjectGuard.ENABLED && cursor instanceof LocalCursor local ? local.value : cursor;
    }

    /** Lets the owner go, if the cursor is one of these and has not yet. */
    public static void release(@Nullable Object cursor) {
        if (ObjectGuard.ENABLED && cursor instanceof LocalCursor local && !local.released) {
            local.released = true;
            ObjectGuard.leave(local.owner);
        }
    }
}
