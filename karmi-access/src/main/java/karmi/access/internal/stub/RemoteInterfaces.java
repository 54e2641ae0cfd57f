package karmi.access.internal.stub;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;

/** What makes an interface remote, and which of its methods are. */
public final class RemoteInterfaces {
    private RemoteInterfaces() {}

    public static void check(Class<?> type) {
        if (!type.isInterface() || !Remote.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(
                    "A stub needs an interface that extends java.rmi.Remote, and " + type.getName() + " is none");
        }
        if (type.isSealed()) {
            throw new IllegalArgumentException("A stub cannot implement the sealed interface " + type.getName());
        }
    }

    /** All the remote interfaces of a class, inherited ones too. */
    public static List<Class<?>> implementedBy(Class<?> server) {
        Set<Class<?>> found = new LinkedHashSet<>();
        for (Class<?> type = server; type != null; type = type.getSuperclass()) {
            collect(type, found);
        }
        if (found.size() > 1) {
            found.remove(Remote.class);
        }
        return List.copyOf(found);
    }

    private static void collect(Class<?> type, Set<Class<?>> found) {
        for (Class<?> parent : type.getInterfaces()) {
            if (Remote.class.isAssignableFrom(parent) && found.add(parent)) {
                collect(parent, found);
            }
        }
    }

    public static List<Method> methodsOf(Class<?> remote) {
        List<Method> methods = new ArrayList<>();
        for (Method method : remote.getMethods()) {
            if (Modifier.isStatic(method.getModifiers())) {
                continue;
            }
            if (!declaresRemoteException(method) && !FutureMethods.isAsynchronous(method)) {
                throw new IllegalArgumentException("A remote method must declare java.rmi.RemoteException: " + method);
            }
            methods.add(method);
        }
        return methods;
    }

    private static boolean declaresRemoteException(Method method) {
        for (Class<?> thrown : method.getExceptionTypes()) {
            if (thrown.isAssignableFrom(RemoteException.class)) {
                return true;
            }
        }
        return false;
    }

    public static String operationName(Method method) {
        return method.getDeclaringClass().getName() + "." + method.getName() + Type.getMethodDescriptor(method);
    }
}
