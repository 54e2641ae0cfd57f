package jp.launcher.internal.supervision;

import java.time.Duration;
import java.util.Map;
import jp.launcher.internal.options.DurationText;
import jp.launcher.internal.options.JobPlan;
import jp.spi.coordinator.NodeDeath;

/**
 * The words for a node's death.
 *
 * @param fact which node it was, and what became of it, without a full stop
 * @param advice sentences, each after a space; or an empty text
 */
record DeathMessage(String fact, String advice) {
    private static final Map<Integer, String> SIGNALS = Map.of(
            1, "SIGHUP", 2, "SIGINT", 3, "SIGQUIT", 6, "SIGABRT", 7, "SIGBUS", 9, "SIGKILL", 11, "SIGSEGV", 15,
            "SIGTERM");

    static DeathMessage of(NodeDeath death, JobPlan plan, NodeProcesses nodes) {
        String who = "Node " + nodes.describe(death.node()) + " ";
        String timeout = DurationText.format(Duration.ofMillis(plan.faults().timeoutMillis()));
        String detail = death.detail().isEmpty() ? "" : " The last attempt to connect found: " + death.detail() + ".";
        return switch (death.cause()) {
            case ENDED -> new DeathMessage(who + ending(death.status()), "");
            case KILLED_FOR_MEMORY ->
                new DeathMessage(
                        who + ending(death.status()) + " while its host was out of memory",
                        " Lower -J-Xmx, or give the job more memory.");
            case HEAP_FULL ->
                new DeathMessage(who + "ran out of memory (java.lang.OutOfMemoryError)", " Raise -J-Xmx.");
            case TOLD_TO_END -> new DeathMessage(who + "was told to end by a signal", "");
            case SILENT ->
                new DeathMessage(who + "has been silent for " + timeout, " If it is only slow, raise --node-timeout.");
            case CUT_OFF ->
                new DeathMessage(
                        who + "has been cut off from node " + nodes.describe(death.witness()) + " for " + timeout,
                        detail + " If the network is only slow, raise --node-timeout."
                                + " If either node may have run out of open files, raise ulimit -n.");
            case LOST_LAUNCHER -> new DeathMessage(who + "lost its connection to the launcher", "");
            case LOST_TERMINAL ->
                new DeathMessage(who + "lost the connection for output to or from node " + death.witness(), "");
            case LOST_RANK_AGENT -> new DeathMessage(who + "lost its rank's launcher", "");
        };
    }

    private static String ending(int status) {
        int signal = status - NodeDeath.SIGNALLED;
        return SIGNALS.containsKey(signal)
                ? "was ended by signal " + signal + " (" + SIGNALS.get(signal) + ")"
                : "ended with status " + status;
    }
}
