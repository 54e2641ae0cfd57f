package tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import contract.Await;
import contract.Await.Task;
import contract.TechnologyContract;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.MemoryLink;
import karmi.transport.spi.security.Entropy;
import karmi.transport.spi.security.WrongSecretException;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.spi.waiting.SelectorWaiter;
import karmi.transport.tcp.TlsTechnology;
import karmi.transport.tcp.spi.TcpLink;
import karmi.transport.tcp.spi.TlsKey;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class TlsTechnologyTest extends TechnologyContract {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final byte[] KEY = Entropy.bytes(32);

    static {
        // The JDK changes a connection's keys after 128 GiB. This way every large transfer here meets such changes.
        Security.setProperty("jdk.tls.keyLimits", "AES/GCM/NoPadding KeyUpdate 2^20");
    }

    private final BlockingQueue<Link> accepted = new LinkedBlockingQueue<>();

    @Override
    protected Technology technology() {
        return new TlsTechnology().keyed(KEY);
    }

    @Test
    void nothingWorksWithoutAKey() {
        assertThatIllegalStateException().isThrownBy(() -> new TlsTechnology().listen(accepted::add));
    }

    @Test
    void allThatCountsAsWrittenArrivesThoughTheWriterNeverComesBack() throws Exception {
        try (Listener listener = technology().listen(accepted::add);
                Link client = technology().connect(listener.address(), PATIENCE);
                Link server = accepted.take();
                BlockingTransfer far = new BlockingTransfer(server, PATIENCE)) {
            shakeHands(client, server);
            ByteBuffer bytes = ByteBuffer.allocate(1001);
            int written = 0;
            do {
                written += client.write(bytes.clear());
            } while (!bytes.hasRemaining());
            assertThat(far.receive(written).remaining()).isEqualTo(written).isPositive();
        }
    }

    @Test
    void bytesThatHaveLeftTheSocketStillWakeTheReader() throws Exception {
        try (Listener listener = technology().listen(accepted::add);
                Link client = technology().connect(listener.address(), PATIENCE);
                Link server = accepted.take();
                SelectorWaiter waiter = new SelectorWaiter()) {
            shakeHands(client, server);
            // The second byte of each record waits decrypted, and the second record waits encrypted.
            client.write(ByteBuffer.wrap(new byte[] {1, 2}));
            client.write(ByteBuffer.wrap(new byte[] {3, 4}));
            for (byte expected = 1; expected <= 4; expected++) {
                server.watchRead(waiter);
                waiter.sleep(0);
                ByteBuffer one = ByteBuffer.allocate(1);
                assertThat(server.read(one)).isOne();
                assertThat(one.get(0)).isEqualTo(expected);
            }
        }
    }

    private static void shakeHands(Link client, Link server) throws IOException {
        ByteBuffer sent = ByteBuffer.allocate(1);
        ByteBuffer received = ByteBuffer.allocate(1);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (received.hasRemaining()) {
            assertThat(deadline - System.nanoTime()).isPositive();
            client.write(sent);
            server.read(received);
        }
    }

    @Test
    void serverRefusesAClientThatTrustsItButHasNoKey() throws Exception {
        SSLContext trusting = SSLContext.getInstance("TLSv1.3");
        trusting.init(null, new TrustManager[] {new TrustAll()}, null);
        try (Listener listener = technology().listen(accepted::add);
                Socket socket =
                        trusting.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), portOf(listener));
                Link server = accepted.take();
                BlockingTransfer far = new BlockingTransfer(server, PATIENCE)) {
            Task<Object> client = Await.start(() -> {
                socket.getOutputStream().write(1);
                return null;
            });
            assertThatIOException().isThrownBy(() -> far.receive(1)).withMessageContaining("certificate");
            client.thread().join();
        }
    }

    @Test
    void serverShowsAKeyOfItsOwnAndGivesNoTicketToResumeWith() throws Exception {
        try (Listener listener = technology().listen(accepted::add);
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), portOf(listener))) {
            Task<Object> server = Await.start(() -> {
                try (Link link = accepted.take();
                        BlockingTransfer far = new BlockingTransfer(link, PATIENCE)) {
                    far.send(ByteBuffer.allocate(1));
                }
                return null;
            });
            SSLSession session = ((SSLSocket) new TlsKey(KEY).secure(socket, true)).getSession();
            assertThat(session.getProtocol()).isEqualTo("TLSv1.3");
            assertThat(session.getPeerCertificates()[0].getPublicKey())
                    .isNotEqualTo(session.getLocalCertificates()[0].getPublicKey());
            server.join();
            ByteBuffer rest = ByteBuffer.wrap(socket.getInputStream().readAllBytes());
            assertThat(rest.remaining()).as("the byte's record alone").isEqualTo(5 + rest.getShort(3));
        }
    }

    @ParameterizedTest(name = "the server is open: {0}")
    @ValueSource(booleans = {false, true})
    void certificateOfAnotherKeyIsRefusedByEachEndThatIsNotOpen(boolean open) throws Exception {
        MemoryLink link = new MemoryLink();
        try (Link server = new TlsKey(KEY, open).secure(link.otherEnd(), false);
                Link client = new TlsKey(Entropy.bytes(32), !open).secure(link, true)) {
            assertThatExceptionOfType(WrongSecretException.class).isThrownBy(() -> shakeHands(client, server));
        }
    }

    @Test
    void linkWithinAHostIsPlainIfOnlyOtherHostsAreToBeEncrypted() throws Exception {
        Technology technology = new TlsTechnology().onlyBetweenHosts().keyed(KEY);
        try (Listener listener = technology.listen(accepted::add);
                Link client = technology.connect(listener.address(), PATIENCE);
                Link server = accepted.take()) {
            assertThat(List.of(client, server)).hasOnlyElementsOfType(TcpLink.class);
        }
    }

    @Test
    void handshakeIsBoundedInSize() throws Exception {
        // The start of a greeting that claims 30,000 bytes, in records of 1,000.
        ByteBuffer records = ByteBuffer.allocate(20 * 1005);
        for (int at = 0; at < records.capacity(); at += 1005) {
            records.put(at, new byte[] {22, 3, 3}).putShort(at + 3, (short) 1000);
        }
        assertRefused(records.putInt(5, 1 << 24 | 30_000).array(), "handshake has more than 16384 bytes");
        assertRefused(new byte[] {22, 3, 3, -1, -1}, "claims 65540 bytes");
        assertRefused(new byte[] {'G', 'E', 'T'}, "does not speak TLS");
    }

    private void assertRefused(byte[] bytes, String reason) throws Exception {
        try (Listener listener = technology().listen(accepted::add);
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), portOf(listener));
                Link server = accepted.take();
                BlockingTransfer far = new BlockingTransfer(server, PATIENCE)) {
            socket.getOutputStream().write(bytes);
            assertThatIOException().isThrownBy(() -> far.receive(1)).withMessageContaining(reason);
        }
    }

    private static int portOf(Listener listener) {
        return Integer.parseInt(listener.address().replaceAll(".*:", ""));
    }

    private static final class TrustAll implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
