package jp.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Notices {@code SIGQUIT} at the launcher and at the nodes. HotSpot lets no Java code handle that signal, and needs it to
 * let {@code jstack} attach. So each JVM writes its own output to a file, where its thread dump stands for the signal.
 * Whatever else a node's JVM says is passed on, also after it has died.
 *
 * <p>A pipe would not do: a JVM writes its dump while its Java threads are stopped, and the launcher reads its own.
 */
final class VmLogs extends Thread {
    /** Set by {@code bin/javaparty}. */
    private static final String OWN_LOG = "jp.launcher.log";

    private static final int PAUSE_MILLIS = 200;

    /** With any of these, the user has a plan for the JVM's output. */
    private static final List<String> OUTPUT_OPTIONS =
            List.of("-XX:+Print", "-XX:-PrintHeapAtSIGBREAK", "VMOutput", "-XX:LogFile", "-XX:+LogCompilation");

    private final boolean capturesNodes;
    private final Dumps dumps;

    // Guarded by this.
    private final Map<Integer, VmLog> logs = new LinkedHashMap<>();
    private final List<Path> files = new ArrayList<>();

    VmLogs(List<String> jvmOptions, Dumps dumps) {
        super("vm-logs");
        setDaemon(true);
        this.dumps = dumps;
        List<String> options = new ArrayList<>(jvmOptions);
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            options.add(System.getenv().getOrDefault(variable, ""));
        }
        String all = String.join(" ", options);
        boolean planned = false;
        for (String option : OUTPUT_OPTIONS) {
            planned |= all.contains(option);
        }
        capturesNodes = !planned;
    }

    /** The JVM options for a result of {@link #create}. */
    static List<String> optionsFor(String file) {
        return file.isEmpty()
                ? List.of()
                : List.of(
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+LogVMOutput",
                        "-XX:-DisplayVMOutput",
                        "-XX:LogFile=".concat(file));
    }

    /** Makes a node's file and gives its name, which the node removes. An empty text leaves the JVM's output alone. */
    synchronized String create(int node) {
        // Files.createTempFile would load the security providers, which is slow.
        Path file = Path.of(
                        System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir")),
                        "javaparty-"
                                .concat(Long.toHexString(
                                        ThreadLocalRandom.current().nextLong())))
                .toAbsolutePath();
        // The JVM would expand %p and %t.
        if (!capturesNodes || file.toString().contains("%")) {
            return "";
        }
        try {
            files.add(Files.createFile(
                    file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))));
            logs.put(node, new VmLog(new FileInputStream(file.toFile())));
            return file.toString();
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public void run() {
        try {
            followOwnLog();
            while (true) {
                Thread.sleep(PAUSE_MILLIS);
                for (int process : read(false)) {
                    dumps.signalled(process);
                }
            }
        } catch (InterruptedException e) {
            throw new AssertionError("Nothing interrupts this thread", e);
        }
    }

    private synchronized void followOwnLog() {
        String file = System.getProperty(OWN_LOG);
        try {
            if (file != null) {
                logs.put(Dumps.LAUNCHER, new VmLog(new FileInputStream(file)));
            }
        } catch (IOException e) {
            Main.report("SIGQUIT to the launcher will print no thread dump: " + e.getMessage());
        }
    }

    /** Passes on the nodes' last words. Their processes must have ended. */
    synchronized void finish() {
        read(true);
        logs.clear();
        for (Path file : files) {
            // It still has its name if the node's JVM did not start.
            boolean unused = file.toFile().delete();
        }
    }

    /** Returns the processes that have had the signal. */
    private synchronized List<Integer> read(boolean ended) {
        List<Integer> signalled = new ArrayList<>();
        for (Map.Entry<Integer, VmLog> log : logs.entrySet()) {
            try {
                VmLog.News news = log.getValue().read(ended);
                if (news.dumped()) {
                    signalled.add(log.getKey());
                }
                if (log.getKey() != Dumps.LAUNCHER && !news.output().isEmpty()) {
                    System.out.writeBytes(news.output().getBytes(ISO_8859_1));
                    System.out.flush();
                }
            } catch (IOException e) {
                // The next round tries again, and the job does not depend on it.
            }
        }
        return signalled;
    }
}
