package jp.launcher.internal.process;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.allocation.HostAllocation;
import jp.launcher.internal.allocation.NodeShare;
import jp.launcher.internal.hosts.MpiBindings;
import jp.launcher.internal.program.JobProgram;
import jp.spi.AgentNeed;
import jp.spi.NodeCommandLine;
import jp.spi.control.JobTicket;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.spi.host.ProcessRank;

/** Starts the nodes' JVMs, with the JDK that runs the launcher. */
public final class NodeCommand {
    /** Options that write files, wait for a debugger or take long, and so must not be tried out; and those that cannot fail. */
    private static final String NOT_TRIED = "-(D|agent|javaagent|Xrun|Xloggc|Xlog:[^:]*:|verbose).*"
            + "|-XX:(StartFlightRecording|ArchiveClassesAtExit|DumpLoadedClassList|\\+AlwaysPreTouch).*"
            + "|-(ea|da|esa|dsa)|-XX:TieredStopAtLevel=[0-4]";

    /** What the JVM says around the cause when it cannot start. */
    private static final String NOT_THE_CAUSE = "(Error: Could not create the Java Virtual Machine|Error: A fatal"
            + " exception has occurred|Error occurred during initialization|Picked up |NOTE: Picked up |\\s+at ).*|\\s*";

    private static final int MOST_LINES_OF_CAUSE = 3;

    private final JobProgram program;
    private final List<String> sizes;
    private final List<String> hashCodeAgent;
    private final List<String> rewritingAgent;
    private final List<String> archive;
    private final boolean mpi;

    public NodeCommand(JobProgram program, NodeShare share, boolean mpi) throws LaunchException {
        this.program = program;
        this.mpi = mpi;
        sizes = share.jvmOptions(
                program.allJvmOptions(),
                HostAllocation.of(System.getenv(), Path.of("/proc/self")),
                Runtime.getRuntime().availableProcessors());
        boolean onlyNode = share.neighbours() == 1 && !share.isRank();
        AgentNeed need = AgentOption.needOf(program);
        hashCodeAgent = AgentOption.forHashCodes(need, onlyNode);
        rewritingAgent = AgentOption.forRewriting(need, onlyNode);
        // Once a class is redefined, JDK 17 can crash on loading an archived class of an old version, as ASM's are.
        archive = hashCodeAgent.isEmpty() && rewritingAgent.isEmpty()
                ? ClassArchive.jvmOptions(String.join(" ", program.allJvmOptions(), String.join(" ", sizes)))
                : List.of();
    }

    /** What a program needs beside its own classes: the launcher's class path, less what only the launcher and jpc use. */
    public static String libraries() {
        StringJoiner path = new StringJoiner(File.pathSeparator);
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            String name = new File(entry).getName();
            if (!name.startsWith("picocli") && !name.startsWith("jp-launcher") && !name.startsWith("jspecify")) {
                path.add(entry);
            }
        }
        return path.toString();
    }

    /**
     * Tries the {@code -J} options on a JVM that runs nothing. Nodes write straight to the launcher's streams, where
     * each would complain about a bad option in several lines.
     */
    public void checkJvmOptions(Duration timeout) throws LaunchException, InterruptedException {
        List<String> tried = new ArrayList<>();
        for (String option : program.jvmOptions()) {
            if (!option.matches(NOT_TRIED)) {
                tried.add(option);
            }
        }
        if (tried.isEmpty()) {
            return;
        }
        List<String> command = jvm(tried);
        command.addAll(List.of("--dry-run", "-cp", libraries(), NodeCommandLine.NODE_CLASS));
        try {
            Process trial = program.environment()
                    .applyTo(new ProcessBuilder(command))
                    .redirectErrorStream(true)
                    .start();
            trial.getOutputStream().close();
            CapturedOutput said = new CapturedOutput(trial);
            if (!trial.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                // The nodes will be as slow, and the time-out is reported for them.
                trial.destroyForcibly().waitFor();
            } else if (trial.exitValue() != 0) {
                throw LaunchException.failure(
                        "The nodes' JVMs cannot start with " + String.join(" ", tried) + ": " + cause(said.text()));
            }
        } catch (IOException e) {
            throw LaunchException.failure("Could not start a JVM: " + e.getMessage());
        }
    }

    private static String cause(String said) {
        return String.join(
                " ",
                said.lines()
                        .filter(line -> !line.matches(NOT_THE_CAUSE))
                        .limit(MOST_LINES_OF_CAUSE)
                        .toList());
    }

    /** @param piped whether the node's standard streams are pipes, and not this process's own */
    Process start(int node, String gate, JobTicket ticket, List<String> wrapper, boolean piped) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(wrapper));
        if (!piped) {
            builder.inheritIO();
        }
        List<String> command = builder.command();
        List<String> classPath = new ArrayList<>(List.of(libraries()));
        // No archive goes with an agent. See ClassArchive.
        List<String> options = new ArrayList<>(program.debugging().covers(node) ? List.of() : archive);
        options.addAll(program.debugging().jvmOptions(node));
        options.addAll(hashCodeAgent);
        options.addAll(program.jvmOptions());
        options.addAll(rewritingAgent);
        command.addAll(jvm(options));
        if (mpi) {
            command.addAll(MpiBindings.jvmOptions(program.jvmOptions()));
            classPath.addAll(MpiBindings.jars());
            MpiBindings.prepare(builder.environment());
        }
        classPath.add(program.classPath());
        command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), NodeCommandLine.NODE_CLASS));
        command.addAll(new NodeCommandLine(node, gate, program.tagOutput(), program.mainClass()).arguments());
        builder.environment().put(JobTicket.VARIABLE, ticket.text());
        ProcessRank.claim(builder.environment());
        if (program.debugging().covers(node)) {
            LauncherMessages.report("Node " + node + " waits for a debugger on the loopback interface of "
                    + ProcFiles.hostName() + ".");
        }
        if (node == 0) {
            command.addAll(program.arguments());
            return program.environment().applyTo(builder).start();
        }
        Process process = program.environment()
                .applyTo(builder)
                .redirectInput(Redirect.PIPE)
                .start();
        process.getOutputStream().close();
        return process;
    }

    private List<String> jvm(List<String> options) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // Otherwise a JVM that is killed leaves a file in /tmp/hsperfdata_USER. A later option can undo this.
        command.add("-XX:+PerfDisableSharedMem");
        // A call that comes back to a waiting thread takes a dozen frames there, where the plain program takes one.
        command.add("-Xss4m");
        command.addAll(sizes);
        command.addAll(program.environment().jvmOptions());
        command.addAll(options);
        command.addAll(program.modulePath().withLibraries(libraries()));
        return command;
    }

    /** Drains a process's output while it runs, so that it never blocks on a full pipe. */
    private static final class CapturedOutput extends Thread {
        private final Process process;
        private String text = "";

        CapturedOutput(Process process) {
            this.process = process;
            setDaemon(true);
            start();
        }

        @Override
        public void run() {
            try {
                text = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
            } catch (IOException e) {
                text = e.toString();
            }
        }

        String text() throws InterruptedException {
            join();
            return text;
        }
    }
}
