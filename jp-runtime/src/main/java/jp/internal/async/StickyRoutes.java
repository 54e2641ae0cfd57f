package jp.internal.async;

import java.util.HashMap;
import java.util.Map;
import jp.internal.cluster.Job;

/** Keeps calls in order while their target moves: as long as any is unfinished, the next goes to the same node. */
final class StickyRoutes {
    static final class Route {
        final int node;
        private final CallerAndTarget pair;
        private int unfinished;

        /** Only its caller's thread uses it. */
        private long entered;

        private Route(CallerAndTarget pair, int node) {
            this.pair = pair;
            this.node = node;
        }

        /** Whether it may well outlast a move of its target. */
        boolean isLong() {
            return entered > LONG;
        }
    }

    private static final int LONG = 256;

    private static final Map<CallerAndTarget, Route> IN_USE = new HashMap<>();

    private StickyRoutes() {}

    /** @param node where the target is thought to be */
    static synchronized Route enter(AsyncRequest.Kind kind, int node) {
        CallerAndTarget pair = new CallerAndTarget(kind);
        Route route = IN_USE.get(pair);
        // The calls on a route through a dead node are failing. See RelayedCalls for the one that may still run.
        if (route == null || Job.current().isDead(route.node)) {
            route = new Route(pair, node);
            IN_USE.put(pair, route);
        }
        route.unfinished++;
        route.entered++;
        return route;
    }

    static synchronized void leave(Route route) {
        if (--route.unfinished == 0) {
            IN_USE.remove(route.pair, route);
        }
    }
}
