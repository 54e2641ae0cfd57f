package jp.internal.node;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import jp.internal.caching.MulticastMembership;
import jp.internal.cluster.DeadNodes;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobMembership;
import jp.internal.cluster.MemoryOrder;
import jp.internal.cluster.NodeTree;
import jp.internal.objects.RuntimeOperation;
import jp.internal.recovery.HeldResources;
import jp.internal.recovery.OrphanedCalls;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlSender;
import jp.spi.control.FaultPolicy;
import jp.spi.control.NetworkConfig;
import jp.spi.control.Subnet;
import karmi.reference.Dispatcher;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.Skeleton;
import karmi.settings.KarmiSettings;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** A node's KaRMI endpoint. A job of one node has none. */
final class NodeEndpoint implements Dispatcher, JobMembership, UnaryOperator<Throwable> {
    static final String SEPARATOR = ",";

    private final int node;
    private final byte[] secret;
    private final NetworkConfig config;
    private final FaultPolicy faults;
    private final ControlSender control;
    private final int nodeCount;
    private final ObjectDispatcher objects = new ObjectDispatcher();
    private final @Nullable Endpoint endpoint;
    private String shortfall = "";
    private volatile boolean called;
    private volatile @Nullable Job job;

    NodeEndpoint(
            int node, int nodeCount, byte[] secret, NetworkConfig config, FaultPolicy faults, ControlSender control)
            throws NodeStartException {
        this.faults = faults;
        this.control = control;
        this.node = node;
        this.nodeCount = nodeCount;
        this.config = config;
        if (nodeCount == 1) {
            // With several nodes, building the endpoint checks both.
            KarmiSettings.check();
            TechnologyFactory.check(config.schemes());
        }
        endpoint = nodeCount == 1 ? null : open(secret);
        this.secret = secret.clone();
    }

    private Endpoint open(byte[] secret) throws NodeStartException {
        Endpoint.Builder builder = Endpoint.builder()
                .name(nameOf(node))
                .secret(secret)
                .peerTimeout(Duration.ofMillis(faults.timeoutMillis()))
                .policy(objects)
                .dispatcher(this)
                .cluster(this)
                .translator(this);
        List<String> schemes = new ArrayList<>(config.schemes());
        try {
            return builder.technologies(TechnologyFactory.of(schemes, config.listening()))
                    .build();
        } catch (UncheckedIOException e) {
            if (!schemes.remove("shm")) {
                throw e;
            }
            // If another technology was the cause, it fails again.
            shortfall = String.valueOf(Objects.requireNonNull(e.getCause()).getMessage());
            return builder.technologies(TechnologyFactory.of(schemes, config.listening()))
                    .build();
        }
    }

    /** Why this node does without the shared memory that it was to use, or an empty text. */
    String shortfall() {
        return shortfall;
    }

    /** Splits a text of addresses, in the order in which this node should try them. */
    List<String> inOrder(String addresses) {
        List<String> all = List.of(addresses.split(SEPARATOR, -1));
        return config.oneHost() ? all : Subnet.nearFirst(all, config.listening().subnets());
    }

    /** Where this node listens, as one text. */
    String address() {
        return endpoint == null ? "" : String.join(SEPARATOR, endpoint.addresses());
    }

    /** Takes the book of every node's {@link #address()}, and gives the job as this node sees it, or null if it has only this one. */
    @Nullable
    Job meet(AddressBook addresses, DeadNodes deadNodes) {
        if (endpoint == null) {
            return null;
        }
        List<Peer> peers = new ArrayList<>();
        for (int next = 0; next < nodeCount; next++) {
            int number = next;
            peers.add(
                    number == node
                            ? endpoint.self()
                            : endpoint.cluster().newMember(nameOf(number), new Supplier<>() {
                                @Override
                                public List<String> get() {
                                    return inOrder(addresses.addressOf(number));
                                }
                            }));
        }
        Job joined = new Job(node, endpoint, peers, faults.keepGoing(), config.listening(), deadNodes);
        if (!config.oneHost()) {
            MulticastMembership.of(joined).allow(secret, config);
        }
        objects.join(joined);
        job = joined;
        return joined;
    }

    /** Whether any code of the program can have run on this node. */
    boolean isUsed() {
        return node == 0 || called;
    }

    /** Publishes what the node's threads wrote to shared arrays before they ended, for the shutdown hooks on other nodes. */
    void release() {
        Job joined = job;
        if (joined != null) {
            joined.memory().release(MemoryOrder.ANYWHERE);
        }
    }

    boolean owns(Thread thread) {
        return endpoint != null && Endpoint.isOwnThread(thread);
    }

    void close() {
        Job joined = job;
        if (joined != null && !config.oneHost()) {
            MulticastMembership.of(joined).leave();
        }
        if (endpoint != null) {
            endpoint.close();
        }
    }

    @Override
    public @Nullable Skeleton find(String operationName) {
        called = true;
        return objects.find(operationName);
    }

    @Override
    public Job job() {
        return objects.job();
    }

    @Override
    public int self() {
        return node;
    }

    @Override
    public int numberOf(Peer peer) {
        Job joined = job;
        return joined == null ? -1 : joined.nodeOf(peer);
    }

    /** A job without relays has too few sessions for closing any to pay. */
    @Override
    public boolean isStateless(Operation operation) {
        return NodeTree.hasChildren(1, nodeCount) && RuntimeOperation.isStateless(operation.name());
    }

    @Override
    public void suspect(int member, String why) {
        control.send(new ControlMessage(ControlMessage.Kind.SUSPECT, member, List.of(why)));
    }

    @Override
    public boolean releaseForDead() {
        return faults.keepGoing() && HeldResources.tidy(job());
    }

    @Override
    public void endOrphanedThread() {
        OrphanedCalls.windUp(job());
    }

    @Override
    public Throwable apply(Throwable failure) {
        return objects.translate(failure);
    }

    private static String nameOf(int node) {
        return "node ".concat(Integer.toString(node));
    }
}
