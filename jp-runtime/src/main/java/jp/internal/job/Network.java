package jp.internal.job;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import jp.internal.objects.ObjectSpace;
import karmi.reference.Dispatcher;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.Skeleton;
import karmi.transport.tcp.TcpTechnology;
import org.jspecify.annotations.Nullable;

/** A node's KaRMI endpoint. A job of one node has none. */
final class Network implements Dispatcher, UnaryOperator<Throwable> {
    private static final String SEPARATOR = ",";

    private final int node;
    private final @Nullable Endpoint endpoint;
    private volatile boolean called;

    Network(int node, int nodeCount, byte[] secret) {
        this.node = node;
        endpoint = nodeCount == 1
                ? null
                : Endpoint.builder()
                        .name(nameOf(node))
                        .secret(secret)
                        .technologies(new TcpTechnology())
                        .policy(ObjectSpace.policy())
                        .dispatcher(this)
                        .translator(this)
                        .build();
    }

    /** Where this node listens, as one text. */
    String address() {
        return endpoint == null ? "" : String.join(SEPARATOR, endpoint.addresses());
    }

    /** Takes every node's {@link #address()}, and makes {@link Job#current()} this job. */
    void meet(List<String> addresses) {
        if (endpoint == null) {
            return;
        }
        List<Peer> peers = new ArrayList<>();
        for (String address : addresses) {
            int number = peers.size();
            peers.add(
                    number == node
                            ? endpoint.self()
                            : endpoint.peer(nameOf(number), List.of(address.split(SEPARATOR))));
        }
        Job.join(node, endpoint, peers);
    }

    /** Whether any code of the program can have run on this node. */
    boolean isUsed() {
        return node == 0 || called;
    }

    boolean owns(Thread thread) {
        return endpoint != null && Endpoint.isOwnThread(thread);
    }

    void close() {
        if (endpoint != null) {
            endpoint.close();
        }
    }

    @Override
    public @Nullable Skeleton find(String operationName) {
        called = true;
        return ObjectSpace.dispatcher().find(operationName);
    }

    @Override
    public Throwable apply(Throwable failure) {
        return ObjectSpace.translate(failure);
    }

    private static String nameOf(int node) {
        return "node ".concat(Integer.toString(node));
    }
}
