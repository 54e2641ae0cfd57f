package jp.internal.placement.planner;

import java.util.List;

/** Decides for the whole job which objects move. Times count from any moment before the first round. Not thread-safe. */
public final class PlacementPlanner {
    /** A busy host can make round trips look dearer than any work. */
    private static final long DEAREST_MESSAGE = 10 * NetworkCosts.MESSAGE;

    private final int nodeCount;
    private long messageCost = DEAREST_MESSAGE;
    final CallGraph graph;

    public PlacementPlanner(int nodeCount) {
        this.nodeCount = nodeCount;
        this.graph = new CallGraph(nodeCount);
    }

    /** The objects that plans have brought to a node. Its next report must list those that are still there. */
    public long[] movedTo(int node) {
        return graph.vertices().stream()
                .filter(vertex -> vertex.hasMoved() && vertex.node == node)
                .mapToLong(vertex -> vertex.id)
                .toArray();
    }

    /** On a slow network, or with slow processors, more work counts as light. A quick round trip is believed at once. */
    public void roundTripTook(long nanos) {
        messageCost = Math.max(NetworkCosts.MESSAGE, Math.min(nanos, Math.min(messageCost * 5 / 4, DEAREST_MESSAGE)));
    }

    /** Takes the reports of the nodes that answered. The outcome of each order must be learnt before the next plan. */
    public List<MoveOrder> plan(long now, List<WindowReport> reports) {
        graph.take(now, reports);
        return new RoundPlan(
                        now, messageCost, graph, new LoadBalance(nodeCount, graph.vertices(), graph.length(), reports))
                .make();
    }

    public void learn(long now, MoveOrder order, MoveOutcome outcome) {
        CallGraphVertex vertex = graph.find(order.id());
        if (vertex == null) {
            return;
        }
        vertex.node = order.from();
        vertex.inspected(now, outcome.bytes(), outcome.verdict() == MoveOutcome.Verdict.DONE);
        switch (outcome.verdict()) {
            case DONE -> {
                if (order.kind() != MoveOrder.Kind.INSPECT) {
                    vertex.node = order.to();
                    vertex.apartSince = now;
                    vertex.history.moved(now, order.from(), order.to(), order.kind() == MoveOrder.Kind.SEND_BACK);
                }
            }
            case BUSY, GONE -> vertex.history.wasBusy(now);
            case UNFIT -> vertex.history.wasUnfit(now);
            // The count stopped early. Assuming more keeps a growing allowance from asking each round.
            case TOO_LARGE -> vertex.inspected(now, Math.max(outcome.bytes(), 2 * order.mostBytes()), false);
        }
    }
}
