package jp.launcher.internal.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import java.util.stream.Stream;
import jp.launcher.internal.LaunchException;
import jp.spi.control.NetworkConfig;
import jp.spi.control.Subnet;
import karmi.transport.tcp.spi.Encryption;
import org.junit.jupiter.api.Test;

/** Hardware that no test machine has: several speeds of network, and RDMA adapters. */
class NetworkLayoutTest {
    private static final NetworkOptions NO_TLS = new NetworkOptions("auto", null, 0, 0, Encryption.NONE);
    private static final NetworkOptions DEFAULT = new NetworkOptions("auto", null, 0, 0, Encryption.BETWEEN_HOSTS);
    private static final List<NetworkInterfaces.Found> FOUND = List.of(
            new NetworkInterfaces.Found("lo", Subnet.LOOPBACK, 0),
            new NetworkInterfaces.Found("eth0", Subnet.parse("fd00::1/64"), 1000),
            new NetworkInterfaces.Found("eth0", Subnet.parse("10.0.0.1/24"), 1000),
            new NetworkInterfaces.Found("ib0", Subnet.parse("10.9.0.1/16"), 100_000));

    private static HostDescription host(String name, boolean fabric, String noMpi, String... subnets) {
        return new HostDescription(name, name, "0-7", false, fabric, noMpi, subnets(subnets));
    }

    private static List<Subnet> subnets(String... texts) {
        return Stream.of(texts).map(Subnet::parse).toList();
    }

    @Test
    void fastestInterfaceComesFirstUnlessOneIsNamed() throws Exception {
        assertThat(NetworkInterfaces.choose(null, FOUND))
                .isEqualTo(subnets("10.9.0.1/16", "10.0.0.1/24", "fd00::1/64"));
        assertThat(NetworkInterfaces.choose("eth0", FOUND)).isEqualTo(subnets("10.0.0.1/24", "fd00::1/64"));
        assertThat(NetworkInterfaces.choose("fd00::/8,10.8.0.0/15", FOUND))
                .isEqualTo(subnets("fd00::1/64", "10.9.0.1/16"));
        assertThat(NetworkInterfaces.choose("127.0.0.1", FOUND)).containsExactly(Subnet.LOOPBACK);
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
        HostDescription a = host("a", true, "", "10.0.0.1/24");
        assertThat(NetworkLayout.of(NO_TLS, List.of(a, host("b", true, "", "10.0.0.2/24")))
                        .wirings())
                .allMatch(wiring -> wiring.schemes().equals(List.of("shm", "mpi", "tcp")));
        for (HostDescription b :
                List.of(host("b", false, "", "10.0.0.2/24"), host("b", true, "no jar", "10.0.0.2/24"), a)) {
            assertThat(NetworkLayout.of(NO_TLS, List.of(a, b)).usesMpi()).isFalse();
        }
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> NetworkLayout.of(
                        new NetworkOptions("mpi", null, 0, 0, Encryption.NONE), List.of(a, host("b", true, "no jar"))))
                .withMessage("The transport mpi is unavailable on b: no jar.");
    }

    @Test
    void defaultEncryptsBetweenHostsAndNotesWhereThatCostsRdma() throws Exception {
        HostDescription a = host("a", true, "", "10.0.0.1/24");
        List<HostDescription> fabric = List.of(a, host("b", true, "", "10.0.0.2/24"));
        assertThat(NetworkLayout.of(DEFAULT, fabric).wirings())
                .allMatch(wiring -> wiring.schemes().equals(List.of("shm", NetworkConfig.TLS_BETWEEN_HOSTS)));
        assertThat(NetworkLayout.of(DEFAULT, fabric).forgoesRdma()).isTrue();
        assertThat(NetworkLayout.of(DEFAULT, List.of(a, a)).wirings())
                .allMatch(wiring -> wiring.schemes().equals(List.of("shm", "tcp")));
        assertThat(List.of(
                        NetworkLayout.of(DEFAULT, List.of(a, a)),
                        NetworkLayout.of(DEFAULT, List.of(a, host("b", false, "", "10.0.0.2/24"))),
                        NetworkLayout.of(NO_TLS, fabric),
                        NetworkLayout.of(new NetworkOptions("auto", null, 0, 0, Encryption.ALL), fabric),
                        NetworkLayout.of(new NetworkOptions("tcp", null, 0, 0, Encryption.BETWEEN_HOSTS), fabric)))
                .noneMatch(NetworkLayout::forgoesRdma);
        assertThat(NetworkLayout.of(new NetworkOptions("mpi", null, 0, 0, Encryption.BETWEEN_HOSTS), fabric)
                        .usesMpi())
                .isTrue();
    }

    @Test
    void tlsLeavesNoPlainWayBetweenHosts() throws Exception {
        List<HostDescription> fabric = List.of(host("a", true, "", "10.0.0.1/24"), host("b", true, "", "10.0.0.2/24"));
        for (List<HostDescription> hosts : List.of(fabric, fabric.subList(0, 1))) {
            assertThat(NetworkLayout.of(new NetworkOptions("auto", null, 0, 0, Encryption.ALL), hosts)
                            .wirings())
                    .allMatch(wiring -> wiring.schemes().equals(List.of("shm", "tls")));
            assertThat(NetworkLayout.of(new NetworkOptions("tcp", null, 0, 0, Encryption.ALL), hosts)
                            .wirings())
                    .allMatch(wiring -> wiring.schemes().equals(List.of("tls")));
        }
    }

    @Test
    void ranksOfOneHostKeepToLoopback() throws Exception {
        HostDescription a = host("a", false, "", "10.0.0.1/24");
        assertThat(NetworkLayout.of(NO_TLS, List.of(a, a)).wirings())
                .allMatch(wiring -> wiring.listening().subnets().equals(List.of(Subnet.LOOPBACK)));
    }
}
