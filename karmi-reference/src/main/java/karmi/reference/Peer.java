package karmi.reference;

import java.util.List;

/** An endpoint as another one sees it. An endpoint has one {@code Peer} for each, so {@code ==} compares them. */
public interface Peer {
    /** What messages call it. */
    String name();

    /** Where it listens, best first. */
    List<String> addresses();

    /** Whether this is {@link Endpoint#self()}. */
    boolean isSelf();

    /** Refers to the object that the peer exports under this number, or to {@link Endpoint#NO_TARGET}. */
    RemoteReference reference(long objectNumber);
}
