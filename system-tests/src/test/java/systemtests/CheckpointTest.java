package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Checkpoints in real jobs. The programs are in {@code src/test/checkpoints}. */
class CheckpointTest {
    private static final Path SOURCES = Path.of("src/test/checkpoints");

    private static Path classes;
    private static Result inventory;

    @TempDir
    private Path scratch;

    @BeforeAll
    static void compile() throws Exception {
        classes = Programs.emptyFolder("checkpoints");
        try (Stream<Path> files = Files.list(SOURCES)) {
            Programs.jpc(
                    classes,
                    files.filter(file -> file.toString().endsWith(".java")).toList());
        }
        inventory = Result.success(Files.readString(SOURCES.resolve("Inventory.out")));
    }

    private static Command job(int nodes, Object... words) {
        return Command.job("-np", nodes, "-cp", classes).and(words);
    }

    private Path folder() {
        return scratch.resolve("saved");
    }

    @Test
    void aCheckpointOfTheFirstFormatStillOpens() throws Exception {
        assertThat(job(2, "Inventory", SOURCES.resolve("format-1")).run()).isEqualTo(inventory);
    }

    @Test
    void theStateIsOfOneInstant() throws Exception {
        assertThat(job(3, "OneInstant", folder()).run()).isEqualTo(Result.success("""
                no money is lost: true
                beside blocked threads: false 0
                they go on: true
                beside polling threads: 50
                in a team: [3, 3, 3, 3]
                after asynchronous calls: 10
                after tasks: 20
                on another node: true
                """));
    }

    @Test
    @Tag("slow")
    void everyKindOfStateComesBackOnOtherNodes() throws Exception {
        assertThat(job(3, "Inventory", folder(), 200_000).run()).isEqualTo(inventory);
        assertThat(job(1, "Inventory", folder()).run()).isEqualTo(inventory);
        Path ofOneNode = scratch.resolve("one");
        assertThat(job(1, "Inventory", ofOneNode, 10).run()).isEqualTo(inventory);
        assertThat(job(3, "-Djp.sharing=compare", "Inventory", ofOneNode).run()).isEqualTo(inventory);
        try (Stream<Path> files = Files.walk(folder())) {
            for (Path file : files.toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .endsWith("------");
            }
        }
    }

    @Test
    @Tag("slow")
    void aSearchGoesOnAsIfItHadNotStopped() throws Exception {
        Result whole = job(2, "Search", folder()).run().assertSuccess();
        assertThat(whole.out()).startsWith("from 0\n").hasLineCount(6);
        Result resumed = Result.success(whole.out().replace("from 0", "from 3"));
        assertThat(job(1, "Search", folder()).run()).isEqualTo(resumed);
        // The generators' classes have another name on each of these JDKs.
        for (String saved : List.of("search-jdk-17", "search-jdk-25")) {
            assertThat(job(1, "Search", SOURCES.resolve(saved)).run()).isEqualTo(resumed);
        }
    }

    @Test
    @Tag("slow")
    void noNodeNeedsRoomForTheWholeState() throws Exception {
        assertThat(job(4, "-J-Xmx64m", "LargeState", folder()).run()).isEqualTo(Result.success("000111222333 true\n"));
        assertThat(job(3, "-J-Xmx64m", "LargeState", folder()).run()).isEqualTo(Result.success("000011112222 true\n"));
    }

    private boolean isSaving() throws IOException {
        try (Stream<Path> entries = Files.list(folder())) {
            return entries.anyMatch(entry -> entry.getFileName().toString().startsWith("unfinished-"));
        }
    }

    @Test
    @Tag("slow")
    @Timeout(600)
    void aSolverThatIsKilledTwentyTimesGivesTheSameAnswer() throws Exception {
        Random random = new Random(20);
        int reached = 0;
        int cutShort = 0;
        for (int kill = 0, nodes = 1; kill < 20; kill++) {
            nodes = 1 + (nodes + random.nextInt(2)) % 3;
            List<ProcessHandle> processes;
            try (Running solver =
                    job(nodes, "Relaxation", Integer.MAX_VALUE, folder()).start()) {
                String first = solver.awaitOutput("saved").lines().findFirst().orElseThrow();
                int from = Integer.parseInt(first.substring("from ".length()));
                assertThat(from)
                        .as("it goes on from the last save that had ended")
                        .isGreaterThanOrEqualTo(reached);
                reached = from + 10;
                processes = ProcessHandle.of(solver.pid())
                        .orElseThrow()
                        .descendants()
                        .toList();
                if (kill % 2 == 0) {
                    Running.await().pollInterval(Duration.ofMillis(1)).until(this::isSaving);
                }
                // The moment is what the test varies.
                Thread.sleep(random.nextInt(kill % 2 == 0 ? 8 : 60));
                processes.forEach(ProcessHandle::destroyForcibly);
            }
            Running.await().until(() -> processes.stream().allMatch(process -> Running.isGone(process.pid())));
            cutShort += isSaving() ? 1 : 0;
        }
        assertThat(cutShort).as("kills in the middle of a save").isGreaterThanOrEqualTo(3);
        Result resumed = job(2, "Relaxation", 0, folder()).run();
        int steps =
                Integer.parseInt(resumed.out().lines().findFirst().orElseThrow().substring("from ".length()));
        assertThat(steps).isGreaterThanOrEqualTo(200);
        String answer = resumed.out().substring(resumed.out().indexOf("answer " + steps));
        assertThat(job(1, "Relaxation", steps).run()).isEqualTo(Result.success("from 0\n" + answer));
    }

    @Test
    @Tag("slow")
    void damageToAnyFileIsRefusedInASmallHeap() throws Exception {
        assertThat(job(2, "-J-Xmx32m", "Damage", folder()).run()).isEqualTo(Result.success("""
                [step 2, naming the file]
                [refused, naming the file]
                [checkpoint-000002, checkpoint-000004, lock]
                """));
    }

    @Test
    @Tag("slow")
    void aSaveThatFailsNamesTheCauseAndLeavesTheEarlierCheckpoint() throws Exception {
        Result result =
                job(2, "-Djp.checkpoint.waitMillis=1000", "Refusals", folder()).run();
        assertThat(result.assertSuccess().out())
                .doesNotContain("succeeded")
                .containsSubsequence(
                        "at first: Optional.empty false",
                        "thread: Cannot save a checkpoint in DIR: Refusals$Holder.held leads to a java.lang.Thread,",
                        "lambda: Cannot save a checkpoint in DIR: Refusals$Holder.held leads to a lambda,",
                        "hook: ",
                        "a Refusals$Failing, whose serialization failed with java.io.IOException: not today",
                        "constructor: ",
                        "no valid constructor",
                        "executor: ",
                        "ClusterExecutor, which cannot be saved",
                        "member: ",
                        "member 0 of 1 of a Team.run",
                        "initializer: ",
                        "in a static initializer",
                        "the thread \"spinner\" of node 0 keeps running, at Refusals$Holder.spin(Refusals.java:",
                        "the thread \"caller\" of node 0 keeps running",
                        "lock: ",
                        "waits for a lock that a blocked thread holds",
                        "file: Cannot save a checkpoint in DIR/lock: DIR/lock is not a folder",
                        "file: Cannot restore a checkpoint from DIR/lock: DIR/lock is not a folder",
                        "subfolder: Cannot restore",
                        "DIR/checkpoint-000001 is one checkpoint; name the folder that holds it",
                        "subfolder: Cannot save",
                        "DIR/checkpoint-000001 is one checkpoint; name the folder that holds it",
                        "its root is a java.lang.String, and not a java.lang.Integer",
                        "unseen: Cannot save",
                        "node 1 cannot see /proc/self/fd/",
                        "unseen: Cannot restore",
                        "node 1 cannot see /proc/self/fd/",
                        "at last: Optional[earlier] [checkpoint-000001, lock]");
    }

    @Test
    @Tag("slow")
    void aFullDiskOrASecondJobFailsTheSave() throws Exception {
        // A limit on the size of files stands for the full disk.
        Command limited = Command.of(
                        "sh", "-c", "ulimit -f 4096; exec \"$@\"", "sh", Command.ROOT.resolve("bin/javaparty"))
                .and("-np", 1, "-cp", classes, "Saver", folder());
        try (Running second = job(1, "Saver", folder()).start()) {
            try (Running first = limited.start()) {
                first.type("10\n9000000\nrestore\n");
                assertThat(first.awaitOutput("done restore"))
                        .containsSubsequence(
                                "done 10", "failed", "node 0 cannot write", "File too large", "done restore 10");
                second.type("restore\n20\n");
                assertThat(second.awaitOutput("failed")).startsWith("done restore 10\nfailed");
                first.type("30\n");
                first.finish().assertSuccess();
            }
            second.type("40\nrestore\n50\n");
            assertThat(second.finish().assertSuccess().out())
                    .containsSubsequence(
                            "another job is running", "another job has saved", "done restore 30", "done 50");
        }
    }

    @Test
    @Tag("slow")
    void aLongSaveOrRestoreShowsItsProgress() throws Exception {
        try (Running job = job(1, "--progress", "Saver", folder()).start()) {
            job.type("save slowly\n");
            job.awaitError("saving a checkpoint: 0 bytes written", 1);
            job.type("\nrestore slowly\n");
            job.awaitError("restoring a checkpoint: ", 1);
            job.type("\n");
            assertThat(job.finish().out()).isEqualTo("done save slowly\ndone restore slowly\n");
        }
    }

    @Test
    @Tag("slow")
    void serialFiltersApply() throws Exception {
        Path fixture = SOURCES.resolve("format-1");
        assertThat(job(1, "-Djdk.serialFilter=Inventory*;java.base/*;!*", "Inventory", fixture)
                        .run())
                .isEqualTo(inventory);
        assertThat(job(1, "-Djdk.serialFilter=!Inventory$Cell", "Inventory", fixture)
                        .run()
                        .err())
                .contains("the serial filter rejects the class Inventory$Cell");
        assertThat(job(1, "-Djdk.serialFilter=maxarray=999", "Inventory", fixture)
                        .run()
                        .err())
                .contains("the serial filter rejects a long[] of length 1000");
    }

    @Test
    @Tag("slow")
    void classesMayOnlyGainFields() throws Exception {
        String first = Files.readString(SOURCES.resolve("changes/Changes.java"));
        String second = first.replaceAll("(/\\*\\[\\*/.*?)?/\\* ->(.*?)\\*/", "$2");
        Result result = null;
        for (String version : List.of(first, second)) {
            Path compiled = Programs.emptyFolder("checkpoint-changes");
            Programs.jpc(compiled, List.of(Files.writeString(scratch.resolve("Changes.java"), version)));
            result = Command.job("-np", 1, "-cp", compiled, "Changes", folder())
                    .run()
                    .assertSuccess();
        }
        assertThat(result.out())
                .hasLineCount(8)
                .containsSubsequence(
                        "retyped: the field Changes$Retyped.count was saved as int, but is now long.",
                        "hooked: ",
                        "the field Changes$HookedLoses.count was saved as int, but the class no longer keeps it.",
                        "versioned: the class Changes$Versioned was saved with the serialVersionUID 1, and now has 2",
                        "enum: the enum constant Changes$Phase.OLD was saved, but no longer exists",
                        "renamed: the class Changes$Before was saved, but is not on the class path",
                        "loses: the field Changes$Loses.count was saved as int, but the class no longer keeps it.",
                        "1 0 8 [Grows[old=3, added=null], 2 0]",
                        "final: the variable Changes$Limits.LIMIT is final, and its value differs from the saved one.");
    }
}
