package karmi.settings;

import java.util.List;

/** All of KaRMI's settings. The manual's page on settings has their meanings and defaults. */
public final class KarmiSettings {
    public static final Setting<Long> MAX_MESSAGE_SIZE = Setting.size("karmi.maxMessageSize", 1);
    public static final Setting<String> COMPRESSION = Setting.choice("karmi.compression", "auto", "on", "off");
    public static final Setting<Long> COMPILE_AFTER = Setting.size("karmi.serial.compileAfter", 0);

    public static final Setting<Long> MAX_THREADS = Setting.count("karmi.maxThreads");
    public static final Setting<Long> MAX_UNPROVEN = Setting.count("karmi.maxUnproven");
    public static final Setting<Long> HANDSHAKE_MILLIS = Setting.count("karmi.handshakeMillis");
    public static final Setting<Boolean> VERBOSE = Setting.flag("karmi.verbose");
    public static final Setting<String> SHM_DIRECTORY = Setting.text("karmi.shm.directory", "a folder");
    public static final Setting<String> UDP_FAULTS = Setting.text("karmi.udp.faults", "faults such as loss=0.1");

    public static final Setting<Long> CACHE_SIZE = Setting.size("karmi.cache.size", 0);
    public static final Setting<Long> CACHE_LEASE_MILLIS = Setting.count("karmi.cache.leaseMillis");
    public static final Setting<Boolean> MULTICAST = Setting.flag("karmi.cache.multicast");
    public static final Setting<Double> MULTICAST_LOSS = Setting.probability("karmi.cache.multicastLoss");

    public static final Setting<String> SECRET_FILE = Setting.text("karmi.secretFile", "a file");
    public static final Setting<Boolean> OPEN = Setting.flag("karmi.open");
    public static final Setting<Boolean> TLS = Setting.flag("karmi.tls");
    public static final Setting<Boolean> JRMP = Setting.flag("karmi.jrmp");
    public static final Setting<String> TRANSPORT = Setting.text("karmi.transport", "the name of a transport");
    public static final Setting<Long> CALL_TIMEOUT_MILLIS = Setting.count("karmi.callTimeoutMillis");
    public static final Setting<Long> PEER_TIMEOUT_MILLIS = Setting.count("karmi.peerTimeoutMillis");
    public static final Setting<String> RENDEZVOUS = Setting.text("karmi.rendezvous", "a folder");
    public static final Setting<Long> RENDEZVOUS_MILLIS = Setting.count("karmi.rendezvousMillis");

    public static final Setting<Boolean> AGGREGATE = Setting.flag("karmi.aggregate");
    public static final Setting<Boolean> EXPLAIN_AGGREGATION = Setting.flag("karmi.explainAggregation");

    private static final List<Setting<?>> ALL = List.of(
            MAX_MESSAGE_SIZE,
            COMPRESSION,
            COMPILE_AFTER,
            MAX_THREADS,
            MAX_UNPROVEN,
            HANDSHAKE_MILLIS,
            VERBOSE,
            SHM_DIRECTORY,
            UDP_FAULTS,
            CACHE_SIZE,
            CACHE_LEASE_MILLIS,
            MULTICAST,
            MULTICAST_LOSS,
            SECRET_FILE,
            OPEN,
            TLS,
            JRMP,
            TRANSPORT,
            CALL_TIMEOUT_MILLIS,
            PEER_TIMEOUT_MILLIS,
            RENDEZVOUS,
            RENDEZVOUS_MILLIS,
            AGGREGATE,
            EXPLAIN_AGGREGATION);

    private KarmiSettings() {}

    /**
     * Reads every setting, so that a bad value shows at the start, and not in the middle of a call.
     *
     * @throws IllegalArgumentException if one has a bad value, or a property that starts with {@code karmi.} is no setting
     */
    public static void check() {
        SettingNames.check("karmi.", false, ALL);
        for (Setting<?> setting : ALL) {
            setting.get();
        }
    }

    public static long maxUnproven() {
        return MAX_UNPROVEN.orElse(256L);
    }

    public static long handshakeMillis() {
        return HANDSHAKE_MILLIS.orElse(30_000L);
    }
}
