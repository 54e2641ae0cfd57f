package jp.internal.objects;

import jp.internal.cluster.Job;
import karmi.reference.RemoteReference;
import karmi.reference.spi.GuardedTarget;
import org.jspecify.annotations.Nullable;

/** Reaches the fields of a {@link Handle} for other packages. They cannot be public, since programs would inherit them. */
public final class Handles {
    private Handles() {}

    /** Null if the object is on this node. For an object that can move, use {@link ObjectGuard#enter}. */
    public static @Nullable RemoteReference homeOf(Handle object) {
        return object.home;
    }

    /** Where the object is, or for one that can move, where it was last heard of. */
    public static int nodeOf(Object object) {
        ObjectEntry entry = object instanceof Handle handle ? handle.entry : null;
        return entry == null ? Job.current().node() : entry.location().node();
    }

    public static int hashOf(Handle object) {
        ObjectEntry entry = object.entry;
        return entry == null ? System.identityHashCode(object) : entry.hash;
    }

    /** Makes a fresh clone an object of its own. */
    public static void forget(Handle clone) {
        clone.entry = null;
        clone.inside = 0;
        clone.claimed = 0;
        clone.cacheState = null;
    }

    /** The node that has this instance. One whose reference has never travelled is taken to be this JVM's. */
    public static Job jobOf(Handle object) {
        ObjectEntry entry = object.entry;
        return entry == null ? Job.current() : entry.job();
    }

    /** Gives the object an entry, if it has none yet. */
    public static ObjectEntry entryOf(Handle object) {
        ObjectEntry entry = object.entry;
        return entry != null ? entry : RemoteObjectTable.of(Job.current()).entryOf(object);
    }

    /** Null until a reference first leaves the node. */
    public static @Nullable ObjectEntry entryOrNull(Handle object) {
        return object.entry;
    }

    /** Null unless the job caches, and the object has been asked for or moved. */
    public static @Nullable CacheState cacheStateOf(Handle object) {
        return object.cacheState;
    }

    /** The way in for one request that only reads, or null if the object has no part in caching. */
    public static @Nullable GuardedTarget entranceForReading(@Nullable Handle object) {
        CacheState state = object == null ? null : object.cacheState;
        return object == null || state == null ? null : state.entranceForReading(object);
    }
}
