package shm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import contract.Await;
import contract.Cluster;
import contract.TechnologyContract;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import karmi.reference.Endpoint;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.shm.ShmTechnology;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.tcp.TcpTechnology;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ShmTechnologyTest extends TechnologyContract {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();

    @Override
    protected Technology technology() {
        return new ShmTechnology();
    }

    @Test
    void isPreferredToTcpAndLeftOutWhereItCannotWork() {
        assertThat(defaultSchemes()).containsExactly("shm", "tcp");
        System.setProperty("karmi.shm.directory", "/no/such/directory");
        try {
            assertThat(defaultSchemes()).containsExactly("tcp");
            assertThatThrownBy(() -> technology().listen(accepted::add)).hasMessageContaining("/no/such/directory");
        } finally {
            System.clearProperty("karmi.shm.directory");
        }
    }

    private static List<String> defaultSchemes() {
        try (Endpoint endpoint = Endpoint.builder().secret(Cluster.SECRET).build()) {
            return endpoint.addresses().stream()
                    .map(address -> address.substring(0, 3))
                    .toList();
        }
    }

    @Test
    void memoryHasNoNameAndIsPrivate() throws IOException {
        try (Listener listener = technology().listen(accepted::add)) {
            String[] parts = listener.address().split("[:.]", -1);
            Path descriptor = Path.of("/proc", parts[1], "fd", parts[2]);
            assertThat(Files.getPosixFilePermissions(descriptor))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            assertThat(Files.getAttribute(descriptor, "unix:nlink")).isEqualTo(0);
        }
    }

    @Test
    void addressOfAnotherHostIsRefusedWithoutConnecting() throws IOException {
        try (Listener listener = technology().listen(accepted::add)) {
            String foreign = listener.address().replaceFirst("\\.\\p{XDigit}+:", ".1234:");
            assertThatThrownBy(() -> technology().connect(foreign, TIMEOUT)).hasMessageContaining("on another host");
            assertThat(accepted).isEmpty();
        }
    }

    @Test
    void linksBeyondTheMemoryUseTheirSocketsAndSlotsAreUsedAgain() throws Exception {
        Technology technology = technology();
        try (Listener listener = technology.listen(accepted::add)) {
            for (int round = 0; round < 2; round++) {
                List<Link> links = new ArrayList<>();
                for (int i = 0; i < 150; i++) {
                    links.add(technology.connect(listener.address(), TIMEOUT));
                    links.add(accepted.take());
                    assertCarries(links.get(2 * i), links.get(2 * i + 1), 1000 * round + i);
                }
                assertThat(links).filteredOn(Link::pollsMemory).hasSize(2 * 128);
                links.forEach(Link::close);
            }
        }
    }

    @Test
    void connectionsThatNeverTakeTheirSlotDoNotUseUpTheMemory() throws Exception {
        Technology technology = technology();
        try (Listener listener = technology.listen(accepted::add)) {
            String socket = listener.address().substring(listener.address().indexOf("tcp:"));
            for (int i = 0; i < 150; i++) {
                new TcpTechnology().connect(socket, TIMEOUT).close();
                try (Link server = accepted.take()) {
                    Await.until("the socket's end shows", () -> hasEnded(server));
                }
            }
            try (Link client = technology.connect(listener.address(), TIMEOUT);
                    Link server = accepted.take()) {
                assertThat(client.pollsMemory()).isTrue();
                assertCarries(server, client, 7);
            }
        }
    }

    /** Small messages take a short cut, which later ones must neither overtake nor overwrite. */
    @Test
    void bytesStayInOrderWhateverTheSizesOfReadsAndWrites() throws Exception {
        Technology technology = technology();
        try (Listener listener = technology.listen(accepted::add);
                Link client = technology.connect(listener.address(), TIMEOUT);
                Link server = accepted.take()) {
            Link[] ends = {client, server};
            long[] sent = new long[2];
            long[] received = new long[2];
            Random random = new Random(1);
            for (int step = 0; step < 200_000; step++) {
                int side = random.nextInt(2);
                ByteBuffer bytes = ByteBuffer.allocate(random.nextInt(step % 500 == 0 ? 200_000 : 150));
                if (random.nextInt(5) == 0) {
                    for (int i = 0; i < bytes.capacity(); i++) {
                        bytes.put(i, (byte) ((sent[side] + i) % 251));
                    }
                    sent[side] += ends[side].write(bytes);
                    continue;
                }
                int count = ends[1 - side].read(bytes);
                assertThat(count).isEqualTo(Math.min(bytes.capacity(), sent[side] - received[side]));
                for (int i = 0; i < count; i++) {
                    if (bytes.get(i) != (byte) (received[side]++ % 251)) {
                        throw new AssertionError("A wrong byte at step " + step);
                    }
                }
            }
            assertThat(Math.min(received[0], received[1])).isGreaterThan(1 << 20);
        }
    }

    private static boolean hasEnded(Link link) {
        try {
            return link.read(ByteBuffer.allocate(1)) < 0;
        } catch (IOException e) {
            return true;
        }
    }

    private static void assertCarries(Link from, Link to, int value) throws IOException {
        try (BlockingTransfer sender = new BlockingTransfer(from, TIMEOUT);
                BlockingTransfer receiver = new BlockingTransfer(to, TIMEOUT)) {
            sender.send(ByteBuffer.allocate(Integer.BYTES).putInt(value).flip());
            assertThat(receiver.receive(Integer.BYTES).getInt()).isEqualTo(value);
        }
    }
}
