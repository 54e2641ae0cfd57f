package jp.internal.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import karmi.reference.Peer;
import karmi.reference.spi.ClusterControl;
import org.jspecify.annotations.Nullable;

/** The nodes that have died while the job goes on, as far as this node has been told. None ever comes back. */
public final class DeadNodes {
    private final Map<Integer, String> deathReasons = new ConcurrentHashMap<>();

    /** Guarded by itself, which also orders each death against each new observer. */
    private final List<IntConsumer> observers = new ArrayList<>();

    public DeadNodes() {}

    public boolean any() {
        return !deathReasons.isEmpty();
    }

    public boolean contains(int node) {
        return any() && deathReasons.containsKey(node);
    }

    /** A sentence without its full stop, that names the node and how it died; or null while it lives. */
    public @Nullable String deathReasonOf(int node) {
        return any() ? deathReasons.get(node) : null;
    }

    /**
     * Has the observer told of each death once, of those that are past at once. It must not wait, make calls or run the
     * program's code. {@link #contains} is true before it is told.
     */
    public void observe(IntConsumer observer) {
        List<Integer> past;
        synchronized (observers) {
            observers.add(observer);
            past = List.copyOf(deathReasons.keySet());
        }
        for (int node : past) {
            observer.accept(node);
        }
    }

    /** How each dead node died. */
    public Map<Integer, String> all() {
        return Map.copyOf(deathReasons);
    }

    void record(int node, ClusterControl cluster, Peer peer, String deathReason) {
        synchronized (observers) {
            if (deathReasons.putIfAbsent(node, deathReason) == null) {
                cluster.expel(peer, deathReason);
                for (IntConsumer observer : List.copyOf(observers)) {
                    observer.accept(node);
                }
            }
        }
    }
}
