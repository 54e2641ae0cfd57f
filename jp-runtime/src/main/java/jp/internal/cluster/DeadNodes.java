package jp.internal.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import karmi.reference.internal.call.Members;
import org.jspecify.annotations.Nullable;

/** The nodes that have died while the job goes on, as far as this node has been told. None ever comes back. */
public final class DeadNodes {
    private static final Map<Integer, String> OBITUARIES = new ConcurrentHashMap<>();

    /** Guarded by itself, which also orders each death against each new observer. */
    private static final List<IntConsumer> OBSERVERS = new ArrayList<>();

    private DeadNodes() {}

    public static boolean any() {
        return !OBITUARIES.isEmpty();
    }

    public static boolean isDead(int node) {
        return any() && OBITUARIES.containsKey(node);
    }

    /** A sentence without its full stop, that names the node and how it died; or null while it lives. */
    public static @Nullable String obituaryOf(int node) {
        return any() ? OBITUARIES.get(node) : null;
    }

    /**
     * Has the observer told of each death once, of those that are past at once. It must not wait, make calls or run the
     * program's code. {@link #isDead} is true before it is told.
     */
    public static void observe(IntConsumer observer) {
        List<Integer> past;
        synchronized (OBSERVERS) {
            OBSERVERS.add(observer);
            past = List.copyOf(OBITUARIES.keySet());
        }
        for (int node : past) {
            observer.accept(node);
        }
    }

    /** Every dead node's obituary. */
    public static Map<Integer, String> all() {
        return Map.copyOf(OBITUARIES);
    }

    /** Takes the launcher's verdict, at first or second hand. When this returns, nothing more comes from that node. */
    public static void record(int node, String obituary) {
        synchronized (OBSERVERS) {
            if (OBITUARIES.putIfAbsent(node, obituary) == null) {
                Members.expel(Job.current().peer(node), obituary);
                for (IntConsumer observer : List.copyOf(OBSERVERS)) {
                    observer.accept(node);
                }
            }
        }
    }
}
