package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs with {@code --tls}. */
@Tag("slow")
class TlsJobTest {
    @TempDir
    Path home;

    @Test
    void jobAcrossHostsUsesOnlyTlsBetweenThemAndTellsMpirunsHelpersNoTicket() throws Exception {
        try (Testbed testbed = new Testbed("tls", "mpirun");
                Running job = testbed.command(home, Testbed.javaparty())
                        .and("--host", "alpha,beta:2", "--tls", "--verbose", "Linger")
                        .start()) {
            job.awaitOutput("ready\n");
            List<ProcessHandle> all =
                    ProcessHandle.of(job.pid()).orElseThrow().descendants().toList();
            String ticket = Leaks.ticketOf(all);
            assertThat(ticket).startsWith("tls-");
            assertThat(Testbed.processesOf(home))
                    .anyMatch(line -> line.contains("orted"))
                    .noneMatch(line -> line.contains(Leaks.digitsOf(ticket)));
            Leaks.assertInNoOpenFile(home, Leaks.digitsOf(ticket));

            Result result = job.finish();
            assertThat(result.out()).as(result.err()).endsWith("saved by a hook\n".repeat(3));
            assertThat(result.err())
                    .contains("node 0 reaches node 1 by tls:", "node 2 reaches node 0 by tls:")
                    .contains("node 1 reaches node 2 by shm:", "-x JAVAPARTY_TICKET")
                    .doesNotContainPattern("(by |,)tcp:")
                    .doesNotContain(Leaks.digitsOf(ticket));
            assertThat(result.status()).isZero();
            Testbed.assertNothingLeft(home);
        }
    }

    @Test
    void neitherARankWithoutTheOptionNorTheProgramsTlsSettingsWeakenTheJob() throws Exception {
        TwoRanks ranks = new TwoRanks(home);
        try (Running first = ranks.rank(0, "--tls", "--transport", "tcp", "--verbose")
                .and("-Djavax.net.ssl.keyStore=missing", "-Djavax.net.ssl.trustStore=missing")
                .and("-Djdk.tls.client.protocols=TLSv1.2", "-Djdk.tls.server.protocols=TLSv1.2")
                .and("-Djdk.tls.client.cipherSuites=TLS_RSA_WITH_AES_128_CBC_SHA", "Mesh", 50, "hush")
                .start()) {
            TwoRanks.Invitation invitation = ranks.awaitInvitation();
            try (Wiretap tap = new Wiretap(invitation.gate())) {
                ranks.invite(invitation, tap.address());
                ranks.rank(1, "Mesh").run();
                Result result = first.finish();
                assertThat(result.out()).as(result.err()).endsWith("had 100\n[hush]\n");
                assertThat(result.err()).containsPattern("node 1 .* listens on tls:[0-9.:]*\n");
                // ClosedJobTest reads the arguments and the salt off the same link without the option.
                assertThat(tap.seen()).isNotEmpty().doesNotContain(TlsWireTest.inMessage("hush"));
            }
        }
    }

    @Test
    void rankWithTheOptionRefusesAJobWithoutIt() throws Exception {
        TwoRanks ranks = new TwoRanks(home);
        try (Running unused = ranks.rank(0, "Echo").start()) {
            TwoRanks.Invitation invitation = ranks.awaitInvitation();
            ranks.invite(invitation, invitation.gate());
            ranks.rank(1, "--tls", "Echo").run().assertOneLine(1, "has --tls, but rank 0 does not");
        }
    }

    @Test
    void jobWithoutTheOptionLoadsNoClassOfTls() throws Exception {
        Result result = Command.javaparty("-np", 2, "-cp", Fixtures.classes(), "--transport", "tcp", "Mesh", 1)
                .with("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + home.resolve("%p.log"))
                .run();
        assertThat(result.status()).as(result.err()).isZero();
        try (Stream<Path> files = Files.list(home)) {
            List<Path> logs = files.toList();
            assertThat(logs).as("of the launcher and the nodes").hasSize(3);
            for (Path log : logs) {
                assertThat(Files.readAllLines(log))
                        .anyMatch(line -> line.contains("control.JobTicket"))
                        // The JDK passes this provider on its way to the one with HMAC.
                        .filteredOn(line -> !line.contains("ssl.SunJSSE"))
                        .noneMatch(line -> line.matches(".* (javax.net.ssl|sun.security.ssl|karmi\\S*Tls).*"));
            }
        }
    }
}
