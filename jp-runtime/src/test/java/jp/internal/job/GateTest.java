package jp.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jp.internal.job.Message.Kind;
import org.junit.jupiter.api.Test;

class GateTest {
    private final Ticket ticket = Ticket.random();
    private final List<Integer> admitted = new CopyOnWriteArrayList<>();

    private void greet(int node, Link link) {
        try (link) {
            admitted.add(node);
            link.send(new Message(Kind.WELCOME, node, List.of("größe")));
        }
    }

    @Test
    void admitsOnlyTheTicketAndWaitsForNoStranger() throws Exception {
        try (Gate gate = new Gate(ticket, Listening.LOOPBACK, this::greet);
                Socket silent = new Socket(Subnet.LOOPBACK.address(), portOf(gate))) {
            assertThatIOException().isThrownBy(() -> Ticket.random().enter(gate.addresses(), 1));
            try (Link link = Ticket.parse(ticket.text()).enter(gate.addresses(), 2)) {
                assertThat(link.receive()).isEqualTo(new Message(Kind.WELCOME, 2, List.of("größe")));
            }
            assertThat(admitted).containsExactly(2);

            gate.close();
            assertThat(silent.getInputStream().readAllBytes()).hasSizeLessThanOrEqualTo(16);
        }
    }

    private static int portOf(Gate gate) {
        return Integer.parseInt(gate.addresses().get(0).replaceAll(".*:", ""));
    }

    @Test
    void guestGoesOnPastAnotherJobsGate() throws Exception {
        try (Gate other = new Gate(Ticket.random(), Listening.LOOPBACK, this::greet);
                Gate own = new Gate(ticket, Listening.LOOPBACK, this::greet);
                Link link = ticket.enter(
                        List.of(other.addresses().get(0), own.addresses().get(0)), 7)) {
            assertThat(link.receive().number()).isEqualTo(7);
            assertThat(link.address()).isEqualTo(own.addresses().get(0));
            assertThat(admitted).containsExactly(7);
        }
    }

    @Test
    void nodeRefusesAGateWithoutTheTicket() throws Exception {
        try (ServerSocket stranger = new ServerSocket(0, 1, Subnet.LOOPBACK.address())) {
            Thread echo = new Thread(() -> {
                try (Socket socket = stranger.accept()) {
                    socket.getOutputStream().write(new byte[16]);
                    socket.getInputStream().transferTo(socket.getOutputStream());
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
}
