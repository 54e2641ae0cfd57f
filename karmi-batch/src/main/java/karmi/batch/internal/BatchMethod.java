package karmi.batch.internal;

import java.lang.reflect.Method;
import java.util.stream.Stream;
import karmi.batch.BatchFuture;
import karmi.batch.Cursor;
import karmi.batch.gen.Records;
import karmi.reference.spi.plan.DirectMethodCall;
import karmi.reference.spi.plan.PlanCaller;
import karmi.reference.spi.plan.PlanStep;
import org.jspecify.annotations.Nullable;

/** A generated method, and the remote method that it records. */
final class BatchMethod {
    private record Binding(Class<?> layer, PlanStep.Callee callee) {}

    final Method remote;
    final Class<?> returned;
    final boolean returnsFuture;
    final boolean returnsCursor;
    final boolean takesObjects;

    /** For the layer that last asked. Nearly every method is only used with one. */
    private volatile @Nullable Binding binding;

    BatchMethod(Method generated, Records records) {
        this.remote = find(generated.getDeclaringClass(), records);
        this.returned = generated.getReturnType();
        this.returnsFuture = returned == BatchFuture.class;
        this.returnsCursor = Cursor.class.isAssignableFrom(returned);
        this.takesObjects = !Stream.of(generated.getParameterTypes()).allMatch(Class::isPrimitive);
    }

    private static Method find(Class<?> generated, Records records) {
        Method method;
        try {
            method = DirectMethodCall.declared(
                    Class.forName(records.owner(), false, generated.getClassLoader()), records.method());
        } catch (ClassNotFoundException e) {
            method = null;
        }
        if (method == null) {
            throw new IllegalStateException(generated.getName() + " is out of date: " + records.owner() + " has no "
                    + records.method() + ". Compile the source with @Batched again.");
        }
        return method;
    }

    PlanStep.Callee calleeFor(PlanCaller caller) {
        Binding known = binding;
        if (known == null || known.layer != caller.getClass()) {
            known = new Binding(
                    caller.getClass(),
                    new PlanStep.Callee(caller.operationOf(remote), returnsCursor, new DirectMethodCall(remote)));
            binding = known;
        }
        return known.callee;
    }

    @Override
    public String toString() {
        return remote.getDeclaringClass().getSimpleName() + "." + remote.getName();
    }
}
