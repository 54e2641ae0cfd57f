package jp.internal.shared;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import jp.internal.shared.protocol.ArrayName;
import jp.internal.shared.protocol.Coherence;
import jp.internal.shared.protocol.Replica;

/** One node's part in a collection: it finds out which shared arrays its program still refers to. */
final class ArraySurvey {
    /** Whether a node's program refers to an array. */
    enum Claim {
        NONE,
        /** It may: only a probe would tell. */
        UNPROBED,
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

    /** Probes the arrays that are no rows. Rows are left alone until their matrix has proved to be garbage. */
    List<Report> begin() {
        Set<Long> roots = new HashSet<>();
        synchronized (node) {
            arrays.publishedBytes = 0;
            Collection<Replica> all = node.replicas();
            all.forEach(array -> roots.add(array.id()));
            for (Replica array : all) {
                if (array instanceof ReferenceArray parent) {
                    parent.forEachRow(row -> roots.remove(row.id()));
                }
            }
        }
        return take(roots);
    }

    /** Lets go of these arrays during a full collection, and then reports on all. */
    List<Report> take(Set<Long> probed) {
        turn.lock();
        try {
            probe(probed);
            return report(probed);
        } finally {
            turn.unlock();
        }
    }

    private void probe(Set<Long> ids) {
        List<SharedArray> begun = new ArrayList<>();
        try {
            for (long id : ids) {
                synchronized (node) {
                    if (node.find(id) instanceof SharedArray array && array.isHandedOut()) {
                        begun.add(array);
                        array.beginProbe();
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
        return Claim.UNPROBED;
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
