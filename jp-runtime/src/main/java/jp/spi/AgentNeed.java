package jp.spi;

import java.util.List;
import jp.internal.agent.RuntimeAgent;

/**
 * How much of the runtime's Java agent a job needs. Each includes the one before, and the agent is started once for each, with
 * its name as the option.
 */
public enum AgentNeed {
    NOTHING,
    HASH_CODES,
    REWRITING;

    /** The JVM options that go with {@link #HASH_CODES}: the JIT must not take the new {@code Object.hashCode} for its own. */
    public static List<String> hashCodeOptions() {
        return List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-CheckIntrinsics", "-XX:DisableIntrinsic=_hashCode");
    }

    /** Whether the agent may rewrite a class, given its internal name or its file's path from the root. */
    public static boolean concerns(String className) {
        return !RuntimeAgent.leavesAlone(className);
    }

    /** What a job needs with this file on its class path. */
    public static AgentNeed of(String path, byte[] classFile) {
        return RuntimeAgent.needOf(path, classFile);
    }
}
