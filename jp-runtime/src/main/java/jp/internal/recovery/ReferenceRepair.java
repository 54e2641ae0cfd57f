package jp.internal.recovery;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import jp.internal.cluster.Job;
import jp.internal.directory.ObjectDirectory;
import jp.internal.directory.ObjectLocation;
import jp.internal.objects.Companions;
import jp.internal.objects.Handle;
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
    public interface Mourner {
        /** This can be said more than once. It must not wait. */
        void died(int node, boolean hadReference);
    }

    private static final Map<Handle, Mourner> MOURNERS = Collections.synchronizedMap(new WeakHashMap<>());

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
                    ObjectEntry identity = args.table().directory().find(id);
                    Handle object = identity == null ? null : identity.handle();
                    // The map would run the program's hashCode.
                    Mourner mourner =
                            object != null && Companions.isBuiltIn(object.getClass()) ? MOURNERS.get(object) : null;
                    if (mourner != null) {
                        mourner.died((Integer) args.get(1), true);
                    }
                }
                return null;
            });

    private ReferenceRepair() {}

    /** The object must not move, and the mourner must not refer to it. */
    public static void register(Handle object, Mourner mourner) {
        MOURNERS.put(object, mourner);
    }

    /** This node's share, for all the nodes that have died so far. After a {@code RemoteError} it can start again. */
    public static void mend(Job job, List<Integer> dead) {
        ObjectDirectory<ObjectEntry> directory = RemoteObjectTable.of(job).directory();
        for (int node : dead) {
            for (Mourner mourner : MOURNERS.values().toArray(new Mourner[0])) {
                mourner.died(node, false);
            }
            byHome(job, directory.lentTo(node))
                    .forEach((home, lent) -> WAS_LENT.callNode(
                            job,
                            home,
                            ObjectEntry.idsOf(lent),
                            node,
                            job.deadNodes().obituaryOf(node)));
        }
        List<ObjectEntry> adrift = directory.adrift();
        while (!adrift.isEmpty()) {
            byHome(job, adrift).forEach((home, entries) -> borrowAnew(job, home, entries));
            adrift = directory.adrift();
            // Without moves, a location is exact, so the rest lived on the dead.
            adrift = ObjectGuard.ENABLED ? ObjectLocator.search(job, adrift) : List.of();
        }
    }

    /** Leaves out those that were last heard of on a dead node. */
    private static Map<Integer, List<ObjectEntry>> byHome(Job job, List<ObjectEntry> identities) {
        Map<Integer, List<ObjectEntry>> groups = identities.stream()
                .collect(Collectors.groupingBy(
                        identity -> identity.location().node(), Collectors.toCollection(ArrayList::new)));
        groups.keySet().removeIf(job::isDead);
        return groups;
    }

    private static void borrowAnew(Job job, int home, List<ObjectEntry> identities) {
        int self = job.node();
        if (home == self) {
            // They have moved here meanwhile.
            return;
        }
        ObjectLocation[] homes = (ObjectLocation[])
                Objects.requireNonNull(ADOPT.callNode(job, home, ObjectEntry.idsOf(identities), self));
        for (int i = 0; i < homes.length; i++) {
            if (homes[i] != null) {
                RemoteObjectTable.of(job).directory().borrowAnew(identities.get(i), homes[i]);
            }
        }
    }

    public static void writeOff(Job job, List<Integer> dead) {
        for (int node : dead) {
            RemoteObjectTable.of(job).directory().writeOff(node);
        }
    }
}
