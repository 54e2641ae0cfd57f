package tcp;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import contract.Await;
import contract.Await.Task;
import contract.Cluster;
import contract.TechnologyContract;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import karmi.reference.Endpoint;
import karmi.transport.Technology;
import karmi.transport.tcp.TcpTechnology;
import org.junit.jupiter.api.Test;

class TcpTechnologyTest extends TechnologyContract {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @Override
    protected Technology technology() {
        return new TcpTechnology();
    }

    @Test
    void isFoundByServiceLoaderAndListensOnLoopback() {
        try (Endpoint endpoint = Endpoint.builder().secret(Cluster.SECRET).build()) {
            assertThat(endpoint.addresses()).singleElement().asString().startsWith("tcp:127.0.0.1:");
        }
    }

    @Test
    void callersThatHaveEndedLeaveFewDescriptors() throws Exception {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long before = system.getOpenFileDescriptorCount();
        CyclicBarrier together = new CyclicBarrier(100);
        for (int wave = 0; wave < 10; wave++) {
            List<Task<Integer>> callers = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                callers.add(Await.start(() -> cluster().get(A, B, together::await)));
            }
            for (Task<Integer> caller : callers) {
                caller.join();
            }
        }
        int kept = 2 * 33 + 10;
        Await.until("only the kept connections are open", () -> system.getOpenFileDescriptorCount() <= before + kept);
        cluster().close();
        Await.until("none are", () -> system.getOpenFileDescriptorCount() <= before);
    }

    @Test
    void anotherProtocolOnThePortIsTurnedAway() throws IOException {
        String address = cluster().endpoint(B).addresses().get(0);
        try (Socket socket = new Socket(LOOPBACK, Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)))) {
            socket.getOutputStream().write(new byte[] {'G', 'E', 'T', ' ', '/', ' ', '\r', '\n'});
            assertThat(socket.getInputStream().readAllBytes())
                    .as("the challenge alone")
                    .hasSize(24);
        }
        assertThat(cluster().<Integer>get(A, B, () -> 1)).isEqualTo(1);
    }

    @Test
    void silentServerFailsTheCallInTime() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, LOOPBACK);
                Endpoint client = cluster()
                        .builder()
                        .connectTimeout(Duration.ofMillis(100))
                        .build()) {
            assertThatThrownBy(() -> client.peer("tcp:127.0.0.1:" + silent.getLocalPort())
                            .reference(0)
                            .getContext(Cluster.RUN))
                    .hasMessageContaining("no answer within 100 ms");
        }
    }

    @Test
    void busyPortAndBadAddressesAreNamed() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, LOOPBACK)) {
            Technology onBusyPort = new TcpTechnology(LOOPBACK, busy.getLocalPort(), busy.getLocalPort());
            assertThatThrownBy(
                            () -> cluster().builder().technologies(onBusyPort).build())
                    .hasMessageContaining("Cannot listen with tcp");
        }
        for (String address : List.of("tcp:127.0.0.1", "tcp:127.0.0.1:x", "tcp:127.0.0.1:70000", "tcp::1")) {
            assertThatThrownBy(() -> technology().connect(address, Duration.ofSeconds(1)))
                    .hasMessageContaining("tcp:HOST:PORT");
        }
        assertThatThrownBy(() -> new TcpTechnology(new InetSocketAddress(0).getAddress(), 0, 0))
                .hasMessageContaining("one interface");
    }
}
