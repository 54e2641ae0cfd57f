package karmi.rmi.internal.cache;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import karmi.access.internal.stub.FutureMethods;
import karmi.access.internal.stub.RemoteInterfaces;
import karmi.rmi.ReadOnly;
import karmi.transport.Operation;

/** The remote methods of one class that change nothing. They are named as its interfaces declare them. */
final class ReadOnlyRemoteMethods {
    private static final ClassValue<ReadOnlyRemoteMethods> OF_CLASS = new ClassValue<>() {
        @Override
        protected ReadOnlyRemoteMethods computeValue(Class<?> type) {
            return new ReadOnlyRemoteMethods(type);
        }
    };

    private final Set<Method> all = new HashSet<>();

    /** Those that run on copies. A future may be completed by work that only the server does. */
    private final Map<String, Method> portable = new HashMap<>();

    private ReadOnlyRemoteMethods(Class<?> type) {
        List<Class<?>> interfaces = RemoteInterfaces.implementedBy(type);
        for (Class<?> remote : interfaces) {
            for (Method method : remote.getMethods()) {
                if (!Modifier.isStatic(method.getModifiers())
                        && (isMarked(type, method) || interfaces.stream().anyMatch(any -> isMarked(any, method)))) {
                    all.add(method);
                    if (!FutureMethods.isAsynchronous(method) && method.trySetAccessible()) {
                        portable.put(RemoteInterfaces.operationName(method), method);
                    }
                }
            }
        }
    }

    private static boolean isMarked(Class<?> owner, Method method) {
        try {
            return owner.getMethod(method.getName(), method.getParameterTypes()).isAnnotationPresent(ReadOnly.class);
        } catch (NoSuchMethodException e) {
            return false;
        }
    }

    static ReadOnlyRemoteMethods of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    Set<Method> all() {
        return all;
    }

    /** The operations that run on copies. */
    Collection<String> names() {
        return portable.keySet();
    }

    /** For a client, whose version of the class may mark other methods: those that both ends take for read-only. */
    Map<Operation, Method> among(String[] serversNames) {
        Map<Operation, Method> agreed = new HashMap<>();
        for (String name : serversNames) {
            Method method = portable.get(name);
            if (method != null) {
                // A stub's names are constants, so each read then compares two references.
                agreed.put(new Operation(name.intern()), method);
            }
        }
        return agreed;
    }
}
