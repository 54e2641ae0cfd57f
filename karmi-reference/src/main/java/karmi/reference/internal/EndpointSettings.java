package karmi.reference.internal;

import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import karmi.reference.Dispatcher;
import karmi.reference.spi.ClusterMembership;
import karmi.serial.ObjectPolicy;
import karmi.serial.SerialSettings;
import karmi.transport.Technology;
import karmi.transport.spi.security.Handshake;
import org.jspecify.annotations.Nullable;

/**
 * What an endpoint's builder collected.
 *
 * @param timeoutNanos the silence after which a peer counts as dead
 * @param allRequired whether a technology that cannot listen is an error, even if another can
 * @param contextClassLoader that of the serving threads
 * @param membership null unless the endpoint is a member of a cluster
 */
public record EndpointSettings(
        String name,
        Handshake handshake,
        Duration connectTimeout,
        @Nullable Duration callTimeout,
        long timeoutNanos,
        long unproven,
        long threads,
        List<Technology> technologies,
        boolean allRequired,
        ObjectPolicy policy,
        SerialSettings serial,
        ClassLoader contextClassLoader,
        boolean threadsApart,
        @Nullable ClusterMembership membership,
        @Nullable Dispatcher dispatcher,
        @Nullable UnaryOperator<Throwable> translator) {
    /** A first handshake on a busy host can take longer than a short time-out for peers. */
    private static final Duration SHORTEST_ATTEMPT = Duration.ofSeconds(5);

    /** How long a client waits to connect, and then for the handshake. A cluster's membership must hear of a failure in time. */
    public Duration attemptTimeout() {
        Duration limit = Duration.ofNanos(Math.max(timeoutNanos, SHORTEST_ATTEMPT.toNanos()));
        return membership() != null && limit.compareTo(connectTimeout) < 0 ? limit : connectTimeout;
    }
}
