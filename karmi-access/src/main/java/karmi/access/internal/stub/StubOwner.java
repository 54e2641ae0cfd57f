package karmi.access.internal.stub;

import java.rmi.RemoteException;
import karmi.reference.Endpoint;
import karmi.serial.Copier;
import karmi.serial.CopyException;
import karmi.transport.CallException;

/**
 * What a stub needs of the endpoint that made it. It is a class and no interface, so that the JIT binds the calls of the local
 * shortcut without a type test.
 */
public abstract class StubOwner {
    protected StubOwner() {}

    public abstract Endpoint endpoint();

    /** Copies the arguments and results of calls that stay in this JVM. */
    public abstract Copier copier();

    /** As {@link #copier}, for aggregation, which may only copy what runs none of the program's code. */
    public abstract Copier inertCopier();

    /** Says in {@code java.rmi}'s terms what went wrong in the layers below. */
    public final Throwable translate(Throwable thrown, boolean reading) {
        if (thrown instanceof CallException call) {
            return ofCall(call);
        }
        return thrown instanceof CopyException copy ? ofCopy(copy, reading) : thrown;
    }

    /** What a stub throws when its own side of a call has failed. */
    protected Throwable ofCallersFailure(Throwable thrown, boolean reading) {
        return translate(thrown, reading);
    }

    protected RemoteException ofCall(CallException failure) {
        return RemoteExceptions.translate(failure);
    }

    protected RemoteException ofCopy(CopyException failure, boolean reading) {
        return RemoteExceptions.translate(failure);
    }
}
