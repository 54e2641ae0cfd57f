package jp.internal.checkpoint;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import jp.internal.checkpoint.store.PartIndex;
import jp.internal.checkpoint.store.PartIndex.Kind;
import jp.internal.checkpoint.store.PartIndex.Piece;
import jp.internal.checkpoint.store.PartIndex.Unit;

/**
 * Which node restores what. Every node makes the same plan. It holds one index at a time, and keeps 12 bytes for each remote object.
 *
 * <p>On as many nodes as before, everything returns to its node. Otherwise the parts are laid in a row, and that is cut into stretches
 * of equal weight, so neighbours stay neighbours. Remote objects and shared arrays each have a row, so a worker and the rows that it
 * wrote meet again. A part is only cut if the nodes would be too uneven, and a cluster only if it is too heavy for one node.
 */
final class RestorePlan {
    /** An object also brings work, so that a small one counts for this many bytes more. */
    private static final long OBJECT_WEIGHT = 1024;

    /** How far over its share a node may go, so that a part or a cluster stays whole. That lets three parts go to two nodes. */
    private static final double MOST_IMBALANCE = 1.35;

    private static final int NOWHERE = -1;

    interface Indexes {
        PartIndex read(int part) throws IOException;
    }

    /** A group of units, or a shared array. */
    private static final class Item {
        /** An array's is its own. */
        final long cluster;

        long weight;
        int node = NOWHERE;

        // For an array: the part that has most of it, and how much.
        int part;
        long mostBytes = -1;

        Item(long cluster) {
            this.cluster = cluster;
        }
    }

    /** Deals out items in the order of their parts. */
    private final class Row {
        private final double share;
        private final int[] nodeOfPart;
        private final boolean keepsParts;
        private long dealt;

        Row(long[] partWeights) {
            share = Math.max(1, LongStream.of(partWeights).sum()) / (double) nodes.size();
            nodeOfPart = new int[partWeights.length];
            Map<Integer, Long> loads = new HashMap<>();
            for (int part = 0; part < partWeights.length; part++) {
                nodeOfPart[part] = nodes.size() == partWeights.length ? nodes.get(part) : next(partWeights[part]);
                loads.merge(nodeOfPart[part], partWeights[part], Long::sum);
            }
            dealt = 0;
            keepsParts = nodes.size() == partWeights.length
                    || (nodes.size() < partWeights.length
                            && loads.values().stream().allMatch(load -> load <= MOST_IMBALANCE * share));
        }

        /** The node whose stretch has the middle of the next so much weight. */
        private int next(long weight) {
            dealt += weight;
            return nodes.get(Math.min(nodes.size() - 1, (int) ((dealt - weight / 2.0) / share)));
        }

        void deal(int part, List<Item> items) {
            Map<Long, List<Item>> clusters = items.stream()
                    .collect(Collectors.groupingBy(item -> item.cluster, LinkedHashMap::new, Collectors.toList()));
            for (List<Item> cluster : clusters.values()) {
                // To part a pair would cost more in calls than it gains.
                if (keepsParts || weightOf(cluster) <= MOST_IMBALANCE * share || cluster.size() <= 2) {
                    int node = keepsParts ? nodeOfPart[part] : next(weightOf(cluster));
                    cluster.forEach(item -> item.node = node);
                } else {
                    cluster.forEach(item -> item.node = next(item.weight));
                }
            }
        }
    }

    private final List<Integer> nodes;
    private final int caller;
    private final Map<JobReference, Integer> fixed;
    private final Map<Long, Item> arrays = new LinkedHashMap<>();

    /** Sorted. */
    private final long[] objectIds;

    private final int[] objectNodes;
    private int rootNode;

    /** @param fixed the nodes of the objects and arrays that exist already, and only get their contents */
    RestorePlan(int parts, Indexes indexes, List<Integer> nodes, int caller, Map<JobReference, Integer> fixed)
            throws IOException {
        this.nodes = nodes;
        this.caller = caller;
        this.fixed = fixed;
        long[] weights = new long[parts];
        LongStream.Builder ids = LongStream.builder();
        for (int part = 0; part < parts; part++) {
            PartIndex index = indexes.read(part);
            weights[part] = weightOf(free(groupsOf(index)));
            index.units().stream()
                    .filter(unit -> unit.kind() == Kind.OBJECT)
                    .forEach(unit -> ids.add(unit.identity().id()));
            addArrays(part, index);
        }
        objectIds = ids.build().sorted().toArray();
        objectNodes = new int[objectIds.length];
        Row row = new Row(weights);
        for (int part = 0; part < parts; part++) {
            dealObjects(row, part, indexes.read(part));
        }
        dealArrays(parts);
    }

    private static long weightOf(List<Item> items) {
        return items.stream().mapToLong(item -> item.weight).sum();
    }

    private static List<Item> free(Map<?, Item> items) {
        return items.values().stream().filter(item -> item.node == NOWHERE).toList();
    }

    private Map<Integer, Item> groupsOf(PartIndex index) throws IOException {
        Map<Integer, Item> groups = new LinkedHashMap<>();
        Item withRoot = null;
        for (Unit unit : index.units()) {
            Item group = groups.computeIfAbsent(unit.group(), first -> new Item(unit.cluster()));
            group.weight += OBJECT_WEIGHT + unit.bytes();
            int node = unit.kind() == Kind.STATICS
                    ? 0
                    : fixed.getOrDefault(new JobReference(false, unit.identity().id()), group.node);
            if (group.node != NOWHERE && group.node != node) {
                throw new IOException(
                        "objects that static final variables hold have local objects in common, but are now on the"
                                + " nodes " + group.node + " and " + node + ". Place them with @at, or remove final.");
            }
            group.node = node;
            withRoot = unit.kind() == Kind.ROOT ? group : withRoot;
        }
        if (withRoot != null) {
            withRoot.node = withRoot.node == NOWHERE ? caller : withRoot.node;
            rootNode = withRoot.node;
        }
        return groups;
    }

    private void dealObjects(Row row, int part, PartIndex index) throws IOException {
        Map<Integer, Item> groups = groupsOf(index);
        row.deal(part, free(groups));
        for (Unit unit : index.units()) {
            if (unit.kind() == Kind.OBJECT) {
                objectNodes[Arrays.binarySearch(objectIds, unit.identity().id())] =
                        Objects.requireNonNull(groups.get(unit.group())).node;
            }
        }
    }

    private void addArrays(int part, PartIndex index) {
        for (Piece piece : index.pieces()) {
            Item array = arrays.computeIfAbsent(piece.array(), Item::new);
            array.weight += piece.bytes() + 1;
            array.node = fixed.getOrDefault(new JobReference(true, piece.array()), NOWHERE);
            if (piece.bytes() > array.mostBytes) {
                array.mostBytes = piece.bytes();
                array.part = part;
            }
        }
    }

    private void dealArrays(int parts) {
        Map<Integer, List<Item>> byPart = free(arrays).stream().collect(Collectors.groupingBy(array -> array.part));
        long[] weights = new long[parts];
        Arrays.setAll(weights, part -> weightOf(byPart.getOrDefault(part, List.of())));
        Row row = new Row(weights);
        for (int part = 0; part < parts; part++) {
            row.deal(part, byPart.getOrDefault(part, List.of()));
        }
    }

    int nodeOf(Unit unit) {
        return switch (unit.kind()) {
            case ROOT -> rootNode;
            case STATICS -> 0;
            case OBJECT -> nodeOf(new JobReference(false, unit.identity().id()));
        };
    }

    /** Gives a negative number for a reference to something that the checkpoint lacks. */
    int nodeOf(JobReference reference) {
        if (reference.isArray()) {
            Item array = arrays.get(reference.id());
            return array == null ? NOWHERE : array.node;
        }
        int place = Arrays.binarySearch(objectIds, reference.id());
        return place < 0 ? NOWHERE : objectNodes[place];
    }

    /** Whether any part has elements of a shared array. */
    boolean isWritten(JobReference array) {
        return Objects.requireNonNull(arrays.get(array.id())).mostBytes > 0;
    }
}
