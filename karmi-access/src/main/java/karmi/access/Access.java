package karmi.access;

import java.rmi.Remote;
import karmi.access.internal.ExportTable;
import karmi.access.internal.stub.Stub;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;

/**
 * An endpoint whose objects are called through {@link Remote} interfaces. It is thread-safe, and so are its stubs.
 *
 * <p>A call copies its arguments and its result or exception. Exported objects and stubs pass by reference. A stub for
 * an object of the same {@code Access} calls it directly, and copies only what is mutable. A call that fails on its way
 * throws a {@link java.rmi.RemoteException}.
 */
public final class Access implements AutoCloseable {
    private final ExportTable exports;

    private Access(ExportTable exports) {
        this.exports = exports;
    }

    /** Builds the endpoint, after setting the builder's policy, dispatcher and translator. */
    public static Access open(Endpoint.Builder builder) {
        return new Access(new ExportTable(builder));
    }

    public Endpoint endpoint() {
        return exports.endpoint();
    }

    /**
     * Makes an object callable until {@link #unexport}, unless it is already.
     *
     * @return its stub, which implements all its remote interfaces
     * @throws IllegalArgumentException if {@code type} is no remote interface, or a remote method does not declare
     *     {@code RemoteException}
     */
    public <T extends Remote> T export(Class<T> type, T server) {
        return exports.export(type, server);
    }

    /** Makes later calls throw {@link java.rmi.NoSuchObjectException}, and returns whether the object was exported. */
    public boolean unexport(Remote server) {
        return exports.unexport(server);
    }

    /**
     * Makes a stub from a peer and an object number, without connecting. Other stubs arrive as arguments and results.
     *
     * @throws IllegalArgumentException if {@code type} is no remote interface
     */
    public <T extends Remote> T stub(Class<T> type, RemoteReference reference) {
        return exports.stub(type, reference);
    }

    /**
     * The peer and object number that a stub calls.
     *
     * @throws IllegalArgumentException if the object is no stub
     */
    public static RemoteReference referenceOf(Remote stub) {
        if (stub instanceof Stub known) {
            return Stub.referenceOf(known);
        }
        throw new IllegalArgumentException(
                "A " + stub.getClass().getName() + " is not a stub; pass what export returned");
    }

    /** Unexports all objects and closes the endpoint. */
    @Override
    public void close() {
        exports.close();
    }
}
