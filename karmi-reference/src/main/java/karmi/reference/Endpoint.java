package karmi.reference;

import java.util.List;
import java.util.function.UnaryOperator;
import karmi.serial.ObjectPolicy;
import karmi.transport.Technology;
import org.jspecify.annotations.Nullable;

/** One party to remote calls: it listens, exports objects, and calls its peers. It is thread-safe. */
public final class Endpoint implements AutoCloseable {
    /** The object number of calls without a target, such as constructors and static methods. */
    public static final long NO_TARGET = 0;

    private Endpoint() {}

    public static Builder builder() {
        return new Builder();
    }

    /** Whether an endpoint started this thread, to serve calls or for its own upkeep. */
    public static boolean isOwnThread(Thread thread) {
        throw new UnsupportedOperationException();
    }

    /** Whether an endpoint started this thread and it is running no call now. */
    public static boolean isIdleOwnThread(Thread thread) {
        throw new UnsupportedOperationException();
    }

    /** Where this endpoint listens, best first. No address has a space or a comma. */
    public List<String> addresses() {
        throw new UnsupportedOperationException();
    }

    /** This endpoint as a peer. Calls to it are copied like any other, and run on the caller's thread. */
    public Peer self() {
        throw new UnsupportedOperationException();
    }

    /** The peer with these {@link #addresses()}, which messages call {@code name}. The first call connects. */
    public Peer peer(String name, List<String> addresses) {
        throw new UnsupportedOperationException();
    }

    /** As {@link #peer(String, List)}, named by its first address. */
    public Peer peer(String... addresses) {
        throw new UnsupportedOperationException();
    }

    /** Makes an object callable under a new number, which is never used again, and keeps it from being collected. */
    public long export(Object target) {
        throw new UnsupportedOperationException();
    }

    /** The object that is exported under this number, if any. */
    public @Nullable Object find(long objectNumber) {
        throw new UnsupportedOperationException();
    }

    /** Makes later calls to this number fail, and returns whether it was exported. */
    public boolean unexport(long objectNumber) {
        throw new UnsupportedOperationException();
    }

    /** Stops listening and closes all connections. Calls under way fail at their callers. */
    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }

    /** The settings of an endpoint. Only the secret is required. */
    public static final class Builder {
        private Builder() {}

        /** What messages and thread names call the endpoint. */
        public Builder name(String name) {
            return this;
        }

        /** What both ends of each connection must prove that they know. At least 16 random bytes. */
        public Builder secret(byte[] secret) {
            return this;
        }

        /** The technologies, best first. By default, all that {@code ServiceLoader} finds. */
        public Builder technologies(Technology... technologies) {
            return this;
        }

        /** Which objects travel by reference. By default, none. */
        public Builder policy(ObjectPolicy policy) {
            return this;
        }

        /** Where skeletons come from. By default, there are none. */
        public Builder dispatcher(Dispatcher dispatcher) {
            return this;
        }

        /** Replaces a {@code CopyException} or {@code CallException} of a call that is served here, before it is sent. */
        public Builder translator(UnaryOperator<Throwable> translator) {
            return this;
        }

        /**
         * Starts to listen.
         *
         * @throws java.io.UncheckedIOException if a technology cannot
         */
        public Endpoint build() {
            throw new UnsupportedOperationException();
        }
    }
}
