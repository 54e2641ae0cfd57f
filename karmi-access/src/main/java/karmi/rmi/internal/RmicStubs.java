package karmi.rmi.internal;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.rmi.Remote;
import java.rmi.StubNotFoundException;
import java.rmi.server.RemoteRef;
import java.util.Arrays;
import java.util.List;
import karmi.rmi.internal.marshal.MessageClassLoader;
import org.jspecify.annotations.Nullable;

/** The classes {@code Foo_Stub} that the JDK's former stub compiler made, and that some libraries still bring. */
@SuppressWarnings("deprecation") // They are built on deprecated classes.
final class RmicStubs {
    private static final ClassValue<Boolean> HAS_ONE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return required(type) != null;
            } catch (StubNotFoundException e) {
                return false;
            }
        }
    };

    private RmicStubs() {}

    /** The stub class for an exported object's class, if there is one that can be used. */
    static @Nullable Class<?> optional(Class<?> server) throws StubNotFoundException {
        return HAS_ONE.get(server) ? required(server) : null;
    }

    static Class<?> required(Class<?> server) throws StubNotFoundException {
        Class<?> named = server;
        while (!namesRemoteInterface(named)) {
            named = named.getSuperclass();
        }
        String name = named.getName() + "_Stub";
        Class<?> type;
        try {
            type = Class.forName(name, false, named.getClassLoader()).asSubclass(java.rmi.server.RemoteStub.class);
            Constructor<?> unused = type.getConstructor(RemoteRef.class);
        } catch (ClassNotFoundException e) {
            throw new StubNotFoundException("Stub class not found: " + name + "; exportObject(obj, 0) needs none", e);
        } catch (NoSuchMethodException | ClassCastException e) {
            throw new StubNotFoundException(name + " is no RemoteStub with a public constructor for a RemoteRef", e);
        }
        List<Class<?>> fields = Arrays.stream(type.getDeclaredFields())
                .<Class<?>>map(Field::getType)
                .toList();
        if (fields.contains(java.rmi.server.Operation[].class) && !fields.contains(Method.class)) {
            throw new StubNotFoundException(
                    name + " is from rmic -v1.1, which KaRMI does not run; call exportObject(obj, 0)");
        }
        return type;
    }

    private static boolean namesRemoteInterface(Class<?> type) {
        for (Class<?> parent : type.getInterfaces()) {
            if (Remote.class.isAssignableFrom(parent)) {
                return true;
            }
        }
        return false;
    }

    /** The class that a stub which has arrived names. A JVM that lacks it does without. */
    static @Nullable Class<?> named(@Nullable String name, MessageClassLoader loaders) {
        try {
            Class<?> type = name == null ? null : loaders.resolve(name);
            return type != null && java.rmi.server.RemoteStub.class.isAssignableFrom(type) ? type : null;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** Makes a stub of this class, which calls the given one. */
    static Remote before(Remote stub, Class<?> type) {
        try {
            return (Remote) type.getConstructor(RemoteRef.class).newInstance(new StubRef(stub));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a " + type.getName(), e);
        }
    }
}
