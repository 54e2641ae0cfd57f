package karmi.reference.spi.plan;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Calls an instance method as compiled code would: virtually, and leaving no frame of reflection in a stack trace. */
public final class DirectMethodCall implements PlanStep.Single {
    private final Method method;

    /** Linking takes milliseconds, and most methods are only ever called by their skeletons. */
    private volatile @Nullable MethodHandle handle;

    public DirectMethodCall(Method method) {
        this.method = method;
    }

    /** The method that a class itself declares with this name and descriptor, if any. */
    public static @Nullable Method declared(Class<?> owner, String nameAndDescriptor) {
        for (Method method : owner.getDeclaredMethods()) {
            if (nameAndDescriptor.startsWith(method.getName()) && nameAndDescriptor.equals(signatureOf(method))) {
                return method;
            }
        }
        return null;
    }

    public static String signatureOf(Method method) {
        return method.getName()
                + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                        .toMethodDescriptorString();
    }

    @Override
    public @Nullable Object call(Object target, @Nullable Object[] arguments) throws Throwable {
        MethodHandle linked = handle;
        if (linked == null) {
            method.trySetAccessible();
            linked = MethodHandles.lookup()
                    .unreflect(method)
                    .asFixedArity()
                    .asSpreader(Object[].class, method.getParameterCount())
                    .asType(MethodType.methodType(Object.class, Object.class, Object[].class));
            handle = linked;
        }
        return (Object) linked.invokeExact(target, arguments);
    }
}
