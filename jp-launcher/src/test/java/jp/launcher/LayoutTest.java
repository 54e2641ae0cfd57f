package jp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import java.util.stream.Stream;
import jp.internal.job.Subnet;
import jp.internal.job.Wiring;
import karmi.transport.tcp.internal.Encryption;
import org.junit.jupiter.api.Test;

/** Hardware that no test machine has: several speeds of network, and RDMA adapters. */
class LayoutTest {
    private static final NetworkOptions NO_TLS = new NetworkOptions("auto", null, 0, 0, Encryption.NONE);
    private static final NetworkOptions DEFAULT = new NetworkOptions("auto", null, 0, 0, Encryption.BETWEEN_HOSTS);
    private static final List<Interfaces.Found> FOUND = List.of(
            new Interfaces.Found("lo", Subnet.LOOPBACK, 0),
            new Interfaces.Found("eth0", Subnet.parse("fd00::1/64"), 1000),
            new Interfaces.Found("eth0", Subnet.parse("10.0.0.1/24"), 1000),
            new Interfaces.Found("ib0", Subnet.parse("10.9.0.1/16"), 100_000));

    private static Host host(String name, boolean fabric, String noMpi, String... subnets) {
        return new Host(name, name, "0-7", false, fabric, noMpi, subnets(subnets));
    }

    private static List<Subnet> subnets(String... texts) {
        return Stream.of(texts).map(Subnet::parse).toList();
    }

    @Test
    void fastestInterfaceComesFirstUnlessOneIsNamed() throws Exception {
        assertThat(Interfaces.choose(null, FOUND)).isEqualTo(subnets("10.9.0.1/16", "10.0.0.1/24", "fd00::1/64"));
        assertThat(Interfaces.choose("eth0", FOUND)).isEqualTo(subnets("10.0.0.1/24", "fd00::1/64"));
        assertThat(Interfaces.choose("fd00::/8,10.8.0.0/15", FOUND)).isEqualTo(subnets("fd00::1/64", "10.9.0.1/16"));
        assertThat(Interfaces.choose("127.0.0.1", FOUND)).containsExactly(Subnet.LOOPBACK);
    }

    @Test
    void peerOnAnOwnSubnetComesBeforeAFasterOneElsewhere() {
        assertThat(Subnet.nearFirst(
                        List.of("shm:x", "tcp:10.9.0.2:1", "tcp:10.0.0.2:1", "udp:[fd00::2]:1"),
                        subnets("10.0.0.1/24", "fd00::1/64")))
                .containsExactly("shm:x", "tcp:10.0.0.2:1", "udp:[fd00::2]:1", "tcp:10.9.0.2:1");
    }

    @Test
    void autoTakesMpiOnlyIfEveryRankHasAFabricAndTheBindings() throws Exception {
        Host a = host("a", true, "", "10.0.0.1/24");
        assertThat(Layout.of(NO_TLS, List.of(a, host("b", true, "", "10.0.0.2/24")))
                        .wirings())
                .allMatch(wiring -> wiring.schemes().equals(List.of("shm", "mpi", "tcp")));
        for (Host b : List.of(host("b", false, "", "10.0.0.2/24"), host("b", true, "no jar", "10.0.0.2/24"), a)) {
            assertThat(Layout.of(NO_TLS, List.of(a, b)).usesMpi()).isFalse();
        }
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> Layout.of(
                        new NetworkOptions("mpi", null, 0, 0, Encryption.NONE), List.of(a, host("b", true, "no jar"))))
                .withMessage("The transport mpi is unavailable on b: no jar.");
    }

    @Test
    void defaultEncryptsBetweenHostsAndNotesWhereThatCostsRdma() throws Exception {
        Host a = host("a", true, "", "10.0.0.1/24");
        List<Host> fabric = List.of(a, host("b", true, "", "10.0.0.2/24"));
        assertThat(Layout.of(DEFAULT, fabric).wirings())
                .allMatch(wiring -> wiring.schemes().equals(List.of("shm", Wiring.TLS_BETWEEN_HOSTS)));
        assertThat(Layout.of(DEFAULT, fabric).forgoesRdma()).isTrue();
        assertThat(Layout.of(DEFAULT, List.of(a, a)).wirings())
                .allMatch(wiring -> wiring.schemes().equals(List.of("shm", "tcp")));
        assertThat(List.of(
                        Layout.of(DEFAULT, List.of(a, a)),
                        Layout.of(DEFAULT, List.of(a, host("b", false, "", "10.0.0.2/24"))),
                        Layout.of(NO_TLS, fabric),
                        Layout.of(new NetworkOptions("auto", null, 0, 0, Encryption.ALL), fabric),
                        Layout.of(new NetworkOptions("tcp", null, 0, 0, Encryption.BETWEEN_HOSTS), fabric)))
                .noneMatch(Layout::forgoesRdma);
        assertThat(Layout.of(new NetworkOptions("mpi", null, 0, 0, Encryption.BETWEEN_HOSTS), fabric)
                        .usesMpi())
                .isTrue();
    }

    @Test
    void tlsLeavesNoPlainWayBetweenHosts() throws Exception {
        List<Host> fabric = List.of(host("a", true, "", "10.0.0.1/24"), host("b", true, "", "10.0.0.2/24"));
        for (List<Host> hosts : List.of(fabric, fabric.subList(0, 1))) {
            assertThat(Layout.of(new NetworkOptions("auto", null, 0, 0, Encryption.ALL), hosts)
                            .wirings())
                    .allMatch(wiring -> wiring.schemes().equals(List.of("shm", "tls")));
            assertThat(Layout.of(new NetworkOptions("tcp", null, 0, 0, Encryption.ALL), hosts)
                            .wirings())
                    .allMatch(wiring -> wiring.schemes().equals(List.of("tls")));
        }
    }

    @Test
    void ranksOfOneHostKeepToLoopback() throws Exception {
        Host a = host("a", false, "", "10.0.0.1/24");
        assertThat(Layout.of(NO_TLS, List.of(a, a)).wirings())
                .allMatch(wiring -> wiring.listening().subnets().equals(List.of(Subnet.LOOPBACK)));
    }
}
