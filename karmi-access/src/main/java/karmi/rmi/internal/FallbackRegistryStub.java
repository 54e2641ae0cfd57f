package karmi.rmi.internal;

import java.lang.ref.Reference;
import java.lang.reflect.Method;
import java.rmi.ConnectException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.time.Duration;
import java.util.Objects;
import karmi.access.internal.stub.Stub;
import karmi.rmi.internal.jrmp.JdkStubHandler;
import karmi.rmi.internal.jrmp.JrmpAddress;
import karmi.rmi.internal.marshal.RmiFailures;
import karmi.rmi.internal.net.NotKarmiException;
import karmi.rmi.internal.net.ServerAddress;
import org.jspecify.annotations.Nullable;

/** The stub of a registry that may be KaRMI's or the JDK's, and may be the other after a restart. */
final class FallbackRegistryStub extends JdkStubHandler {
    private static final long serialVersionUID = 1L;
    private static final Duration UPGRADE_LIMIT = Duration.ofSeconds(5);

    private final transient Registry jdk;
    private final transient RmiEndpoint rmi;

    private FallbackRegistryStub(Stub stub, Registry jdk, RmiEndpoint rmi) {
        super(Objects.requireNonNull(refOf(jdk)), stub);
        this.jdk = jdk;
        this.rmi = rmi;
    }

    static Remote before(Stub stub, ServerRoute route) {
        ServerAddress address = route.address;
        try {
            Registry jdk = LocateRegistry.getRegistry(address.host(), address.port(), address.csf());
            return new FallbackRegistryStub(stub, jdk, route.rmi).proxy();
        } catch (RemoteException e) {
            throw new IllegalStateException("The JDK cannot make a registry's stub", e);
        }
    }

    @Override
    public boolean isTransparent() {
        return false;
    }

    @Override
    protected @Nullable Object call(Method method, @Nullable Object[] arguments) throws Throwable {
        Object result;
        try {
            result = super.call(method, arguments);
        } catch (ConnectException e) {
            if (RmiFailures.causeOf(e, NotKarmiException.class) == null) {
                throw e;
            }
            result = callOn(jdk, method, arguments);
        }
        return result instanceof Remote found ? upgrade(found) : result;
    }

    /** A JDK registry keeps only the JDK's stub of a KaRMI server, so the server is asked for the faster one. */
    private Remote upgrade(Remote found) {
        JrmpAddress location = RmiEndpoint.isStub(found) ? null : JrmpAddress.of(refOf(found));
        if (location == null) {
            return found;
        }
        ServerRoute route = rmi.routes.to(ServerAddress.ofPort(location.host(), location.port(), null));
        try {
            Remote faster = rmi.endpoint()
                    .control()
                    .within(UPGRADE_LIMIT, () -> route.leaseService().stubFor(location.id()));
            return faster != null ? faster : found;
        } catch (Exception e) {
            // It is the JDK's server, has another secret, or is out of reach, which its first call will say.
            return found;
        } finally {
            Reference.reachabilityFence(route);
        }
    }
}
