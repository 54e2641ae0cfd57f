package karmi.reference.spi.cache;

import karmi.settings.KarmiSettings;

/**
 * A JVM's settings for multicast.
 *
 * @param loss the share of the arriving datagrams that it drops, as a bad network would
 */
public record MulticastSettings(boolean enabled, double loss) {
    /** Throws {@link IllegalArgumentException} if a system property is malformed. */
    public static MulticastSettings fromProperties() {
        return new MulticastSettings(KarmiSettings.MULTICAST.orElse(true), KarmiSettings.MULTICAST_LOSS.orElse(0.0));
    }
}
