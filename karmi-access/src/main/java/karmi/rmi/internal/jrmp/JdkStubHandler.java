package karmi.rmi.internal.jrmp;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.rmi.Remote;
import java.rmi.server.RemoteObject;
import java.rmi.server.RemoteObjectInvocationHandler;
import java.rmi.server.RemoteRef;
import java.util.Objects;
import karmi.access.internal.stub.Stub;
import org.jspecify.annotations.Nullable;

/**
 * The handler of a proxy that calls by KaRMI, but is a JDK stub in all else. It equals the JDK's stubs for its object, in
 * both directions, and the JDK's streams write it as one.
 */
public class JdkStubHandler extends RemoteObjectInvocationHandler implements Stub.ProxyHandler {
    private static final long serialVersionUID = 1L;

    private final transient Stub stub;

    protected JdkStubHandler(RemoteRef jdk, Stub stub) {
        super(jdk);
        this.stub = stub;
    }

    /** What a JDK stub refers to. Null for any other object. */
    protected static @Nullable RemoteRef refOf(Remote stub) {
        Object holder = Proxy.isProxyClass(stub.getClass()) ? Proxy.getInvocationHandler(stub) : stub;
        return holder instanceof RemoteObject remote ? remote.getRef() : null;
    }

    protected final Remote proxy() {
        return (Remote) Proxy.newProxyInstance(
                stub.getClass().getClassLoader(), stub.getClass().getInterfaces(), this);
    }

    @Override
    public final Stub stub() {
        return stub;
    }

    @Override
    public final @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
        return method.getDeclaringClass() == Object.class
                ? super.invoke(proxy, method, arguments)
                : call(method, arguments);
    }

    protected @Nullable Object call(Method method, @Nullable Object[] arguments) throws Throwable {
        return callOn(stub, method, arguments);
    }

    protected static @Nullable Object callOn(Remote target, Method method, @Nullable Object[] arguments)
            throws Throwable {
        try {
            // The interface need not be public.
            method.trySetAccessible();
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    protected final Object writeReplace() {
        return new RemoteObjectInvocationHandler(ref);
    }
}
