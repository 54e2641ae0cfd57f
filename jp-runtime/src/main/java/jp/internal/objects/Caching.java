package jp.internal.objects;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jp.internal.inspect.CacheCheck;
import jp.internal.job.Job;
import jp.internal.job.Losses;
import jp.internal.settings.JobSettings;
import jp.lang.Cached;
import jp.lang.RemoteError;
import jp.lang.Resident;
import karmi.reference.internal.cache.CacheSettings;
import karmi.reference.internal.cache.Consistency;
import karmi.reference.internal.cache.LeasedCopies;
import karmi.reference.internal.cache.Offer;
import karmi.reference.internal.cache.Snapshots;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** Which objects are cached, and the calls by which a node gets a copy. */
public final class Caching {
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

    private static final ClassValue<Kind> KINDS = new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
            return new Kind(type);
        }
    };

    private static final Builtin OFFER = Builtin.ofStatic(Caching.class, "offer", args -> {
        Handle object = find((Long) args.get(0));
        if (object == null || object.home != null) {
            return Offer.BUSY;
        }
        return isWanted(object)
                ? Sharing.of(object).offer((Integer) args.get(1), (Long) args.get(2), (Long) args.get(3))
                : Offer.NONE;
    });

    /** It enters as a writer, and so invalidates the copies. */
    private static final Builtin SET = Builtin.of(Caching.class, Handle.class, "set", (object, args) -> {
        Sharing.of(object).wanted = (Boolean) args.get(0);
        return null;
    });

    private static final Builtin WELCOME = Builtin.ofStatic(Caching.class, "welcome", args -> {
        KINDS.get((Class<?>) args.get(0)).switched = true;
        Handle object = find((Long) args.get(1));
        Sharing sharing = object == null ? null : object.sharing;
        if (sharing != null) {
            sharing.replica.reconsider();
        }
        return null;
    });

    static final Snapshots SNAPSHOTS = new Snapshots(ObjectSpace.policy());

    private static volatile @Nullable LeasedCopies copies;

    private Caching() {}

    /** Made at first use, so that a malformed setting fails each use with its own message. */
    static Consistency consistency() {
        LeasedCopies known = copies;
        return known != null ? known : start();
    }

    private static synchronized Consistency start() {
        LeasedCopies known = copies;
        if (known == null) {
            known = new LeasedCopies(CacheSettings.fromProperties(), Invalidations.invalidator());
            copies = known;
        }
        return known;
    }

    /** A copy that has expired is not invalidated, and may refer to objects that its original has dropped. */
    static void dropCopies() {
        LeasedCopies known = copies;
        if (known != null) {
            known.dropCopies();
        }
    }

    static @Nullable Handle find(long id) {
        Identity identity = Identities.directory().find(id);
        return identity == null ? null : identity.handle();
    }

    /** At a reader. */
    static boolean mayBeCached(Handle standIn) {
        Kind kind = KINDS.get(standIn.getClass());
        return kind.marked || kind.switched;
    }

    /** At the home. */
    static boolean isWanted(Handle object) {
        Sharing sharing = object.sharing;
        Boolean wanted = sharing == null ? null : sharing.wanted;
        return wanted != null ? wanted : KINDS.get(object.getClass()).marked;
    }

    public static void set(Handle object, boolean cached) {
        SET.tell(object, cached);
        for (int node = 0; cached && node < Job.current().nodeCount(); node++) {
            try {
                WELCOME.callNode(node, object.getClass(), Identities.of(object).id);
            } catch (RemoteError e) {
                if (!Losses.isDead(node)) {
                    throw e;
                }
            }
        }
    }

    static Offer ask(Identity identity, long stamp, long mostBytes) {
        int home = identity.location().node();
        int self = Job.current().node();
        try {
            return home == self ? Offer.BUSY : OFFER.askNode(home, Offer.class, identity.id, self, stamp, mostBytes);
        } catch (RemoteError | OutOfMemoryError leftToTheCall) {
            return Offer.BUSY;
        }
    }

    /** Gives null if there can be no copy now. The log says why, once for a class. */
    static Snapshots.@Nullable Snapshot snapshot(Handle object, Sharing.Fields fields, long mostBytes) {
        String why;
        try {
            Snapshots.Snapshot snapshot = SNAPSHOTS.take(fields, fields.values(), object, mostBytes);
            if (snapshot == null) {
                return null;
            }
            String obstacle = CacheCheck.obstacleTo(
                    object.getClass(), fields.values(), ((Sharing.Fields) snapshot.state()).values());
            if (obstacle == null) {
                return snapshot;
            }
            why = ", because " + obstacle;
        } catch (CopyException e) {
            why = ". " + explain(object, e);
        } catch (RuntimeException | LinkageError | OutOfMemoryError | StackOverflowError e) {
            why = ", because of " + e;
        }
        if (LOGS && KINDS.get(object.getClass()).explained.compareAndSet(false, true)) {
            System.err.println("javaparty: a " + object.getClass().getName() + " is not cached" + why);
        }
        return null;
    }

    /** Puts the field's name in place of its index. */
    private static String explain(Handle object, CopyException failure) {
        String[] names = State.of(object).names.split(",", -1);
        return Pattern.compile("STATE\\.values\\[(\\d+)]")
                .matcher(failure.describe("STATE"))
                .replaceFirst(index -> Matcher.quoteReplacement(names[Integer.parseInt(index.group(1))]));
    }
}
