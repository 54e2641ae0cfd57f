package jp.internal.reflect;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import jp.gen.Companion;
import jp.internal.objects.Handle;
import jp.internal.objects.StackTraceCleaner;
import jp.internal.values.SerializedValue;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * Lets a path's final call read mutable fields of objects on other nodes. {@code GSON.toJson(this)} needs that, since it
 * runs where the variable {@code GSON} lives. The call gets copies, and fails when it returns if it has changed one.
 */
public final class FieldCopies {
    private record Copy(RemoteField field, Object value, SerializedValue serialized) {}

    private static final ThreadLocal<@Nullable List<Copy>> UNVERIFIED = new ThreadLocal<>();

    /** Spares the other jobs the look-up. A thread needs only its own write. */
    private static boolean used;

    private FieldCopies() {}

    /** Returns whether the code that has read this copy may have it. */
    static boolean admit(RemoteField field, Object value) {
        if (!StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> isInPath(frames.iterator()))) {
            return false;
        }
        used = true;
        List<Copy> copies = UNVERIFIED.get();
        if (copies == null) {
            copies = new ArrayList<>();
            UNVERIFIED.set(copies);
        }
        return copies.add(new Copy(field, value, SerializedValue.of(value)));
    }

    /** Whether the innermost companion on the stack has called a method that {@link #verify} follows. */
    private static boolean isInPath(Iterator<StackWalker.StackFrame> frames) {
        Class<?> callee = Handle.class;
        while (frames.hasNext()) {
            Class<?> type = frames.next().getDeclaringClass();
            if (Companion.class.isAssignableFrom(type)) {
                return !Handle.class.isAssignableFrom(callee)
                        && callee.getClassLoader() != null
                        && !callee.getName().matches("(karmi|jp\\.gen|jp\\.internal)\\..*");
            }
            callee = type;
        }
        return false;
    }

    /** The agent puts this after each final call of a path. */
    public static void verify() {
        List<Copy> copies = used ? UNVERIFIED.get() : null;
        if (copies == null) {
            return;
        }
        UNVERIFIED.remove();
        for (Copy copy : copies) {
            if (!copy.serialized.hasSameBytes(SerializedValue.of(copy.value))) {
                RemoteError error = new RemoteError("This call read the field " + copy.field + " from another node, and"
                        + " then changed its " + copy.value.getClass().getTypeName() + ", which was only a copy. Make"
                        + " the call in a method of " + copy.field.owner.getSimpleName() + ", on an object that is in a"
                        + " local variable or one of its own fields.");
                StackTraceCleaner.clean(error);
                throw error;
            }
        }
    }
}
