package karmi.transport.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;

/** A program's own technology, whose mistakes show when it starts to listen, and not as a peer that cannot be reached. */
public record CheckedTechnology(Technology technology) implements Technology {
    @Override
    public String scheme() {
        return technology.scheme();
    }

    @Override
    public Technology keyed(byte[] key) {
        return new CheckedTechnology(technology.keyed(key));
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) throws IOException {
        Listener listener;
        try {
            listener = technology.listen(acceptor);
        } catch (RuntimeException | LinkageError e) {
            // As for a native library that this host lacks.
            throw new IOException(e);
        }
        // Jobs and stubs keep several addresses in one text.
        String address = listener.address();
        if (!address.startsWith(scheme() + ":") || address.contains(",") || address.contains(" ")) {
            listener.close();
            throw new IOException("its address must start with '" + scheme() + ":' and have no comma or space, but is '"
                    + address + "'");
        }
        return listener;
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        return technology.connect(address, timeout);
    }
}
