package karmi.rmi.internal;

import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.server.RemoteObject;
import karmi.access.internal.stub.Stub;
import karmi.serial.ObjectPolicy;

/** For snapshots. Exported objects become stubs. The rest need not be serializable, since no RMI server expects its fields to be. */
record CachedStatePolicy(RmiEndpoint rmi) implements ObjectPolicy {
    @Override
    public Treatment treatmentOf(Class<?> type) {
        if (Stub.class.isAssignableFrom(type)) {
            return Treatment.REFERENCE;
        }
        return Remote.class.isAssignableFrom(type) ? Treatment.REPLACE : Treatment.COPY;
    }

    @Override
    public Object replace(Object value) {
        Stub stub = Stub.behind(value);
        stub = stub != null ? stub : Stub.behind(rmi.exports().stubFor(value));
        try {
            return stub != null ? stub : RemoteObject.toStub((Remote) value);
        } catch (NoSuchObjectException notExported) {
            return value;
        }
    }
}
