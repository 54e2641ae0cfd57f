package karmi.reference.spi.cache;

import java.util.concurrent.TimeUnit;
import karmi.settings.KarmiSettings;

/**
 * A JVM's settings for caching.
 *
 * @param leaseNanos for the copies that it grants
 * @param capacity the serialized size of all copies that it keeps; 0 if it keeps none
 */
public record CacheSettings(long leaseNanos, long capacity) {
    /** Throws {@link IllegalArgumentException} if a system property is malformed. */
    public static CacheSettings fromProperties() {
        return new CacheSettings(
                TimeUnit.MILLISECONDS.toNanos(KarmiSettings.CACHE_LEASE_MILLIS.orElse(2000L)),
                KarmiSettings.CACHE_SIZE.orElse(Runtime.getRuntime().maxMemory() / 32));
    }
}
