package jp.internal.caching;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.inspect.CacheSafetyCheck;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectFields;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.internal.values.CopyPolicy;
import jp.lang.Cached;
import jp.lang.RemoteError;
import jp.lang.Resident;
import jp.spi.JobSettings;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CacheSettings;
import karmi.reference.spi.cache.CopyOffer;
import karmi.reference.spi.cache.LeaseBasedCacheProtocol;
import karmi.reference.spi.cache.StateSnapshots;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** Which objects are cached, and the calls by which a node gets a copy. */
public final class ObjectCaching {
    private static final boolean LOGS = JobSettings.CACHE_LOG.orElse(false);

    /** What a node knows of a class. */
    private static final class Kind {
        final boolean marked;
        final AtomicBoolean explained = new AtomicBoolean();

        /** Whether {@link #set} has switched any of its objects on. Only then is it worth asking for those of a class that is not marked. */
        volatile boolean switched;

        Kind(Class<?> type) {
            marked = type.isAnnotationPresent(Cached.class) && !Resident.class.isAssignableFrom(type);
        }
    }

    private static final RuntimeOperation OFFER = RuntimeOperation.ofStatic(ObjectCaching.class, "offer", args -> {
        Handle object = of(args.job()).find((Long) args.get(0));
        if (object == null || Handles.homeOf(object) != null) {
            return CopyOffer.BUSY;
        }
        return isWanted(object)
                ? ObjectCacheState.of(object).offer((Integer) args.get(1), (Long) args.get(2), (Long) args.get(3))
                : CopyOffer.NONE;
    });

    /** It enters as a writer, and so invalidates the copies. */
    private static final RuntimeOperation SET =
            RuntimeOperation.of(ObjectCaching.class, Handle.class, "set", (object, args) -> {
                ObjectCacheState.of(object).wanted = (Boolean) args.get(0);
                return null;
            });

    private static final RuntimeOperation WELCOME = RuntimeOperation.ofStatic(ObjectCaching.class, "welcome", args -> {
        of(args.job()).kinds.get((Class<?>) args.get(0)).switched = true;
        Handle object = of(args.job()).find((Long) args.get(1));
        ObjectCacheState cacheState = object == null ? null : ObjectCacheState.orNull(object);
        if (cacheState != null) {
            cacheState.replica.reconsider();
        }
        return null;
    });

    public static final StateSnapshots SNAPSHOTS = new StateSnapshots(CopyPolicy.INSTANCE);

    private static final NodeLocal<ObjectCaching> OF_NODE = new NodeLocal<>() {
        @Override
        protected ObjectCaching create(Job job) {
            return new ObjectCaching(job);
        }
    };

    private final Job job;
    private final RemoteObjectTable table;

    private final ClassValue<Kind> kinds = new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
            return new Kind(type);
        }
    };

    private volatile @Nullable LeaseBasedCacheProtocol copies;

    private ObjectCaching(Job job) {
        this.job = job;
        table = RemoteObjectTable.of(job);
    }

    public static ObjectCaching of(Job job) {
        return OF_NODE.get(job);
    }

    private static Kind kindOf(Handle object) {
        return of(Handles.jobOf(object)).kinds.get(object.getClass());
    }

    /** Made at first use, so that a malformed setting fails each use with its own message. */
    CacheProtocol consistency() {
        LeaseBasedCacheProtocol known = copies;
        return known != null ? known : start();
    }

    private synchronized CacheProtocol start() {
        LeaseBasedCacheProtocol known = copies;
        if (known == null) {
            known = new LeaseBasedCacheProtocol(CacheSettings.fromProperties(), InvalidationDelivery.invalidator(job));
            copies = known;
        }
        return known;
    }

    /** A copy that has expired is not invalidated, and may refer to objects that its original has dropped. */
    public void dropCopies() {
        LeaseBasedCacheProtocol known = copies;
        if (known != null) {
            known.dropCopies();
        }
    }

    @Nullable
    Handle find(long id) {
        ObjectEntry entry = table.directory().find(id);
        return entry == null ? null : entry.handle();
    }

    /** At a reader. */
    static boolean mayBeCached(Handle standIn) {
        Kind kind = kindOf(standIn);
        return kind.marked || kind.switched;
    }

    /** At the home. */
    static boolean isWanted(Handle object) {
        ObjectCacheState cacheState = ObjectCacheState.orNull(object);
        Boolean wanted = cacheState == null ? null : cacheState.wanted;
        return wanted != null ? wanted : kindOf(object).marked;
    }

    public static void set(Handle object, boolean cached) {
        SET.tell(object, cached);
        if (cached) {
            Broadcast.tellAll(Handles.jobOf(object), WELCOME, object.getClass(), Handles.entryOf(object).id);
        }
    }

    static CopyOffer ask(ObjectEntry entry, long stamp, long mostBytes) {
        int home = entry.location().node();
        int self = entry.job().node();
        try {
            return home == self
                    ? CopyOffer.BUSY
                    : OFFER.askNode(entry.job(), home, CopyOffer.class, entry.id, self, stamp, mostBytes);
        } catch (RemoteError | OutOfMemoryError leftToTheCall) {
            return CopyOffer.BUSY;
        }
    }

    /** Gives null if there can be no copy now. The log says why, once for a class. */
    static StateSnapshots.@Nullable Snapshot snapshot(Handle object, ObjectCacheState.Fields fields, long mostBytes) {
        String why;
        try {
            StateSnapshots.Snapshot snapshot = SNAPSHOTS.take(fields, fields.values(), object, mostBytes);
            if (snapshot == null) {
                return null;
            }
            String obstacle = CacheSafetyCheck.obstacleTo(
                    object.getClass(), fields.values(), ((ObjectCacheState.Fields) snapshot.state()).values());
            if (obstacle == null) {
                return snapshot;
            }
            why = ", because " + obstacle;
        } catch (CopyException e) {
            why = ". " + explain(object, e);
        } catch (RuntimeException | LinkageError | OutOfMemoryError | StackOverflowError e) {
            why = ", because of " + e;
        }
        if (LOGS && kindOf(object).explained.compareAndSet(false, true)) {
            System.err.println("javaparty: a " + object.getClass().getName() + " is not cached" + why);
        }
        return null;
    }

    /** Puts the field's name in place of its index. */
    private static String explain(Handle object, CopyException failure) {
        String[] names = ObjectFields.of(object).names.split(",", -1);
        return Pattern.compile("STATE\\.values\\[(\\d+)]")
                .matcher(failure.describe("STATE"))
                .replaceFirst(index -> Matcher.quoteReplacement(names[Integer.parseInt(index.group(1))]));
    }
}
