package karmi.batch.internal;

import java.util.Optional;
import karmi.access.spi.StubCallers;
import karmi.reference.spi.plan.PlanCaller;
import karmi.reference.spi.plan.RemoteKind;

/** Finds the layer that a remote object belongs to. */
final class CallerLookup {
    private static final ClassValue<Optional<PlanCaller>> OF_REMOTE_CLASS = new ClassValue<>() {
        @Override
        protected Optional<PlanCaller> computeValue(Class<?> type) {
            RemoteKind kind = type.getAnnotation(RemoteKind.class);
            if (kind == null) {
                return type.getSuperclass() == null ? Optional.empty() : get(type.getSuperclass());
            }
            try {
                return Optional.of(kind.value().getConstructor().newInstance());
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("The layer of " + type.getName() + " cannot be started", e);
            }
        }
    };

    private CallerLookup() {}

    static PlanCaller of(Object remoteObject) {
        PlanCaller caller =
                OF_REMOTE_CLASS.get(remoteObject.getClass()).orElseGet(() -> StubCallers.forBatch(remoteObject));
        if (caller == null) {
            throw new IllegalArgumentException(
                    "A batch needs a stub, or an object of a remote class that jpc compiled, but a "
                            + remoteObject.getClass().getName()
                            + " is neither. Pass what the export or the look-up returned.");
        }
        return caller;
    }
}
