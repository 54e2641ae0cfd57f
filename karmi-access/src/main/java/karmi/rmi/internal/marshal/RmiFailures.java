package karmi.rmi.internal.marshal;

import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.WriteAbortedException;
import java.lang.reflect.Method;
import java.net.SocketTimeoutException;
import java.rmi.ConnectException;
import java.rmi.ConnectIOException;
import java.rmi.MarshalException;
import java.rmi.RemoteException;
import java.rmi.ServerError;
import java.rmi.ServerException;
import java.rmi.UnexpectedException;
import java.rmi.UnknownHostException;
import java.rmi.UnmarshalException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import javax.net.ssl.SSLException;
import karmi.access.internal.stub.FutureMethods;
import karmi.access.internal.stub.RemoteExceptions;
import karmi.rmi.internal.config.SecretFile;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import org.jspecify.annotations.Nullable;

/** Gives failures the types, wrappers and causes that programs expect of the JDK's RMI. */
public final class RmiFailures {
    private final SecretFile secretFile;

    public RmiFailures(SecretFile secretFile) {
        this.secretFile = secretFile;
    }

    public RemoteException ofCall(CallException failure) {
        String message = failure.getMessage();
        if (failure.reason() == CallException.Reason.WRONG_SECRET) {
            return new ConnectIOException(message + " " + secretAdvice(), failure);
        }
        java.net.UnknownHostException unknown = causeOf(failure, java.net.UnknownHostException.class);
        java.net.ConnectException refused = causeOf(failure, java.net.ConnectException.class);
        SSLException tls = causeOf(failure, SSLException.class);
        ConnectionSetupException setup = causeOf(failure, ConnectionSetupException.class);
        RemoteException plain = RemoteExceptions.translate(failure);
        if (failure.reason() == CallException.Reason.NO_SUCH_OPERATION) {
            return inServer(plain);
        }
        if (failure.reason() == CallException.Reason.TIMED_OUT) {
            plain.detail = new SocketTimeoutException("The deadline has passed");
        } else if (plain instanceof ConnectException && unknown != null) {
            return new UnknownHostException(message, unknown);
        } else if (plain instanceof ConnectException && tls != null) {
            return new ConnectIOException(message, tls);
        } else if (plain instanceof ConnectException && refused != null) {
            plain.detail = refused;
        } else if (plain instanceof ConnectException && setup != null) {
            return new ConnectIOException(message, (Exception) setup.getCause());
        }
        return plain;
    }

    public String secretAdvice() {
        return "This JVM's secret is in " + secretFile.path() + ". Give both ends a copy of one file"
                + " (-Dkarmi.secretFile=FILE), or run both with -Dkarmi.open=true to trust anyone.";
    }

    public static RemoteException ofCopy(CopyException failure, boolean reading) {
        if (reading && failure.kind() == CopyException.Kind.UNCOPYABLE) {
            return ofUnwrittenReply(failure);
        }
        return reading
                ? new UnmarshalException(failure.getMessage(), jdkCause(failure))
                : new MarshalException(failure.getMessage(), jdkCause(failure));
    }

    /** The JDK's client fails to read what the server fails to write, and finds the server's I/O error in the stream. */
    public static RemoteException ofUnwrittenReply(CopyException failure) {
        Exception cause = jdkCause(failure);
        return new UnmarshalException(
                failure.getMessage(),
                cause instanceof IOException ? new WriteAbortedException("writing aborted", cause) : cause);
    }

    /** For what a registry could not read. Its filter has a property of its own. */
    public static RemoteException ofBinding(CopyException failure) {
        String message = String.valueOf(failure.getMessage()).replace("jdk.serialFilter", RegistryFilter.PROPERTY);
        return failure.kind() == CopyException.Kind.REJECTED
                ? new UnmarshalException(message, new InvalidClassException(message))
                : ofCopy(failure, true);
    }

    /** What a serialization hook has thrown, if the JDK would let that pass unwrapped. */
    public static @Nullable Throwable uncheckedOfHook(Throwable failure) {
        Throwable cause = failure instanceof CopyException copy && copy.kind() == CopyException.Kind.HOOK_FAILED
                ? copy.getCause()
                : null;
        return cause instanceof RuntimeException || cause instanceof Error ? cause : null;
    }

    /** As {@code sun.rmi.server.suppressStackTraces} asks. It leaves no trace in suppressed exceptions either. */
    public static void clearStackTraces(Throwable thrown) {
        clearTraces(thrown, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static void clearTraces(Throwable thrown, Set<Throwable> seen) {
        for (Throwable next = thrown; next != null && seen.add(next); next = next.getCause()) {
            next.setStackTrace(new StackTraceElement[0]);
            for (Throwable suppressed : next.getSuppressed()) {
                clearTraces(suppressed, seen);
            }
        }
    }

    private static ServerException inServer(RemoteException thrown) {
        return new ServerException("RemoteException occurred in server thread", thrown);
    }

    private static Exception jdkCause(CopyException failure) {
        return switch (failure.kind()) {
            case UNCOPYABLE -> new NotSerializableException(failure.getMessage());
            case MISSING_CLASS -> new ClassNotFoundException(failure.getMessage());
            case VERSION_MISMATCH, REJECTED -> new InvalidClassException(failure.getMessage());
            case HOOK_FAILED -> failure.getCause() instanceof Exception cause ? cause : failure;
            default -> failure;
        };
    }

    /** What the caller gets when a method has thrown. */
    public static Throwable ofMethod(Throwable thrown, Method method) {
        if (thrown instanceof RemoteException remote) {
            return inServer(remote);
        }
        if (thrown instanceof Error error) {
            return new ServerError("Error occurred in server thread", error);
        }
        // A future may fail with anything.
        if (thrown instanceof RuntimeException || FutureMethods.isAsynchronous(method)) {
            return thrown;
        }
        for (Class<?> declared : method.getExceptionTypes()) {
            if (declared.isInstance(thrown)) {
                return thrown;
            }
        }
        Exception cause = thrown instanceof Exception checked ? checked : new Exception(thrown);
        return new UnexpectedException(method.getName() + " threw a checked exception that it does not declare", cause);
    }

    public static <T extends Throwable> @Nullable T causeOf(Throwable failure, Class<T> type) {
        // A cause that came from a socket factory may lead in a circle.
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < 16; depth++, cause = cause.getCause()) {
            if (type.isInstance(cause)) {
                return type.cast(cause);
            }
        }
        return null;
    }
}
