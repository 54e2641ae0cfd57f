package jp.internal.objects;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.TimeUnit;
import jp.gen.ObjectMovedError;
import jp.internal.cluster.Job;
import jp.internal.directory.DirectoryEntry;
import jp.internal.directory.ObjectLocation;
import karmi.reference.RemoteReference;
import karmi.reference.spi.GuardedTarget;
import org.jspecify.annotations.Nullable;

/** An object's entry in this node's directory, and its one instance here. Calls from other nodes enter through it. */
public final class ObjectEntry extends DirectoryEntry implements GuardedTarget {
    /** Tells the collector when the program has dropped the instance. */
    static final class Instance extends WeakReference<Handle> {
        final ObjectEntry entry;

        Instance(Handle handle, ObjectEntry entry) {
            super(handle, entry.table.dropped);
            this.entry = entry;
        }
    }

    /** That of the node which has this entry. */
    public final RemoteObjectTable table;

    /** The identity hash of the instance that was constructed. */
    final int hash;

    /** Written under the directory's lock. */
    volatile @Nullable Instance instance;

    /** The thread that is moving the object from or to this node. Written under this object's lock. */
    public volatile @Nullable Thread mover;

    /** Whether the object is known to have died with a node. */
    volatile boolean lost;

    /** When a move may next hold calls back. Only the mover uses it. */
    public long nextDrain = System.nanoTime();

    @SuppressWarnings("UnusedVariable") // It keeps the object from being collected.
    private @Nullable Handle kept;

    ObjectEntry(RemoteObjectTable table, long id, int hash) {
        super(id);
        this.table = table;
        this.hash = hash;
    }

    public Job job() {
        return table.job();
    }

    public @Nullable Handle handle() {
        Instance current = instance;
        return current == null ? null : current.get();
    }

    public RemoteReference way() {
        return table.job().peer(location().node()).reference(id);
    }

    /** What to tell a caller that did not find the object here. */
    public ObjectMovedError moved() {
        ObjectLocation location = location();
        return new ObjectMovedError(location.node(), location.moves());
    }

    @Override
    protected void keep(boolean keep) {
        kept = keep ? handle() : null;
    }

    @Override
    protected void redirect() {
        Handle handle = handle();
        // An object that is being installed has no way yet. It gets one if that fails.
        if (handle != null && (handle.home != null || Thread.currentThread().equals(mover))) {
            handle.home = way();
        }
    }

    @Override
    public Object enter() {
        Handle handle = handle();
        if (handle == null || ObjectGuard.admit(handle) != null) {
            throw moved();
        }
        return handle;
    }

    @Override
    public @Nullable GuardedTarget forReading() {
        return ObjectGuard.CACHING ? Handles.entranceForReading(handle()) : null;
    }

    @Override
    public void leave() {
        if (ObjectGuard.ENABLED) {
            // The caller's loan keeps it, unless the caller has died.
            Handle handle = handle();
            if (handle != null) {
                ObjectGuard.leave(handle);
            }
        }
    }

    /** Turns the stand-in into the object. News of its location sets the same field, under the same lock. */
    public void becomeHome(Handle standIn) {
        synchronized (table.directory()) {
            standIn.home = null;
        }
    }

    /** Undoes {@link #becomeHome}. */
    public void becomeStandIn(Handle object) {
        synchronized (table.directory()) {
            object.home = way();
        }
    }

    /** Gives what takes back a reference that was written for this node and never read. */
    Runnable recall(int borrower) {
        return new Runnable() {
            @Override
            public void run() {
                table.directory().returned(id, borrower, 1);
            }
        };
    }

    /** Waits for the move that is under way, if any. Returns false if that takes longer than so many nanoseconds. */
    synchronized boolean awaitMove(long patience) {
        boolean interrupted = false;
        long start = System.nanoTime();
        for (long left = patience; mover != null && left > 0; left = patience - (System.nanoTime() - start)) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return mover == null;
    }

    public synchronized void beginMove() {
        awaitMove(Long.MAX_VALUE);
        mover = Thread.currentThread();
    }

    public synchronized void endMove() {
        mover = null;
        notifyAll();
    }

    public static long[] idsOf(List<ObjectEntry> entries) {
        return entries.stream().mapToLong(entry -> entry.id).toArray();
    }
}
