package jp.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import jp.internal.cluster.DeadNodes;
import jp.internal.cluster.Job;
import jp.internal.directory.ObjectDirectory;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import jp.spi.CompiledNames;
import jp.spi.control.ControlAcceptor;
import jp.spi.control.ControlLink;
import jp.spi.control.FaultPolicy;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import jp.spi.control.NetworkConfig;
import karmi.transport.tcp.spi.Encryption;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The nodes of one job, all in this JVM. Each has its own endpoint, and they talk over loopback TCP. */
public final class InJvmJob implements AutoCloseable {
    private static final AtomicReference<@Nullable Box> RECEIVED = new AtomicReference<>();

    private static final RuntimeOperation RECEIVE = RuntimeOperation.ofStatic(InJvmJob.class, "receive", args -> {
        RECEIVED.set((Box) args.get(0));
        return null;
    });

    // The guards are JVM constants, and only on where the current job has several nodes. No test uses that job, so code
    // that asks for it in place of its own node gets wrong answers.
    static {
        writeMarker(CompiledNames.MIGRATION_MARKER);
        writeMarker(CompiledNames.CACHING_MARKER);
        new InJvmJob(2).node(0).makeCurrent();
        assertThat(ObjectGuard.CACHING)
                .as("the guards were not initialized by an earlier test")
                .isTrue();
    }

    private final List<NodeEndpoint> endpoints = new ArrayList<>();
    private final List<ControlLink> links = new CopyOnWriteArrayList<>();
    private final List<Job> nodes = new ArrayList<>();

    public InJvmJob(int nodeCount) {
        this(nodeCount, true);
    }

    public InJvmJob(int nodeCount, boolean keepGoing) {
        JobTicket ticket = JobTicket.random(Encryption.NONE);
        byte[] secret = ticket.secretFor(new byte[0]);
        NetworkConfig network = new NetworkConfig(List.of("tcp"), ListenAddresses.LOOPBACK, true);
        FaultPolicy faults = new FaultPolicy(60_000, keepGoing);
        try (ControlAcceptor launcher =
                new ControlAcceptor(ticket, ListenAddresses.LOOPBACK, (node, link) -> links.add(link))) {
            for (int node = 0; node < nodeCount; node++) {
                ControlLink control = ticket.enter(launcher.addresses(), node);
                links.add(control);
                endpoints.add(new NodeEndpoint(node, nodeCount, secret, network, faults, control));
            }
        } catch (IOException | NodeStartException e) {
            throw new AssertionError(e);
        }
        AddressBook addresses = new AddressBook(links.get(0));
        addresses.add(0, endpoints.stream().map(NodeEndpoint::address).toList());
        for (NodeEndpoint endpoint : endpoints) {
            nodes.add(Objects.requireNonNull(endpoint.meet(addresses, new DeadNodes())));
        }
    }

    /** Puts an empty class beside the tests' classes, as {@code jpc} would. Java cannot name it. */
    private static void writeMarker(String marker) {
        String name = marker.replace('.', '/');
        ClassWriter type = new ClassWriter(0);
        type.visit(Opcodes.V17, Opcodes.ACC_FINAL, name, null, "java/lang/Object", null);
        try {
            Path file = Path.of("target/test-classes", name + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, type.toByteArray());
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    public Job node(int number) {
        return nodes.get(number);
    }

    public ObjectDirectory<ObjectEntry> directory(int node) {
        return RemoteObjectTable.of(node(node)).directory();
    }

    /** Makes an object that lives on a node. */
    public Box newBox(int node) {
        Box box = new Box();
        RemoteObjectTable.of(node(node)).entryOf(box);
        return box;
    }

    /** Sends a reference from the instance's node to another, and gives the instance that arrives there. */
    public Box pass(Box box, int node) {
        RECEIVE.callNode(Handles.jobOf(box), node, box);
        return Objects.requireNonNull(RECEIVED.getAndSet(null));
    }

    /** Cuts a node off from all others, as the launcher's verdict does. */
    public void kill(int node) {
        for (Job other : nodes) {
            if (other.node() != node) {
                other.recordDeath(node, "Node " + node + " was killed");
                node(node).recordDeath(other.node(), "Node " + other.node() + " is out of reach");
            }
        }
    }

    /** The nodes' daemon threads live on, so each must know that no other will answer. */
    @Override
    public void close() {
        nodes.forEach(job -> kill(job.node()));
        endpoints.forEach(NodeEndpoint::close);
        links.forEach(ControlLink::close);
    }
}
