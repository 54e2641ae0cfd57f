package jp.internal.checkpoint;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import jp.internal.checkpoint.store.PartIndex;
import jp.internal.checkpoint.store.PartIndex.Kind;
import jp.internal.checkpoint.store.PartIndex.Piece;
import jp.internal.checkpoint.store.PartIndex.Unit;

/**
 * Which node restores what. Every node makes the same plan from the indexes.
 *
 * <p>On as many nodes as before, everything returns to its node. Otherwise the parts are laid in a row, and that is cut into stretches
 * of equal weight, so neighbours stay neighbours. Remote objects and shared arrays each have a row, so a worker and the rows that it
 * wrote meet again. A part is only cut if the nodes would be too uneven, and a cluster only if it is too heavy for one node.
 */
final class RestorePlan {
    /** An object also brings work, so that a small one counts for this many bytes more. */
    private static final long OBJECT_WEIGHT = 1024;

    /** Parts stay whole if no node then gets more than its share times this. That lets three parts go to two nodes. */
    private static final double MOST_IMBALANCE = 1.35;

    /** A group of units, or a shared array. */
    private static final class Item {
        final int part;
        final int cluster;
        long weight;
        int node = -1;

        Item(int part, int cluster) {
            this.part = part;
            this.cluster = cluster;
        }
    }

    private final List<Integer> nodes;
    private final int partCount;
    private final List<Map<Integer, Item>> groups = new ArrayList<>();
    private final Map<JobReference, Item> items = new HashMap<>();

    /** @param fixed the nodes of the objects and arrays that exist already, and only get their contents */
    RestorePlan(List<PartIndex> indexes, List<Integer> nodes, int caller, Map<JobReference, Integer> fixed)
            throws IOException {
        this.nodes = nodes;
        partCount = indexes.size();
        List<Item> objects = new ArrayList<>();
        for (int part = 0; part < partCount; part++) {
            groups.add(groupsOf(part, indexes.get(part), caller, fixed));
            groups.get(part).values().stream()
                    .filter(group -> group.node < 0)
                    .sorted(Comparator.comparingInt(group -> group.cluster))
                    .forEach(objects::add);
        }
        spread(objects);
        spread(arraysOf(indexes, fixed));
    }

    private Map<Integer, Item> groupsOf(int part, PartIndex index, int caller, Map<JobReference, Integer> fixed)
            throws IOException {
        Map<Integer, Item> ofPart = new LinkedHashMap<>();
        for (Unit unit : index.units()) {
            Item group = ofPart.computeIfAbsent(unit.group(), first -> new Item(part, unit.cluster()));
            group.weight += OBJECT_WEIGHT + unit.bytes();
            JobReference name = new JobReference(false, unit.identity().id());
            if (unit.kind() == Kind.OBJECT) {
                items.put(name, group);
            }
            int node = unit.kind() == Kind.STATICS ? 0 : fixed.getOrDefault(name, group.node);
            if (group.node >= 0 && group.node != node) {
                throw new IOException(
                        "objects that static final variables hold have local objects in common, but are now on the"
                                + " nodes " + group.node + " and " + node + ". Place them with @at, or remove final.");
            }
            group.node = node;
        }
        for (Unit unit : index.units()) {
            Item group = Objects.requireNonNull(ofPart.get(unit.group()));
            group.node = unit.kind() == Kind.ROOT && group.node < 0 ? caller : group.node;
        }
        return ofPart;
    }

    /** An array belongs to the part that has most of it. */
    private List<Item> arraysOf(List<PartIndex> indexes, Map<JobReference, Integer> fixed) {
        Map<JobReference, Piece> largest = new LinkedHashMap<>();
        Map<JobReference, Long> weights = new HashMap<>();
        for (int part = 0; part < partCount; part++) {
            for (Piece piece : indexes.get(part).pieces()) {
                JobReference name = new JobReference(true, piece.array());
                Piece before = largest.get(name);
                if (before == null || piece.bytes() > before.bytes()) {
                    largest.put(name, piece);
                    items.put(name, new Item(part, -1));
                }
                weights.merge(name, piece.bytes() + 1, Long::sum);
            }
        }
        List<Item> arrays = new ArrayList<>();
        for (JobReference name : largest.keySet()) {
            Item array = Objects.requireNonNull(items.get(name));
            array.weight = weights.getOrDefault(name, 0L);
            array.node = fixed.getOrDefault(name, -1);
            if (array.node < 0) {
                arrays.add(array);
            }
        }
        arrays.sort(Comparator.comparingInt(array -> array.part));
        return arrays;
    }

    private void spread(List<Item> row) {
        if (nodes.size() == partCount) {
            row.forEach(item -> item.node = nodes.get(item.part));
            return;
        }
        double share = row.stream().mapToDouble(item -> item.weight).sum() / nodes.size();
        if (cut(runsOf(row, item -> item.part), share) <= MOST_IMBALANCE * share && nodes.size() < partCount) {
            return;
        }
        List<List<Item>> runs = new ArrayList<>();
        for (List<Item> cluster :
                runsOf(row, item -> (long) item.part << Integer.SIZE | (item.cluster & 0xFFFFFFFFL))) {
            // Each side of a cut through a few objects would make remote calls to the other all the time.
            if (cluster.get(0).cluster >= 0 && (weightOf(cluster) <= MOST_IMBALANCE * share || cluster.size() <= 2)) {
                runs.add(cluster);
            } else {
                cluster.forEach(item -> runs.add(List.of(item)));
            }
        }
        cut(runs, share);
    }

    private static long weightOf(List<Item> run) {
        return run.stream().mapToLong(item -> item.weight).sum();
    }

    private static List<List<Item>> runsOf(List<Item> row, ToLongFunction<Item> key) {
        List<List<Item>> runs = new ArrayList<>();
        for (int first = 0, end = 1; first < row.size(); end++) {
            if (end == row.size() || key.applyAsLong(row.get(end)) != key.applyAsLong(row.get(first))) {
                runs.add(row.subList(first, end));
                first = end;
            }
        }
        return runs;
    }

    /** Gives each run to the node whose stretch has its middle, and returns the heaviest node's weight. */
    private long cut(List<List<Item>> runs, double share) {
        long[] loads = new long[nodes.size()];
        long before = 0;
        long most = 0;
        for (List<Item> run : runs) {
            long weight = weightOf(run);
            int stretch = Math.min(nodes.size() - 1, (int) ((before + weight / 2.0) / share));
            run.forEach(item -> item.node = nodes.get(stretch));
            before += weight;
            loads[stretch] += weight;
            most = Math.max(most, loads[stretch]);
        }
        return most;
    }

    int nodeOf(int part, Unit unit) {
        return Objects.requireNonNull(groups.get(part).get(unit.group())).node;
    }

    /** Gives -1 for a reference to something that the checkpoint lacks. */
    int nodeOf(JobReference reference) {
        Item item = items.get(reference);
        return item == null ? -1 : item.node;
    }
}
