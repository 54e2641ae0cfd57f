package jp.spi.control;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import jp.spi.control.ControlMessage.Kind;
import karmi.transport.spi.security.Handshake;
import karmi.transport.tcp.spi.Encryption;
import org.junit.jupiter.api.Test;

class ControlAcceptorTest {
    /** The server's first message is the protocol's mark and a nonce. */
    private static final int CHALLENGE = 24;

    /** The client's is the mark, a nonce, the greeting and a proof. */
    private static final int ANSWER = CHALLENGE + Handshake.GREETING + 32;

    private final JobTicket ticket = JobTicket.random(Encryption.NONE);
    private final List<Integer> admitted = new CopyOnWriteArrayList<>();

    private void greet(int node, ControlLink link) {
        try (link) {
            admitted.add(node);
            link.send(new ControlMessage(Kind.WELCOME, node, List.of("größe")));
        }
    }

    @Test
    void admitsOnlyTheTicketAndWaitsForNoStranger() throws Exception {
        try (ControlAcceptor acceptor = new ControlAcceptor(ticket, ListenAddresses.LOOPBACK, this::greet);
                Socket silent = new Socket(Subnet.LOOPBACK.address(), portOf(acceptor))) {
            assertThatIOException()
                    .isThrownBy(() -> JobTicket.random(Encryption.NONE).enter(acceptor.addresses(), 1));
            try (ControlLink link = JobTicket.parse(ticket.text()).enter(acceptor.addresses(), 2)) {
                assertThat(link.receive()).isEqualTo(new ControlMessage(Kind.WELCOME, 2, List.of("größe")));
            }
            assertThat(admitted).containsExactly(2);

            acceptor.close();
            assertThat(silent.getInputStream().readAllBytes()).hasSizeLessThanOrEqualTo(CHALLENGE);
        }
    }

    private static byte[] withMark(int length) {
        return Arrays.copyOf(new byte[] {'K', 'a', 'R', 'M', 'I', 0, 0, 2}, length);
    }

    private static int portOf(ControlAcceptor acceptor) {
        return Integer.parseInt(acceptor.addresses().get(0).replaceAll(".*:", ""));
    }

    @Test
    void clientGoesOnPastAnotherJobsAcceptor() throws Exception {
        try (ControlAcceptor other =
                        new ControlAcceptor(JobTicket.random(Encryption.NONE), ListenAddresses.LOOPBACK, this::greet);
                ControlAcceptor own = new ControlAcceptor(ticket, ListenAddresses.LOOPBACK, this::greet);
                ControlLink link = ticket.enter(
                        List.of(other.addresses().get(0), own.addresses().get(0)), 7)) {
            assertThat(link.receive().number()).isEqualTo(7);
            assertThat(link.address()).isEqualTo(own.addresses().get(0));
            assertThat(admitted).containsExactly(7);
        }
    }

    @Test
    void nodeRefusesAnAcceptorWithoutTheTicket() throws Exception {
        try (ServerSocket stranger = new ServerSocket(0, 1, Subnet.LOOPBACK.address())) {
            Thread echo = new Thread(() -> {
                try (Socket socket = stranger.accept()) {
                    socket.getOutputStream().write(withMark(CHALLENGE));
                    byte[] answer = socket.getInputStream().readNBytes(ANSWER);
                    // It accepts, and gives the node's own proof back.
                    socket.getOutputStream().write(1);
                    socket.getOutputStream().write(answer, ANSWER - 32, 32);
                } catch (IOException e) {
                    // The node hung up.
                }
            });
            echo.start();
            assertThatIOException()
                    .isThrownBy(() -> ticket.enter(List.of("tcp:127.0.0.1:" + stranger.getLocalPort()), 0))
                    .withMessageContaining("does not belong to this job");
            echo.join();
        }
    }

    @Test
    void tlsTicketKeepsItsFlagAndItsBytesAloneOpenNothing() throws Exception {
        JobTicket secure = JobTicket.random(Encryption.ALL);
        JobTicket stripped = JobTicket.parse(secure.text().replace("tls-", ""));
        try (ControlAcceptor acceptor = new ControlAcceptor(secure, ListenAddresses.LOOPBACK, this::greet);
                ControlAcceptor plain =
                        new ControlAcceptor(stripped, ListenAddresses.LOOPBACK, (client, link) -> link.close());
                ControlLink past = stripped.enter(
                        List.of(acceptor.addresses().get(0), plain.addresses().get(0)), 1)) {
            assertThat(past.address()).isEqualTo(plain.addresses().get(0));
            assertThatIOException()
                    .isThrownBy(() -> JobTicket.random(Encryption.ALL).enter(acceptor.addresses(), 2))
                    .withMessageContaining("different secret");
            try (ControlLink link = JobTicket.parse(secure.text()).enter(acceptor.addresses(), 3)) {
                assertThat(link.receive().texts()).containsExactly("größe");
            }
            assertThat(admitted).containsExactly(3);
        }
    }

    @Test
    void tlsClientOfAnotherJobGetsAnAnswerAndDoesNotComeAgain() throws Exception {
        try (ControlAcceptor plain = new ControlAcceptor(ticket, ListenAddresses.LOOPBACK, this::greet)) {
            assertThatIOException()
                    .isThrownBy(() -> JobTicket.random(Encryption.ALL).enter(plain.addresses(), 1))
                    .withMessageContaining("TLS failed");
            assertThat(admitted).isEmpty();
        }
    }

    @Test
    void linkWithinAHostNeedsNoTlsButProvesTheHost() throws Exception {
        JobTicket hosts = JobTicket.random(Encryption.BETWEEN_HOSTS);
        JobTicket stripped = JobTicket.parse(hosts.text().replace("hosts-", ""));
        try (ControlAcceptor acceptor = new ControlAcceptor(hosts, ListenAddresses.LOOPBACK, this::greet);
                ControlLink link = hosts.enter(acceptor.addresses(), 4)) {
            assertThat(link.receive().number()).isEqualTo(4);
            assertThatIOException()
                    .isThrownBy(() -> stripped.enter(acceptor.addresses(), 5))
                    .withMessageContaining("does not belong to this job");
        }
    }

    @Test
    void timeLimitIsForTheWholeHandshake() throws Exception {
        try (ControlAcceptor acceptor = new ControlAcceptor(
                        ticket, ListenAddresses.LOOPBACK, this::greet, new UnprovenSockets(8, 300));
                Socket slow = new Socket(Subnet.LOOPBACK.address(), portOf(acceptor))) {
            slow.getInputStream().readNBytes(CHALLENGE);
            // Each byte comes well within the limit, and they stop short of a whole greeting.
            slow.getOutputStream().write(withMark(Long.BYTES));
            slow.setSoTimeout(100);
            for (int sent = 0; isOpenAfterAByte(slow); sent++) {
                assertThat(sent).isLessThan(50);
            }
        }
    }

    private static boolean isOpenAfterAByte(Socket socket) throws IOException {
        try {
            socket.getOutputStream().write(0);
            return socket.getInputStream().read() >= 0;
        } catch (SocketTimeoutException e) {
            return true;
        } catch (SocketException e) {
            return false;
        }
    }

    @Test
    void oldestStrangersMakeWayForAClient() throws Exception {
        List<Socket> strangers = new ArrayList<>();
        try (ControlAcceptor acceptor =
                new ControlAcceptor(ticket, ListenAddresses.LOOPBACK, this::greet, new UnprovenSockets(4, 9000))) {
            for (int i = 0; i < 6; i++) {
                strangers.add(new Socket(Subnet.LOOPBACK.address(), portOf(acceptor)));
            }
            ticket.enter(acceptor.addresses(), 1).close();
            for (Socket oldest : strangers.subList(0, 3)) {
                assertThat(oldest.getInputStream().readAllBytes()).hasSizeLessThanOrEqualTo(CHALLENGE);
            }
            Socket youngest = strangers.get(5);
            youngest.getOutputStream().write(withMark(ANSWER));
            assertThat(youngest.getInputStream().readAllBytes())
                    .as("the nonce and a refusal")
                    .hasSize(CHALLENGE + 1);
        } finally {
            strangers.forEach(ControlLink::closeQuietly);
        }
    }

    @Test
    void clientThatIsPushedOutComesAgain() throws Exception {
        try (ServerSocket crowded = new ServerSocket(0, 1, Subnet.LOOPBACK.address())) {
            FutureTask<ControlLink> client =
                    new FutureTask<>(() -> ticket.enter(List.of("tcp:127.0.0.1:" + crowded.getLocalPort()), 5));
            new Thread(client).start();
            crowded.accept().close();
            try (Socket again = crowded.accept()) {
                JobTicket.Client checked = ticket.check(again);
                checked.link().out.flush();
                client.get().close();
                assertThat(checked.number()).isEqualTo(5);
            }
        }
    }

    @Test
    void closingATlsLinkFreesAWriterThatAFrozenPeerHolds() throws Exception {
        JobTicket secure = JobTicket.random(Encryption.ALL);
        CompletableFuture<ControlLink> far = new CompletableFuture<>();
        try (ControlAcceptor acceptor =
                        new ControlAcceptor(secure, ListenAddresses.LOOPBACK, (client, link) -> far.complete(link));
                ControlLink near = secure.enter(acceptor.addresses(), 0);
                ControlLink unused = far.get()) {
            Thread writer =
                    new Thread(() -> near.send(new ControlMessage(Kind.DUMPED, 0, nCopies(32, "x".repeat(1 << 20)))));
            writer.start();
            // Nobody reads, so a writer that is in the system call look after look is stuck there.
            for (int looks = 0; looks < 20; Thread.sleep(2)) {
                assertThat(writer.isAlive()).isTrue();
                StackTraceElement[] stack = writer.getStackTrace();
                looks = stack.length > 0 && stack[0].isNativeMethod() ? looks + 1 : 0;
            }
            near.close();
            writer.join();
        }
    }
}
