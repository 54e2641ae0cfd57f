package jp.internal.shared;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import jp.internal.shared.protocol.Coherence;
import jp.internal.shared.protocol.Replica;

/** One node's part in a collection: it finds out which shared arrays its program still refers to. */
final class ArraySurvey {
    /** How far a node goes to learn whether its program refers to an array. Each way lets go of the Java array, and collects. */
    enum Probe {
        /** Only if other nodes have all that is in it. */
        COPY,
        /** If need be, with a backup of the elements. */
        WITH_BACKUP,
        /** In any case, since no other node can want the elements. */
        LAST_HOLDER
    }

    /** Whether a node's program refers to an array. */
    enum Claim {
        NONE,
        /** It may, and the node holds a mere copy. */
        COPY,
        /** It may, and the Java array holds something that exists nowhere else. */
        ORIGINAL,
        IN_USE
    }

    /** @param rows the ids of the arrays that this node's copy holds */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Report(long id, Claim claim, long referencesOut, long uses, long[] rows) {}

    private final NodeArrays arrays;
    private final Coherence node;
    private final ReentrantLock turn = new ReentrantLock();

    ArraySurvey(NodeArrays arrays) {
        this.arrays = arrays;
        this.node = arrays.node;
    }

    /** Probes the copies that are no rows. Rows are left alone until their matrix has proved to be garbage. */
    List<Report> begin() {
        Map<Long, Probe> probes = new HashMap<>();
        synchronized (node) {
            arrays.publishedBytes = 0;
            Collection<Replica> all = node.replicas();
            all.forEach(array -> probes.put(array.id(), Probe.COPY));
            for (Replica array : all) {
                if (array instanceof ReferenceArray parent) {
                    parent.forEachRow(row -> probes.remove(row.id()));
                }
            }
        }
        return take(probes, Map.of());
    }

    /** @param uses for {@link Probe#LAST_HOLDER}, what each array's report last said */
    List<Report> take(Map<Long, Probe> probes, Map<Long, Long> uses) {
        Set<Long> probed = new HashSet<>();
        turn.lock();
        try {
            List<Long> left = new ArrayList<>(probes.keySet());
            while (!left.isEmpty()) {
                probeSome(left, probes, uses, probed);
            }
            return report(probed);
        } finally {
            turn.unlock();
        }
    }

    /** Takes as many as there is room to back up. */
    private void probeSome(List<Long> left, Map<Long, Probe> probes, Map<Long, Long> uses, Set<Long> probed) {
        List<SharedArray> begun = new ArrayList<>();
        try {
            for (long room = ArrayCollector.freeBytes() / 2; !left.isEmpty() && room >= 0; ) {
                long id = left.remove(left.size() - 1);
                synchronized (node) {
                    if (node.find(id) instanceof SharedArray array && array.isHandedOut()) {
                        begun.add(array);
                        boolean alone = probes.get(id) == Probe.LAST_HOLDER && uses.getOrDefault(id, -1L) == array.uses;
                        if (!array.mustStay() || alone) {
                            array.letGo();
                            probed.add(id);
                        } else if (probes.get(id) == Probe.WITH_BACKUP
                                && array instanceof PrimitiveArray primitives
                                && primitives.probeWithBackup()) {
                            room -= array.bytes();
                            probed.add(id);
                        }
                    }
                }
            }
            if (!begun.isEmpty()) {
                System.gc();
            }
        } finally {
            synchronized (node) {
                begun.forEach(SharedArray::endProbe);
            }
        }
    }

    private List<Report> report(Set<Long> probed) {
        synchronized (node) {
            Set<Long> underWay = new HashSet<>();
            node.forEachUnpublished(array -> underWay.add(array.id()));
            node.forEachPatchUnderWay(patch -> {
                for (Object value : patch.values() instanceof Object[] values ? values : new Object[0]) {
                    if (value instanceof ArrayName row) {
                        underWay.add(row.id());
                    }
                }
            });
            List<Report> reports = new ArrayList<>();
            for (Replica replica : node.replicas()) {
                SharedArray array = (SharedArray) replica;
                List<Long> rows = new ArrayList<>();
                if (array instanceof ReferenceArray parent) {
                    parent.forEachRow(row -> rows.add(row.id()));
                }
                Claim claim =
                        underWay.contains(array.id()) ? Claim.IN_USE : claimOf(array, probed.contains(array.id()));
                long[] ids = rows.stream().mapToLong(Long::longValue).toArray();
                reports.add(new Report(array.id(), claim, array.referencesOut, array.uses, ids));
            }
            return reports;
        }
    }

    private static Claim claimOf(SharedArray array, boolean probed) {
        if (!array.isHandedOut()) {
            return Claim.NONE;
        } else if (probed || (array instanceof ReferenceArray parent && parent.hasVariables())) {
            return Claim.IN_USE;
        }
        return array.mustStay() ? Claim.ORIGINAL : Claim.COPY;
    }

    void free(long[] ids) {
        synchronized (node) {
            for (long id : ids) {
                if (node.find(id) instanceof SharedArray array) {
                    node.remove(id);
                    array.free();
                }
            }
            arrays.prune();
        }
    }
}
