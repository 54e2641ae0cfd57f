package jp.internal.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jp.gen.ObjectMovedError;
import jp.internal.cluster.DeadNodes;
import jp.internal.cluster.Job;
import jp.internal.directory.DirectoryEntry;
import jp.internal.directory.ObjectDirectory;
import jp.internal.directory.ObjectLocation;
import jp.lang.RemoteError;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/** Finds an object that has moved. */
public final class ObjectLocator {
    private static final class Remote {
        static final RuntimeOperation LOCATE = RuntimeOperation.ofStatic(Remote.class, "locate", args -> {
            ObjectEntry entry = args.table().directory().find((Long) args.get(0));
            return entry == null ? null : locate(entry);
        });

        static final RuntimeOperation TRACE = RuntimeOperation.ofStatic(Remote.class, "trace", args -> {
            long[] ids = (long[]) args.get(0);
            @Nullable ObjectLocation[] homes = new ObjectLocation[ids.length];
            for (int i = 0; i < ids.length; i++) {
                ObjectEntry entry = args.table().directory().find(ids[i]);
                homes[i] = entry == null ? null : locate(entry);
            }
            return homes;
        });

        static final RuntimeOperation WHERE = RuntimeOperation.of(
                        Remote.class,
                        Handle.class,
                        "where",
                        (self, args) -> args.job().node())
                .reading();
    }

    private ObjectLocator() {}

    /** The node where an object lives now. */
    public static int nodeOf(Object object) {
        if (ObjectGuard.CACHING && object instanceof Handle handle) {
            CacheState cacheState = handle.cacheState;
            if (cacheState != null && cacheState.isAtHome(handle)) {
                return Handles.jobOf(handle).node();
            }
        }
        return ObjectGuard.ENABLED && object instanceof Handle handle
                ? Remote.WHERE.ask(handle, Integer.class)
                : Handles.nodeOf(object);
    }

    /** Corrects a stand-in whose call did not find the object, so that the call can be made again. */
    public static void follow(Handle object, ObjectMovedError news) {
        ObjectEntry entry = Objects.requireNonNull(object.entry);
        if (news.moves() == MoveDeadlockAvoidance.UNDER_WAY) {
            MoveDeadlockAvoidance.await(entry, news.node());
            return;
        }
        if (entry.table.directory().learn(entry, new ObjectLocation(news.node(), news.moves()))) {
            return;
        }
        DeadNodes dead = entry.job().deadNodes();
        if (locate(entry) == null
                && (!dead.any() || search(entry.job(), List.of(entry)).isEmpty())) {
            String why = dead.any() ? String.join("; ", dead.all().values()) + "." : "it was collected";
            throw new RemoteError("No node has this " + object.getClass().getName() + " any more: " + why, null, false);
        }
    }

    /** For a call that could not be sent: throws {@link ObjectMovedError} if its node is dead, and the object had left in time. */
    public static void checkEscaped(Job job, RemoteReference target) {
        if (target.objectNumber() < 0 && job.isDead(job.nodeOf(target.peer()))) {
            ObjectEntry entry = RemoteObjectTable.of(job).directory().find(target.objectNumber());
            if (entry != null && !search(entry.job(), List.of(entry)).isEmpty()) {
                throw entry.moved();
            }
        }
    }

    /**
     * Finds objects whose chains of lenders may lead to a dead node, and gives those that are alive. The node that lent one to
     * the dead still has a whole chain, or else this one has been given a new one.
     */
    public static List<ObjectEntry> search(Job job, List<ObjectEntry> wanted) {
        List<ObjectEntry> found = new ArrayList<>();
        List<ObjectEntry> missing = wanted.stream().filter(entry -> !entry.lost).toList();

        // This node is asked first and last.
        for (int step = 0; step <= job.nodeCount() && !missing.isEmpty(); step++) {
            Object answer =
                    askUnlessDead(job, Remote.TRACE, (job.node() + step) % job.nodeCount(), ObjectEntry.idsOf(missing));
            if (answer instanceof ObjectLocation[] homes) {
                List<ObjectEntry> rest = new ArrayList<>();
                for (int i = 0; i < homes.length; i++) {
                    if (homes[i] != null) {
                        RemoteObjectTable.of(job).directory().learn(missing.get(i), homes[i]);
                    }
                    (homes[i] != null ? found : rest).add(missing.get(i));
                }
                missing = rest;
            }
        }
        missing.forEach(entry -> entry.lost = true);
        return found;
    }

    private static @Nullable Object askUnlessDead(Job job, RuntimeOperation question, int node, Object argument) {
        try {
            return job.isDead(node) ? null : question.callNode(job, node, argument);
        } catch (RemoteError e) {
            if (job.isDead(node)) {
                return null;
            }
            throw e;
        }
    }

    /** Asks along the chain of lenders. Gives null if that no longer knows the object, or leads to a dead node. */
    private static @Nullable ObjectLocation locate(ObjectEntry entry) {
        ObjectDirectory<ObjectEntry> directory = entry.table.directory();
        while (true) {
            ObjectLocation before;
            int lender;
            synchronized (directory) {
                before = entry.location();
                lender = directory.lenderOf(entry);
            }
            if (lender == DirectoryEntry.NOBODY) {
                return before;
            }
            if (askUnlessDead(entry.job(), Remote.LOCATE, lender, entry.id) instanceof ObjectLocation found) {
                directory.learn(entry, found);
                return found;
            }
            // The lender forgets the object only after this node has let go: because it has moved here, or is unused.
            if (entry.location().moves() == before.moves()) {
                return null;
            }
        }
    }
}
