package karmi.reference;

import karmi.transport.InvocationContext;
import karmi.transport.Operation;

/** The address of an object: a peer and an object number. References to the same object are equal. */
public interface RemoteReference {
    /**
     * Phase 1 of a call: takes a cached connection, or opens one.
     *
     * @throws karmi.transport.CallException if the peer cannot be reached; there is then nothing to abandon
     */
    InvocationContext getContext(Operation operation);

    Peer peer();

    long objectNumber();
}
