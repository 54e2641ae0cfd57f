package karmi.serial.internal.jdkcodec;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.wire.ValueTag;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/** A dynamic proxy, as its handler and its interfaces. */
public final class ProxyCodec extends CompositeCodec {
    public ProxyCodec() {
        super(Proxy.class, ValueTag.DESCRIBED, CONSTRUCTED);
    }

    @Override
    public Object[] split(Object value) {
        List<Object> parts = new ArrayList<>();
        parts.add(Proxy.getInvocationHandler(value));
        Collections.addAll(parts, value.getClass().getInterfaces());
        return parts.toArray();
    }

    /** The hook that one of a proxy's interfaces declares. As in the JDK, the handler answers it. */
    public static @Nullable Method hook(Class<?> proxyClass, String name) {
        try {
            Method hook = proxyClass.getMethod(name);
            return hook.getReturnType() == Object.class ? JdkAccess.open(hook) : null;
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    @Override
    public @Nullable Object create(PartialObject partial) throws ReflectiveOperationException {
        Object proxy = define(partial);
        Method readResolve = hook(proxy.getClass(), "readResolve");
        return readResolve == null ? proxy : readResolve.invoke(proxy);
    }

    /** Uses the first class loader, of the handler's and the interfaces', that can define the proxy. */
    private static Object define(PartialObject partial) {
        InvocationHandler handler = part(partial, 0, InvocationHandler.class);
        Class<?>[] interfaces = new Class<?>[partial.parts.length - 1];
        Arrays.setAll(interfaces, i -> part(partial, i + 1, Class.class));
        Class<?> guide = handler.getClass();
        for (int i = 0; ; guide = interfaces[i++]) {
            try {
                return Proxy.newProxyInstance(guide.getClassLoader(), interfaces, handler);
            } catch (IllegalArgumentException e) {
                if (i == interfaces.length) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.child(".handler", Proxy.getInvocationHandler(value));
    }
}
