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
    private final ClientCache cache;
    private final InvalidationWatcher watcher;

    /** What the copy's {@code this} stands for. It has no lease. */
    private final CacheableReference self;

    private final Stub stub;
    private final CacheProtocol.Replica replica;
    private volatile @Nullable State state;

    /** Whether this JVM has turned out to be unable to run the object's class. */
    private volatile boolean declined;

    CachedCopy(ClientCache cache, InvalidationWatcher watcher, CacheableReference self) {
        this.cache = cache;
        this.watcher = watcher;
        this.self = self;
        stub = self.stub();
        slot = watcher.slotFor(this, self.objectNumber());
        replica = slot.replica;
    }

    /** After a read at the server. A failure here is not that read's. */
    public void fetch() {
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
            return CALL_SERVER;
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
            throw cache.failures.ofCall(lost);
        }
    }

    private @Nullable Object run(Method method, Object object, @Nullable Object[] arguments) throws Throwable {
        try {
            if (arguments.length > 0) {
                Stub.copyAll(arguments, stub);
            }
        } catch (RemoteException uncopyable) {
            // The real call says at which end it fails.
            return CALL_SERVER;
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
                return CALL_SERVER;
            }
            throw Stub.copyThrown(RmiFailures.ofMethod(thrown, method), stub);
        }
        return method.getReturnType().isPrimitive() ? result : cache.copyResult(result);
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
        watcher.beforeAsking(slot);
        InvocationContext call = null;
        try {
            call = self.getContext(FetchSkeleton.OPERATION);
            call.openSendCall();
            call.writeLong(watcher.reader);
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
            watcher.afterAsking(slot, leaseNanos);
            if (call != null) {
                call.abandon();
            }
        }
    }

    private static boolean isTooLarge(Throwable failure) {
        return failure instanceof CopyException copy && copy.kind() == CopyException.Kind.TOO_LARGE;
    }

    private State build(FetchSkeleton.State sent) throws ReflectiveOperationException {
        StateFields stateFields = StateFields.of(sent.type());
        Map<Operation, Method> reads = ReadOnlyRemoteMethods.of(sent.type()).among(sent.reads());
        if (!stateFields.signature().equals(sent.signature()) || reads.isEmpty()) {
            throw new InstantiationException("The server has another version of " + sent.type());
        }
        Object object = stateFields.build(sent.values(), self.programStub());
        cache.note(object, self.programStub());
        return new State(object, reads);
    }
}
