package jp.internal.placement.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import jp.internal.placement.planner.MoveOutcome.Verdict;

/** A job as a planner sees it: objects, steady calls between them, noisy reports, and orders that may fail. */
final class Cluster {
    static final long WINDOW = NetworkCosts.SECOND / 10;

    static final class Thing {
        final long id;
        int node;
        long bytes = 100;
        long work;
        Verdict verdict = Verdict.DONE;
        int orders;
        int moves;

        Thing(long id, int node) {
            this.id = id;
            this.node = node;
        }
    }

    final PlacementPlanner planner;
    final Random random;
    final List<WindowReport.Calls> calls = new ArrayList<>();
    final Set<Integer> dead = new HashSet<>();
    long room = 1L << 30;
    long roundTrip = NetworkCosts.MESSAGE;
    boolean oneClass = true;
    double chanceOfBusy;
    int moves;

    private final Map<Long, Thing> things = new TreeMap<>();
    private final int nodeCount;
    private long now;

    Cluster(int nodeCount, long seed) {
        this.nodeCount = nodeCount;
        this.planner = new PlacementPlanner(nodeCount);
        this.random = new Random(seed * 7919);
    }

    Thing add(int node) {
        Thing thing = new Thing(-1L - things.size(), node);
        things.put(thing.id, thing);
        return thing;
    }

    /** So many in each window. Either end may be a node's number. */
    void call(long caller, long callee, double messages) {
        calls.add(new WindowReport.Calls(caller, callee, messages));
    }

    private int nodeOf(long id) {
        Thing thing = things.get(id);
        return thing == null ? (int) id : thing.node;
    }

    double messages() {
        return calls.stream()
                .filter(call -> nodeOf(call.caller()) != nodeOf(call.callee()))
                .mapToDouble(WindowReport.Calls::messages)
                .sum();
    }

    long countOn(int node) {
        return things.values().stream().filter(thing -> thing.node == node).count();
    }

    void run(int rounds) {
        for (int i = 0; i < rounds; i++) {
            now += WINDOW;
            planner.roundTripTook(roundTrip);
            List<WindowReport> reports = new ArrayList<>();
            for (int node = 0; node < nodeCount; node++) {
                if (!dead.contains(node)) {
                    reports.add(reportOf(node));
                }
            }
            for (MoveOrder order : planner.plan(now, reports)) {
                planner.learn(now, order, carryOut(order));
            }
        }
    }

    private WindowReport reportOf(int node) {
        List<WindowReport.Calls> seen = new ArrayList<>();
        Set<Long> involved = new HashSet<>();
        for (WindowReport.Calls call : calls) {
            involved.add(call.caller());
            involved.add(call.callee());
            if (nodeOf(call.caller()) == node) {
                double noise = 0.8 + 0.4 * random.nextDouble();
                seen.add(new WindowReport.Calls(call.caller(), call.callee(), noise * call.messages()));
            }
        }
        for (long moved : planner.movedTo(node)) {
            involved.add(moved);
        }
        Map<Long, WindowReport.Presence> present = new HashMap<>();
        long load = 0;
        for (Thing thing : things.values()) {
            if (thing.node == node && involved.contains(thing.id)) {
                present.put(thing.id, new WindowReport.Presence(thing.id, oneClass ? 0 : (int) thing.id, thing.work));
                load += thing.work;
            }
        }
        return new WindowReport(node, WINDOW, load, room, List.copyOf(present.values()), seen);
    }

    private MoveOutcome carryOut(MoveOrder order) {
        Thing thing = things.get(order.id());
        assertThat(thing).as("only objects move").isNotNull();
        assertThat(order.from()).isEqualTo(thing.node).isNotEqualTo(order.to());
        assertThat(dead).doesNotContain(order.from(), order.to());
        thing.orders++;
        Verdict verdict = random.nextDouble() < chanceOfBusy
                ? Verdict.BUSY
                : thing.bytes > order.mostBytes() ? Verdict.TOO_LARGE : thing.verdict;
        if (verdict == Verdict.DONE && order.kind() != MoveOrder.Kind.INSPECT) {
            thing.node = order.to();
            thing.moves++;
            moves++;
        }
        return new MoveOutcome(verdict, verdict == Verdict.BUSY ? 0 : thing.bytes, "");
    }
}
