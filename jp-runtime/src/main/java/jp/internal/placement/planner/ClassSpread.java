package jp.internal.placement.planner;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps the objects of each class about as spread as the program has made them. Workers and shards are light while they are
 * being filled, and by the time that they compute or have grown, they may be unable to move back.
 */
final class ClassSpread {
    private record Place(int kind, int node) {}

    private final Map<Integer, Double> limits = new HashMap<>();

    /** The objects in use that have no reason to leave. The others do not count, so that two can trade places. */
    private final Map<Place, Integer> settled = new HashMap<>();

    /** @param share the part of a class's objects that any node may have */
    ClassSpread(Collection<CallGraphVertex> vertices, double share) {
        Map<Place, Integer> origins = new HashMap<>();
        for (CallGraphVertex vertex : vertices) {
            if (vertex.isInUse()) {
                limits.merge(vertex.kind, share, Double::sum);
                origins.merge(new Place(vertex.kind, vertex.origin), 1, Integer::sum);
                if (isSettled(vertex)) {
                    settled.merge(new Place(vertex.kind, vertex.node), 1, Integer::sum);
                }
            }
        }
        origins.forEach((place, count) -> limits.merge(place.kind, (double) count, Math::max));
    }

    private static boolean isSettled(CallGraphVertex vertex) {
        Map<Integer, Double> pulls = vertex.pulls();
        double hold = pulls.getOrDefault(vertex.node, 0.0);
        return pulls.values().stream().allMatch(pull -> pull <= RoundPlan.MARGIN * hold);
    }

    boolean admits(MoveGroup group) {
        Map<Integer, Integer> coming = new HashMap<>();
        group.members.forEach(member -> coming.merge(member.kind, 1, Integer::sum));
        return coming.entrySet().stream()
                .allMatch(kind -> settled.getOrDefault(new Place(kind.getKey(), group.to), 0) + kind.getValue()
                        <= limits.getOrDefault(kind.getKey(), 1.0));
    }

    void move(MoveGroup group) {
        group.members.forEach(member -> settled.merge(new Place(member.kind, group.to), 1, Integer::sum));
    }
}
