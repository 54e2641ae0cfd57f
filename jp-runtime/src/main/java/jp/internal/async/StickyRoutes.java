package jp.internal.async;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeTree;
import org.jspecify.annotations.Nullable;

/**
 * Keeps calls in order while their target moves: as long as any is unfinished, the next goes to the same node. A call that is
 * spread through a tree of nodes could be overtaken, so it must be the first on its route, and the next are held here until it ends.
 */
final class StickyRoutes {
    static final class Route {
        final int node;
        private final CallerAndTarget pair;
        private int unfinished;

        /** Null unless its first call is being spread. */
        private @Nullable ArrayDeque<AsyncRequest> held;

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

    /** A node and its children. A tree would spare the caller of a group on no more nodes nothing. */
    static final int MOST_NODES_CALLED_DIRECTLY = 1 + NodeTree.FAN_OUT;

    // These bound what a node's calls take on the nodes that pass them on, where no other limit applies: their number,
    // and the
    // weight of each request and outcome.
    private static final int MOST_SPREAD = 4096;
    static final int HEAVIEST_SPREAD = 4 << 10;

    /** Whether this job spreads calls at all. If a node could die on the way, it would take the calls of the living with it. */
    final boolean spreads;

    private final Set<Route> spreading = new HashSet<>();

    private final Job job;
    private final Map<CallerAndTarget, Route> inUse = new HashMap<>();

    StickyRoutes(Job job) {
        this.job = job;
        spreads = job.nodeCount() > MOST_NODES_CALLED_DIRECTLY && !job.keepsGoing();
    }

    /** @param node where the target is thought to be */
    synchronized Route enter(AsyncRequest.Kind kind, int node) {
        CallerAndTarget pair = new CallerAndTarget(kind);
        Route route = inUse.get(pair);
        // The calls on a route through a dead node are failing. See RelayedCalls for the one that may still run.
        if (route == null || job.isDead(route.node)) {
            route = new Route(pair, node);
            inUse.put(pair, route);
        }
        route.unfinished++;
        route.entered++;
        return route;
    }

    /** Returns whether the call that has just entered a route may be spread. If so, {@link #nextHeld} must follow its end. */
    synchronized boolean beginSpreading(Route route, AsyncRequest request) {
        if (route.entered > 1
                || spreading.size() >= MOST_SPREAD
                || request.weight > HEAVIEST_SPREAD
                || NodeTree.nextDown(job.node(), job.node(), route.node, job.nodeCount()) == route.node) {
            return false;
        }
        route.held = new ArrayDeque<>(0);
        return spreading.add(route);
    }

    /** Returns false if the request can be sent now. */
    synchronized boolean hold(Route route, AsyncRequest request) {
        return route.held != null && route.held.add(request);
    }

    /** Once this has given null, the route holds no more. */
    synchronized @Nullable AsyncRequest nextHeld(Route route) {
        AsyncRequest next = route.held == null ? null : route.held.poll();
        if (next == null) {
            route.held = null;
            spreading.remove(route);
        }
        return next;
    }

    /** The nodes that spread calls are for. */
    synchronized Set<Integer> spreadTo() {
        return spreading.stream().map(route -> route.node).collect(Collectors.toCollection(HashSet::new));
    }

    synchronized void leave(Route route) {
        if (--route.unfinished == 0) {
            inUse.remove(route.pair, route);
        }
    }
}
