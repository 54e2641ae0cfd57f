package systemtests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Jobs under a real Slurm, on the login host of a {@link Testbed}. */
@Tag("slow")
class SlurmTest extends LeavesNothing {
    @AutoClose
    private static Testbed testbed;

    @BeforeAll
    static void build() throws Exception {
        testbed = new Testbed("slurm", "mpirun", "munged", "slurmctld", "slurmd", "srun");
        Path folder = Programs.emptyFolder("slurm-daemons");
        testbed.command(folder, Testbed.SCRIPTS.resolve("slurm.sh")).run().assertSuccess();
        Running.await()
                .until(() -> testbed.command(folder, "sinfo", "--noheader", "--format=%T")
                        .run()
                        .out()
                        .equals("idle\n"));
    }

    /** Runs a batch script whose arguments are the words of {@link Testbed#javaparty}, and waits for it. */
    private void sbatch(Command command, String script) throws Exception {
        Path file = Files.writeString(home.resolve("job.sh"), "#!/bin/sh -e\n" + script);
        command.and("--quiet", file).and(Testbed.javaparty()).run().assertSuccess();
        Running.await()
                .until(() -> testbed.command(home, "squeue", "--noheader", "--format=%Z")
                        .run()
                        .assertSuccess()
                        .out()
                        .lines()
                        .noneMatch(home.toString()::equals));
    }

    @Test
    void tasksOfSrunMakeOneJobWithinTheirMemory() throws Exception {
        assertThat(testbed.command(home, "srun", "--quiet", "-n", 3, "--mem=1500")
                        .and(Testbed.javaparty())
                        .and("Sizes")
                        .run())
                .isEqualTo(Result.success("[-Xmx327m]\n".repeat(3)));
    }

    @Test
    void stepStaysWithinItsOwnMemoryAndNotItsJobs() throws Exception {
        sbatch(
                testbed.command(home, "sbatch", "-n", 2, "--mem=4000", "--output=out"),
                "srun --exact -n 1 --mem=500 \"$@\" -J-Xms64m Sizes\n");
        assertThat(home.resolve("out")).hasContent("[-Xmx327m]\n");
    }

    @Test
    void tasksRunASourceFile() throws Exception {
        Result result = testbed.command(home, "srun", "--quiet", "-n", 2)
                .and(Command.ROOT.resolve("bin/javaparty"), Command.ROOT.resolve("examples/Hello.java"))
                .run();
        assertThat(result.assertSuccess().out().lines())
                .containsExactlyInAnyOrder("Hello, world, from node 0", "Hello, world, from node 1");
    }

    @Test
    void tasksShareTheirDefaults() throws Exception {
        UnwovenCodeTest.assertSharesDefaults(
                testbed.command(home, "srun", "--quiet", "-n", 3, Command.ROOT.resolve("bin/javaparty")));
    }

    @Test
    void benchmarkTakesTheTasksAsItsNodes() throws Exception {
        Result result = testbed.command(home, "srun", "--quiet", "-n", 3)
                .and(Command.ROOT.resolve("bin/javaparty-bench"), "--seconds", 1)
                .run();
        assertThat(result.assertSuccess().out()).containsOnlyOnce("on login to 2 of the other 2");
    }

    @Test
    void rmiProgramKnowsItsRank() throws Exception {
        Result result = testbed.command(home, "srun", "--quiet", "-n", 2)
                .and(RmiPrograms.java("-Duser.home=" + home, "Ring"))
                .run();
        assertThat(result).isEqualTo(Result.success("[login, login]\n0 on login, 1 on login\n"));
    }

    @Test
    void stepThatMayLoseTasksKeepsGoing() throws Exception {
        try (Running job = testbed.command(
                        home, "srun", "--quiet", "-n", 3, "--kill-on-bad-exit=0", "--wait=0", "--no-kill")
                .and(Testbed.javaparty())
                .and("--keep-going", "Survivors")
                .start()) {
            long victim = EndOfJobTest.nodesOf(job)[2];
            testbed.shell(home, "kill -s KILL $(awk '/PPid/ {print $2}' /proc/" + victim + "/status)");
            Result result = job.awaitEnd();
            assertThat(result.out()).as(result.err()).endsWith(KeepGoingTest.SURVIVED);
            assertThat(result.status()).isEqualTo(128 + 9);
        }
    }

    @Test
    void hooksCanCallWhenTheSchedulerSignalsEveryProcess() throws Exception {
        try (Running job = testbed.command(home, "srun", "--quiet", "-n", 3, "--job-name=signalled")
                .and(Testbed.javaparty())
                .and("Linger")
                .start()) {
            job.awaitOutput("ready\n");
            testbed.shell(home, "scancel --name=signalled --signal=USR1; scancel --name=signalled");
            Result result = job.awaitEnd();
            assertThat(result.out()).as(result.err()).endsWith("saved by a hook\n".repeat(3));
        }
    }

    @Test
    void shippedScriptSavesAtTheWarningAndRequeuesItself() throws Exception {
        String job = testbed.command(home, "sh", "-c", "PATH=$0:$PATH; exec \"$@\"", Command.ROOT.resolve("bin"))
                .and("sbatch", "--parsable", "-n", 2, "--output=out", Examples.FOLDER.resolve("requeue.sbatch"))
                .and("-cp", Fixtures.classes(), "Warned", "state")
                .run()
                .assertSuccess()
                .out()
                .strip();
        Path out = home.resolve("out");
        Running.await().untilAsserted(() -> assertThat(out).content().contains("ready\n"));
        testbed.shell(home, "scancel --signal=USR1 " + job);
        String state = "squeue --noheader --states=all --format=%T --job=" + job;
        Running.await().until(() -> testbed.shell(home, state).equals("PENDING\n"));
        // Slurm holds a requeued job back for two minutes.
        testbed.shell(home, "scontrol update JobId=" + job + " StartTime=now+2");
        Running.await().until(() -> testbed.shell(home, state).equals("COMPLETED\n"));
        assertThat(out).content().containsSubsequence("ready\n", SchedulerSignalTest.SAVED, "resumed with 42\n");
    }

    @Test
    void failureEndsAllTasksThoughSrunWouldWait() throws Exception {
        Result result = testbed.command(home, "srun", "--quiet", "-n", 2)
                .and(Testbed.javaparty())
                .and("--transport", "mpi", "Echo")
                .run();
        assertThat(Running.count(result.err(), "javaparty: ")).as(result.err()).isOne();
        assertThat(result.err()).contains("The transport mpi is unavailable on login", "--mpi=pmix");
        assertThat(result.status()).isOne();
    }

    @Test
    void tasksDoNotWaitInADirectoryThatIsMissing() throws Exception {
        Result result = testbed.command(home, "srun", "--quiet", "-n", 2)
                .and(Testbed.javaparty())
                .and("--rendezvous", "nowhere", "--start-timeout", "1h", "Echo")
                .run();
        assertThat(result.err()).contains("nowhere does not exist", "Rank 1 (login) cannot meet rank 0");
        assertThat(result.status()).isOne();
    }

    @Test
    void shellUnderPtyIsNoRankButTheStepsThatItStartsHaveRanks() throws Exception {
        Testbed.require("script");
        String run =
                Stream.of(Testbed.javaparty()).map(word -> "'" + word + "'").collect(joining(" "));
        String typed = "%s -np 3 Mesh 1 >out; srun --quiet --overlap %<s Mesh 1 >>out; exit\n".formatted(run);
        try (Running shell = testbed.command(home, "script", "-qec", "srun --quiet --pty -n 2 sh", "/dev/null")
                .with("PS1", "ready")
                .with("SHELL", "/bin/sh")
                .start()) {
            shell.awaitOutput("ready");
            shell.type(typed);
            shell.awaitEnd();
        }
        assertThat(home.resolve("out")).hasContent("login had 3\n".repeat(3) + "login had 2\n".repeat(2));
    }

    @Test
    void batchScriptIsNoRankEvenIfAStepSubmittedIt() throws Exception {
        String firstTaskOnly = "[ \"$SLURM_PROCID\" != 0 ] || exec \"$@\"";
        sbatch(
                testbed.command(home, "srun", "--quiet", "-n", 2, "sh", "-c", firstTaskOnly, "sh")
                        .and("sbatch", "-n", 3, "--output=out"),
                """
                "$@" -np 4 Mesh 1
                "$@" Sizes
                mpirun --bind-to none -np 2 "$@" Mesh 1
                srun "$@" Mesh 1
                srun -n 1 "$@" -np 2 Mesh 2
                """);
        assertThat(home.resolve("out"))
                .hasContent("login had 4\n".repeat(4) + "[-Xmx1077m]\n" + "login had 2\n".repeat(2)
                        + "login had 3\n".repeat(3) + "login had 4\n".repeat(2));
    }

    @Test
    void successorThatANodeSubmittedMakesJobsOfItsOwn() throws Exception {
        sbatch(
                testbed.command(home, "mpirun", "--bind-to", "none", "--host", "login:2")
                        .and(Testbed.javaparty())
                        .and("Runs", "sbatch", "-n", 3, "--output=out"),
                "srun \"$@\" Mesh 1\n\"$@\" -np 2 Mesh 1\n");
        assertThat(home.resolve("out")).hasContent("login had 3\n".repeat(3) + "login had 2\n".repeat(2));
    }

    @Test
    void successorThatARanksScriptSubmittedMakesJobsOfItsOwn() throws Exception {
        String mpiexec = Testbed.tool("mpich").resolve("bin/mpiexec").toString();
        sbatch(
                testbed.command(home, "mpirun", "--bind-to", "none", "-np", 1).and("sbatch", "-n", 3, "--output=out"),
                """
                srun "$@" Mesh 1
                "$@" -np 2 Mesh 1
                '%s' "$@" Mesh 2
                """.formatted(mpiexec));
        assertThat(home.resolve("out"))
                .hasContent("login had 3\n".repeat(3) + "login had 2\n".repeat(2) + "login had 6\n".repeat(3));
    }

    @Test
    void jobsOfAnArrayNeverMeet() throws Exception {
        sbatch(
                testbed.command(home, "sbatch", "-n", 2, "--array=1-2", "--output=out%a"),
                "srun \"$@\" Mesh \"$SLURM_ARRAY_TASK_ID\"\n");
        assertThat(home.resolve("out1")).hasContent("login had 2\n".repeat(2));
        assertThat(home.resolve("out2")).hasContent("login had 4\n".repeat(2));
    }
}
