package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Teams of real processes. The programs in {@code programs/teams} cover their operations and errors. */
@Tag("slow")
class TeamsTest {
    private static final String TRAFFIC = "3360 674997750000 true\n";

    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(
            strings = {"--transport=tcp --tls", "--transport=udp -Dkarmi.udp.faults=loss=0.01,reorder=0.05,seed=7"})
    void otherTransportsCarrySmallAndLargeSteps(String options) throws Exception {
        assertThat(Fixtures.job(3)
                        .and((Object[]) options.split(" "))
                        .and("Teamwork", "traffic")
                        .run())
                .isEqualTo(Result.success(TRAFFIC));
    }

    @Test
    void mpiCarriesThem() throws Exception {
        Testbed.requireBindings();
        try (Testbed testbed = new Testbed("teams-" + home.getFileName(), "mpirun")) {
            Command job = testbed.command(home, Testbed.javaparty()).and("-np", 3, "--transport", "mpi");
            assertThat(job.and("Teamwork", "traffic").run()).isEqualTo(Result.success(TRAFFIC));
        }
    }

    @Test
    void theProfileHasTheirLines() throws Exception {
        Path page = home.resolve("profile.html");
        Result result =
                Fixtures.job(2, "--profile", page, "Teamwork", "traffic").run();
        assertThat(result.out()).as(result.err()).isEqualTo(TRAFFIC);
        assertThat(Files.readString(page))
                .contains("Team.allReduce", "Team.sendReceive", "Barrier.sync", "Meet less often");
    }

    @Test
    void aDeathBreaksWhatTheNodeHadAPartInAndNothingElse() throws Exception {
        Result result = Fixtures.job(3, "--keep-going", "Teamwork", "deaths").run();
        assertThat(result.out()).as(result.err()).isEqualTo("""
                The barrier is broken: Node 2
                The team is broken: the node that made it is lost. Node 2
                The team is broken: a node that could have taken a member is lost. Node 2
                The team is broken: member 2 is lost. Node 2
                the others: works
                0011
                """);
        assertThat(result.status()).isZero();
    }

    @Test
    void aLateMemberIsAwaitedAndOneThatCannotComeIsNamed() throws Exception {
        String error = "The team is broken: member 2 has not come, and all threads of the program have ended or wait"
                + " without a time-out.\n";
        assertThat(Fixtures.job(3, "Teamwork", "absent").run())
                .isEqualTo(Result.success("late: works\n" + error.repeat(3)));
    }

    @Test
    void aDumpNamesTheMembersThatOthersWaitFor() throws Exception {
        assertThat(Fixtures.job(3, "Teamwork", "dump").run().assertSuccess().out())
                .contains("- waiting as member 0 of 3 for members 1, 2, among them \"team-member-2\" of node 2")
                .contains("- waiting as member 1 of 3 for member 2, \"team-member-2\" of node 2")
                .contains("at jp.sync.Team$Member.allReduce", "Deadlock of 2 threads")
                .doesNotContain("jp.internal", "sun.nio");
    }

    @Test
    void referencesAreCountedAndAForgottenTeamIsClosed() throws Exception {
        assertThat(Fixtures.job(2, "Teamwork", "collection").run()).isEqualTo(Result.success("7\ncollected\n"));
    }

    @Test
    void aStepThatAResetHasLostArrivesAlthoughItsSenderHasGoneOn() throws Exception {
        try (Testbed testbed = new Testbed("teams-" + home.getFileName(), "ss");
                Running job = testbed.command(home, Testbed.javaparty())
                        .and("-np", 2, "--transport", "tcp", "--ports", "7500-7509", "Teamwork", "resets")
                        .start()) {
            job.awaitOutput("ready\n");
            testbed.shell(home, "ip link set lo down");
            job.type("\n");
            job.awaitOutput("sent\n");
            assertThat(testbed.reset(home, "( dport >= :7500 and dport <= :7509 )"))
                    .isPositive();
            testbed.shell(home, "ip link set lo up");
            assertThat(job.finish().assertSuccess().out()).isEqualTo("ready\nsent\nsecond\n3\n");
        }
    }
}
