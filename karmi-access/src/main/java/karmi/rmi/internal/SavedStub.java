package karmi.rmi.internal;

import java.io.InvalidObjectException;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.rmi.RemoteException;
import java.rmi.server.RMIClientSocketFactory;
import java.util.List;
import karmi.access.internal.generate.StubClass;
import karmi.rmi.internal.jrmp.JrmpReference;
import org.jspecify.annotations.Nullable;

/**
 * A stub in a message or a file. It is an ordinary value, so that serial filters see its socket factory and interfaces.
 * Files outlive releases: keep the name and the fields.
 */
class SavedStub implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String address;

    @SuppressWarnings("serial") // As in the JDK, a stub is serializable only if its factory is.
    private final @Nullable RMIClientSocketFactory csf;

    private final long number;
    private final Class<?>[] interfaces;

    /** The name of its {@link RmicStubs class from rmic}, if it has one. */
    private final @Nullable String rmicClass;

    /** The serial form of the {@link JrmpReference}, if there is one. */
    private final byte @Nullable [] twin;

    /** Whether the object's own JVM has counted this copy. */
    private final boolean fromServer;

    SavedStub(
            String address,
            @Nullable RMIClientSocketFactory csf,
            long number,
            Class<?>[] interfaces,
            @Nullable String rmicClass,
            byte @Nullable [] twin,
            boolean fromServer) {
        this.address = address;
        this.csf = csf;
        this.number = number;
        this.interfaces = interfaces;
        this.rmicClass = rmicClass;
        this.twin = twin;
        this.fromServer = fromServer;
    }

    SavedStub(SavedStub other) {
        this(other.address, other.csf, other.number, other.interfaces, other.rmicClass, other.twin, other.fromServer);
    }

    private Object readResolve() throws ObjectStreamException {
        return restore(false);
    }

    final Object restore(boolean borrowed) throws ObjectStreamException {
        try {
            ServerRoute route = RmiEndpoint.get().routes.to(address, csf);
            if (number == LocalRegistries.NUMBER || borrowed) {
                return create(route, number != LocalRegistries.NUMBER).programStub;
            }
            StubReference known = route.lease.again(number, fromServer);
            StubReference leased = known != null ? known : route.lease.arrived(create(route, false), fromServer);
            if (leased.hasInterfaces(interfaces)) {
                return leased.programStub;
            }
            // Another application in this JVM has its own copy of the interfaces. The two stubs share one lease.
            StubReference own = create(route, false);
            own.keep(leased);
            return own.programStub;
        } catch (RemoteException | RuntimeException e) {
            throw (InvalidObjectException)
                    new InvalidObjectException("Cannot restore a stub: " + e.getMessage()).initCause(e);
        }
    }

    private StubReference create(ServerRoute route, boolean borrowed) {
        ExportedObject own = route.peer.isSelf() ? route.rmi.exports().numbered(number) : null;
        JrmpReference jdk = own != null ? own.jrmpReference : twin == null ? null : JrmpReference.of(twin);
        Class<?> compiled = RmicStubs.named(rmicClass, route.rmi.loaders);
        return new StubReference(route, number, StubClass.of(List.of(interfaces)), compiled, jdk, borrowed);
    }
}
