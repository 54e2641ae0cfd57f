package jp.internal.placement.planner;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Objects of one node that might move together, and what that would change. */
final class MoveGroup {
    private static final int MOST_MEMBERS = 64;

    final Set<CallGraphVertex> members = new LinkedHashSet<>();
    final int from;
    final int to;

    /** The messages with the node that it would go to. */
    double pull;

    /** The messages that its calls with those left behind would become. */
    double hold;

    /** The most messages with any third node. */
    double rival;

    double work;
    long bytes;

    /** How many links were looked at. */
    long effort;

    private final long now;
    private final Set<CallGraphVertex> barred;

    /** Those that could join, and their messages with the members. */
    private final Map<CallGraphVertex, Double> neighbours = new LinkedHashMap<>();

    private final Map<Integer, Double> otherPulls = new HashMap<>();

    MoveGroup(CallGraphVertex seed, int to, long now, Set<CallGraphVertex> barred) {
        this.barred = barred;
        this.from = seed.node;
        this.to = to;
        this.now = now;
        add(seed);
    }

    /** The messages that the move would save. */
    double gain() {
        return pull - hold;
    }

    /** Takes in the closest neighbours until the group is good, and returns false if it never is. */
    boolean growUntil(Predicate<MoveGroup> isGood) {
        while (!isGood.test(this)) {
            effort += neighbours.size();
            if (members.size() == MOST_MEMBERS || neighbours.isEmpty()) {
                return false;
            }
            add(neighbours.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .orElseThrow()
                    .getKey());
        }
        return true;
    }

    private void add(CallGraphVertex vertex) {
        members.add(vertex);
        neighbours.remove(vertex);
        work += vertex.work;
        bytes += vertex.bytes(now);
        effort += vertex.links.size();
        vertex.links.forEach((other, link) -> {
            if (other.node == to) {
                pull += link.messages;
            } else if (members.contains(other)) {
                hold -= link.messages;
            } else if (other.node == from) {
                hold += link.messages;
                if (other.isObject() && !barred.contains(other) && other.history.mayMove(now, to)) {
                    neighbours.merge(other, link.messages, Double::sum);
                }
            } else {
                rival = Math.max(rival, otherPulls.merge(other.node, link.messages, Double::sum));
            }
        });
    }
}
