package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A process whose output is read through pipes. Closing kills what is left of it and of its children. */
final class Running implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Process process;
    private final Set<ProcessHandle> children = new HashSet<>();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final FutureTask<Long> outRead;
    private final FutureTask<Long> errRead;

    Running(Process process) {
        this.process = process;
        outRead = drain(process.getInputStream(), out);
        errRead = drain(process.getErrorStream(), err);
    }

    static ConditionFactory await() {
        return Awaitility.await()
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .dontCatchUncaughtExceptions();
    }

    /** A zombie counts as gone: in a container, nobody may reap a process whose parent was killed. */
    static boolean isGone(long pid) {
        try {
            return Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") Z ");
        } catch (IOException e) {
            return ProcessHandle.of(pid).isEmpty();
        }
    }

    static void signal(String name, long... pids) throws Exception {
        Command kill = Command.of("sh", "-c", "kill -s " + name + " \"$@\"", "sh");
        for (long pid : pids) {
            kill.and(pid);
        }
        kill.run().assertSuccess();
        if (name.equals("STOP")) {
            for (long pid : pids) {
                Command.of("sh", "-c", untilStopped(pid)).run().assertSuccess();
            }
        }
    }

    /** A shell command. SIGSTOP stops nothing until some thread takes it, and the others can answer a call meanwhile. */
    static String untilStopped(Object pid) {
        return "while grep -sq '^State:.[RS]' /proc/" + pid + "/task/*/status; do sleep 0.01; done";
    }

    private static FutureTask<Long> drain(InputStream from, ByteArrayOutputStream to) {
        FutureTask<Long> task = new FutureTask<>(() -> from.transferTo(to));
        Thread thread = new Thread(task, "drain");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    long pid() {
        return process.pid();
    }

    void type(String input) throws IOException {
        process.getOutputStream().write(input.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Waits until the text has appeared on standard output, and returns all that has. */
    String awaitOutput(String text) {
        await().until(() -> out.toString(UTF_8).contains(text) || outRead.isDone());
        process.descendants().forEach(children::add);
        assertThat(out.toString(UTF_8)).as(err.toString(UTF_8)).contains(text);
        return out.toString(UTF_8);
    }

    /** Waits until standard error has the text so many times, and returns all that it has. */
    String awaitError(String text, int times) {
        await().until(() -> count(err.toString(UTF_8), text) >= times || errRead.isDone());
        assertThat(count(err.toString(UTF_8), text)).as(err.toString(UTF_8)).isGreaterThanOrEqualTo(times);
        return err.toString(UTF_8);
    }

    static int count(String text, String part) {
        return text.split(Pattern.quote(part), -1).length - 1;
    }

    /** Ends standard input, and waits for the process. */
    Result finish() throws Exception {
        process.getOutputStream().close();
        return awaitEnd();
    }

    Result awaitEnd() throws Exception {
        return awaitEnd(PATIENCE);
    }

    Result awaitEnd(Duration patience) throws Exception {
        assertThat(process.waitFor(patience.toSeconds(), TimeUnit.SECONDS))
                .as(() -> "has ended, after printing\n" + out.toString(UTF_8) + err.toString(UTF_8))
                .isTrue();
        outRead.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        errRead.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        return new Result(process.exitValue(), textOf(out), textOf(err));
    }

    /** mpirun and its child both set the child's process group, and mpirun warns if the child was first to exec. */
    private static String textOf(ByteArrayOutputStream printed) {
        return printed.toString(ISO_8859_1)
                .replaceAll("(?m)^\\[\\S+] plm:[rs]sh: Warning: setpgid\\S+ failed in parent .*\\(13\\)\n", "");
    }

    @Override
    public void close() {
        if (process.isAlive()) {
            process.descendants().forEach(children::add);
        }
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
