package jp.internal.objects;

import org.jspecify.annotations.Nullable;

/** The counterpart of a {@link Pin} for a value on this node, in a job that moves objects: it keeps the owner here. */
public final class Tie {
    final Object value;
    private final Handle owner;
    private boolean released;

    private Tie(Object value, Handle owner) {
        this.value = value;
        this.owner = owner;
        Guard.stay(owner);
    }

    /** Makes a cursor of a value that was reached from a remote object, or from another cursor. */
    public static @Nullable Object of(@Nullable Object value, @Nullable Object from) {
        if (!Guard.ENABLED || value == null) {
            return value;
        }
        if (from instanceof Tie tie) {
            return new Tie(value, tie.owner);
        }
        return from instanceof Handle owner ? new Tie(value, owner) : value;
    }

    /** The value that a cursor on this node stands for. */
    public static @Nullable Object valueOf(@Nullable Object cursor) {
        return Guard.ENABLED && cursor instanceof Tie tie ? tie.value : cursor;
    }

    /** Lets the owner go, if the cursor is a tie and has not yet. */
    public static void release(@Nullable Object cursor) {
        if (Guard.ENABLED && cursor instanceof Tie tie && !tie.released) {
            tie.released = true;
            Guard.leave(tie.owner);
        }
    }
}
