package karmi.access.internal.stub;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.rmi.MarshalException;
import java.rmi.MarshalledObject;
import java.rmi.NoSuchObjectException;
import java.rmi.RemoteException;
import java.rmi.server.RemoteObjectInvocationHandler;
import java.rmi.server.RemoteRef;
import java.util.Objects;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.plan.CallPlan;
import karmi.reference.spi.plan.PlanCaller;
import karmi.reference.spi.plan.PlanStep;
import karmi.serial.Copier;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** Sends plans whose targets are stubs. A stub of the JDK's RMI takes none, so its calls are made one by one. */
public final class StubCaller implements AggregationCaller {
    /** For runs and chunks, whose targets may belong to several endpoints. */
    public static final StubCaller OF_ANY = new StubCaller(null);

    /** Its endpoint's policy copies the arguments. Without one, the JDK's does. */
    private final @Nullable Stub first;

    private StubCaller(@Nullable Stub first) {
        this.first = first;
    }

    /** Null unless the object is a stub, of KaRMI or of the JDK. */
    public static @Nullable PlanCaller of(Object target) {
        Stub stub = stubOf(target);
        Object handler = handlerOf(target);
        return stub != null || handler instanceof RemoteObjectInvocationHandler || handler instanceof RemoteRef
                ? new StubCaller(stub)
                : null;
    }

    public static @Nullable Stub stubOf(Object target) {
        return handlerOf(target) instanceof Stub.ProxyHandler handler && !handler.isTransparent()
                ? null
                : Stub.behind(target);
    }

    @SuppressWarnings("deprecation") // Programs still have stubs from rmic.
    private static @Nullable Object handlerOf(Object target) {
        if (target instanceof java.rmi.server.RemoteStub compiled) {
            return compiled.getRef();
        }
        return target instanceof Proxy && Proxy.isProxyClass(target.getClass())
                ? Proxy.getInvocationHandler(target)
                : null;
    }

    @Override
    public Operation operationOf(Method method) {
        return FutureMethods.isAsynchronous(method)
                ? PlanStep.Callee.SINGLY
                : new Operation(RemoteInterfaces.operationName(method));
    }

    @Override
    public void copyArguments(Method method, @Nullable Object[] arguments) throws RemoteException {
        if (first != null) {
            Stub.copyAll(arguments, first);
            return;
        }
        try {
            System.arraycopy(new MarshalledObject<>(arguments).get(), 0, arguments, 0, arguments.length);
        } catch (IOException | ClassNotFoundException e) {
            throw new MarshalException("Cannot copy the arguments of " + method.getName(), e);
        }
    }

    /** A run would take reads to the server that a cached copy can answer. A batch goes where its program says. */
    @Override
    public @Nullable RemoteReference homeOf(Object target) {
        Stub stub = stubOf(target);
        return stub == null || (this == OF_ANY && Stub.hasCopy(stub)) ? null : Stub.referenceOf(stub);
    }

    /** The request names its first target, so the server decodes no more for a plan than it would for a call. */
    @Override
    public InvocationContext open(Object target, RemoteReference home) throws RemoteException {
        return Stub.begin(stubWithHome(target), CallPlan.OPERATION);
    }

    @Override
    public Throwable failed(Object target, Throwable failure, InvocationContext call, boolean sent) {
        return Stub.abandon(failure, call, stubWithHome(target));
    }

    @Override
    public boolean concernsTarget(Throwable refusal) {
        return refusal instanceof NoSuchObjectException;
    }

    /** A deadline is for one call. */
    @Override
    public boolean aggregatesTo(Peer peer) {
        return !PeerControl.of(peer).hasDeadline();
    }

    @Override
    public Copier inertCopier(@Nullable Object target) {
        return Stub.ownerOf(stubWithHome(target)).inertCopier();
    }

    @Override
    public boolean copiesLocally() {
        return false;
    }

    @Override
    public InvocationContext open(@Nullable Object target, RemoteReference home, Operation operation, String title)
            throws RemoteException {
        return Stub.begin(stubWithHome(target), operation);
    }

    @Override
    public Throwable failed(@Nullable Object target, Throwable failure, InvocationContext call, String title) {
        return Stub.abandon(failure, call, stubWithHome(target));
    }

    private static Stub stubWithHome(@Nullable Object target) {
        return Objects.requireNonNull(stubOf(Objects.requireNonNull(target)));
    }
}
