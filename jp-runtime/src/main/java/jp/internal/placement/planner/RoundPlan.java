package jp.internal.placement.planner;

import static jp.internal.placement.planner.NetworkCosts.SECOND;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jp.internal.placement.planner.MoveOrder.Kind;

/**
 * The orders of one round. Each move is judged with the earlier ones already made, and saves messages by itself. So two
 * objects never trade places to reach each other, and steady calls lead to a placement that stays.
 */
final class RoundPlan {
    /** Fewer may be chance. */
    private static final double FEWEST_MESSAGES = 4;

    /** How much stronger than its hold a group's pull must be. A third node's must not be as much stronger again. */
    static final double MARGIN = 1.5;

    /** A move must pay for itself within as long as it has been wanted, between these bounds. */
    private static final long SHORTEST_HORIZON = SECOND;

    private static final long LONGEST_HORIZON = 10 * SECOND;

    /** A moved object is sent back if its work is this many times the cost of the messages that come of it. */
    private static final double HEAVY = 4;

    /** In processors. Less is not worth a move. */
    private static final double LEAST_WORK = 0.05;

    private static final int MOST_ORDERS = 512;
    private static final long MOST_EFFORT = 500_000;

    private record Wish(CallGraphVertex vertex, int to, double worth) {}

    private final long now;

    /** What work is weighed against. Sizes are not, since what slows messages slows moves too. */
    private final long messageCost;

    private final CallGraph graph;
    private final LoadBalance balance;
    private final List<MoveOrder> orders = new ArrayList<>();
    private final Set<CallGraphVertex> ordered = new HashSet<>();
    private final Set<CallGraphVertex> moving = new HashSet<>();
    private long effort;

    RoundPlan(long now, long messageCost, CallGraph graph, LoadBalance balance) {
        this.messageCost = messageCost;
        this.now = now;
        this.graph = graph;
        this.balance = balance;
    }

    List<MoveOrder> make() {
        graph.vertices().forEach(this::sendBackIfHeavy);
        List<Wish> wishes = new ArrayList<>();
        graph.vertices().forEach(vertex -> addWishes(vertex, wishes));
        wishes.sort(Comparator.comparingDouble(Wish::worth).reversed());
        // An object that leaves a full node makes room for one that was turned away.
        for (int before = -1; orders.size() > before; ) {
            before = orders.size();
            wishes.forEach(this::consider);
        }
        return orders;
    }

    private boolean isOpen(CallGraphVertex vertex, int to) {
        effort++;
        return orders.size() < MOST_ORDERS
                && effort < MOST_EFFORT
                && !ordered.contains(vertex)
                && balance.isHeard(vertex.node)
                && balance.isHeard(to);
    }

    private void sendBackIfHeavy(CallGraphVertex vertex) {
        if (vertex.hasMoved()
                && vertex.work > LEAST_WORK * graph.length()
                && vertex.history.mayBeTried(now)
                && isOpen(vertex, vertex.origin)) {
            MoveGroup group = new MoveGroup(vertex, vertex.origin, now, moving);
            if (group.growUntil(it -> it.work > HEAVY * -it.gain() * messageCost) && balance.isEvenedOutBy(group)) {
                move(group, Kind.SEND_BACK, balance.room(group.to));
            }
            effort += group.effort;
        }
    }

    private void addWishes(CallGraphVertex vertex, List<Wish> wishes) {
        if (!vertex.isObject()) {
            return;
        }
        vertex.pulls().forEach((node, pull) -> {
            if (node != vertex.node && pull >= FEWEST_MESSAGES && vertex.history.mayMove(now, node)) {
                // Of two that want each other, the smaller goes.
                wishes.add(new Wish(vertex, node, pull * NetworkCosts.MESSAGE - vertex.bytes(now) * NetworkCosts.BYTE));
            }
        });
    }

    private void consider(Wish wish) {
        if (!isOpen(wish.vertex, wish.to)) {
            return;
        }
        long horizon = Math.max(SHORTEST_HORIZON, Math.min(now - wish.vertex.apartSince, LONGEST_HORIZON));
        MoveGroup group = new MoveGroup(wish.vertex, wish.to, now, moving);
        boolean good = group.growUntil(it -> pays(it, horizon));
        effort += group.effort;
        if (!good || !balance.admits(group)) {
            return;
        }
        long mostBytes = Math.min(affordableBytes(group, horizon), balance.room(group.to));
        if (group.members.stream().allMatch(member -> member.isKnownToBeFit(now))) {
            move(group, Kind.MOVE, mostBytes);
            return;
        }
        for (CallGraphVertex member : group.members) {
            if (!member.isKnownToBeFit(now) && ordered.add(member)) {
                orders.add(new MoveOrder(Kind.INSPECT, member.id, group.from, group.to, mostBytes));
            }
        }
    }

    /** A group must take more work off its callers than it brings them, so that no node is loaded with another's. */
    private boolean pays(MoveGroup group, long horizon) {
        return group.gain() >= FEWEST_MESSAGES
                && group.pull >= MARGIN * group.hold
                && MARGIN * group.pull >= group.rival
                && group.gain() * messageCost >= group.work
                && group.bytes <= affordableBytes(group, horizon);
    }

    private long affordableBytes(MoveGroup group, long horizon) {
        // On a fast link the round figure overstates it: no caller can save more than all of its time.
        double saved = horizon * Math.min(1, group.gain() * NetworkCosts.MESSAGE / graph.length());
        return (long) ((saved - (double) group.members.size() * NetworkCosts.MOVE) / NetworkCosts.BYTE);
    }

    private void move(MoveGroup group, Kind kind, long mostBytes) {
        balance.move(group);
        for (CallGraphVertex member : group.members) {
            orders.add(new MoveOrder(kind, member.id, group.from, group.to, mostBytes));
            ordered.add(member);
            moving.add(member);
            member.node = group.to;
        }
    }
}
