package karmi.access.internal;

import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.Collections;
import karmi.reference.RemoteReference;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * The base of generated stubs, and what generated code calls. Every other method than {@code Object}'s has one of this
 * package's types as a parameter, so that none can clash with a remote interface's.
 */
public abstract class Stub implements Remote {
    private final Exports exports;
    private final RemoteReference reference;

    protected Stub(Exports exports, RemoteReference reference) {
        this.exports = exports;
        this.reference = reference;
    }

    /** The object to call directly, or null for none. */
    public record Target(@Nullable Object server) {}

    protected abstract void shortcutTo(Target target);

    public static RemoteReference referenceOf(Stub stub) {
        return stub.reference;
    }

    public static InvocationContext begin(Stub stub, Operation operation) throws RemoteException {
        try {
            return stub.reference.getContext(operation);
        } catch (CallException e) {
            throw Failures.translate(e);
        }
    }

    /** Ends a call that failed, and returns what to throw. */
    public static Throwable abandon(Throwable failure, InvocationContext call, Stub stub) {
        call.abandon();
        return Failures.translate(failure);
    }

    public static @Nullable Object copy(@Nullable Object value, Stub stub) throws RemoteException {
        try {
            return value == null ? null : stub.exports.copier.copy(value);
        } catch (CopyException e) {
            throw Failures.translate(e);
        }
    }

    public static void copyAll(@Nullable Object[] values, Stub stub) throws RemoteException {
        try {
            stub.exports.copier.copyAll(values);
        } catch (CopyException e) {
            throw Failures.translate(e);
        }
    }

    public static Throwable copyThrown(Throwable thrown, Stub stub) {
        try {
            return stub.exports.copier.copyException(Failures.translate(thrown));
        } catch (CopyException e) {
            return Failures.translate(e);
        }
    }

    /** Stubs are equal if they call the same object, whichever endpoint made them. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Stub stub
                && reference.objectNumber() == stub.reference.objectNumber()
                && (reference.peer() == stub.reference.peer()
                        || !Collections.disjoint(
                                reference.peer().addresses(),
                                stub.reference.peer().addresses()));
    }

    @Override
    public final int hashCode() {
        return Long.hashCode(reference.objectNumber());
    }

    @Override
    public final String toString() {
        return getClass().getInterfaces()[0].getSimpleName() + "[" + reference + "]";
    }
}
