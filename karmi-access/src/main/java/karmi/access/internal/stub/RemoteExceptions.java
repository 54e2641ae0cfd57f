package karmi.access.internal.stub;

import java.rmi.ConnectException;
import java.rmi.ConnectIOException;
import java.rmi.MarshalException;
import java.rmi.NoSuchObjectException;
import java.rmi.RemoteException;
import java.rmi.UnmarshalException;
import karmi.serial.CopyException;
import karmi.transport.CallException;

/** Says in {@code java.rmi}'s terms what went wrong in the layers below. */
public final class RemoteExceptions {
    private RemoteExceptions() {}

    public static RemoteException translate(CallException failure) {
        String message = failure.getMessage();
        return switch (failure.reason()) {
            case WRONG_SECRET -> new ConnectIOException(message, failure);
            case UNREACHABLE, CLOSED, REFUSED -> new ConnectException(message, failure);
            case NO_SUCH_OBJECT -> new NoSuchObjectException(message);
            case NO_SUCH_OPERATION -> new UnmarshalException(message, failure);
            case CONNECTION_LOST, TIMED_OUT ->
                failure.mayHaveRun()
                        ? new UnmarshalException(message, failure)
                        : new MarshalException(message, failure);
        };
    }

    public static RemoteException translate(CopyException failure) {
        return switch (failure.kind()) {
            case UNCOPYABLE, HOOK_FAILED, TOO_LARGE -> new MarshalException(failure.getMessage(), failure);
            default -> new UnmarshalException(failure.getMessage(), failure);
        };
    }
}
