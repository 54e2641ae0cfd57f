package karmi.rmi.internal.cache;

import java.lang.ref.Reference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.rmi.RemoteException;
import java.util.Map;
import java.util.Objects;
import karmi.access.internal.stub.LocalCopy;
import karmi.access.internal.stub.Stub;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CopyOffer;
import karmi.rmi.internal.Rmi;
import karmi.rmi.internal.StubReference;
import karmi.rmi.internal.marshal.RmiFailures;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's copy of one cached object. Only that object's stubs hold it, so it goes when they do. Each state is a new object,
 * which is never refilled, so readers need not be counted.
 */
public final class CachedCopy implements LocalCopy {
    private record State(Object object, Map<Operation, Method> reads) {}

    final InvalidationWatcher.Slot slot;
    private final Rmi rmi;
    private final InvalidationWatcher watch;

    /** What the copy's {@code this} stands for. It has no lease. */
    private final StubReference self;

    private final Stub stub;
    private final CacheProtocol.Replica replica;
    private volatile @Nullable State state;

    /** Whether this JVM has turned out to be unable to run the object's class. */
    private volatile boolean declined;

    CachedCopy(Rmi rmi, InvalidationWatcher watch, StubReference self) {
        this.rmi = rmi;
        this.watch = watch;
        this.self = self;
        stub = self.stub();
        slot = watch.slotFor(this, self.objectNumber());
        replica = slot.replica;
    }

    /** After a read at the server. A failure here is not that read's. */
    public void seek() {
        try {
            if (!declined && !replica.read()) {
                replica.refresh();
            }
        } catch (CallException lost) {
            replica.invalidate();
        }
    }

    @Override
    public boolean isFilled() {
        return state != null;
    }

    @Override
    public boolean serves(Operation operation) {
        State known = state;
        if (known == null || known.reads.containsKey(operation)) {
            return known != null;
        }
        // A write is about to outdate the state, and the server tells only readers that have a lease.
        if (!replica.read()) {
            replica.invalidate();
        }
        return false;
    }

    @Override
    public @Nullable Object call(Operation operation, @Nullable Object[] arguments) throws Throwable {
        State current = current();
        if (current == null && state != null && renew()) {
            current = current();
        }
        Method method = current == null ? null : current.reads.get(operation);
        if (current == null || method == null) {
            return AT_HOME;
        }
        try {
            return run(method, current.object, arguments);
        } finally {
            // Until the result is copied, the object may have to be turned into its stub.
            Reference.reachabilityFence(this);
        }
    }

    /** A state that is in place before and after the question is the one that the answer is about. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable State current() {
        State before = state;
        return replica.read() && state == before ? before : null;
    }

    /** A server that is silent has cost this call its time already, so the call is not tried as well. */
    private boolean renew() throws RemoteException {
        try {
            return replica.refresh();
        } catch (CallException lost) {
            replica.invalidate();
            throw rmi.failures.ofCall(lost);
        }
    }

    private @Nullable Object run(Method method, Object object, @Nullable Object[] arguments) throws Throwable {
        try {
            if (arguments.length > 0) {
                Stub.copyAll(arguments, stub);
            }
        } catch (RemoteException uncopyable) {
            // The real call says at which end it fails.
            return AT_HOME;
        }
        Object result;
        try {
            result = method.invoke(object, arguments);
        } catch (InvocationTargetException e) {
            Throwable thrown = Objects.requireNonNull(e.getCause());
            if (thrown instanceof LinkageError || thrown instanceof ClassCastException) {
                // This JVM may lack a class that the method uses, or the method may have taken a stub for its object.
                declined |= thrown instanceof LinkageError;
                replica.invalidate();
                return AT_HOME;
            }
            throw Stub.copyThrown(RmiFailures.ofMethod(thrown, method), stub);
        }
        return method.getReturnType().isPrimitive() ? result : rmi.exports().copyResult(result);
    }

    void replace(@Nullable Object fresh) {
        state = (State) fresh;
    }

    /** Throws {@link CallException} only for a renewal. */
    CopyOffer ask(long stamp, long mostBytes) {
        if (declined) {
            return CopyOffer.NONE;
        }
        long leaseNanos = 0;
        watch.beforeAsking(slot);
        InvocationContext call = null;
        try {
            call = self.getContext(FetchSkeleton.OPERATION);
            call.openSendCall();
            call.writeLong(watch.reader);
            call.writeLong(stamp);
            call.writeLong(mostBytes);
            call.closeSendCall();
            if (!call.openReceiveResult()) {
                return CopyOffer.BUSY;
            }
            CopyOffer.Kind kind = FetchSkeleton.KINDS.get(call.readInt());
            long offered = call.readLong();
            leaseNanos = call.readLong();
            long bytes = call.readLong();
            Object sent = kind == CopyOffer.Kind.COPY ? call.readObject() : null;
            call.closeReceiveResult();
            call = null;
            return new CopyOffer(
                    kind, offered, leaseNanos, bytes, sent == null ? null : build((FetchSkeleton.State) sent));
        } catch (CallException e) {
            if (stamp != 0) {
                throw e;
            }
            return CopyOffer.NONE;
        } catch (Exception | LinkageError e) {
            declined |= !(e instanceof RemoteException) && !isTooLarge(e);
            return CopyOffer.NONE;
        } finally {
            watch.afterAsking(slot, leaseNanos);
            if (call != null) {
                call.abandon();
            }
        }
    }

    private static boolean isTooLarge(Throwable failure) {
        return failure instanceof CopyException copy && copy.kind() == CopyException.Kind.TOO_LARGE;
    }

    private State build(FetchSkeleton.State sent) throws ReflectiveOperationException {
        StateFields layout = StateFields.of(sent.type());
        Map<Operation, Method> reads = ReadOnlyRemoteMethods.of(sent.type()).among(sent.reads());
        if (!layout.signature().equals(sent.signature()) || reads.isEmpty()) {
            throw new InstantiationException("The server has another version of " + sent.type());
        }
        Object object = layout.build(sent.values(), self.face);
        rmi.copies().note(object, self.face);
        return new State(object, reads);
    }
}
