package karmi.transport.udp;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import contract.Await;
import contract.Cluster;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.udp.UdpRelay.Recorded;
import karmi.transport.udp.internal.protocol.DatagramFormat;
import karmi.transport.udp.internal.security.DatagramAuthenticator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Noise and recordings, on real sockets that these tests open. */
class UdpAuthenticationTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final byte[] KEY = Arrays.copyOf(Cluster.SECRET, 32);

    private final Technology technology = new UdpTechnology().keyed(KEY);
    private final BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();
    private final SplittableRandom random = new SplittableRandom(1);

    @AfterEach
    void noLinkIsLeft() throws InterruptedException {
        accepted.forEach(Link::close);
        Await.until("all links have ended", () -> LinkTimer.allLinks().isEmpty());
    }

    private static DatagramSocket socketTo(Listener listener) throws IOException {
        DatagramSocket socket = new DatagramSocket(0, LOOPBACK);
        socket.connect(LOOPBACK, UdpRelay.port(listener.address()));
        socket.setSoTimeout((int) LIMIT.toMillis());
        return socket;
    }

    private static byte[] open(byte[] key, long nonce) {
        ByteBuffer open = ByteBuffer.allocate(DatagramFormat.HEADER + DatagramFormat.TRAILER);
        DatagramFormat.signal(open, DatagramFormat.OPEN, 0, 0);
        DatagramAuthenticator.client(key, nonce).seal(open);
        return open.array();
    }

    /** The kinds of a listener's answers to a datagram. It answers in order, so a true OPEN marks their end. */
    private List<Byte> answers(DatagramSocket socket, byte[] datagram) throws IOException {
        long nonce = random.nextLong();
        for (byte[] bytes : List.of(datagram, open(KEY, nonce))) {
            socket.send(new DatagramPacket(bytes, bytes.length));
        }
        List<Byte> kinds = new ArrayList<>();
        while (true) {
            DatagramPacket packet = new DatagramPacket(new byte[100], 100);
            socket.receive(packet);
            if (ByteBuffer.wrap(packet.getData()).getLong(DatagramFormat.NONCE_AT) == nonce) {
                return kinds;
            }
            assertThat(packet.getLength()).isLessThanOrEqualTo(datagram.length);
            kinds.add(packet.getData()[DatagramFormat.KIND_AT]);
        }
    }

    private byte[] tampered(byte[] datagram) {
        byte[] changed = datagram.clone();
        changed[random.nextInt(changed.length)] ^= (byte) (1 << random.nextInt(8));
        return changed;
    }

    private static void converse(Link client, Link server, int value) throws IOException {
        try (BlockingTransfer near = new BlockingTransfer(client, LIMIT);
                BlockingTransfer far = new BlockingTransfer(server, LIMIT)) {
            near.send(ByteBuffer.allocate(4).putInt(value).flip());
            assertThat(far.receive(4).getInt()).isEqualTo(value);
            far.send(ByteBuffer.allocate(4).putInt(-value).flip());
            assertThat(near.receive(4).getInt()).isEqualTo(-value);
        }
    }

    @Test
    void strangerGetsNoAnswerAndNoLink() throws Exception {
        try (Listener listener = technology.listen(accepted::add);
                DatagramSocket stranger = socketTo(listener)) {
            for (int size :
                    new int[] {0, 1, DatagramFormat.HEADER, DatagramFormat.HEADER + DatagramFormat.TRAILER, 60_000}) {
                byte[] noise = new byte[size];
                random.nextBytes(noise);
                assertThat(answers(stranger, noise)).isEmpty();
            }
            for (int i = 0; i < 200; i++) {
                assertThat(answers(stranger, tampered(open(KEY, i)))).isEmpty();
            }
            assertThat(answers(stranger, open(new byte[32], 1))).isEmpty();
            assertThat(answers(stranger, open(KEY, 1))).containsExactly(DatagramFormat.CHALLENGE);
            assertThatThrownBy(() -> new UdpTechnology().connect(listener.address(), Duration.ofMillis(50)))
                    .isInstanceOf(SocketTimeoutException.class)
                    .hasMessageContaining("different secret");
            assertThat(accepted).isEmpty();
        }
    }

    @Test
    void recordingEarnsNoLinkAndNoResetUntilItsOwnLinkHasEnded() throws Exception {
        try (Listener listener = technology.listen(accepted::add);
                Listener other = technology.listen(accepted::add);
                UdpRelay relay = UdpRelay.recording(listener.address());
                DatagramSocket toOwn = socketTo(listener);
                DatagramSocket toOther = socketTo(other)) {
            List<Recorded> recording;
            try (Link client = technology.connect(relay.address(), LIMIT);
                    Link server = accepted.take()) {
                converse(client, server, 1);
                recording = List.copyOf(relay.recorded);
                for (Recorded datagram : recording) {
                    assertThat(answers(toOwn, datagram.bytes())).isEmpty();
                    assertThat(answers(toOther, datagram.bytes()))
                            .isEqualTo(
                                    datagram.kind() == DatagramFormat.OPEN
                                            ? List.of(DatagramFormat.CHALLENGE)
                                            : List.of());
                }
                converse(client, server, 2);
            }
            noLinkIsLeft();
            for (Recorded datagram : recording) {
                // From the very address that the cookie was made for.
                relay.toServer(datagram.client(), datagram.bytes());
                boolean refused = datagram.fromClient() && datagram.kind() != DatagramFormat.OPEN;
                assertThat(answers(toOwn, datagram.bytes()))
                        .isEqualTo(refused ? List.of(DatagramFormat.RESET) : List.of());
            }
            assertThat(accepted).isEmpty();
        }
    }

    @Test
    void callsRunOnceWhileRecordingsAreReplayedReflectedAndChanged() throws Exception {
        AtomicInteger runs = new AtomicInteger();
        try (Cluster cluster = new Cluster(new UdpTechnology());
                UdpRelay relay =
                        UdpRelay.recording(cluster.endpoint(B).addresses().get(0))) {
            try (Endpoint earlier = cluster.builder().build()) {
                Cluster.call(earlier.peer(relay.address()).reference(Endpoint.NO_TARGET), Cluster.RUN, 0, same -> same);
            }
            noLinkIsLeft();
            RemoteReference far = cluster.endpoint(A).peer(relay.address()).reference(Endpoint.NO_TARGET);
            Cluster.call(far, Cluster.RUN, 0, same -> same);
            List<UdpLink> links = List.copyOf(LinkTimer.allLinks());
            for (int call = 1; call <= 5; call++) {
                List<Recorded> recording = List.copyOf(relay.recorded);
                assertThat(recording.stream().map(Recorded::kind).distinct()).hasSize(6);
                for (var client : recording.stream().map(Recorded::client).collect(Collectors.toSet())) {
                    for (Recorded datagram : recording.subList(0, Math.min(recording.size(), 100))) {
                        for (byte[] bytes : List.of(datagram.bytes(), tampered(datagram.bytes()))) {
                            relay.toServer(client, bytes);
                            relay.toClient(client, bytes);
                        }
                    }
                }
                assertThat(Cluster.call(far, Cluster.RUN, 0, unused -> runs.incrementAndGet()))
                        .isEqualTo(call);
            }
            assertThat(LinkTimer.allLinks())
                    .as("no link has ended or begun")
                    .containsExactlyInAnyOrderElementsOf(links);
        }
    }

    @Test
    void clientMovesOnFromAPortThatAnOldLinkStillHolds() throws Exception {
        try (Listener listener = technology.listen(accepted::add);
                UdpRelay relay = UdpRelay.recording(listener.address());
                Link old = technology.connect(relay.address(), LIMIT);
                Link oldServer = accepted.take()) {
            relay.disguiseNextClientAs(relay.recorded.peek().client());
            try (Link client = technology.connect(relay.address(), LIMIT);
                    Link server = accepted.take()) {
                assertThat(relay.recorded.stream().map(Recorded::client).distinct())
                        .hasSizeGreaterThan(2);
                converse(client, server, 1);
                converse(old, oldServer, 2);
            }
        }
    }
}
