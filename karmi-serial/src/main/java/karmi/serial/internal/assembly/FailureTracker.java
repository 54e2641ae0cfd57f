package karmi.serial.internal.assembly;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Notes which object holds which inside values that may be given up. After a failure, that tells the objects that lead
 * to a wrong null from those that are whole, and that other values may still use.
 */
final class FailureTracker {
    /** As a holder, nothing of interest. As what is held, the null that stands for a failure. */
    static final int NONE = -1;

    private record Edge(int holder, int held) {}

    private final List<Edge> edges = new ArrayList<>();

    int mark() {
        return edges.size();
    }

    void note(int holder, int held) {
        if (holder != NONE) {
            edges.add(new Edge(holder, held));
        }
    }

    /**
     * Offers each object that leads to a failure since the mark.
     *
     * @param markLost returns whether the object is lost, and with it those that hold it
     */
    void spread(int mark, IntPredicate markLost) {
        Map<Integer, List<Integer>> holders = new HashMap<>();
        for (Edge edge : edges.subList(mark, edges.size())) {
            holders.computeIfAbsent(edge.held, held -> new ArrayList<>()).add(edge.holder);
        }
        Deque<Integer> affected = new ArrayDeque<>(List.of(NONE));
        while (!affected.isEmpty()) {
            List<Integer> next = holders.remove(affected.remove());
            if (next != null) {
                next.stream().filter(markLost::test).forEach(affected::add);
            }
        }
    }
}
