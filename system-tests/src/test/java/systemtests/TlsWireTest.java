package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import jp.spi.control.ControlAcceptor;
import jp.spi.control.ControlMessage;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.tcp.TcpTechnology;
import karmi.transport.tcp.TlsTechnology;
import karmi.transport.tcp.spi.Encryption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a relay in the middle can do to a link of calls, and to one through a gate. Plain TCP is the control. */
class TlsWireTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String WORDS = "pay 100 to Ada";
    private static final ControlMessage MESSAGE = new ControlMessage(ControlMessage.Kind.START, 0, List.of(WORDS));

    /** How a gate's link spells a text. */
    static String inMessage(String text) {
        return new String(text.getBytes(UTF_16BE), ISO_8859_1);
    }

    private static byte[] flipLastBit(byte[] bytes) {
        bytes[bytes.length - 1] ^= 1;
        return bytes;
    }

    @ParameterizedTest(name = "tls {0}")
    @ValueSource(booleans = {false, true})
    void relayReadsAndAltersCallsOnlyWithoutTls(boolean tls) throws Exception {
        Technology technology = (tls ? new TlsTechnology() : new TcpTechnology()).keyed(new byte[32]);
        CompletableFuture<Link> accepted = new CompletableFuture<>();
        try (Listener listener = technology.listen(accepted::complete);
                Wiretap tap = new Wiretap(listener.address());
                Link client = technology.connect(tap.address(), PATIENCE);
                Link server = accepted.get();
                BlockingTransfer near = new BlockingTransfer(client, PATIENCE);
                BlockingTransfer far = new BlockingTransfer(server, PATIENCE)) {
            FutureTask<Void> echo = new FutureTask<>(() -> {
                far.send(far.receive(WORDS.length()));
                return null;
            });
            new Thread(echo).start();
            near.send(ISO_8859_1.encode(WORDS));
            assertThat(wordsFrom(near)).isEqualTo(WORDS);
            echo.get();
            assertThat(Running.count(tap.seen(), WORDS)).isEqualTo(tls ? 0 : 2);

            tap.alterNext(TlsWireTest::flipLastBit);
            near.send(ISO_8859_1.encode(WORDS));
            if (tls) {
                assertThatIOException().isThrownBy(() -> wordsFrom(far)).withMessageContaining("TLS failed");
                assertThatIOException().isThrownBy(() -> wordsFrom(near)).withMessageContaining("closed");
            } else {
                assertThat(wordsFrom(far)).isEqualTo("pay 100 to Ad`");
            }
        }
    }

    private static String wordsFrom(BlockingTransfer exchange) throws IOException {
        return ISO_8859_1.decode(exchange.receive(WORDS.length())).toString();
    }

    @ParameterizedTest(name = "tls {0}")
    @ValueSource(booleans = {false, true})
    void relayReadsAndAltersAGatesLinkOnlyWithoutTls(boolean tls) throws Exception {
        JobTicket ticket = JobTicket.random(tls ? Encryption.ALL : Encryption.NONE);
        CompletableFuture<jp.spi.control.ControlLink> admitted = new CompletableFuture<>();
        try (ControlAcceptor gate = new ControlAcceptor(
                        ticket, ListenAddresses.LOOPBACK, (guest, link) -> admitted.complete(link));
                Wiretap tap = new Wiretap(gate.addresses().get(0));
                var near = ticket.enter(List.of(tap.address()), 1);
                var far = admitted.get()) {
            near.send(MESSAGE);
            far.send(far.receive());
            assertThat(near.receive()).isEqualTo(MESSAGE);
            assertThat(Running.count(tap.seen(), inMessage(WORDS))).isEqualTo(tls ? 0 : 2);

            tap.alterNext(TlsWireTest::flipLastBit);
            near.send(MESSAGE);
            if (tls) {
                assertThatIOException().isThrownBy(far::receive);
                assertThatIOException().isThrownBy(near::receive);
            } else {
                assertThat(far.receive().texts()).containsExactly("pay 100 to Ad`");
            }
        }
    }

    @Test
    void gatesLinkReadsOnAfterTimeOutsWithinARecord() throws Exception {
        JobTicket ticket = JobTicket.random(Encryption.ALL);
        CompletableFuture<jp.spi.control.ControlLink> admitted = new CompletableFuture<>();
        try (ControlAcceptor gate = new ControlAcceptor(
                        ticket, ListenAddresses.LOOPBACK, (guest, link) -> admitted.complete(link));
                Wiretap tap = new Wiretap(gate.addresses().get(0));
                var near = ticket.enter(List.of(tap.address()), 1);
                var far = admitted.get()) {
            far.expectBeats(40);
            // Within the record's header, and within its body.
            for (int cut : new int[] {3, 20}) {
                CompletableFuture<byte[]> held = new CompletableFuture<>();
                tap.alterNext(bytes -> {
                    held.complete(bytes);
                    return new byte[0];
                });
                near.send(MESSAGE);
                byte[] record = held.get();
                tap.inject(Arrays.copyOf(record, cut));
                assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(far::receive);
                tap.inject(Arrays.copyOfRange(record, cut, record.length));
                assertThat(far.receive()).isEqualTo(MESSAGE);
            }
        }
    }
}
