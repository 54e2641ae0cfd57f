package jp.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import jp.internal.job.Message.Kind;
import karmi.transport.tcp.internal.Encryption;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The start of a large job, through a real gate with its default limits. Threads stand in for the nodes. */
@Tag("slow")
class ThousandNodesTest implements Coordinator.Actions {
    private static final int NODES = 1000;

    private final Ticket ticket = Ticket.random(Encryption.NONE);
    private final Coordinator coordinator = new Coordinator(NODES, new FaultPolicy(30_000, false), this);
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final Link[] links = new Link[NODES];
    private boolean started;

    @Test
    void allGetInAtOnceAndLearnEveryAddress() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Gate gate = new Gate(ticket, Listening.LOOPBACK, this::listen)) {
            List<String> table = new ArrayList<>(IntStream.range(0, NODES)
                    .mapToObj(ThousandNodesTest::addressOf)
                    .toList());
            table.add("");
            List<Future<Boolean>> nodes = new ArrayList<>();
            for (int node = 0; node < NODES; node++) {
                nodes.add(threads.submit(node(node, gate, table)));
            }
            while (!started) {
                events.take().run();
            }
            for (Future<Boolean> node : nodes) {
                assertThat(node.get()).isTrue();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static String addressOf(int node) {
        return "shm:123456.12.0123456789abcdef:tcp:127.0.0.1:40000,tcp:10.1.%d.%d:40001"
                .formatted(node / 250, node % 250);
    }

    private Callable<Boolean> node(int node, Gate gate, List<String> table) {
        return () -> {
            try (Link link = ticket.enter(gate.addresses(), node)) {
                link.receive();
                link.send(new Message(Kind.ADDRESS, 0, List.of(addressOf(node), "", "")));
                boolean whole = link.receive().texts().equals(table);
                link.send(Message.of(Kind.READY));
                link.receive();
                return whole;
            } catch (IOException e) {
                events.add(() -> reportFailure("Node " + node + ": " + e));
                throw e;
            }
        };
    }

    private void listen(int node, Link link) {
        events.add(() -> {
            links[node] = link;
            coordinator.connected(node, new Wiring(List.of("tcp"), Listening.LOOPBACK, false));
        });
        try (link) {
            while (true) {
                Message message = link.receive();
                events.add(() -> coordinator.received(node, message));
            }
        } catch (IOException e) {
            // The node has what it came for, or reports that it has not.
        }
    }

    @Override
    public void send(int node, Message message) {
        links[node].send(message);
    }

    @Override
    public void started(List<String> addresses) {
        started = true;
    }

    @Override
    public void reportFailure(String reason) {
        throw new AssertionError(reason);
    }

    @Override
    public boolean wasHeard(int node) {
        return true;
    }

    @Override
    public void beat(int node) {}

    @Override
    public void reportNoSharedMemory(int node, String reason) {
        reportFailure(reason);
    }

    @Override
    public void reportDeath(Death death) {
        reportFailure(death.toString());
    }

    @Override
    public String bury(Death death) {
        throw new AssertionError(death);
    }

    @Override
    public void finish(int status) {
        reportFailure("The job ended with " + status);
    }
}
