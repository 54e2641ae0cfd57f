package jp.internal.async;

import java.util.HashMap;
import java.util.Map;

/** Keeps calls in order while their target moves: as long as any is unfinished, the next goes to the same node. */
final class Routes {
    static final class Route {
        final int node;
        private final Pair pair;
        private int unfinished;

        private Route(Pair pair, int node) {
            this.pair = pair;
            this.node = node;
        }
    }

    private static final Map<Pair, Route> IN_USE = new HashMap<>();

    private Routes() {}

    /** @param node where the target is thought to be */
    static synchronized Route enter(Request.Kind kind, int node) {
        Route route = IN_USE.computeIfAbsent(new Pair(kind), pair -> new Route(pair, node));
        route.unfinished++;
        return route;
    }

    static synchronized void leave(Route route) {
        if (--route.unfinished == 0) {
            IN_USE.remove(route.pair);
        }
    }
}
