package jp.spi.control;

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
import jp.spi.control.ControlMessage.Kind;
import jp.spi.coordinator.JobCoordinator;
import jp.spi.coordinator.NodeDeath;
import karmi.transport.tcp.spi.Encryption;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The start of a large job, through a real acceptor with its default limits. Threads stand in for the nodes. */
@Tag("slow")
class ThousandNodesTest implements JobCoordinator.Actions {
    private static final int NODES = 1000;

    private final JobTicket ticket = JobTicket.random(Encryption.NONE);
    private final JobCoordinator coordinator = new JobCoordinator(NODES, new FaultPolicy(30_000, false), this);
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final ControlLink[] links = new ControlLink[NODES];
    private boolean started;

    @Test
    void allGetInAtOnceAndAskForTheAddressThatTheyNeed() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (ControlAcceptor acceptor = new ControlAcceptor(ticket, ListenAddresses.LOOPBACK, this::listen)) {
            List<Future<Boolean>> nodes = new ArrayList<>();
            for (int node = 0; node < NODES; node++) {
                nodes.add(threads.submit(node(node, acceptor)));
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

    private Callable<Boolean> node(int node, ControlAcceptor acceptor) {
        return () -> {
            try (ControlLink link = ticket.enter(acceptor.addresses(), node)) {
                link.receive();
                link.send(new ControlMessage(Kind.ADDRESS, 0, List.of(addressOf(node), "", "")));
                int given = link.receive().texts().size();
                int wanted = NODES - 1 - node;
                link.send(ControlMessage.of(Kind.FIND, wanted));
                ControlMessage found = link.receive();
                link.send(ControlMessage.of(Kind.READY));
                link.receive();
                return given + found.texts().size() < 40
                        && found.texts().get(wanted - (int) found.number()).equals(addressOf(wanted));
            } catch (IOException e) {
                events.add(() -> reportFailure("Node " + node + ": " + e));
                throw e;
            }
        };
    }

    private void listen(int node, ControlLink link) {
        events.add(() -> {
            links[node] = link;
            coordinator.connected(node, new NetworkConfig(List.of("tcp"), ListenAddresses.LOOPBACK, false));
        });
        try (link) {
            while (true) {
                ControlMessage message = link.receive();
                events.add(() -> coordinator.received(node, message));
            }
        } catch (IOException e) {
            // The node has what it came for, or reports that it has not.
        }
    }

    @Override
    public void send(int node, ControlMessage message) {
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
    public void reportDeath(NodeDeath death) {
        reportFailure(death.toString());
    }

    @Override
    public String removeDeadNode(NodeDeath death) {
        throw new AssertionError(death);
    }

    @Override
    public void finish(int status) {
        reportFailure("The job ended with " + status);
    }
}
