package karmi.transport.udp;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import contract.Await;
import contract.Await.Task;
import contract.Cluster;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.BindException;
import java.net.ConnectException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.security.DatagramCipher;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.udp.internal.protocol.DatagramFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Real sockets in one JVM. */
class UdpTechnologyTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Duration LIMIT = Duration.ofSeconds(60);

    private final Technology technology = new UdpTechnology();
    private final BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();

    @AfterEach
    void closedLinksLeaveNoTimer() throws InterruptedException {
        Await.until(
                "the timer has ended",
                () -> Thread.getAllStackTraces().keySet().stream().noneMatch(LinkTimer.class::isInstance));
        assertThat(UdpTechnology.BUDGET.free()).isEqualTo(Runtime.getRuntime().maxMemory() / 8);
    }

    private static InetAddress loopbackSix() throws IOException {
        return InetAddress.getByAddress(ByteBuffer.allocate(16).putInt(12, 1).array());
    }

    private static void carry(Link from, Link to, int value) throws IOException {
        try (BlockingTransfer near = new BlockingTransfer(from, LIMIT);
                BlockingTransfer far = new BlockingTransfer(to, LIMIT)) {
            near.send(ByteBuffer.allocate(4).putInt(value).flip());
            assertThat(far.receive(4).getInt()).isEqualTo(value);
        }
    }

    @Test
    void isFoundByServiceLoaderBelowTcpAndListensOnLoopback() {
        assertThat(technology.rank()).isNegative();
        try (Endpoint endpoint = Endpoint.builder().secret(Cluster.SECRET).build()) {
            assertThat(endpoint.addresses()).singleElement().asString().startsWith("udp:127.0.0.1:");
        }
    }

    @Test
    void eachCallRunsOnceThoughDatagramsAreLostDuplicatedAndReordered() throws Exception {
        int threads = 8;
        int calls = 100;
        AtomicIntegerArray runs = new AtomicIntegerArray(threads * calls);
        try (Cluster cluster = new Cluster(technology);
                UdpRelay relay = new UdpRelay(cluster.endpoint(B).addresses().get(0), 7)) {
            RemoteReference far = cluster.endpoint(A).peer(relay.address()).reference(Endpoint.NO_TARGET);
            List<Task<Object>> callers = new ArrayList<>();
            for (int thread = 0; thread < threads; thread++) {
                int first = thread * calls;
                callers.add(Await.start(() -> {
                    for (int call = first; call < first + calls; call++) {
                        int number = call;
                        byte[] sent = new byte[call % 50 == 0 ? 1_000_000 : call];
                        new SplittableRandom(call).nextBytes(sent);
                        Object back = Cluster.call(far, Cluster.RUN, sent, argument -> {
                            runs.incrementAndGet(number);
                            return argument;
                        });
                        assertThat(Arrays.mismatch((byte[]) back, sent)).isEqualTo(-1);
                    }
                    return null;
                }));
            }
            for (Task<Object> caller : callers) {
                caller.join();
            }
            assertThat(List.of(relay.lost, relay.duplicated, relay.reordered)).allMatch(count -> count.get() > 100);
            assertThat(relay.sources).as("all links use the listener's port").hasSize(1);
        }
        assertThat(runs).containsOnly(1);
    }

    @Test
    void aThousandLinksShareOnePortAndLeaveNoDescriptors() throws Exception {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long before = system.getOpenFileDescriptorCount();
        List<Link> links = new ArrayList<>();
        try (Listener listener = technology.listen(accepted::add)) {
            for (int i = 0; i < 1000; i++) {
                links.add(technology.connect(listener.address(), LIMIT));
                links.add(accepted.take());
            }
        }
        for (int i = 0; i < links.size(); i++) {
            carry(links.get(i), links.get(i ^ 1), i);
        }
        links.forEach(Link::close);
        // The JDK keeps a few descriptors from its first socket on.
        Await.until("the sockets are closed", () -> system.getOpenFileDescriptorCount() <= before + 5);
    }

    @Test
    void bytesAreDeliveredWhileBothThreadsAreElsewhere() throws Exception {
        try (Listener listener = technology.listen(accepted::add);
                UdpRelay relay = new UdpRelay(listener.address(), 3)) {
            Link client = technology.connect(relay.address(), LIMIT);
            for (int i = 0; i < 1000; i++) {
                assertThat(client.write(ByteBuffer.allocate(4).putInt(i).flip()))
                        .isEqualTo(4);
            }
            client.close();
            Await.until(
                    "the timer has finished both ends",
                    () -> LinkTimer.allLinks().isEmpty());
            try (Link server = accepted.take()) {
                ByteBuffer bytes = ByteBuffer.allocate(5000);
                assertThat(server.read(bytes)).isEqualTo(4000);
                for (int i = 0; i < 1000; i++) {
                    assertThat(bytes.getInt(4 * i)).isEqualTo(i);
                }
                assertThat(server.read(bytes)).isEqualTo(-1);
                assertThatThrownBy(() -> server.write(bytes)).hasMessageContaining("closed");
            }
            assertThat(accepted).as("links from duplicates").isEmpty();
        }
    }

    @Test
    void roundTripAllocatesOnlyForItsCipher() throws Exception {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        ByteBuffer bytes = ByteBuffer.allocateDirect(100);
        ByteBuffer datagram = ByteBuffer.allocateDirect(200).limit(DatagramFormat.HEADER + bytes.capacity());
        DatagramCipher cipher = new DatagramCipher(new byte[UdpTechnology.KEY_BYTES], DatagramFormat.HEADER);
        try (Listener listener = technology.listen(accepted::add);
                Link client = technology.connect(listener.address(), LIMIT);
                Link server = accepted.take()) {
            long byLinks = 0;
            long byCipher = 0;
            for (int i = 0; i < 5000; i++) {
                long start = threads.getCurrentThreadAllocatedBytes();
                (i % 2 == 0 ? client : server).write(bytes.clear());
                for (bytes.clear(); bytes.hasRemaining(); ) {
                    (i % 2 == 0 ? server : client).read(bytes);
                }
                long middle = threads.getCurrentThreadAllocatedBytes();
                cipher.seal(datagram, 0);
                cipher.open(datagram, 0);
                if (i >= 1000) {
                    byLinks += middle - start;
                    byCipher += threads.getCurrentThreadAllocatedBytes() - middle;
                }
            }
            assertThat(byLinks).isLessThan(byCipher * 11 / 10);
        }
    }

    @Test
    void listenersTakeTheFirstFreePortsOfTheirRange() throws Exception {
        InetAddress own = InetAddress.getByName("127.0.5.1");
        Technology ranged = new UdpTechnology(own, 20_001, 20_002);
        try (Listener first = ranged.listen(accepted::add);
                Link client = new UdpTechnology(loopbackSix(), 0, 0).connect(first.address(), LIMIT);
                Link server = accepted.take();
                Listener second = ranged.listen(accepted::add)) {
            assertThat(first.address()).isEqualTo("udp:127.0.5.1:20001");
            assertThat(second.address()).isEqualTo("udp:127.0.5.1:20002");
            assertThatThrownBy(() -> ranged.listen(accepted::add))
                    .isInstanceOf(BindException.class)
                    .hasMessageContaining("from 20001 to 20002");
            carry(server, client, 1);
        }
    }

    @Test
    void worksOverIpv6() throws Exception {
        InetAddress six = loopbackSix();
        assumeTrue(NetworkInterface.getByInetAddress(six) != null, "needs IPv6 on loopback");
        try (Cluster cluster = new Cluster(new UdpTechnology(six, 0, 0))) {
            assertThat(cluster.endpoint(B).addresses().get(0)).startsWith("udp:[0:0:0:0:0:0:0:1]:");
            assertThat(cluster.<Integer>get(A, B, () -> 6)).isEqualTo(6);
            assertThat((byte[]) cluster.call(A, B, new byte[3_000_000], bytes -> bytes))
                    .hasSize(3_000_000);
        }
    }

    @Test
    void silentPortTimesOutAndClosedPortIsRefused() throws IOException {
        try (DatagramSocket silent = new DatagramSocket(0, LOOPBACK)) {
            assertThatThrownBy(
                            () -> technology.connect("udp:127.0.0.1:" + silent.getLocalPort(), Duration.ofMillis(100)))
                    .isInstanceOf(SocketTimeoutException.class)
                    .hasMessageStartingWith("no answer within 100 ms");
        }
        Listener listener = technology.listen(accepted::add);
        listener.close();
        assertThatThrownBy(() -> technology.connect(listener.address(), LIMIT))
                .isInstanceOf(ConnectException.class)
                .hasMessageContaining("nothing listens");
    }

    @Test
    void badAddressesAndRangesAreNamed() throws IOException {
        for (String address : List.of("udp:127.0.0.1", "udp:127.0.0.1:x", "udp:127.0.0.1:70000", "udp:::1:5")) {
            assertThatThrownBy(() -> technology.connect(address, LIMIT)).hasMessageContaining("udp:HOST:PORT");
        }
        assertThatThrownBy(() -> technology.connect("udp:127.0.0.1:0", LIMIT)).hasMessageContaining("one port");
        InetAddress any = InetAddress.getByAddress(new byte[4]);
        assertThatThrownBy(() -> new UdpTechnology(any, 0, 0)).hasMessageContaining("one interface");
        for (int[] range : new int[][] {{0, 5}, {5, 0}, {6, 5}, {-1, -1}, {1, 65_536}}) {
            assertThatThrownBy(() -> new UdpTechnology(LOOPBACK, range[0], range[1]))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(range[0] + " to " + range[1]);
        }
    }
}
