package jp.launcher.internal;

import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Sets what a signal does to this process. By reflection, since javac's warning about {@code sun.misc} cannot be suppressed. */
public final class SignalHandlers {
    private SignalHandlers() {}

    public static void ignore(String name) {
        set(name, null);
    }

    /** Replaces any earlier action. Processes that start afterwards do not inherit it, and die of the signal unless they trap it. */
    public static void handle(String name, Runnable action) {
        set(name, action);
    }

    private static void set(String name, @Nullable Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> type = Class.forName("sun.misc.SignalHandler");
            Object handler = action == null
                    ? type.getField("SIG_IGN").get(null)
                    : Proxy.newProxyInstance(null, new Class<?>[] {type}, (self, method, arguments) -> {
                        if (method.getDeclaringClass() == Object.class) {
                            return method.invoke(action, arguments);
                        }
                        action.run();
                        return null;
                    });
            signal.getMethod("handle", signal, type)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JVM cannot handle SIG" + name + " through the module jdk.unsupported", e);
        }
    }
}
