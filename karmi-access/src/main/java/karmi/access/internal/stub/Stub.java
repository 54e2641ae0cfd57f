package karmi.access.internal.stub;

import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.Collections;
import karmi.reference.RemoteReference;
import karmi.reference.spi.CallContexts;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * The base of generated stubs, and what generated code calls. Every other method than {@code Object}'s and serialization's has one of this
 * package's types as a parameter, so that none can clash with a remote interface's.
 */
public abstract class Stub implements Remote, Serializable {
    private static final long serialVersionUID = 1L;

    private final transient StubOwner owner;
    private final transient RemoteReference reference;
    private transient volatile @Nullable LocalCopy localCopy;

    protected Stub(StubOwner owner, RemoteReference reference) {
        this.owner = owner;
        this.reference = reference;
    }

    /** The object to call directly, or null for none. */
    public record Target(@Nullable Object server) {}

    protected abstract void shortcutTo(Target target);

    /** Makes a stub call this object directly, or with null, make remote calls again. */
    public static void setShortcut(Stub stub, @Nullable Object server) {
        stub.shortcutTo(new Target(server));
    }

    /** The handler of a proxy, or the reference of a stub from rmic, that passes its calls to a stub. */
    public interface ProxyHandler {
        Stub stub();

        /** Whether it passes every call on as it is, so that a plan can do without it. */
        default boolean isTransparent() {
            return true;
        }
    }

    /** The stub that a value is or stands before, if any. */
    @SuppressWarnings("deprecation") // Programs still have stubs from rmic.
    public static @Nullable Stub behind(@Nullable Object value) {
        if (value instanceof Proxy
                && Proxy.isProxyClass(value.getClass())
                && Proxy.getInvocationHandler(value) instanceof ProxyHandler handler) {
            return handler.stub();
        }
        if (value instanceof java.rmi.server.RemoteStub compiled && compiled.getRef() instanceof ProxyHandler ref) {
            return ref.stub();
        }
        return value instanceof Stub stub ? stub : null;
    }

    static StubOwner ownerOf(Stub stub) {
        return stub.owner;
    }

    public static RemoteReference referenceOf(Stub stub) {
        return stub.reference;
    }

    public static InvocationContext begin(Stub stub, Operation operation) throws RemoteException {
        try {
            return stub.reference.getContext(operation);
        } catch (CallException e) {
            throw stub.owner.ofCall(e);
        }
    }

    public static void attach(Stub stub, LocalCopy copy) {
        stub.localCopy = copy;
    }

    static boolean hasCopy(Stub stub) {
        LocalCopy copy = stub.localCopy;
        return copy != null && copy.isFilled();
    }

    /** The copy to try this call on, if any. */
    public static @Nullable LocalCopy copyFor(Stub stub, Operation operation) {
        LocalCopy copy = stub.localCopy;
        return copy != null && copy.serves(operation) ? copy : null;
    }

    /** Ends a call whose reply has been read. */
    public static void finish(InvocationContext call, Stub stub) {
        call.closeReceiveResult();
        if (CallContexts.wasHintedCached(call) && stub.reference instanceof LocalCopy.Fetcher fetcher) {
            fetcher.fetchCopy();
        }
    }

    /** Ends a call that failed, and returns what to throw. */
    public static Throwable abandon(Throwable failure, InvocationContext call, Stub stub) {
        boolean reading = !CallContexts.isWriting(call);
        call.abandon();
        return stub.owner.ofCallersFailure(failure, reading);
    }

    public static @Nullable Object copy(@Nullable Object value, Stub stub) throws RemoteException {
        try {
            return value == null ? null : stub.owner.copier().copy(value);
        } catch (CopyException e) {
            throw stub.owner.ofCopy(e, false);
        }
    }

    public static void copyAll(@Nullable Object[] values, Stub stub) throws RemoteException {
        try {
            stub.owner.copier().copyAll(values);
        } catch (CopyException e) {
            throw stub.owner.ofCopy(e, false);
        }
    }

    public static Throwable copyThrown(Throwable thrown, Stub stub) {
        try {
            return stub.owner.copier().copyException(stub.owner.translate(thrown, false));
        } catch (CopyException e) {
            return stub.owner.ofCopy(e, false);
        }
    }

    protected final Object writeReplace() throws NotSerializableException {
        if (reference instanceof DurableReference durable) {
            return durable.serialForm();
        }
        throw new NotSerializableException("The stub " + this + " means something only to its own endpoint");
    }

    /** Stubs are equal if they call the same object, whichever endpoint made them. */
    @Override
    public final boolean equals(@Nullable Object other) {
        if (reference instanceof DurableReference) {
            return other instanceof Stub stub && reference.equals(stub.reference);
        }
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
