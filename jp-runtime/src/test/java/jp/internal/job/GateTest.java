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
        try (Gate gate = new Gate(ticket, this::greet);
                Socket silent = new Socket(Ticket.loopback(), gate.port())) {
            assertThatIOException().isThrownBy(() -> Ticket.random().enter(gate.port(), 1));
            try (Link link = Ticket.parse(ticket.text()).enter(gate.port(), 2)) {
                assertThat(link.receive()).isEqualTo(new Message(Kind.WELCOME, 2, List.of("größe")));
            }
            assertThat(admitted).containsExactly(2);

            gate.close();
            assertThat(silent.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void nodeRefusesAGateWithoutTheTicket() throws Exception {
        try (ServerSocket stranger = new ServerSocket(0, 1, Ticket.loopback())) {
            Thread echo = new Thread(() -> {
                try (Socket socket = stranger.accept()) {
                    socket.getInputStream().transferTo(socket.getOutputStream());
                } catch (IOException e) {
                    // The node hung up.
                }
            });
            echo.start();
            assertThatIOException()
                    .isThrownBy(() -> ticket.enter(stranger.getLocalPort(), 0))
                    .withMessageContaining("does not belong to this job");
            echo.join();
        }
    }
}
