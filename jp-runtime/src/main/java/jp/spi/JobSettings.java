package jp.spi;

import java.util.List;
import karmi.settings.KarmiSettings;
import karmi.settings.Setting;
import karmi.settings.SettingNames;

/** The settings that a job has beside KaRMI's. The manual's page on settings has their meanings and defaults. */
public final class JobSettings {
    public static final Setting<Boolean> MIGRATION = Setting.flag("jp.migration");
    public static final Setting<String> PLACEMENT = Setting.choice("jp.placement", "fixed", "adaptive");
    public static final Setting<Boolean> PLACEMENT_LOG = Setting.flag("jp.placement.log");
    public static final Setting<Boolean> CACHE_LOG = Setting.flag("jp.cache.log");
    public static final Setting<String> SHARING = Setting.choice("jp.sharing", "checks", "compare");
    public static final Setting<Boolean> PROFILE = Setting.flag("jp.profile");
    public static final Setting<Boolean> PROGRESS = Setting.flag("jp.progress");
    public static final Setting<Boolean> INPUT_SPENT = Setting.flag("jp.inputSpent");
    public static final Setting<Boolean> DEBUG = Setting.flag("jp.debug");
    public static final Setting<String> LAUNCHER_AGENT = Setting.text("jp.launcherAgent", "a jar");

    public static final Setting<Long> ASYNC_STARTED_BYTES = Setting.size("jp.async.maxStartedBytes", 1);
    public static final Setting<Long> ASYNC_RECEIVED_BYTES = Setting.size("jp.async.maxReceivedBytes", 1);
    public static final Setting<Long> ASYNC_THREADS = Setting.count("jp.async.maxThreads");
    public static final Setting<Long> ASYNC_STALL_MILLIS = Setting.count("jp.async.stallMillis");

    public static final Setting<Long> CHECKPOINT_WAIT_MILLIS = Setting.count("jp.checkpoint.waitMillis");

    /** The manifest entry that names an agent in the jar of {@link #LAUNCHER_AGENT}. */
    public static final String LAUNCHER_AGENT_ENTRY = "Launcher-Agent-Class";

    private static final List<Setting<?>> ALL = List.of(
            MIGRATION,
            PLACEMENT,
            PLACEMENT_LOG,
            CACHE_LOG,
            SHARING,
            PROFILE,
            PROGRESS,
            INPUT_SPENT,
            DEBUG,
            LAUNCHER_AGENT,
            ASYNC_STARTED_BYTES,
            ASYNC_RECEIVED_BYTES,
            ASYNC_THREADS,
            ASYNC_STALL_MILLIS,
            CHECKPOINT_WAIT_MILLIS);

    private JobSettings() {}

    public static boolean placesAdaptively() {
        return "adaptive".equals(PLACEMENT.get());
    }

    /** Does for these settings what {@link KarmiSettings#check} does for its own, as an endpoint is built. */
    public static void check() {
        SettingNames.check("jp.", true, ALL);
        SettingNames.check("javaparty.", false, ALL);
        for (Setting<?> setting : ALL) {
            setting.get();
        }
    }
}
