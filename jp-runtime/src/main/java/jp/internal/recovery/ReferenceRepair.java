package jp.internal.recovery;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.directory.ObjectDirectory;
import jp.internal.directory.ObjectLocation;
import jp.internal.objects.Companions;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/**
 * Repairs the object space after a death. A reference that came through the dead node is borrowed anew from its object's home.
 * Only when every node has done so are the loans to the dead node written off, since they are what keeps those objects.
 */
public final class ReferenceRepair {
    /** Something at an object's home that must hear of a death. */
    public interface DeathListener {
        /** This can be said more than once. It must not wait. */
        void died(int node, boolean hadReference);
    }

    private static final NodeLocal<Map<Handle, DeathListener>> LISTENERS = new NodeLocal<>() {
        @Override
        protected Map<Handle, DeathListener> create(Job job) {
            return Collections.synchronizedMap(new WeakHashMap<>());
        }
    };

    private static final RuntimeOperation ADOPT = RuntimeOperation.ofStatic(ReferenceRepair.class, "adopt", args -> {
        long[] ids = (long[]) args.get(0);
        @Nullable ObjectLocation[] homes = new ObjectLocation[ids.length];
        for (int i = 0; i < ids.length; i++) {
            homes[i] = args.table().directory().lendFromHome(ids[i], (Integer) args.get(1));
        }
        return homes;
    });

    private static final RuntimeOperation WAS_LENT =
            RuntimeOperation.ofStatic(ReferenceRepair.class, "wasLent", args -> {
                args.job().recordDeath((Integer) args.get(1), (String) args.get(2));
                for (long id : (long[]) args.get(0)) {
                    ObjectEntry entry = args.table().directory().find(id);
                    Handle object = entry == null ? null : entry.handle();
                    // The map would run the program's hashCode.
                    DeathListener listener = object != null && Companions.isBuiltIn(object.getClass())
                            ? LISTENERS.get(args.job()).get(object)
                            : null;
                    if (listener != null) {
                        listener.died((Integer) args.get(1), true);
                    }
                }
                return null;
            });

    private ReferenceRepair() {}

    /** The object must not move, and the listener must not refer to it. */
    public static void register(Handle object, DeathListener listener) {
        LISTENERS.get(Handles.jobOf(object)).put(object, listener);
    }

    /** This node's share, for all the nodes that have died so far. After a {@code RemoteError} it can start again. */
    public static void repair(Job job, List<Integer> dead) {
        ObjectDirectory<ObjectEntry> directory = RemoteObjectTable.of(job).directory();
        for (int node : dead) {
            for (DeathListener listener : LISTENERS.get(job).values().toArray(new DeathListener[0])) {
                listener.died(node, false);
            }
            byHome(job, directory.lentTo(node))
                    .forEach((home, lent) -> WAS_LENT.callNode(
                            job,
                            home,
                            ObjectEntry.idsOf(lent),
                            node,
                            job.deadNodes().deathReasonOf(node)));
        }
        List<ObjectEntry> cutOffByDeath = directory.cutOffByDeath();
        while (!cutOffByDeath.isEmpty()) {
            byHome(job, cutOffByDeath).forEach((home, entries) -> borrowAnew(job, home, entries));
            cutOffByDeath = directory.cutOffByDeath();
            // Without moves, a location is exact, so the rest lived on the dead.
            cutOffByDeath = ObjectGuard.ENABLED ? ObjectLocator.search(job, cutOffByDeath) : List.of();
        }
    }

    /** Leaves out those that were last heard of on a dead node. */
    private static Map<Integer, List<ObjectEntry>> byHome(Job job, List<ObjectEntry> entries) {
        Map<Integer, List<ObjectEntry>> groups = entries.stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.location().node(), Collectors.toCollection(ArrayList::new)));
        groups.keySet().removeIf(job::isDead);
        return groups;
    }

    private static void borrowAnew(Job job, int home, List<ObjectEntry> entries) {
        int self = job.node();
        if (home == self) {
            // They have moved here meanwhile.
            return;
        }
        ObjectLocation[] homes =
                (ObjectLocation[]) Objects.requireNonNull(ADOPT.callNode(job, home, ObjectEntry.idsOf(entries), self));
        for (int i = 0; i < homes.length; i++) {
            if (homes[i] != null) {
                RemoteObjectTable.of(job).directory().borrowAnew(entries.get(i), homes[i]);
            }
        }
    }

    public static void writeOff(Job job, List<Integer> dead) {
        for (int node : dead) {
            RemoteObjectTable.of(job).directory().writeOff(node);
        }
    }
}
