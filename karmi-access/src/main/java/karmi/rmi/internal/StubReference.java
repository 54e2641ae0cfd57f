package karmi.rmi.internal;

import java.rmi.Remote;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import karmi.access.internal.generate.StubClass;
import karmi.access.internal.stub.DurableReference;
import karmi.access.internal.stub.LocalCopy;
import karmi.access.internal.stub.Stub;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.rmi.internal.cache.CacheableReference;
import karmi.rmi.internal.cache.CachedCopy;
import karmi.rmi.internal.jrmp.JrmpReference;
import karmi.rmi.internal.marshal.ConnectionSetupException;
import karmi.rmi.internal.marshal.RmiFailures;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** What one stub refers to. The two hold each other, so they are collected together. */
final class StubReference implements DurableReference, CacheableReference, LocalCopy.Fetcher {
    /** See {@link CacheableReference#programStub}. */
    final Remote programStub;

    private final ServerRoute route;
    private final RemoteReference target;
    private final Class<?>[] interfaces;
    private final @Nullable JrmpReference jrmpReference;

    /** See {@link RmicStubs}. */
    private final @Nullable Class<?> rmicClass;

    @SuppressWarnings("UnusedVariable") // It keeps an object of this JVM from being collected while that is exported.
    private volatile @Nullable Object server;

    /** Whether it is part of a cached copy, and so has no lease. */
    private final boolean borrowed;

    /** The stub has it too. Threads that race get the same. */
    private volatile @Nullable CachedCopy copy;

    StubReference(
            ServerRoute route,
            long number,
            StubClass stubClass,
            @Nullable Class<?> rmicClass,
            @Nullable JrmpReference jrmpReference,
            boolean borrowed) {
        this.borrowed = borrowed;
        this.route = route;
        this.target = route.callPeer.reference(number);
        this.interfaces = stubClass.interfaces().toArray(new Class<?>[0]);
        this.jrmpReference = jrmpReference;
        this.rmicClass = rmicClass;
        Stub stub = stubClass.create(route.rmi.exports(), this);
        Remote front = stub;
        if (route.rmi.options.jrmp() && number == LocalRegistries.NUMBER) {
            front = FallbackRegistryStub.before(stub, route);
        } else if (route.rmi.options.jrmp() && jrmpReference != null) {
            front = jrmpReference.before(stub);
        }
        programStub = rmicClass == null ? front : RmicStubs.before(front, rmicClass);
        CachedCopy known = route.copyOf(number);
        if (known != null) {
            Stub.attach(stub, known);
        }
    }

    boolean hasInterfaces(Class<?>[] wanted) {
        return Arrays.equals(interfaces, wanted);
    }

    /** Keeps an object of this JVM, or the reference with the lease, from being collected before this stub is, or with null lets it go. */
    void keep(@Nullable Object server) {
        this.server = server;
    }

    @Override
    public Remote programStub() {
        return programStub;
    }

    @Override
    public Stub stub() {
        return Objects.requireNonNull(Stub.behind(programStub));
    }

    /** A call within one JVM is cheap already. */
    @Override
    public void fetchCopy() {
        if (!route.peer.isSelf() && route.rmi.clientCache().keepsAny) {
            CachedCopy known = copy;
            if (known == null) {
                known = route.watcher().copyFor(this);
                copy = known;
                Stub.attach(stub(), known);
            }
            known.fetch();
        }
    }

    @Override
    public StubReference withoutLease() {
        return another(true);
    }

    /** The reference for a stub that leaves a cached copy, and that the program may therefore keep. */
    StubReference withLease() {
        if (!borrowed) {
            return this;
        }
        StubReference known = route.lease.again(objectNumber(), false);
        return known != null ? known : route.lease.arrived(another(false), false);
    }

    private StubReference another(boolean borrowed) {
        return new StubReference(
                route, objectNumber(), StubClass.of(List.of(interfaces)), rmicClass, jrmpReference, borrowed);
    }

    /** What must stay reachable here for the object to stay exported. */
    Object referent() {
        ExportedObject export = ownExport();
        Object own = export == null ? null : export.key.get();
        return own != null ? own : this;
    }

    @Override
    public InvocationContext getContext(Operation operation) {
        route.beforeCall();
        try {
            InvocationContext call = target.getContext(operation);
            route.reached();
            return call;
        } catch (CallException e) {
            route.failed(e);
            ConnectionSetupException setup = RmiFailures.causeOf(e, ConnectionSetupException.class);
            if (setup != null && setup.getCause() instanceof RuntimeException ofFactory) {
                throw ofFactory;
            }
            throw e;
        }
    }

    @Override
    public Peer peer() {
        return route.peer;
    }

    @Override
    public long objectNumber() {
        return target.objectNumber();
    }

    /** The form for a call's message. The object stays referenced until the receiver has reported its stub. */
    SavedStub send() {
        ExportedObject export = ownExport();
        if (export != null) {
            export.sent();
        } else if (!route.peer.isSelf() && objectNumber() != LocalRegistries.NUMBER) {
            route.lease.passedOn(this);
        }
        return save(export != null);
    }

    /** The form for the state of a cached object. */
    SavedStub lend() {
        return new BorrowedStub(save(false));
    }

    /** For a copy that stays in this JVM, and may be sent later. */
    void offer() {
        ExportedObject export = ownExport();
        if (export != null) {
            export.offered();
        }
    }

    private @Nullable ExportedObject ownExport() {
        return route.peer.isSelf() ? route.rmi.exports().numbered(objectNumber()) : null;
    }

    @Override
    public Object serialForm() {
        return save(false);
    }

    private SavedStub save(boolean fromServer) {
        return new SavedStub(
                route.address.text(),
                route.address.csf(),
                objectNumber(),
                interfaces,
                rmicClass == null ? null : rmicClass.getName(),
                jrmpReference == null ? null : jrmpReference.bytes(),
                fromServer);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StubReference that
                && objectNumber() == that.objectNumber()
                && route.address.isSameServer(that.route.address);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(objectNumber());
    }

    @Override
    public String toString() {
        return objectNumber() == LocalRegistries.NUMBER
                ? route.toString()
                : "object " + Long.toHexString(objectNumber()) + " on " + route;
    }
}
