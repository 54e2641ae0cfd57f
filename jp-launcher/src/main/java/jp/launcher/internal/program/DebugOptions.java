package jp.launcher.internal.program;

import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import jp.launcher.internal.LaunchException;
import jp.spi.JobSettings;
import karmi.settings.KarmiSettings;

/** What {@code --debug} asks for: the nodes that wait for a debugger, each with its port. */
public record DebugOptions(Map<Integer, Integer> ports) {
    public static final DebugOptions NONE = new DebugOptions(Map.of());

    /** Replaces each time-out that a breakpoint could trip. Twice this still fits a socket's time-out. */
    public static final Duration PATIENCE = Duration.ofDays(7);

    /** What IDEs propose. */
    private static final int FIRST_PORT = 5005;

    private static final int LAST_PORT = 65535;

    public static DebugOptions parse(String text, int nodeCount) throws LaunchException {
        Map<Integer, Integer> ports = new HashMap<>();
        for (String part : text.split(",", -1)) {
            if (!part.matches("[0-9]{1,9}(:[0-9]{1,9})?")) {
                throw LaunchException.usage(
                        "--debug needs NODE or NODE:PORT, such as 1 or 1:5005,2:5006, not '" + text + "'.");
            }
            String[] numbers = part.split(":", -1);
            int node = Integer.parseInt(numbers[0]);
            int port = numbers.length > 1 ? Integer.parseInt(numbers[1]) : FIRST_PORT + ports.size();
            if (node >= nodeCount) {
                throw LaunchException.usage(
                        "--debug names node " + node + ", but the job's last node is " + (nodeCount - 1) + ".");
            }
            if (port > LAST_PORT) {
                throw LaunchException.usage("--debug needs a port up to " + LAST_PORT + ", not " + port + ".");
            }
            if (ports.put(node, port) != null) {
                throw LaunchException.usage("--debug names node " + node + " twice.");
            }
        }
        return new DebugOptions(ports);
    }

    /** Undoes {@link #text}. */
    static DebugOptions of(String text) throws LaunchException {
        return text.isEmpty() ? NONE : parse(text, Integer.MAX_VALUE);
    }

    String text() {
        StringJoiner text = new StringJoiner(",");
        for (Map.Entry<Integer, Integer> port : ports.entrySet()) {
            text.add(port.getKey() + ":" + port.getValue());
        }
        return text.toString();
    }

    public boolean covers(int node) {
        return ports.containsKey(node);
    }

    /** They go before the user's options. */
    public List<String> jvmOptions(int node) {
        List<String> options = new ArrayList<>();
        if (!ports.isEmpty()) {
            options.add(JobSettings.ASYNC_STALL_MILLIS.option(PATIENCE.toMillis()));
            options.add(KarmiSettings.HANDSHAKE_MILLIS.option(PATIENCE.toMillis()));
        }
        if (covers(node)) {
            // JDWP lets anyone who connects run any code, so other hosts need a tunnel.
            options.add("-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:" + ports.get(node));
            options.add(JobSettings.DEBUG.option(true));
            String launcher = System.getProperty("java.class.path").split(File.pathSeparator, -1)[0];
            // The JVM takes what follows an equals sign for the agent's own options.
            if (!launcher.contains("=")) {
                options.add("-javaagent:" + launcher);
            }
        }
        return options;
    }
}
