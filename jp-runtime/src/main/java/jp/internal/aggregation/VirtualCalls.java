package jp.internal.aggregation;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.Calls;
import jp.internal.objects.Companions;
import jp.internal.objects.Handle;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import jp.spi.CompiledNames;
import karmi.reference.Skeleton;
import karmi.reference.spi.plan.DirectMethodCall;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a method by the class of its target. For a single call the stand-in's class does that, but the caller of a plan
 * has not seen the targets that earlier steps return.
 */
final class VirtualCalls {

    private static final ClassValue<Map<String, Skeleton>> CHOSEN = new ClassValue<>() {
        @Override
        protected Map<String, Skeleton> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    /** A bridge has no skeleton. It only passes the call on to a smart handle. */
    private record Bridge(DirectMethodCall method, int parameters) implements Skeleton {
        @Override
        public void dispatch(@Nullable Object target, ServerContext call) throws Throwable {
            @Nullable Object[] arguments = new Object[parameters];
            for (int i = 0; i < parameters; i++) {
                arguments[i] = call.readObject();
            }
            call.closeReceiveCall();
            RuntimeOperation.reply(call, method.call(Objects.requireNonNull(target), arguments));
        }
    }

    private VirtualCalls() {}

    static String nameOf(Method method) {
        return CompiledNames.VIRTUAL_PREFIX
                + method.getDeclaringClass().getName()
                + Calls.SEPARATOR
                + DirectMethodCall.signatureOf(method);
    }

    /** Null if the method's code runs at its caller: a default method, or one of the runtime's own classes. */
    static @Nullable Skeleton skeletonOf(Class<?> type, String operation) {
        Map<String, Skeleton> chosen = CHOSEN.get(type);
        Skeleton skeleton = chosen.get(operation);
        if (skeleton == null) {
            try {
                skeleton = choose(type, operation);
            } catch (ClassNotFoundException | LinkageError | RemoteError leftToSingleCall) {
                return null;
            }
            if (skeleton != null) {
                chosen.put(operation, skeleton);
            }
        }
        return skeleton;
    }

    private static @Nullable Skeleton choose(Class<?> type, String operation) throws ClassNotFoundException {
        int split = operation.indexOf(Calls.SEPARATOR);
        if (split < 0) {
            return null;
        }
        Class<?> owner = Class.forName(
                operation.substring(CompiledNames.VIRTUAL_PREFIX.length(), split), false, type.getClassLoader());
        String signature = operation.substring(split + 1);
        Method named = owner.isAssignableFrom(type) ? DirectMethodCall.declared(owner, signature) : null;
        Method method = named == null || Modifier.isStatic(named.getModifiers()) ? null : overrider(type, named);
        if (method == null || Companions.isBuiltIn(method.getDeclaringClass())) {
            return null;
        }
        return method.isBridge()
                ? new Bridge(new DirectMethodCall(method), method.getParameterCount())
                : Companions.of(method.getDeclaringClass()).skeleton(signature);
    }

    /** The method that the JVM would run, by JVMS 5.4.6, unless no remote class has it. */
    private static @Nullable Method overrider(Class<?> type, Method named) {
        if (type == Handle.class) {
            return null;
        }
        Method inherited = overrider(Objects.requireNonNull(type.getSuperclass()), named);
        Method own = DirectMethodCall.declared(type, DirectMethodCall.signatureOf(named));
        if (own == null || (inherited == null && !named.getDeclaringClass().isInterface())) {
            return named.equals(own) ? own : inherited;
        }
        Method above = inherited != null ? inherited : named;
        boolean visible = (above.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                || (!Modifier.isPrivate(above.getModifiers())
                        && above.getDeclaringClass().getPackageName().equals(type.getPackageName()));
        return visible && (own.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0 ? own : inherited;
    }
}
