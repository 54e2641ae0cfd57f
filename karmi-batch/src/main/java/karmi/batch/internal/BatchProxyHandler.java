package karmi.batch.internal;

import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import karmi.batch.Batch;
import org.jspecify.annotations.Nullable;

/** What is behind an object of a generated interface. */
@SuppressWarnings("serial") // It is serializable only so that a copy meets writeReplace.
final class BatchProxyHandler implements InvocationHandler, Serializable {
    final BatchChain chain;
    final BatchOperand source;
    private final BatchType type;

    BatchProxyHandler(BatchType type, BatchChain chain, BatchOperand source) {
        this.type = type;
        this.chain = chain;
        this.source = source;
    }

    static @Nullable BatchProxyHandler of(@Nullable Object value) {
        return value instanceof Batch
                        && value instanceof Proxy
                        && Proxy.getInvocationHandler(value) instanceof BatchProxyHandler known
                ? known
                : null;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        BatchMethod recorded = type.methodOf(method);
        if (recorded != null) {
            return chain.record(recorded, source, arguments);
        }
        switch (method.getName()) {
            case "flush" -> chain.flush(false);
            case "flushAndContinue" -> chain.flush(true);
            case "ok" -> {
                if (source instanceof PendingResult pending) {
                    pending.check();
                }
            }
            default -> {
                return answer(proxy, method, arguments);
            }
        }
        return null;
    }

    private Object answer(Object proxy, Method method, @Nullable Object @Nullable [] arguments) {
        return switch (method.getName()) {
            case "next" -> ((CursorResult) source).next();
            case "element" -> BatchType.of(method.getReturnType()).proxyOf(chain, source);
            case "equals" -> arguments != null && arguments[0] == proxy;
            case "hashCode" -> System.identityHashCode(proxy);
            default -> toString();
        };
    }

    private Object writeReplace() {
        throw new IllegalArgumentException(
                "The " + this + " is inside another value. A batch's object can only be an argument by itself.");
    }

    @Override
    public String toString() {
        return type.generated.getSimpleName()
                + (source instanceof PendingResult pending ? " from " + pending.method : "");
    }
}
