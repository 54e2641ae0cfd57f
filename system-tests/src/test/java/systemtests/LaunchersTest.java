package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ranks of each launcher make one job, or are refused. Open MPI, PRRTE and MPICH are the real ones. */
@Tag("slow")
class LaunchersTest extends LeavesNothing {
    private static final String ON_TWO_HOSTS = "alpha had 3\nalpha had 3\nbeta had 3\n";
    private static final String ON_LOGIN = "login had 2\n".repeat(2);

    /** What a batch job has if a node under {@code mpirun -np 1} submitted it, less what would upset a launcher itself. */
    private static final Object[] INHERITED = {
        "env", "JAVAPARTY_TICKET=00", "OMPI_COMM_WORLD_RANK=0", "OMPI_COMM_WORLD_SIZE=1", "PMI_RANK=0", "PMI_SIZE=1"
    };

    @AutoClose
    private static Testbed testbed;

    private static Path openMpi5;
    private static Path mpich;

    @BeforeAll
    static void build() throws Exception {
        openMpi5 = Testbed.tool("openmpi5").resolve("bin");
        mpich = Testbed.tool("mpich").resolve("bin");
        testbed = new Testbed("launchers", "mpirun");
    }

    private Command prrte(String program) throws Exception {
        return testbed.command(home, INHERITED)
                .and(openMpi5.resolve(program), "--allow-run-as-root", "--bind-to", "none", "-x", "JAVA_HOME")
                .and("--prtemca", "plm_ssh_agent", Testbed.SCRIPTS.resolve("login.sh"))
                .and("--prtemca", "plm_ssh_no_tree_spawn", 1, "--prtemca", "prte_if_include", "10.77.0.0/24");
    }

    private Command hydra() throws Exception {
        return testbed.command(home, INHERITED)
                .and(
                        mpich.resolve("mpiexec"),
                        "-launcher",
                        "rsh",
                        "-launcher-exec",
                        Testbed.SCRIPTS.resolve("login.sh"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpirun", "prterun"})
    void ranksOfOpenMpi5MakeOneJob(String program) throws Exception {
        assertThat(prrte(program)
                        .and("--host", "alpha:2,beta")
                        .and(Testbed.javaparty())
                        .and("Mesh", 1)
                        .run())
                .isEqualTo(Result.success(ON_TWO_HOSTS));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-genvall", "-pmi-port"})
    void ranksOfMpichMakeOneJob(String option) throws Exception {
        assertThat(hydra().and(option, "-hosts", "alpha:2,beta", "-n", 3)
                        .and(Testbed.javaparty())
                        .and("Mesh", 1)
                        .run())
                .isEqualTo(Result.success(ON_TWO_HOSTS));
    }

    @Test
    void twoJobsOfMpichNeverMeet() throws Exception {
        // Rank 1 of the first job comes only when the second job is over.
        String late = "while [ $PMI_RANK = 1 ] && [ ! -e over ]; do sleep 0.05; done; exec \"$@\"";
        try (Running first = hydra().and("-n", 2, "sh", "-c", late, "sh")
                .and(Testbed.javaparty())
                .and("Mesh", 2)
                .start()) {
            Running.await().until(() -> home.resolve("tmp").toFile().list().length > 0);
            assertThat(hydra().and("-n", 2)
                            .and(Testbed.javaparty())
                            .and("Mesh", 1)
                            .run())
                    .isEqualTo(Result.success(ON_LOGIN));
            Files.createFile(home.resolve("over"));
            assertThat(first.finish()).isEqualTo(Result.success("login had 4\n".repeat(2)));
        }
    }

    @Test
    void rmiProgramKnowsItsRankUnderPrterun() throws Exception {
        assertThat(prrte("prterun")
                        .and("--host", "alpha,gamma")
                        .and(RmiPrograms.java("-Duser.home=" + home, "Ring"))
                        .run())
                .isEqualTo(Result.success("[alpha, gamma]\n0 on alpha, 1 on gamma\n"));
    }

    @Test
    void sizeOfALargeJobComesFromPmix() throws Exception {
        String first = "[ $PMIX_RANK != 0 ] || \"$@\" >rank; until [ -s rank ]; do sleep 1; done";
        prrte("prterun")
                .and("--host", "login:130", "sh", "-c", first, "sh")
                .and(Testbed.javaparty())
                .and("--print-rank")
                .run();
        assertThat(home.resolve("rank")).hasContent("0 of 130");
    }

    @Test
    void commandsOfANodeAreNoRanksButThoseOfItsOwnMpiexecAre() throws Exception {
        String script = "\"$@\" -np 3 Mesh 1; \"$0\" -n 2 \"$@\" Mesh 1; \"$JAVA_HOME/bin/java\" -cp \"$CP\" Mesh 1";
        Result result = hydra().and("-n", 2)
                .and(Testbed.javaparty())
                .and("Runs", "sh", "-ec", script, mpich.resolve("mpiexec"))
                .and(Testbed.javaparty())
                .with("CP", plainClassPath())
                .run();
        assertThat(result).isEqualTo(Result.success("login had 3\n".repeat(3) + ON_LOGIN + "login had 1\n"));
    }

    @Test
    void nodeOfOpenMpiStartsAJobOnOtherHosts() throws Exception {
        Result result = testbed.command(home, "mpirun", "--bind-to", "none", "--host", "login:2")
                .and(Testbed.javaparty())
                .and("Runs")
                .and(Testbed.javaparty())
                .and("--host", "alpha:2,beta", "Mesh", 1)
                .run();
        assertThat(result).isEqualTo(Result.success(ON_TWO_HOSTS));
    }

    @Test
    void plainJavaIsRefusedOnSeveralRanksAndRunsOnOne() throws Exception {
        Object[] java = {Command.JDK.resolve("bin/java"), "-cp", plainClassPath(), "Mesh", 1};
        Result refused =
                testbed.command(home, "mpirun", "--host", "login:2").and(java).run();
        assertThat(refused.err())
                .startsWith("javaparty: ")
                .contains("of 2 ranks of mpirun", "javaparty in place of java");
        assertThat(refused.out()).isEmpty();
        assertThat(refused.status()).isOne();
        assertThat(testbed.command(home, "mpirun", "-np", 1).and(java).run())
                .isEqualTo(Result.success("login had 1\n"));
    }

    private static String plainClassPath() throws Exception {
        return Command.javaparty("--print-classpath").run().out().strip() + ":" + Fixtures.classes();
    }

    @Test
    void ranksOfAnotherLauncherAreRefused() throws Exception {
        Result result = testbed.command(home, mpich.resolve("mpiexec.gforker"), "-n", 2)
                .and(Testbed.javaparty())
                .and("Mesh", 1)
                .run();
        assertThat(result.err().lines()).isNotEmpty().allMatch(line -> line.startsWith("javaparty: PMI_RANK is set"));
        assertThat(result.out()).isEmpty();
        assertThat(result.status()).isNotZero();
    }

    /** These are not installed. The variables are those of flux-environment(7), of Intel MPI 2021, and of Cray PALS. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "FLUX_TASK_RANK=# FLUX_JOB_SIZE=2 FLUX_JOB_NNODES=1 FLUX_JOB_ID=f3ETxsR9H PMI_RANK=# PMI_SIZE=2",
                "PMI_RANK=# PMI_SIZE=2 MPI_LOCALNRANKS=2 I_MPI_HYDRA_UUID=8d350000-a7a6-2cb6-f363-0600923c3806",
                "PALS_RANKID=# PALS_LOCAL_SIZE=2 PALS_APID=5c1f PMI_RANK=# PMI_SIZE=2",
                "PALS_RANKID=# PALS_LOCAL_SIZE=2 PALS_APID=5c1f PALS_APINFO=apinfo PMIX_RANK=#"
            })
    void ranksWithTheVariablesOfOtherLaunchersMakeOneJob(String variables) throws Exception {
        ByteBuffer apinfo = ByteBuffer.allocate(160).order(ByteOrder.nativeOrder());
        Files.write(home.resolve("apinfo"), apinfo.putInt(0, 5).putInt(80, 2).array());
        List<Command> ranks = new ArrayList<>();
        for (String rank : List.of("0", "1")) {
            ranks.add(testbed.command(home, "env", "JAVAPARTY_TICKET=00")
                    .and((Object[]) variables.replace("#", rank).split(" ", -1))
                    .and(Testbed.javaparty())
                    .and("Mesh", 1));
        }
        try (Running second = ranks.get(1).start()) {
            assertThat(ranks.get(0).run()).isEqualTo(Result.success(ON_LOGIN));
            assertThat(second.finish()).isEqualTo(Result.success(""));
        }
    }

    @Test
    void benchmarkTakesTheRanksOfMpichAsItsNodes() throws Exception {
        Result result = hydra().and("-n", 3, Command.ROOT.resolve("bin/javaparty-bench"), "--seconds", 1)
                .run();
        assertThat(result.assertSuccess().out()).containsOnlyOnce("on login to 2 of the other 2");
    }
}
