package jp.internal.output;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import jp.internal.cluster.DeadNodes;
import jp.internal.cluster.Job;
import jp.spi.control.ControlAcceptor;
import jp.spi.control.ControlLink;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import karmi.transport.tcp.spi.Encryption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Four nodes in a line, so that the prints of the last pass two relays. */
@Timeout(60)
class RemoteTerminalTest {
    private static final int NODES = 4;
    private static final int PRINTS = 40;

    private final JobTicket ticket = JobTicket.random(Encryption.NONE);
    private final List<Closeable> opened = new CopyOnWriteArrayList<>();
    private final List<NodeOutput> nodes = new ArrayList<>();

    @AfterEach
    void closeAll() throws IOException {
        nodes.forEach(NodeOutput::close);
        for (Closeable each : opened) {
            each.close();
        }
    }

    private List<String> gateOf(ControlAcceptor.Host host) throws IOException {
        ControlAcceptor acceptor = new ControlAcceptor(ticket, ListenAddresses.LOOPBACK, host);
        opened.add(acceptor);
        return acceptor.addresses();
    }

    private void connectTo(JobTerminal root) throws IOException {
        ControlLink control = ticket.enter(gateOf((node, link) -> opened.add(link)), 0);
        opened.add(control);
        nodes.add(root);
        List<String> rootGate = gateOf(root);
        List<String> gate = rootGate;
        for (int node = 1; node < NODES; node++) {
            RemoteTerminal terminal = new RemoteTerminal(node, ticket, control, false);
            nodes.add(terminal);
            terminal.connect(new Job(node, null, List.of(), true, null, new DeadNodes()), node - 1, gate, rootGate);
            gate = gateOf(terminal);
        }
    }

    /** Node 2 prints small letters and node 3 capitals, in prints of up to five pieces. */
    private String printLetters(int node, long seed) {
        Random random = new Random(seed + node);
        StringBuilder all = new StringBuilder();
        for (int i = 0; i < PRINTS; i++) {
            byte[] bytes = new byte[1 + random.nextInt(random.nextBoolean() ? 40_000 : 100)];
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = (byte) ((node == 2 ? 'a' : 'A') + random.nextInt(26));
            }
            assertThat(nodes.get(node).print(NodeOutput.OUT, bytes, 0, bytes.length))
                    .isTrue();
            all.append(new String(bytes, US_ASCII));
        }
        return all.toString();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 8, 13, 21, 34})
    void aRelaysDeathLosesAndRepeatsNoByte(int fatalWrite) throws IOException {
        ByteArrayOutputStream written = new ByteArrayOutputStream() {
            private int writes;

            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, length);
                if (++writes == fatalWrite) {
                    nodes.get(1).close();
                    nodes.forEach(node -> node.accept(1));
                }
            }
        };
        connectTo(new JobTerminal(NODES, false, written, written));
        CompletableFuture<String> capitals = CompletableFuture.supplyAsync(() -> printLetters(3, fatalWrite));
        String small = printLetters(2, fatalWrite);
        capitals.join();
        String all = written.toString(US_ASCII);
        assertThat(all.replaceAll("[A-Z]+", "").equals(small)).isTrue();
        assertThat(all.replaceAll("[a-z]+", "").equals(capitals.join())).isTrue();
    }
}
