package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jp.spi.control.JobTicket;
import karmi.reference.Endpoint;
import karmi.transport.CallException;
import karmi.transport.Operation;
import karmi.transport.spi.security.Handshake;
import karmi.transport.tcp.TcpTechnology;
import karmi.transport.tcp.TlsTechnology;
import karmi.transport.tcp.spi.Encryption;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What others on the host can see of a job, read from {@code /proc}, and what they can do at its ports. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ClosedJobTest {
    private static final String LISTEN = "0A";

    /** Room for the JVM's own threads, and those that serve the job, to come and go. */
    private static final int SPARE_THREADS = 60;

    @TempDir
    Path folder;

    @Test
    void eachNodeListensOnlyOnLoopbackAndTheLauncherOnNone() throws Exception {
        try (Running job = Fixtures.job(3, "Linger").start()) {
            for (long node : EndOfJobTest.nodesOf(job)) {
                assertThat(listeningAddresses(node))
                        .hasSize(2)
                        .allMatch(address -> address.matches("(0{16}FFFF0000)?0100007F:.*"));
                assertThat(Files.readString(Path.of("/proc/" + node + "/cmdline"), ISO_8859_1))
                        .doesNotContainPattern("[0-9a-f]{32}");
            }
            assertThat(listeningAddresses(job.pid())).isEmpty();
            job.finish().assertSuccess();
        }
    }

    @Test
    void jobOfOneNodeDoesNotListen() throws Exception {
        try (Running job = Fixtures.job(1, "Linger").start()) {
            assertThat(listeningAddresses(EndOfJobTest.nodesOf(job)[0])).isEmpty();
            job.finish().assertSuccess();
        }
    }

    @Test
    void idleJobComesToRest() throws Exception {
        try (Running job = Fixtures.job(3, "Linger").start()) {
            List<Long> pids = new ArrayList<>(List.of(job.pid()));
            for (long node : EndOfJobTest.nodesOf(job)) {
                pids.add(node);
            }
            // A thread that polled would use at least tens of milliseconds in every one of these seconds.
            Running.await().until(() -> {
                long before = cpuMillis(pids);
                Thread.sleep(1000);
                return cpuMillis(pids) - before <= 20;
            });
            job.finish().assertSuccess();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--transport auto", "--transport tcp --tls"})
    void strangersAtANodesPortsGetNowhereAndHoldUpNobody(String options) throws Exception {
        try (Running job = Fixtures.job(2, (Object[]) options.split(" "))
                        .and("Besieged")
                        .start();
                Strangers strangers = new Strangers()) {
            String address = job.awaitOutput("ready\n").lines().toList().get(1);
            long node = EndOfJobTest.nodesOf(job)[1];
            long threads = Strangers.count(node, "task");
            List<String> ports = listeningAddresses(node);
            for (String port : ports) {
                strangers.waitSilently(portOf(port), 600 / ports.size());
                // To the socket beside shared memory any byte is a bell, so only the time limit ends this one.
                strangers.sendAndWait(portOf(port), Strangers.noise());
            }
            Strangers.assertTurnedAway(Wiretap.portOf(address), Strangers.noise());
            obey(job, "8");
            // Later connections were answered at each port, so the node has accepted them all.
            soon().until(() -> Strangers.count(node, "task") <= threads + 256 + SPARE_THREADS);

            assertThatExceptionOfType(CallException.class)
                    .isThrownBy(() -> connect(address, new byte[32]))
                    .withMessageContaining("different secret");
            try (Wiretap tap = new Wiretap(address)) {
                obey(job, tap.address());
                Strangers.assertTurnedAway(Wiretap.portOf(address), tap.sentByFirstClient());
            }
            obey(job, "16");
            job.finish().assertSuccess();
        }
    }

    /** Sooner than the time limit of a handshake, which would end the strangers' threads anyway. */
    private static ConditionFactory soon() {
        return Running.await().atMost(Duration.ofSeconds(15));
    }

    private static int portOf(String listening) {
        return Integer.parseInt(listening.substring(listening.indexOf(':') + 1), 16);
    }

    private static void obey(Running job, String order) throws IOException {
        job.type(order + "\n");
        job.awaitOutput("done " + order + "\n");
    }

    private static void connect(String address, byte[] secret) {
        try (Endpoint endpoint = Endpoint.builder()
                .secret(secret)
                .technologies(address.startsWith("tls:") ? new TlsTechnology() : new TcpTechnology())
                .build()) {
            endpoint.peer(address)
                    .reference(0)
                    .getContext(new Operation("none"))
                    .abandon();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--transport auto", "--tls"})
    void strangersAtTheGateGetNowhereAndTheJobStarts(String options) throws Exception {
        TwoRanks ranks = new TwoRanks(folder);
        try (Running first = ranks.rank(0, (Object[]) options.split(" "))
                        .and("-Dkarmi.maxUnproven=150", "Echo", "in")
                        .start();
                Strangers strangers = new Strangers()) {
            TwoRanks.Invitation invitation = ranks.awaitInvitation();
            JobTicket ticket = JobTicket.parse(invitation.ticket());
            int port = Wiretap.portOf(invitation.gate());
            long threads = Strangers.count(first.pid(), "task");
            strangers.waitSilently(port, 280);
            Strangers.assertTurnedAway(port, Strangers.noise());
            soon().until(() -> Strangers.count(first.pid(), "task") <= threads + 150 + SPARE_THREADS);
            assertThat(Strangers.count(first.pid(), "task")).isGreaterThan(140);

            JobTicket wrong = JobTicket.random(ticket.encryption());
            assertThatIOException()
                    .isThrownBy(() -> wrong.enter(List.of(invitation.gate()), ~1))
                    .withMessageContaining(
                            ticket.encryption() == Encryption.ALL ? "different secret" : "does not belong to this job");
            if (ticket.encryption() == Encryption.NONE) {
                assertReplayGetsNoProof(ticket, invitation.gate());
            }
            ranks.invite(invitation, invitation.gate());
            ranks.rank(1, "Echo").run().assertSuccess();
            assertThat(first.finish()).isEqualTo(Result.success("[in]\n"));
        }
    }

    private static void assertReplayGetsNoProof(JobTicket ticket, String gate) throws IOException {
        try (Wiretap tap = new Wiretap(gate)) {
            // As a rank that the job lacks, which gets the gate's proof and is then sent away.
            ticket.enter(List.of(tap.address()), ~7).close();
            assertThat(Strangers.assertTurnedAway(Wiretap.portOf(gate), tap.sentByFirstClient()))
                    .as("the mark, a nonce and a refusal")
                    .hasSize(25)
                    .endsWith(new byte[1]);
        }
    }

    @Test
    void gateOutlivesALackOfDescriptors() throws Exception {
        TwoRanks ranks = new TwoRanks(folder);
        try (Running first = ranks.rankWithDescriptors(0, 100, "Echo", "in").start()) {
            TwoRanks.Invitation invitation = ranks.awaitInvitation();
            // Rank 0's own rank agent needs descriptors too, until it has joined.
            Running.await().until(() -> hasThread(first.pid(), "jp-link"));
            try (Strangers strangers = new Strangers()) {
                strangers.waitSilently(Wiretap.portOf(invitation.gate()), 130);
                Running.await().until(() -> Strangers.count(first.pid(), "fd") >= 99);
                Strangers.assertTurnedAway(Wiretap.portOf(invitation.gate()), Strangers.noise());
            }
            Running.await().until(() -> Strangers.count(first.pid(), "fd") < 50);
            ranks.invite(invitation, invitation.gate());
            ranks.rank(1, "Echo").run().assertSuccess();
            assertThat(first.finish()).isEqualTo(Result.success("[in]\n"));
        }
    }

    private static boolean hasThread(long pid, String name) throws IOException {
        ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
        try (Stream<Path> tasks = Files.list(Path.of("/proc/" + pid, "task"))) {
            return tasks.anyMatch(task ->
                    Leaks.read(process, "task/" + task.getFileName() + "/comm").startsWith(name));
        }
    }

    @Test
    void ticketAndSecretShowInNoCommandLineLogOrOpenFile() throws Exception {
        TwoRanks ranks = new TwoRanks(folder);
        try (Running first = ranks.rank(0, "--verbose", "Besieged", "hush").start()) {
            TwoRanks.Invitation invitation = ranks.awaitInvitation();
            Leaks.assertInNoOpenFile(folder, invitation.ticket());
            try (Wiretap tap = new Wiretap(invitation.gate())) {
                ranks.invite(invitation, tap.address());
                try (Running second = ranks.rank(1, "--verbose", "Besieged").start()) {
                    String address =
                            first.awaitOutput("ready\n").lines().toList().get(1);
                    assertThat(tap.seen()).contains(TlsWireTest.inMessage("hush"));
                    byte[] secret = secretOf(invitation.ticket(), tap.seen());
                    // The node lets it in, so this is the secret indeed.
                    connect(address, secret);
                    String[] secrets = spellings(secret);
                    String[] tickets = spellings(HexFormat.of().parseHex(invitation.ticket()));
                    assertThat(tap.seen()).doesNotContain(secrets).doesNotContain(tickets);

                    long[] nodes = EndOfJobTest.nodesOf(first);
                    for (long pid : new long[] {first.pid(), second.pid(), nodes[0], nodes[1]}) {
                        ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
                        assertThat(Leaks.read(process, "cmdline"))
                                .contains("java")
                                .doesNotContain(secrets)
                                .doesNotContain(tickets);
                        assertThat(Leaks.read(process, "environ")).doesNotContain(secrets);
                    }
                    Running.signal("QUIT", nodes[1]);
                    first.awaitError("\"main\" of node 0", 1);
                    Leaks.assertInNoOpenFile(folder, secrets);
                    Leaks.assertInNoOpenFile(folder, tickets);
                    assertThat(invitation.file()).doesNotExist();
                    assertThat(first.finish().toString() + second.finish())
                            .contains("listens on")
                            .doesNotContain(secrets)
                            .doesNotContain(tickets);
                }
            }
        }
    }

    /** Without TLS the salt can be read off the wire, where it is the one text of 64 digits. */
    private static byte[] secretOf(String ticket, String wire) {
        Matcher salt = Pattern.compile("(\0[0-9a-f]){64}").matcher(wire);
        assertThat(salt.find()).isTrue();
        HexFormat hex = HexFormat.of();
        return new Handshake(hex.parseHex(ticket))
                .proof((byte) 'K', hex.parseHex(salt.group().replace("\0", "")));
    }

    private static String[] spellings(byte[] bytes) {
        return new String[] {
            new String(bytes, ISO_8859_1),
            HexFormat.of().formatHex(bytes),
            Base64.getEncoder().withoutPadding().encodeToString(bytes),
            Arrays.toString(bytes)
        };
    }

    private static long cpuMillis(List<Long> pids) {
        return pids.stream()
                .mapToLong(pid -> ProcessHandle.of(pid)
                        .orElseThrow()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toMillis())
                .sum();
    }

    private static List<String> listeningAddresses(long pid) throws IOException {
        Set<String> open = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + pid + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException e) {
                    // It was closed meanwhile.
                }
            }
        }
        List<String> addresses = new ArrayList<>();
        for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] columns = line.strip().split(" +", -1);
                if (columns[3].equals(LISTEN) && open.contains("socket:[" + columns[9] + "]")) {
                    addresses.add(columns[1]);
                }
            }
        }
        return addresses;
    }
}
