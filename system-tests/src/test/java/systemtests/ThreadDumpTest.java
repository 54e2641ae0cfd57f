package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ThreadDumpTest {
    private static final String END = "End of the thread dump";
    private static final Pattern TITLE = Pattern.compile("^ *\"([^\"]*)\" of node \\d", Pattern.MULTILINE);
    private static final List<String> RINGS =
            List.of("east west", "down up", "blocker locker", "child parent", "egg hen");

    @TempDir
    Path folder;

    /** Without hash codes and the JDK's frames, and with the fixture's marks in place of line numbers. */
    private static List<String> paragraphs(String dump) throws Exception {
        List<String> source = Files.readAllLines(Path.of("src/test/fixtures/Knots.java"));
        String text = Pattern.compile("at \\S+\\(Knots.java:(\\d+)\\)")
                .matcher(dump)
                .replaceAll(frame -> {
                    String line = source.get(Integer.parseInt(frame.group(1)) - 1);
                    return line.contains("// [") ? "at " + line.substring(line.indexOf("// [") + 3) : "at unmarked";
                })
                .replaceAll("@[0-9a-f]+", "")
                .replaceAll(" +at (unmarked|(java|jdk|Agent)\\.\\S+\\(.*\\))\n", "");
        return Arrays.stream(text.split("\n\n")).map(part -> part + "\n").toList();
    }

    private static List<String> names(String text) {
        List<String> names = new ArrayList<>();
        for (Matcher title = TITLE.matcher(text); title.find(); ) {
            names.add(title.group(1));
        }
        return names;
    }

    private static List<String> rings(String dump) throws Exception {
        return paragraphs(dump).stream()
                .filter(part -> part.startsWith("Deadlock"))
                .map(part -> String.join(" ", names(part).stream().sorted().toList()))
                .toList();
    }

    @Test
    void showsEachThreadOnceAsOneStackAndNamesTheDeadlocks() throws Exception {
        String dump =
                Fixtures.job(3, "Knots", "deadlocks").run().assertSuccess().out();

        assertThat(dump).contains("Thread dump of 3 nodes, taken by node 2", END + ": 5 deadlocks found.");
        assertThat(dump).doesNotContain("karmi.", "at jp.internal", "jp.gen.", "$$Jp", "$jp$", "sun.nio", "unknown");
        assertThat(names(dump.substring(0, dump.indexOf("Deadlock of"))))
                .containsExactlyInAnyOrder(
                        ("main tourist listener patient stubborn bystander " + String.join(" ", RINGS)).split(" "));
        assertThat(rings(dump)).containsExactlyInAnyOrderElementsOf(RINGS);
        assertThat(paragraphs(dump)).contains("""
                        "tourist" of node 0: TIMED_WAITING on node 0
                          on node 0
                            at [rest]
                          on node 2
                            at [pass]
                            - locked Knots$Place on node 2
                          on node 1
                            at [tour]
                            - locked Knots$Place on node 0
                          on node 0
                            at [tourist]
                        """, """
                        "listener" of node 1: WAITING on node 2
                            - waiting on Knots$Place on node 2
                          on node 2
                          on node 1
                            at [listener]
                        """, """
                        "locker" of node 0: BLOCKED on node 2
                            - waiting to lock Knots$Place on node 2, held by "blocker" of node 1
                          on node 2
                            at [touch]
                          on node 0
                          holds ReentrantLock on node 1
                        """);
        assertThat(String.join("", paragraphs(dump))).contains("""
                          "up" of node 0 waits to lock Knots$Place on node 2, held by "down" of node 0
                            at [nest] on node 0
                        """, """
                          "parent" of node 0 waits for the end of "child" of node 2
                            at [parent] on node 0
                        """, """
                          "hen" of node 1 waits for the initialization of Knots$Egg, run by "egg" of node 2
                            at [hen] on node 0
                        """);
    }

    @Test
    void needsNoLauncher() throws Exception {
        String dump = Command.java("-cp", Programs.libraries() + ":" + Fixtures.classes(), "Knots", "deadlocks")
                .run()
                .assertSuccess()
                .out();
        assertThat(rings(dump)).containsExactlyInAnyOrderElementsOf(RINGS);
        assertThat(dump).doesNotContain("karmi.", "at jp.internal", "jp.gen.", "$$Jp", "$jp$");
    }

    @Test
    void signalGivesOneDumpAndTheJobRunsOn() throws Exception {
        try (Running job = Fixtures.job(3, "Knots").with("TMPDIR", folder).start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            String before = job.awaitOutput("ready\n");
            assertThat(folder).isEmptyDirectory();

            Running.signal("QUIT", nodes[1]);
            assertThat(job.awaitError(END, 1)).startsWith("Thread dump of 3 nodes, taken by node 1");
            Running.signal("QUIT", nodes[1], nodes[0], nodes[2], job.pid());
            job.awaitError(END, 2);

            // Attaching sends the signal too, and is no request for a dump.
            Result stack =
                    Command.of(Command.JDK.resolve("bin/jstack"), nodes[2]).run();
            assertThat(stack.out()).as(stack.err()).contains("Full thread dump", "Knots$Place.pass");

            Running.signal("QUIT", job.pid());
            job.awaitError(END, 3);
            Result result = job.finish();
            assertThat(result.status()).isZero();
            assertThat(result.out()).isEqualTo(before);
            assertThat(Running.count(result.err(), END + ": no deadlock found.\n"))
                    .isEqualTo(3);
            assertThat(Running.count(result.err(), "\"tourist\"")).isEqualTo(3);
            assertThat(result.err()).doesNotContain("Full thread dump");
        }
    }

    @Test
    void signalWorksWithOneNode() throws Exception {
        try (Running job = Fixtures.job(1, "Knots", "deadlocks").start()) {
            job.awaitOutput("ready\n");
            Running.signal("QUIT", job.pid());
            assertThat(rings(job.awaitError(END, 1))).containsExactlyInAnyOrderElementsOf(RINGS);
            assertThat(job.finish().status()).isZero();
        }
    }

    @Test
    void stoppedNodeIsNamedAndAnotherTakesTheDump() throws Exception {
        try (Running job = Fixtures.job(3, "Knots", "deadlocks").start()) {
            long[] nodes = EndOfJobTest.nodesOf(job);
            Running.signal("STOP", nodes[0]);
            Running.signal("QUIT", job.pid());
            String dump = job.awaitError(END, 1);
            Running.signal("CONT", nodes[0]);

            assertThat(dump)
                    .contains(
                            "taken by node 1",
                            "Node 0 is missing from this dump: it did not answer within 5 s.",
                            "\"hen\" of node 1: in a call to node 0",
                            "\"west\" of node 1 waits to lock",
                            "held by an unknown thread");
            Result result = job.finish();
            assertThat(result.status()).isZero();
            assertThat(result.err()).isEqualTo(dump);
        }
    }

    @Test
    void threadsThatMoveAreNotCalledDeadlocked() throws Exception {
        String dumps = Fixtures.job(3, "Hustle", 25).run().assertSuccess().out();
        assertThat(Running.count(dumps, END + ": no deadlock found.")).isEqualTo(25);
        assertThat(dumps).contains("waiting to lock").doesNotContain("karmi.", "at jp.internal", "missing");
    }

    @Test
    void whatElseTheJvmSaysStillShows() throws Exception {
        Result result = Fixtures.job(2, "-J-Xmx32m", "-J-XX:+ExitOnOutOfMemoryError", "Ends", "fillHeap", 1)
                .run();
        assertThat(result.out()).isEqualTo("Terminating due to java.lang.OutOfMemoryError: Java heap space\n");
        assertThat(result.status()).isEqualTo(3);
    }
}
