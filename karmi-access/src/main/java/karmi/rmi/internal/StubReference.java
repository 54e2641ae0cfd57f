package karmi.rmi.internal;

import java.rmi.Remote;
import java.util.List;
import java.util.Objects;
import karmi.access.internal.generate.StubClass;
import karmi.access.internal.stub.DurableReference;
import karmi.access.internal.stub.LocalCopy;
import karmi.access.internal.stub.Stub;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.rmi.internal.cache.CachedCopy;
import karmi.rmi.internal.jrmp.JrmpReference;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** What one stub refers to. The two hold each other, so they are collected together. */
public final class StubReference implements DurableReference, LocalCopy.Seeker {
    /** What the program sees: the stub, or a proxy before it that the JDK takes for one of its own. */
    public final Remote face;

    private final ServerRoute route;
    private final RemoteReference target;
    private final Class<?>[] interfaces;
    private final @Nullable JrmpReference twin;

    @SuppressWarnings("UnusedVariable") // It keeps an object of this JVM from being collected.
    private final @Nullable Object server;

    /** Whether it is part of a cached copy, and so has no lease. */
    private final boolean borrowed;

    /** The stub has it too. Threads that race get the same. */
    private volatile @Nullable CachedCopy copy;

    StubReference(
            ServerRoute route,
            long number,
            StubClass stubClass,
            @Nullable Object server,
            @Nullable JrmpReference twin) {
        this(route, number, stubClass, server, twin, false);
    }

    StubReference(
            ServerRoute route,
            long number,
            StubClass stubClass,
            @Nullable Object server,
            @Nullable JrmpReference twin,
            boolean borrowed) {
        this.borrowed = borrowed;
        this.route = route;
        this.target = route.peer.reference(number);
        this.interfaces = stubClass.interfaces().toArray(new Class<?>[0]);
        this.twin = twin;
        this.server = server;
        Stub stub = stubClass.create(route.rmi.exports(), this);
        if (!route.rmi.options.jrmp()) {
            face = stub;
        } else if (number == LocalRegistries.NUMBER) {
            face = FallbackRegistryStub.before(stub, route);
        } else {
            face = twin == null ? stub : twin.before(stub);
        }
        CachedCopy known = route.copyOf(number);
        if (known != null) {
            Stub.attach(stub, known);
        }
    }

    public Stub stub() {
        return Objects.requireNonNull(Stub.behind(face));
    }

    /** A call within one JVM is cheap already. */
    @Override
    public void seekCopy() {
        if (!route.peer.isSelf() && route.rmi.copies().keepsAny) {
            CachedCopy known = copy;
            if (known == null) {
                known = route.watch().copyFor(this);
                copy = known;
                Stub.attach(stub(), known);
            }
            known.seek();
        }
    }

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
        return new StubReference(route, objectNumber(), StubClass.of(List.of(interfaces)), null, twin, borrowed);
    }

    /** What must stay reachable here for the object to stay exported. */
    public Object referent() {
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
                twin == null ? null : twin.bytes(),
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
