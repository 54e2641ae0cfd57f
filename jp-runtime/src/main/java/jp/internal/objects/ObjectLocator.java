package jp.internal.objects;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import jp.gen.ObjectMovedError;
import jp.internal.cluster.DeadNodes;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.directory.DirectoryEntry;
import jp.internal.directory.ObjectDirectory;
import jp.internal.directory.ObjectLocation;
import jp.lang.RemoteError;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/** Finds an object that has moved. */
public final class ObjectLocator {
    /** Runs an operation on all live nodes at once. Each answer gives its result, or throws its failure. */
    public interface Survey {
        List<? extends Supplier<@Nullable Object>> ask(RuntimeOperation question, Object argument);
    }

    private static final NodeLocal<AtomicReference<Survey>> SURVEY = new NodeLocal<>() {
        @Override
        protected AtomicReference<Survey> create(Job job) {
            return new AtomicReference<>();
        }
    };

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

    /** A job that can lose nodes needs this for {@link #search}. */
    public static void searchWith(Job job, Survey survey) {
        SURVEY.get(job).set(survey);
    }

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
     * the dead still has a whole chain, or else this one has been given a new one. So this node is asked first and last.
     */
    public static List<ObjectEntry> search(Job job, List<ObjectEntry> wanted) {
        Survey here =
                (question, ids) -> List.<Supplier<@Nullable Object>>of(() -> question.callNode(job, job.node(), ids));
        List<ObjectEntry> found = new ArrayList<>();
        List<ObjectEntry> missing = wanted.stream().filter(entry -> !entry.lost).toList();
        RemoteError failure = null;
        for (Survey survey :
                List.of(here, Objects.requireNonNullElse(SURVEY.get(job).get(), here), here)) {
            if (missing.isEmpty()) {
                break;
            }
            BitSet traced = new BitSet();
            for (Supplier<@Nullable Object> answer : survey.ask(Remote.TRACE, ObjectEntry.idsOf(missing))) {
                try {
                    @Nullable ObjectLocation[] homes = (ObjectLocation[]) Objects.requireNonNull(answer.get());
                    for (int i = 0; i < homes.length; i++) {
                        if (homes[i] != null) {
                            RemoteObjectTable.of(job).directory().learn(missing.get(i), homes[i]);
                            traced.set(i);
                        }
                    }
                } catch (RemoteError e) {
                    failure = e;
                }
            }
            List<ObjectEntry> rest = new ArrayList<>();
            for (int i = 0; i < missing.size(); i++) {
                (traced.get(i) ? found : rest).add(missing.get(i));
            }
            missing = rest;
        }
        if (failure != null && !missing.isEmpty()) {
            // The node that could not be asked may have them.
            throw failure;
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
