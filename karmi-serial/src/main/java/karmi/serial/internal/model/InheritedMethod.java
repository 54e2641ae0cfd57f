package karmi.serial.internal.model;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A public method as a JDK class has it, whatever the program's subclass overrides it with. */
public final class InheritedMethod {
    private final MethodHandle method;

    /** The levels are those of the type, and are empty if it is a JDK class itself. */
    public InheritedMethod(
            Class<?> type, List<SerialLevel> levels, String name, Class<?> result, Class<?>... parameters) {
        MethodType signature = MethodType.methodType(result, parameters);
        try {
            if (levels.isEmpty()) {
                method = MethodHandles.publicLookup().findVirtual(type, name, signature);
            } else {
                Class<?> top = levels.get(0).type;
                method = MethodHandles.privateLookupIn(top, MethodHandles.lookup())
                        .findSpecial(top.getSuperclass(), name, signature, top);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    /** The first argument is the receiver. */
    public @Nullable Object call(@Nullable Object... arguments) {
        try {
            return method.invokeWithArguments(arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
