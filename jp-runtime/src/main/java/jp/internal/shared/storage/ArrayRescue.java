package jp.internal.shared.storage;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import karmi.serial.spi.JdkAccess;

/**
 * Gets an array back, with its last elements, after the JVM has found it unreachable and cleared its weak references. So a node can
 * learn whether its program refers to an array that must not be lost. No copy made beforehand would do, since the JDK may write the
 * array until it lets go. This is the reference behind finalization, but with a queue of its own, so no finalizer can hold it up.
 */
public final class ArrayRescue {
    private static final MethodHandle NEW_REFERENCE;
    private static final MethodHandle REFERENT;

    static {
        try {
            NEW_REFERENCE = JdkAccess.LOOKUP.findConstructor(
                    Class.forName("java.lang.ref.FinalReference"),
                    methodType(void.class, Object.class, ReferenceQueue.class));
            REFERENT = JdkAccess.LOOKUP.findGetter(Reference.class, "referent", Object.class);
        } catch (ReflectiveOperationException e) {
            throw JdkAccess.unchecked(e);
        }
    }

    private final ReferenceQueue<Object> queue = new ReferenceQueue<>();
    private final Object reference;
    private boolean dequeued;

    /** It has no more effect once it is garbage itself. */
    public ArrayRescue(Object array) {
        try {
            reference = NEW_REFERENCE.invoke(array, queue);
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }

    /** Only after a weak reference to the array has been cleared. It then waits for the end of that collection at most. */
    public synchronized Object take() {
        boolean interrupted = false;
        while (!dequeued) {
            try {
                queue.remove();
                dequeued = true;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        try {
            return (Object) REFERENT.invokeExact((Reference<?>) reference);
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
    }
}
