package jp.launcher.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.UnlinkedTempFile;
import jp.launcher.internal.program.JobProgram;
import org.jspecify.annotations.Nullable;

/**
 * Notices {@code SIGQUIT} at the launcher and at the nodes. HotSpot lets no Java code handle that signal, and needs it to
 * let {@code jstack} attach. So each JVM writes its own output to a file, where its thread dump stands for the signal.
 * Whatever else a node's JVM says is passed on, also after it has died.
 *
 * <p>A pipe would not do: a JVM writes its dump while its Java threads are stopped, and the launcher reads its own.
 */
public final class VmLogWatcher {
    public interface Signals {
        /** Takes a node's number, or {@link #LAUNCHER}. */
        void signalled(int process) throws InterruptedException;
    }

    /** In place of a node's number. */
    public static final int LAUNCHER = -1;

    /** Set by {@code bin/javaparty}. */
    private static final String OWN_LOG = "jp.launcher.log";

    private static final int PAUSE_MILLIS = 200;

    /** With any of these, the user has a plan for the JVM's output. */
    private static final List<String> OUTPUT_OPTIONS =
            List.of("-XX:+Print", "-XX:-PrintHeapAtSIGBREAK", "VMOutput", "-XX:LogFile", "-XX:+LogCompilation");

    /**
     * Opens the log in {@code $0}, and becomes the JVM. The JVM could open that path itself, but if the launcher had just
     * been killed, it would make a file in {@code /tmp} in its place.
     */
    private static final String WRAPPER = "java=$1; shift; if { command exec 9>>\"$0\"; } 2>/dev/null; then set --"
            + " -XX:+UnlockDiagnosticVMOptions -XX:+LogVMOutput -XX:-DisplayVMOutput -XX:LogFile=/dev/fd/9 \"$@\"; fi;"
            + " exec \"$java\" \"$@\"";

    /** Kept from one job to its restart, which must not see the same dumps again. */
    private static volatile @Nullable VmLog ownLog;

    // Guarded by this.
    private final Map<Integer, VmLog> logs = new LinkedHashMap<>();
    private final Map<Integer, String> paths = new HashMap<>();

    /** Makes the nodes' files. */
    public synchronized void create(JobProgram program, int firstNode, int nodeCount) {
        String options = program.allJvmOptions();
        for (String option : OUTPUT_OPTIONS) {
            if (options.contains(option)) {
                return;
            }
        }
        try {
            int node = firstNode;
            for (UnlinkedTempFile file : UnlinkedTempFile.create(nodeCount)) {
                logs.put(node, new VmLog(file.channel()));
                paths.put(node++, file.path());
            }
        } catch (IOException | InvalidPathException e) {
            // This is not Linux, or the folder cannot be written. The JVMs keep their own output.
        }
    }

    /** What goes before a node's command line. */
    synchronized List<String> wrapperOf(int node) {
        String path = paths.get(node);
        return path == null ? List.of() : List.of("/bin/sh", "-c", WRAPPER, path);
    }

    public void follow(Signals signals) {
        DaemonThreads.start("vm-logs", () -> {
            followOwnLog();
            while (true) {
                Thread.sleep(PAUSE_MILLIS);
                for (int process : read(false)) {
                    signals.signalled(process);
                }
            }
        });
    }

    private synchronized void followOwnLog() {
        String file = System.getProperty(OWN_LOG);
        try {
            if (file != null) {
                VmLog log = ownLog != null ? ownLog : new VmLog(FileChannel.open(Path.of(file)));
                ownLog = log;
                logs.put(LAUNCHER, log);
            }
        } catch (IOException e) {
            LauncherMessages.report("SIGQUIT to the launcher will print no thread dump: " + e.getMessage());
        }
    }

    /** Passes on the nodes' last words. Their processes must have ended. */
    public synchronized void finish() {
        read(true);
        logs.clear();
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
                if (log.getKey() != LAUNCHER && !news.output().isEmpty()) {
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
