package karmi.access.internal;

import java.io.Serializable;
import java.rmi.Remote;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import karmi.access.internal.generate.StubClass;
import karmi.access.internal.stub.Stub;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.serial.CopyException;
import karmi.serial.ObjectPolicy;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;

/** Passes stubs and exported objects by reference. As in RMI, one that is not exported is copied if serializable. */
final class StubPolicy implements ObjectPolicy {
    private final ExportTable exports;

    StubPolicy(ExportTable exports) {
        this.exports = exports;
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        if (!Remote.class.isAssignableFrom(type)) {
            return Treatment.COPY;
        }
        boolean copyable = Serializable.class.isAssignableFrom(type) && !Stub.class.isAssignableFrom(type);
        return copyable ? Treatment.REPLACE : Treatment.REFERENCE;
    }

    @Override
    public Object replace(Object value) {
        Stub stub = exports.stubOf(value);
        return stub != null ? stub : value;
    }

    @Override
    public Stub copyReference(Object value) {
        Stub stub = value instanceof Stub already ? already : exports.stubOf(value);
        if (stub == null) {
            throw new CopyException(
                    CopyException.Kind.UNCOPYABLE,
                    value.getClass().getName() + " is Remote but not exported; export it before passing it",
                    null);
        }
        return stub;
    }

    @Override
    public void writeReference(Object value, ValueOutput out) {
        Stub stub = copyReference(value);
        RemoteReference reference = Stub.referenceOf(stub);
        out.writeObject(reference.peer().name());
        out.writeObject(String.join(",", reference.peer().addresses()));
        out.writeLong(reference.objectNumber());
        Class<?>[] interfaces = stub.getClass().getInterfaces();
        out.writeInt(interfaces.length);
        for (Class<?> type : interfaces) {
            out.writeObject(type);
        }
    }

    @Override
    public Object readReference(ValueInput in) {
        String name = readNonNull(in, String.class);
        String addresses = readNonNull(in, String.class);
        Endpoint endpoint = exports.endpoint();
        // An endpoint without an address can only have called itself.
        Peer peer = addresses.isEmpty() ? endpoint.self() : endpoint.peer(name, List.of(addresses.split(",")));
        RemoteReference reference = peer.reference(in.readLong());
        List<Class<?>> interfaces = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            interfaces.add(readNonNull(in, Class.class));
        }
        Stub local = exports.localStub(reference);
        return local != null ? local : StubClass.of(interfaces).create(exports, reference);
    }

    private static <T> T readNonNull(ValueInput in, Class<T> type) {
        return type.cast(Objects.requireNonNull(in.readObject()));
    }
}
