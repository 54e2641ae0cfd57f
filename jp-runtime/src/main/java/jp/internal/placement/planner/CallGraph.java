package jp.internal.placement.planner;

import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.internal.placement.planner.CallGraphVertex.Link;
import org.jspecify.annotations.Nullable;

/** Who has called whom in the last few rounds, within a fixed amount of memory. */
final class CallGraph {
    static final int MOST_VERTICES = 1 << 14;
    static final int MOST_LINKS = 1 << 15;

    /** What is left of a round after the next. */
    private static final double FADING = 0.8;

    /**
     * The most that a link keeps beyond what the latest round bears out. Local calls are thousands of times as many as remote
     * ones, so fading alone would hold an object for seconds after its local callers have stopped.
     */
    private static final double UNCONFIRMED = 32;

    private static final double NEGLIGIBLE_MESSAGES = 0.5;

    private final Map<Long, CallGraphVertex> vertices = new LinkedHashMap<>();
    private int linkCount;
    private double length;

    CallGraph(int nodeCount) {
        for (int node = 0; node < nodeCount; node++) {
            vertices.put((long) node, new CallGraphVertex(node, node, 0));
        }
    }

    Collection<CallGraphVertex> vertices() {
        return vertices.values();
    }

    @Nullable
    CallGraphVertex find(long id) {
        return vertices.get(id);
    }

    int linkCount() {
        return linkCount;
    }

    /** The time in which the links' messages and the vertices' work came about. */
    double length() {
        return length;
    }

    void take(long now, List<WindowReport> reports) {
        length = FADING * length
                + reports.stream().mapToLong(WindowReport::length).average().orElse(0);
        Set<CallGraphVertex> present = new HashSet<>();
        Set<Integer> heard = new HashSet<>();
        for (CallGraphVertex vertex : vertices.values()) {
            vertex.work = vertex.work < NetworkCosts.MESSAGE ? 0 : FADING * vertex.work;
        }
        for (WindowReport report : reports) {
            heard.add(report.node());
            for (WindowReport.Presence presence : report.objects()) {
                place(now, report.node(), presence, present);
            }
        }
        for (WindowReport report : reports) {
            report.calls().forEach(this::add);
        }
        // A node is asked about all objects that were moved to it.
        for (CallGraphVertex vertex : vertices.values()) {
            if (vertex.hasMoved() && heard.contains(vertex.node) && !present.contains(vertex)) {
                vertex.origin = vertex.node;
            }
        }
        fade(now);
        forgetIdle();
    }

    private void place(long now, int node, WindowReport.Presence presence, Set<CallGraphVertex> present) {
        CallGraphVertex vertex = vertices.get(presence.id());
        if (vertex == null) {
            if (vertices.size() >= MOST_VERTICES) {
                return;
            }
            vertex = new CallGraphVertex(presence.id(), node, now);
            vertices.put(vertex.id, vertex);
        } else if (vertex.node != node) {
            vertex.node = node;
            vertex.origin = node;
            vertex.history.movedByProgram(now);
        }
        vertex.kind = presence.kind();
        vertex.work += presence.work();
        present.add(vertex);
    }

    private void add(WindowReport.Calls calls) {
        CallGraphVertex caller = vertices.get(calls.caller());
        CallGraphVertex callee = vertices.get(calls.callee());
        if (caller == null || callee == null || caller == callee) {
            return;
        }
        Link link = caller.links.get(callee);
        if (link == null) {
            if (linkCount >= MOST_LINKS) {
                return;
            }
            link = new Link();
            caller.links.put(callee, link);
            callee.links.put(caller, link);
            linkCount++;
        }
        link.fresh += calls.messages();
    }

    private void fade(long now) {
        double borneOut = FADING / (1 - FADING);
        for (CallGraphVertex vertex : vertices.values()) {
            for (Iterator<Map.Entry<CallGraphVertex, Link>> all =
                            vertex.links.entrySet().iterator();
                    all.hasNext(); ) {
                Map.Entry<CallGraphVertex, Link> entry = all.next();
                Link link = entry.getValue();
                if (vertex.id < entry.getKey().id) {
                    link.messages = link.fresh + Math.min(FADING * link.messages, borneOut * link.fresh + UNCONFIRMED);
                    link.fresh = 0;
                    if (link.messages < NEGLIGIBLE_MESSAGES) {
                        entry.getKey().links.remove(vertex);
                        all.remove();
                        linkCount--;
                    }
                }
            }
        }
        for (CallGraphVertex vertex : vertices.values()) {
            if (vertex.links.keySet().stream().allMatch(other -> other.node == vertex.node)) {
                vertex.apartSince = now;
            }
        }
    }

    /** Those with a history go only to make room, the oldest first. */
    private void forgetIdle() {
        for (Iterator<CallGraphVertex> all = vertices.values().iterator(); all.hasNext(); ) {
            CallGraphVertex vertex = all.next();
            boolean crowded = vertices.size() > MOST_VERTICES * 3 / 4;
            if (vertex.isObject()
                    && !vertex.isInUse()
                    && (crowded || (vertex.history.isBlank() && !vertex.hasMoved()))) {
                all.remove();
            }
        }
    }
}
