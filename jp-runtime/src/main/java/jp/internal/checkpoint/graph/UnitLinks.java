package jp.internal.checkpoint.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jp.internal.checkpoint.store.PartIndex.Identity;
import jp.internal.checkpoint.store.PartIndex.Kind;
import jp.internal.checkpoint.store.PartIndex.Unit;

/** The units of a part as they are written, and which of them must or should be restored on one node. */
final class UnitLinks {
    /** @param strong whether the two must stay together */
    private record Link(int unit, long object, boolean strong) {}

    private final List<Unit> units = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private final Map<Long, Integer> unitOfObject = new HashMap<>();

    // By unit: the id of its first entry, and its parent in a forest of groups.
    private int[] firstIds = new int[16];
    private int[] groups = new int[16];

    private int current = -1;

    void begin(Kind kind, int type, Identity identity, long offset, int firstId) {
        current = units.size();
        units.add(new Unit(kind, type, identity, 0, 0, offset, 0));
        if (current == groups.length) {
            groups = Arrays.copyOf(groups, 2 * current);
            firstIds = Arrays.copyOf(firstIds, 2 * current);
        }
        groups[current] = current;
        firstIds[current] = firstId;
        if (kind == Kind.OBJECT) {
            unitOfObject.put(identity.id(), current);
        }
    }

    void end(long position) {
        Unit unit = units.get(current);
        units.set(
                current,
                new Unit(unit.kind(), unit.type(), unit.identity(), 0, 0, unit.offset(), position - unit.offset()));
    }

    /** The current unit refers to an entry that it or an earlier unit has. */
    void shares(int id) {
        int low = 0;
        for (int high = current; low < high && id < firstIds[current]; ) {
            int middle = (low + high + 1) >>> 1;
            low = firstIds[middle] <= id ? middle : low;
            high = firstIds[middle] <= id ? high : middle - 1;
        }
        if (id < firstIds[current]) {
            unite(groups, current, low);
        }
    }

    /** The current unit works only on that remote object's node. */
    void needs(long object) {
        links.add(new Link(current, object, true));
    }

    /** The root and the statics refer to everything, and so say nothing about what belongs together. */
    void refersTo(long object) {
        if (units.get(current).kind() == Kind.OBJECT) {
            links.add(new Link(current, object, false));
        }
    }

    List<Unit> finish() {
        follow(groups, true);
        int[] clusters = groups.clone();
        follow(clusters, false);
        return IntStream.range(0, units.size())
                .mapToObj(index -> {
                    Unit unit = units.get(index);
                    int group = firstOf(groups, index);
                    int cluster = firstOf(clusters, index);
                    return new Unit(
                            unit.kind(), unit.type(), unit.identity(), group, cluster, unit.offset(), unit.bytes());
                })
                .toList();
    }

    private void follow(int[] parents, boolean strong) {
        for (Link link : links) {
            Integer other = unitOfObject.get(link.object);
            if (other != null && link.strong == strong) {
                unite(parents, link.unit, other);
            }
        }
    }

    private static void unite(int[] parents, int one, int other) {
        int first = firstOf(parents, one);
        int second = firstOf(parents, other);
        parents[Math.max(first, second)] = Math.min(first, second);
    }

    private static int firstOf(int[] parents, int unit) {
        int at = unit;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }
}
