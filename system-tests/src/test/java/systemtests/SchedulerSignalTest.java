package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** A scheduler's warning, {@code SIGUSR1}, at the launcher. {@link ClusterTest} and {@link SlurmTest} send it to ranks. */
@Execution(CONCURRENT)
class SchedulerSignalTest {
    static final String SAVED = "saved, still warned: false\n";

    @TempDir
    Path folder;

    @Test
    void reachesEveryNodeUntilTheNextSave() throws Exception {
        try (Running job = Fixtures.job(2, "Warned", folder).start()) {
            job.awaitOutput("ready\n");
            Running.signal("USR1", job.pid());
            assertThat(job.awaitEnd()).isEqualTo(Result.ending(75, "ready\n" + SAVED));
        }
        assertThat(describe(folder).assertSuccess().out()).contains(": whole\n", "from 2 nodes", "Warned$Listener");
        describe(folder.resolve("absent")).assertOneLine(1, "absent does not exist");
    }

    private static Result describe(Path checkpoints) throws Exception {
        return Command.javaparty("--describe-checkpoint", checkpoints).run();
    }

    private Command heat(int nodes, int size) throws Exception {
        return Examples.onNodes(
                nodes, "Heat", "--size", size, "--steps", 1000, "--checkpoint", folder.resolve("state"));
    }

    @Test
    @Tag("slow")
    void heatStopsAndResumesOnOtherNodes() throws Exception {
        try (Running job = heat(3, 30).and("--every", 1).start()) {
            Running.await().until(() -> Files.exists(folder.resolve("state")));
            Running.signal("USR1", job.pid());
            Result stopped = job.awaitEnd();
            assertThat(stopped.out()).as(stopped.err()).matches("Stopping after step \\d+\\.\n");
            assertThat(stopped.status()).isEqualTo(75);
        }
        heat(1, 31).run().assertOneLine(1, "is for --size 30 --steps 1000");
        assertThat(heat(2, 30).run().assertSuccess().out())
                .startsWith("Resuming after step ")
                .endsWith(Examples.CHECKED);
    }
}
