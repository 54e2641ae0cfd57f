package karmi.rmi.internal.config;

import java.time.Duration;
import java.util.Locale;
import karmi.reference.spi.cache.CacheSettings;
import karmi.settings.KarmiSettings;
import karmi.transport.Technology;
import karmi.transport.spi.TechnologyProviders;
import org.jspecify.annotations.Nullable;

/**
 * The system properties, as they were at first use.
 *
 * @param open whether peers need not prove the secret
 * @param tls whether connections between hosts are to be encrypted
 * @param provided the program's own technology, if {@code transport} names one
 * @param cache null if nothing was set
 */
public record RmiOptions(
        boolean jrmp,
        boolean open,
        boolean tls,
        String transport,
        @Nullable Technology provided,
        long leaseMillis,
        Duration peerTimeout,
        @Nullable Duration callTimeout,
        Duration handshakeTimeout,
        boolean suppressStackTraces,
        boolean ignoreStubClasses,
        @Nullable CacheSettings cache) {
    /** Reads the properties, and throws {@link IllegalArgumentException} if one has a bad value. */
    public static RmiOptions read() {
        long jdkTimeout = Long.getLong("sun.rmi.transport.tcp.responseTimeout", 0);
        long callMillis = KarmiSettings.CALL_TIMEOUT_MILLIS.orElse(jdkTimeout);
        boolean setsCache = KarmiSettings.CACHE_LEASE_MILLIS.get() != null || KarmiSettings.CACHE_SIZE.get() != null;
        String text = KarmiSettings.TRANSPORT.orElse("auto");
        String transport = text.strip().toLowerCase(Locale.ROOT);
        return new RmiOptions(
                KarmiSettings.JRMP.orElse(false),
                KarmiSettings.OPEN.orElse(false),
                KarmiSettings.TLS.orElse(true),
                transport,
                TechnologyProviders.BUILT_IN.contains(transport) ? null : provided(text),
                jdkMillis("java.rmi.dgc.leaseValue", 600_000),
                Duration.ofMillis(KarmiSettings.PEER_TIMEOUT_MILLIS.orElse(30_000L)),
                callMillis > 0 ? Duration.ofMillis(callMillis) : null,
                Duration.ofMillis(KarmiSettings.HANDSHAKE_MILLIS.orElse(
                        jdkMillis("sun.rmi.transport.tcp.handshakeTimeout", KarmiSettings.handshakeMillis()))),
                Boolean.getBoolean("sun.rmi.server.suppressStackTraces"),
                Boolean.getBoolean("java.rmi.server.ignoreStubClasses"),
                setsCache ? CacheSettings.fromProperties() : null);
    }

    /** The defaults are worked out only for a JVM that caches, so that no other pays for that at its start. */
    public CacheSettings cacheSettings() {
        return cache != null ? cache : CacheSettings.fromProperties();
    }

    /** The JDK ignores a value that is no number. The bound keeps nanoseconds from overflowing. */
    public static long jdkMillis(String property, long fallback) {
        long value = Long.getLong(property, fallback);
        return value > 0 ? Math.min(value, Duration.ofDays(3650).toMillis()) : fallback;
    }

    private static Technology provided(String text) {
        TechnologyProviders providers = new TechnologyProviders();
        Technology technology = providers.find(text.strip());
        if (technology == null) {
            throw new IllegalArgumentException(KarmiSettings.TRANSPORT
                            .refusal("one of " + providers.choices(), text)
                            .getMessage()
                    + (providers.failure() == null ? "" : ". A provider cannot be loaded: " + providers.failure()));
        }
        return technology;
    }
}
