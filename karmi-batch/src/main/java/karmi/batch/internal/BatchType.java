package karmi.batch.internal;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import karmi.batch.Cursor;
import karmi.batch.gen.BatchOf;
import karmi.batch.gen.Records;
import org.jspecify.annotations.Nullable;

/** What is known about one generated interface. */
final class BatchType {
    private static final ClassValue<BatchType> OF_CLASS = new ClassValue<>() {
        @Override
        protected BatchType computeValue(Class<?> type) {
            return new BatchType(type);
        }
    };

    final Class<?> generated;
    final Class<?> remote;
    final boolean isCursor;

    private final Class<?>[] interfaces;
    private final Map<Method, BatchMethod> methods = new HashMap<>();

    private BatchType(Class<?> generated) {
        BatchOf mark = generated.getAnnotation(BatchOf.class);
        if (mark == null) {
            throw new IllegalArgumentException(generated.getName()
                    + " is not a generated batch interface. Annotate the remote type Foo with @Batched, and use BFoo.");
        }
        this.generated = generated;
        this.remote = mark.type();
        this.isCursor = Cursor.class.isAssignableFrom(generated);
        this.interfaces = new Class<?>[] {generated};
        for (Method method : generated.getMethods()) {
            Records records = method.getAnnotation(Records.class);
            if (records != null) {
                methods.put(method, new BatchMethod(method, records));
            }
        }
    }

    static BatchType of(Class<?> generated) {
        return OF_CLASS.get(generated);
    }

    /** Null for the methods that record nothing. */
    @Nullable
    BatchMethod methodOf(Method method) {
        return methods.get(method);
    }

    Object proxyOf(BatchChain chain, BatchOperand source) {
        return Proxy.newProxyInstance(
                generated.getClassLoader(), interfaces, new BatchProxyHandler(this, chain, source));
    }
}
