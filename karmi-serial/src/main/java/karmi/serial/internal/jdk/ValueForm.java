package karmi.serial.internal.jdk;

import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the objects of one class apart into values that can be copied, and builds an object from the copies. */
public interface ValueForm {
    /** One object of the class cannot be copied. The message follows the word "because". */
    final class Unsupported extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unsupported(String reason) {
            super(reason);
        }
    }

    /** The class that the receiver is told, and for which it finds the same form. */
    Class<?> type();

    /** Whether a local copy is the object itself. */
    default boolean passesAsItIs() {
        return false;
    }

    /** The fields that the parts after the first come from, which must be the same on both nodes. */
    default List<Field> fields() {
        return List.of();
    }

    @Nullable
    Object[] split(Object value) throws ReflectiveOperationException;

    Object create(@Nullable Object[] parts) throws ReflectiveOperationException;
}
