package karmi.transport.local;

import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.security.Entropy;

/**
 * Links between the endpoints of one JVM. Calls are written and read like any other, and run on the caller's own
 * thread. An address is {@code local:} and a random number, which no other JVM knows, so there the next one is tried.
 */
public final class LocalTechnology implements Technology {
    /** This JVM's counterpart of a host's ports. */
    private static final Map<String, Consumer<Link>> ACCEPTORS = new ConcurrentHashMap<>();

    public LocalTechnology() {}

    @Override
    public String scheme() {
        return "local";
    }

    @Override
    public int rank() {
        return 100;
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) {
        String address = scheme() + ":" + Long.toHexString(Entropy.nextLong());
        ACCEPTORS.put(address, acceptor);
        return new Listener() {
            @Override
            public String address() {
                return address;
            }

            @Override
            public void close() {
                ACCEPTORS.remove(address);
            }
        };
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        Consumer<Link> acceptor = ACCEPTORS.get(address);
        if (acceptor == null) {
            throw new ConnectException("no endpoint of this JVM listens there");
        }
        MemoryLink link = new MemoryLink();
        acceptor.accept(link.otherEnd());
        return link;
    }
}
