package jp.internal.objects;

import java.lang.reflect.Constructor;
import java.util.Objects;
import jp.lang.RemoteError;
import karmi.reference.RemoteReference;

/** Allocates stand-ins, without running a constructor or an initializer of the program's. */
public final class StandIns {
    private static final ClassValue<Constructor<?>> ALLOCATORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            try {
                // By reflection, because javac warns about any use of jdk.unsupported, and that cannot be suppressed.
                Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
                return (Constructor<?>) Objects.requireNonNull(factory.getMethod(
                                "newConstructorForSerialization", Class.class, Constructor.class)
                        .invoke(
                                factory.getMethod("getReflectionFactory").invoke(null),
                                type,
                                Object.class.getConstructor()));
            } catch (ReflectiveOperationException e) {
                throw new RemoteError("A stand-in needs the JDK's module jdk.unsupported", e);
            }
        }
    };

    private StandIns() {}

    /** Makes one that stands for no object, and only sends its calls somewhere. */
    public static Handle leadingTo(RemoteReference way, Class<?> type) {
        Handle standIn = allocate(type);
        standIn.home = way;
        return standIn;
    }

    /** Makes one whose fields are all empty. */
    public static Handle allocate(Class<?> type) {
        try {
            return (Handle) ALLOCATORS.get(type).newInstance();
        } catch (ReflectiveOperationException e) {
            throw new RemoteError("Cannot make a stand-in for a " + type.getName(), e);
        }
    }
}
