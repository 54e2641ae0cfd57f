package karmi.reference;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;
import karmi.reference.internal.EndpointSettings;
import karmi.reference.internal.call.EndpointState;
import karmi.reference.spi.ClusterControl;
import karmi.reference.spi.ClusterMembership;
import karmi.reference.spi.EndpointControl;
import karmi.serial.ObjectPolicy;
import karmi.serial.SerialSettings;
import karmi.settings.KarmiSettings;
import karmi.transport.Technology;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.security.Handshake;
import org.jspecify.annotations.Nullable;

/** One party to remote calls: it listens, exports objects, and calls its peers. It is thread-safe. */
public final class Endpoint implements AutoCloseable {
    /** The object number of calls without a target, such as constructors and static methods. */
    public static final long NO_TARGET = 0;

    private final EndpointState state;
    private final EndpointControl control;
    private final @Nullable ClusterControl cluster;

    private Endpoint(EndpointState state) {
        this.state = state;
        this.control = state.newControl();
        this.cluster = state.newClusterControl();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Whether an endpoint started this thread, to serve calls or for its own upkeep. */
    public static boolean isOwnThread(Thread thread) {
        return thread instanceof MiddlewareThread;
    }

    /** Whether an endpoint started this thread and it is running no call now. */
    public static boolean isIdleOwnThread(Thread thread) {
        return thread instanceof MiddlewareThread own && !own.isServing();
    }

    /** Where this endpoint listens, best first. No address has a space or a comma. */
    public List<String> addresses() {
        return state.self().addresses();
    }

    /** This endpoint as a peer. Calls to it are copied like any other, and run on the caller's thread. */
    public Peer self() {
        return state.self();
    }

    /** The peer with these {@link #addresses()}, which messages call {@code name}. The first call connects. */
    public Peer peer(String name, List<String> addresses) {
        if (addresses.isEmpty()) {
            throw new IllegalArgumentException("The peer " + name + " needs at least one address");
        }
        return state.peer(name, addresses);
    }

    /** As {@link #peer(String, List)}, named by its first address. */
    public Peer peer(String... addresses) {
        return peer(addresses.length == 0 ? "without a name" : addresses[0], List.of(addresses));
    }

    /** Makes an object callable under a new number, which is never used again, and keeps it from being collected. */
    public long export(Object target) {
        return state.objects().add(Objects.requireNonNull(target, "target"));
    }

    /** The object that is exported under this number, if any. */
    public @Nullable Object find(long objectNumber) {
        return state.objects().find(objectNumber);
    }

    /** Makes later calls to this number fail, and returns whether it was exported. */
    public boolean unexport(long objectNumber) {
        return state.objects().remove(objectNumber);
    }

    /** For this project's higher layers. It can change in any release, as all of {@code karmi.reference.spi} can. */
    public EndpointControl control() {
        return control;
    }

    /**
     * As {@link #control}, for the member of a cluster.
     *
     * @throws IllegalStateException if the endpoint was built without {@link Builder#cluster}
     */
    public ClusterControl cluster() {
        if (cluster == null) {
            throw new IllegalStateException(
                    state.name() + " is no member of a cluster: call cluster(...) on its builder");
        }
        return cluster;
    }

    /** Stops listening and closes all connections. Calls under way fail at their callers. */
    @Override
    public void close() {
        state.close();
    }

    /** The settings of an endpoint. Only the secret is required. */
    public static final class Builder {
        private static final int SHORTEST_SECRET = 16;

        /** A thread that serves calls takes about half of this, with its connection. */
        private static final int BYTES_A_THREAD = 32 << 10;

        private static final int MOST_THREADS = 16_384;
        private static final Duration LONGEST_TIMEOUT = Duration.ofDays(3650);

        private String name = "this endpoint";
        private @Nullable Handshake handshake;
        private Duration connectTimeout = Duration.ofMillis(KarmiSettings.handshakeMillis());
        private Duration peerTimeout = Duration.ofSeconds(30);
        private @Nullable Duration callTimeout;
        private @Nullable List<Technology> technologies;
        private ObjectPolicy policy = ObjectPolicy.COPY_ALL;
        private @Nullable Dispatcher dispatcher;
        private @Nullable UnaryOperator<Throwable> translator;
        private @Nullable ClusterMembership membership;
        private @Nullable ClassLoader classLoader;
        private boolean threadsApart;
        private boolean openToAnyone;

        private Builder() {}

        /** What messages and thread names call the endpoint. */
        public Builder name(String name) {
            this.name = Objects.requireNonNull(name, "name");
            return this;
        }

        /** What both ends of each connection must prove that they know. At least 16 random bytes. */
        public Builder secret(byte[] secret) {
            if (secret.length < SHORTEST_SECRET) {
                throw new IllegalArgumentException(
                        "A secret needs at least " + SHORTEST_SECRET + " bytes, but this one has " + secret.length);
            }
            this.handshake = new Handshake(secret);
            return this;
        }

        /**
         * How long connecting may take, and then the handshake, at either end. By default, 30 seconds, or the
         * property {@code karmi.handshakeMillis}.
         */
        public Builder connectTimeout(Duration timeout) {
            this.connectTimeout = positive(timeout, "connect");
            return this;
        }

        /** The silence after which a peer counts as dead, and its calls fail. By default, 30 seconds. */
        public Builder peerTimeout(Duration timeout) {
            this.peerTimeout = positive(timeout, "peer");
            return this;
        }

        /**
         * How long each call to another JVM may take, connecting included. Then it fails, and its method is interrupted. By
         * default there is no limit.
         */
        public Builder callTimeout(Duration timeout) {
            this.callTimeout = positive(timeout, "call");
            return this;
        }

        private static Duration positive(Duration timeout, String kind) {
            if (timeout.isNegative() || timeout.isZero()) {
                throw new IllegalArgumentException("The " + kind + " time-out must be positive, but is " + timeout);
            }
            return timeout.compareTo(LONGEST_TIMEOUT) < 0 ? timeout : LONGEST_TIMEOUT;
        }

        /** The technologies, best first. By default, all that {@code ServiceLoader} finds and that work on this host. */
        public Builder technologies(Technology... technologies) {
            this.technologies = List.of(technologies);
            return this;
        }

        /** Which objects travel by reference. By default, none. */
        public Builder policy(ObjectPolicy policy) {
            this.policy = Objects.requireNonNull(policy, "policy");
            return this;
        }

        /** Where skeletons come from. By default, there are none. */
        public Builder dispatcher(Dispatcher dispatcher) {
            this.dispatcher = Objects.requireNonNull(dispatcher, "dispatcher");
            return this;
        }

        /** Replaces a {@code CopyException} or {@code CallException} of a call that is served here, before it is sent. */
        public Builder translator(UnaryOperator<Throwable> translator) {
            this.translator = Objects.requireNonNull(translator, "translator");
            return this;
        }

        /**
         * Makes the endpoint one of a fixed set, in which the membership alone decides who is dead. By default, each endpoint
         * gives up on a peer by itself, after the {@link #peerTimeout}. Like {@link Endpoint#control}, this is for the
         * project's higher layers.
         */
        public Builder cluster(ClusterMembership membership) {
            this.membership = Objects.requireNonNull(membership, "membership");
            return this;
        }

        /** Finds the classes that messages name. By default, the context class loader of the thread that builds does. */
        public Builder classLoader(ClassLoader classLoader) {
            this.classLoader = Objects.requireNonNull(classLoader, "classLoader");
            return this;
        }

        /**
         * Keeps interrupts from travelling with calls, and makes all serving threads daemons, as the JDK's RMI does. A call
         * that runs on a waiting thread gets thread-locals of its own, and no call changes a thread's context class loader
         * for the next.
         */
        public Builder keepThreadsApart() {
            this.threadsApart = true;
            return this;
        }

        /**
         * Lets in clients, and calls servers, that do not prove the secret. Whoever can reach the endpoint can then call
         * its objects.
         */
        public Builder openToAnyone() {
            this.openToAnyone = true;
            return this;
        }

        /**
         * Starts to listen.
         *
         * @throws java.io.UncheckedIOException if a technology cannot
         */
        public Endpoint build() {
            KarmiSettings.check();
            if (handshake == null) {
                throw new IllegalStateException("An endpoint needs a secret: call secret(...) on its builder");
            }
            List<Technology> keyed = new ArrayList<>();
            for (Technology technology : technologies != null ? technologies : installedTechnologies()) {
                keyed.add(technology.keyed(handshake.keyFor(technology.scheme())));
            }
            if (openToAnyone) {
                handshake.openToAnyone();
            }
            SerialSettings serial = SerialSettings.of(name, name);
            return new Endpoint(new EndpointState(new EndpointSettings(
                    name,
                    handshake,
                    connectTimeout,
                    callTimeout,
                    peerTimeout.toNanos(),
                    KarmiSettings.maxUnproven(),
                    KarmiSettings.MAX_THREADS.orElse(
                            Math.min(MOST_THREADS, Runtime.getRuntime().maxMemory() / BYTES_A_THREAD)),
                    keyed,
                    technologies != null,
                    policy,
                    classLoader == null ? serial : serial.withClassLoader(classLoader),
                    serial.classLoader(),
                    threadsApart,
                    membership,
                    dispatcher,
                    translator)));
        }

        private static List<Technology> installedTechnologies() {
            List<Technology> found = new ArrayList<>();
            for (Technology technology : ServiceLoader.load(Technology.class)) {
                int place = 0;
                while (place < found.size() && found.get(place).rank() >= technology.rank()) {
                    place++;
                }
                found.add(place, technology);
            }
            if (found.isEmpty()) {
                throw new IllegalStateException(
                        "No technology is installed: add karmi-transport-tcp to the class path");
            }
            return found;
        }
    }
}
