package karmi.reference.spi;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import karmi.reference.Endpoint;
import karmi.transport.Link;
import karmi.transport.Technology;
import org.jspecify.annotations.Nullable;

/** What a higher layer needs of an endpoint beyond its public methods. {@link Endpoint#control} gives it. */
public interface EndpointControl {
    /** Takes links that were accepted elsewhere. They go through the handshake like any other. */
    Consumer<Link> acceptor();

    /** As {@link #acceptor}, and the calls that come over the link report this listener. */
    void accept(Link link, ExternalListener listener);

    /** The technology as the endpoint's builder would have keyed it. */
    Technology keyed(Technology technology);

    /** Takes the place of {@link Endpoint#export} for a layer that chooses its own numbers, which must be positive. */
    void export(long objectNumber, Object target);

    /**
     * A peer with technologies of its own, which {@link Endpoint#peer} does not know. It lasts until {@link
     * PeerControl#forget}.
     */
    PeerControl newPeer(String name, List<String> addresses, List<Technology> technologies);

    /** The innermost call that this thread is serving, if there is one. */
    @Nullable
    ServedCall servedCall();

    /** How many requests this thread has sent through the endpoint. Each is one round trip. */
    long requestsSent();

    /** Runs code whose calls through this endpoint must all have ended after so long. */
    <T> T within(Duration limit, Callable<T> body) throws Exception;

    /** Wraps code that another thread is to run, so that it has the deadline that this thread has now. */
    <T> Callable<T> underThisDeadline(Callable<T> body);

    /** The logical threads that have a Java thread at this endpoint. */
    List<OpenCalls> openCalls();
}
