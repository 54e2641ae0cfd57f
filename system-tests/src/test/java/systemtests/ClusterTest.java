package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Jobs under the real {@code mpirun}, across the hosts of a {@link Testbed}. */
@Tag("slow")
class ClusterTest extends LeavesNothing {
    private static final String THREE_HOSTS = "alpha,beta,gamma";

    @AutoClose
    private static Testbed testbed;

    @BeforeAll
    static void build() throws Exception {
        testbed = new Testbed("cluster", "mpirun");
    }

    private Command mpirun(Object... options) throws Exception {
        return testbed.command(home, "mpirun", "-x", "JAVA_HOME").and(options).and(Testbed.javaparty());
    }

    private Command javaparty(Object... words) throws Exception {
        return testbed.command(home, Testbed.javaparty()).and(words);
    }

    private static String eachHad(int calls) {
        return "alpha had %d\nbeta had %<d\ngamma had %<d\n".formatted(calls);
    }

    @Test
    void ranksMakeOneJobAndEachPairTakesItsFastestWay() throws Exception {
        Result result = mpirun("--bind-to", "none", "--host", "alpha:2,beta,gamma")
                .and("--verbose", "Mesh", 5, "two words", "\"'$x")
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo("alpha had 20\n" + eachHad(20) + "[two words]\n[\"'$x]\n");
        assertThat(result.err())
                .contains("shm within a host, and between hosts tls", "node 0 reaches node 1 by shm:")
                .containsPattern("node 3 reaches node 2 by tls:(10.77.0.2|\\[fd77:[0:]*2]):")
                .doesNotContain("172.17.0.1", "127.0.1.1", "single core", "no answer");
        assertThat(result.status()).isZero();
    }

    @Test
    void warningToMpirunReachesEveryNode() throws Exception {
        try (Running job = testbed.command(home, "sh", "-c", "echo $$ >pid; exec \"$@\"", "sh")
                .and("mpirun", "-x", "JAVA_HOME", "--bind-to", "none", "--host", "alpha,beta")
                .and(Testbed.javaparty())
                .and("Warned", "state")
                .start()) {
            job.awaitOutput("ready\n");
            testbed.shell(home, "kill -s USR1 $(cat pid)");
            Result result = job.awaitEnd();
            assertThat(result.out()).as(result.err()).isEqualTo("ready\n" + SchedulerSignalTest.SAVED);
            assertThat(result.status()).isEqualTo(75);
        }
    }

    @Test
    void ranksMeetAgainForARestart() throws Exception {
        Result result = mpirun("--bind-to", "none", "--host", "alpha,beta")
                .and("--restart", 2, "Relapse", "runs", 1)
                .run("one\n");
        assertThat(result.out()).as(result.err()).isEqualTo("run 1 reads one\nrun 2 is refused: true\n");
        assertThat(result.status()).isEqualTo(3);
    }

    @Test
    void restartRunsMpirunAgainAndRereadsAFile() throws Exception {
        Files.writeString(home.resolve("input"), "one two");
        Result result = testbed.command(home, "sh", "-c", "exec \"$@\" <input", "sh")
                .and(Testbed.javaparty())
                .and("--host", "alpha,beta", "--restart", 2, "Relapse", "runs", 0)
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo("run 1 reads one\nrun 2 reads one\n");
        assertThat(result.status()).isEqualTo(3);
    }

    @Test
    void hostFileAsAnEditorSavesItStartsMpirunOverIpv6() throws Exception {
        Files.writeString(
                home.resolve("my hosts"), "\uFEFF# the lab\r\n\r\ngamma\r\nalpha slots=1 # fast\r\n  gamma\r\nbeta");
        Result result = javaparty("--hostfile", "my hosts", "--interface", "fd77::/64", "--ports", "7000-7002")
                .and("--verbose", "Mesh", 1, ":", "größe", "", "a\n\"b\" 'c'")
                .run();
        String hosts = "gamma had 4\ngamma had 4\nalpha had 4\nbeta had 4\n";
        assertThat(result.out())
                .as(result.err())
                .isEqualTo(Result.success(hosts + "[:]\n[größe]\n[]\n[a\n\"b\" 'c']\n")
                        .out());
        assertThat(result.err().lines().filter(line -> line.contains("listens on")))
                .hasSize(4)
                .allMatch(line -> line.matches(".*:700[012],tls:\\[fd77:[0:]*[123]]:700[012]"));
        assertThat(result.status()).isZero();
    }

    @Test
    void openMpi5LogsInAsEachHostsUser() throws Exception {
        Result result = testbed.command(home, "sh", "-c", "PATH=$0/bin:$PATH exec \"$@\"", Testbed.tool("openmpi5"))
                .and(Testbed.javaparty())
                .and("--host", "you@beta,login,me@alpha", "Mesh", 1)
                .with("PRTE_MCA_plm_ssh_agent", Testbed.SCRIPTS.resolve("login.sh"))
                .with("PRTE_MCA_plm_ssh_no_tree_spawn", 1)
                .with("PRTE_MCA_prte_if_include", "10.77.0.0/24")
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo("beta had 3\nlogin had 3\nalpha had 3\n");
        assertThat(result.status()).isZero();
        assertThat(Files.readAllLines(home.resolve("logins"))).containsExactlyInAnyOrder("you@beta", "me@alpha");
    }

    @Test
    void rmiProgramFindsItsRanksWithNoSetUp() throws Exception {
        Result result = testbed.command(home, "mpirun", "--bind-to", "none", "--host", "alpha:2,gamma")
                .and(RmiPrograms.java("-Duser.home=" + home, "Ring"))
                .run();
        assertThat(result).isEqualTo(Result.success("[alpha, alpha, gamma]\n0 on alpha, 1 on alpha, 2 on gamma\n"));
        assertThat(home.resolve(".karmi")).isDirectoryNotContaining("glob:**/ranks-*");
    }

    @Test
    void callsRunExactlyOnceOverLossyUdp() throws Exception {
        String faults = "-Dkarmi.udp.faults=loss=0.1,duplicate=0.1,reorder=0.1,seed=7";
        assertThat(javaparty("--host", THREE_HOSTS, "--transport", "udp", faults, "Mesh", 200)
                        .run())
                .isEqualTo(Result.success(eachHad(600)));
    }

    @Test
    void mpiCarriesCallsBetweenHosts() throws Exception {
        Testbed.requireBindings();
        assertThat(mpirun("--bind-to", "none", "--host", THREE_HOSTS)
                        .and("--transport", "mpi", "Mesh", 100)
                        .run())
                .isEqualTo(Result.success(eachHad(300)));
    }

    @Test
    void mpiStartsThroughMpirunByItself() throws Exception {
        Testbed.requireBindings();
        Result result = javaparty("-np", 2, "--transport", "mpi", "--verbose", "Mesh", 1)
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo("login had 2\n".repeat(2));
        assertThat(result.err()).contains("node 1 reaches node 0 by mpi:");
        assertThat(result.status()).isZero();
    }

    @Test
    void socketsThatWakeMpiRanksKeepToTheRangeOfPorts() throws Exception {
        Testbed.requireBindings();
        Result result = javaparty("-np", 3, "--transport", "mpi", "--ports", "7300-7301", "Echo")
                .run();
        assertThat(result.err()).contains("cannot open a UDP socket", "ports 7300 to 7301");
        assertThat(result.status()).isOne();
    }

    @Test
    void inputHooksAndTheStatusCrossHostsAndNoCommandLineHasTheTicket() throws Exception {
        try (Running job = javaparty("--host", THREE_HOSTS, "Linger").start()) {
            job.awaitOutput("ready\n");
            assertThat(Testbed.processesOf(home))
                    .hasSizeGreaterThan(6)
                    .noneMatch(line -> line.matches("(?s).*[0-9a-f]{64}.*"));
            job.type("\n");
            assertThat(job.awaitEnd().assertSuccess().out()).endsWith("saved by a hook\n".repeat(3));
        }
        Result crashed =
                mpirun("--bind-to", "none", "--host", "alpha,beta").and("Crash").run();
        assertThat(crashed.err()).startsWith("Exception in thread \"main\"");
        assertThat(crashed.status()).isOne();
    }

    @Test
    void defaultsAndInputHoldOnAllHosts() throws Exception {
        UnwovenCodeTest.assertSharesDefaults(mpirun("--bind-to", "none", "--host", THREE_HOSTS));
        assertThat(javaparty("--host", "alpha,beta", "Prints", "prompt").run("Ada\n"))
                .isEqualTo(Result.success("Name? A-da\n"));
    }

    @Test
    void twoJobsOnTheSameHostsAndPortsNeverMeet() throws Exception {
        Object[] ports = {"--interface", "eth0", "--ports", "7100-7110"};
        try (Running first = mpirun("--bind-to", "none", "--host", "alpha,beta")
                        .and(ports)
                        .and("Mesh", 2)
                        .start();
                Running second = mpirun("--bind-to", "none", "--host", "alpha,beta")
                        .and(ports)
                        .and("Mesh", 3)
                        .start()) {
            assertThat(first.finish()).isEqualTo(Result.success("alpha had 4\nbeta had 4\n"));
            assertThat(second.finish()).isEqualTo(Result.success("alpha had 6\nbeta had 6\n"));
        }
    }

    @Test
    void bindingToOneCoreIsMentionedOnce() throws Exception {
        Result result = mpirun("-np", 2, "--oversubscribe", "--bind-to", "core:overload-allowed")
                .and("Sizes")
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo("[-XX:MaxRAMPercentage=37.5]\n".repeat(2));
        assertThat(result.err()).hasLineCount(1).contains("single core", "--bind-to none");
    }

    @Test
    void killedNodeIsNamedWithItsHost() throws Exception {
        try (Running job = javaparty("--host", "alpha,beta", "Linger").start()) {
            long pid = EndOfJobTest.nodesOf(job)[1];
            testbed.command(home, "sh", "-c", "kill -s KILL " + pid).run().assertSuccess();
            Result result = job.awaitEnd();
            assertThat(result.err()).hasLineCount(1).contains("Node 1 (beta, pid " + pid + ")", "SIGKILL");
            assertThat(result.status()).isEqualTo(137);
        }
    }

    @Test
    void printsFromOtherHostsOutliveTheirRelay() throws Exception {
        Result result = javaparty("--host", "alpha:2,beta:4,gamma", "--keep-going", "-J-XX:TieredStopAtLevel=1")
                .and("Relays", "KILL")
                .run();
        NodeTreeTest.assertAllPrinted(result, 1);
        new Result(result.status(), "", result.err())
                .assertOneLine(0, "Node 1 (alpha", "(SIGKILL). The job goes on without it.");
    }

    @Test
    void ranksOnOtherHostsOutliveTheRankThatRelaysForThem() throws Exception {
        Result result = javaparty("--host", "alpha:2,beta:4,gamma", "--keep-going", "-J-XX:TieredStopAtLevel=1")
                .and("Relays", "KILL", "rank")
                .run();
        NodeTreeTest.assertAllPrinted(result, 1);
        assertThat(result.err())
                .containsOnlyOnce("The job goes on without it.")
                .contains("Node 1 (alpha", "lost its rank's launcher", "last words\n");
        assertThat(result.status()).isZero();
    }

    @Test
    void dumpOnAnotherHostShowsTheJobAndAKilledLauncherTakesAllWithIt() throws Exception {
        try (Running job = javaparty("--host", "alpha,beta", "Linger").start()) {
            testbed.command(home, "sh", "-c", "kill -s QUIT " + EndOfJobTest.nodesOf(job)[1])
                    .run()
                    .assertSuccess();
            job.awaitError("\"main\" of node 0", 1);
            ProcessHandle.of(job.pid()).orElseThrow().children().forEach(ProcessHandle::destroyForcibly);
            Testbed.assertNothingLeft(home);
        }
    }

    @Test
    void terminalsSignalsDoNotMakeMpirunCutTheJobShort() throws Exception {
        String leader = "echo $$ >group && exec env --default-signal=INT,QUIT \"$@\"";
        try (Running job = testbed.command(home, "setsid", "sh", "-c", leader, "sh")
                .and(Testbed.javaparty())
                .and("--host", "alpha,me@beta", "-Dpause=3000", "Linger")
                .start()) {
            job.awaitOutput("ready\n");
            signalGroup("QUIT");
            job.awaitError("\"main\" of node 0", 1);
            signalGroup("INT");
            Result result = job.awaitEnd();
            assertThat(result.out()).as(result.err()).endsWith("saved by a hook\n".repeat(2));
            assertThat(result.status()).isEqualTo(130);
        }
        assertThat(Files.readAllLines(home.resolve("logins"))).containsExactlyInAnyOrder("alpha", "me@beta");
    }

    private void signalGroup(String signal) throws Exception {
        testbed.command(home, "sh", "-c", "kill -s " + signal + " -- -$(cat group)")
                .run()
                .assertSuccess();
    }

    @Test
    void otherHostsGetTheJdkThatIsOnlyOnTheLaunchersPath() throws Exception {
        // The remote shell's PATH is the launcher's, where this java fails on every other host.
        Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
        Files.writeString(java, """
                #!/bin/sh
                [ "$(hostname)" = login ] && exec '%s/bin/java' "$@"
                """.formatted(System.getProperty("java.home")));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        String onPath = "unset JAVA_HOME; PATH=$HOME/bin:$PATH exec \"$@\"";
        assertThat(testbed.command(home, "sh", "-c", onPath, "sh")
                        .and(Testbed.javaparty())
                        .and("--host", "alpha", "Mesh", 1)
                        .run())
                .isEqualTo(Result.success("alpha had 1\n"));
    }

    @Test
    void unknownHostIsNamed() throws Exception {
        Result result = javaparty("--host", "alpha,alhpa", "Echo").run();
        assertThat(result.err()).endsWith("before the ranks had joined: unknown host alhpa.\n");
        assertThat(result.status()).isOne();
    }

    @Test
    void hostThatNeverAnswersIsNamed() throws Exception {
        Result result =
                javaparty("--host", "frozen", "--start-timeout", "1s", "Echo").run();
        assertThat(result.err()).contains("within 1 s: no word from rank 0, on frozen.");
        assertThat(result.status()).isOne();
    }

    @Test
    void rankThatNeverJoinsIsNamed() throws Exception {
        Result result = mpirun("--bind-to", "none", "-np", 1, "--host", "alpha")
                .and("--start-timeout", "3s", "Echo", ":", "-np", 1, "--host", "beta", "sleep", 600)
                .run();
        assertThat(result.err()).contains("javaparty: The job did not start within 3 s: no word from rank 1.");
        assertThat(result.status()).isOne();
    }

    @Test
    void networkThatCannotWorkIsOneLine() throws Exception {
        for (List<String> trial : List.of(
                List.of("--transport", "shm", "shm cannot reach from host alpha to host beta"),
                List.of("--interface", "ib0", "Host alpha has no address for --interface ib0. It has "),
                List.of("--interface", "docker0", "Host alpha has no address that other hosts could reach"))) {
            javaparty("--host", "alpha,beta", trial.get(0), trial.get(1), "Echo")
                    .run()
                    .assertOneLine(1, trial.get(2));
        }
    }

    @Test
    void portsAreTakenFromTheRangeUntilItIsUsedUp() throws Exception {
        assertThat(javaparty("-np", 2, "--ports", "7200-7201", "Mesh", 1).run())
                .isEqualTo(Result.success("login had 2\n".repeat(2)));
        javaparty("-np", 3, "--ports", "7200-7201", "Echo").run().assertOneLine(1, "any port from 7200 to 7201");
    }

    @Test
    void sharedMemoryThatIsTooSmallFallsBackToTcp() throws Exception {
        String small = "mount -t tmpfs -o size=64k tmpfs /dev/shm && exec \"$@\"";
        Result result = testbed.command(home, "unshare", "--mount", "sh", "-c", small, "sh")
                .and(Testbed.javaparty())
                .and("-np", 2, "--transport", "shm", "Mesh", 50)
                .run();
        assertThat(result.out()).isEqualTo("login had 100\n".repeat(2));
        assertThat(result.err().lines())
                .hasSize(2)
                .allMatch(line -> line.contains("falls back from shm to tcp: /dev/shm"));
    }
}
