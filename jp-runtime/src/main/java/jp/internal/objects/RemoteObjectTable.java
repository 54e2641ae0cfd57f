package jp.internal.objects;

import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntPredicate;
import jp.gen.ObjectMovedError;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.directory.DirectoryEntry;
import jp.internal.directory.ObjectDirectory;
import jp.internal.directory.ObjectLocation;
import jp.lang.RemoteError;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** Keeps at most one instance for each remote object on a node, so that {@code ==} needs no rewriting. */
public final class RemoteObjectTable {
    private static final int NUMBER_BITS = 48;

    private static final NodeLocal<RemoteObjectTable> OF_NODE = new NodeLocal<>() {
        @Override
        protected RemoteObjectTable create(Job job) {
            return new RemoteObjectTable(job);
        }
    };

    private final Job job;

    /** The instances that the JVM has collected, and whatever else is to wake the collector. */
    final ReferenceQueue<Object> dropped = new ReferenceQueue<>();

    private final ObjectDirectory<ObjectEntry> directory;

    /** The entries that calls last asked for. One that has left the directory has no instance. */
    private final AtomicReferenceArray<@Nullable ObjectEntry> recent = new AtomicReferenceArray<>(256);

    /** Guarded by the directory. */
    private long lastNumber;

    private volatile boolean inDebt;
    private volatile @Nullable Runnable collectorStart;

    private RemoteObjectTable(Job job) {
        this.job = job;
        Runnable onDebt = new Runnable() {
            @Override
            public void run() {
                noteDebt();
            }
        };
        directory = new ObjectDirectory<>(job.node(), onDebt, new IntPredicate() {
            @Override
            public boolean test(int node) {
                return job.isDead(node);
            }
        });
    }

    public static RemoteObjectTable of(Job job) {
        return OF_NODE.get(job);
    }

    public Job job() {
        return job;
    }

    /** Takes what starts the node's collector, which is needed only once there is an entry. Several threads may run it. */
    public void beforeFirstEntry(Runnable start) {
        collectorStart = start;
    }

    private void startCollector() {
        Runnable start = collectorStart;
        if (start != null) {
            start.run();
            collectorStart = null;
        }
    }

    public ObjectDirectory<ObjectEntry> directory() {
        return directory;
    }

    public ObjectEntry target(long id) {
        int slot = (int) id & (recent.length() - 1);
        ObjectEntry entry = recent.get(slot);
        if (entry == null || entry.id != id || entry.handle() == null) {
            entry = directory.find(id);
            if (entry == null) {
                throw new ObjectMovedError(DirectoryEntry.NOBODY, -1);
            }
            recent.set(slot, entry);
        }
        return entry;
    }

    /** A number that no node has given out before. It is negative, unlike the endpoint's own object numbers. */
    public long newId() {
        synchronized (directory) {
            return Long.MIN_VALUE | ((long) job.node() << NUMBER_BITS) | ++lastNumber;
        }
    }

    /** Gives the object its entry, if it has none yet. */
    public ObjectEntry entryOf(Handle object) {
        ObjectEntry entry = object.entry;
        return entry != null ? entry : entryOf(object, System.identityHashCode(object));
    }

    /** The same, with the default hash code that the object is to have. */
    public ObjectEntry entryOf(Handle object, int hash) {
        ObjectEntry entry = object.entry;
        if (entry != null) {
            return entry;
        }
        if (object.home != null) {
            throw new RemoteError("The parameter of an asynchronous call's lambda can only be that call's receiver");
        }
        startCollector();
        synchronized (directory) {
            entry = object.entry;
            if (entry == null) {
                entry = new ObjectEntry(this, newId(), hash);
                entry.instance = new ObjectEntry.Instance(object, entry);
                directory.add(entry);
                object.entry = entry;
            }
            return entry;
        }
    }

    /** Returns what takes the reference back. */
    public Runnable write(Handle object, ValueOutput out, int borrower) {

        ObjectEntry entry = entryOf(object);
        Runnable recall = entry.recall(borrower);
        ObjectLocation location = directory.lend(entry, borrower);
        try {
            out.writeLong(entry.id);
            out.writeInt(entry.hash);
            out.writeInt(job.node());
            out.writeInt(location.node());
            out.writeLong(location.moves());
            out.writeObject(object.getClass());
            return recall;
        } catch (RuntimeException | Error e) {
            recall.run();
            throw e;
        }
    }

    /** Reads the rest of a reference. */
    public Object read(long id, ValueInput in) {
        int hash = in.readInt();
        int sender = in.readInt();
        ObjectLocation location = new ObjectLocation(in.readInt(), in.readLong());
        Class<?> type = (Class<?>) Objects.requireNonNull(in.readObject());
        startCollector();
        Handle standIn = null;
        while (true) {
            synchronized (directory) {
                ObjectEntry known = directory.find(id);
                Handle handle = known == null ? null : known.handle();
                if (known != null && handle != null) {
                    directory.borrow(known, sender, location);
                    return handle;
                }
                if (standIn != null) {
                    if (known == null && job.isDead(sender)) {
                        // Its loans may be written off at any moment.
                        throw new RemoteError(
                                "A reference came too late: " + job.deadNodes().deathReasonOf(sender) + ".");
                    }
                    ObjectEntry entry = known != null ? known : new ObjectEntry(this, id, hash);
                    directory.borrow(entry, sender, location);
                    return adopt(standIn, entry);
                }
            }
            // Allocated outside the lock, because it may load and initialize classes.
            standIn = StandIns.allocate(type);
        }
    }

    private static Handle adopt(Handle standIn, ObjectEntry entry) {
        standIn.home = entry.way();
        standIn.inside = ObjectGuard.CLOSED;
        standIn.entry = entry;
        // As for a final field: a thread that gets the stand-in through a data race must not take it for the object.
        VarHandle.storeStoreFence();
        entry.instance = new ObjectEntry.Instance(standIn, entry);
        return standIn;
    }

    /** Tells the directory if the instance has been collected, and no other has taken its place. */
    public void review(ObjectEntry entry) {
        synchronized (directory) {
            if (entry.handle() == null) {
                directory.dropped(entry);
            }
        }
    }

    /** Waits so long for an instance to be collected, or for {@link #wakeCollector}, and reviews all that have been. */
    public void reviewCollected(long millis) throws InterruptedException {
        for (Reference<?> next = dropped.remove(millis); next != null; next = dropped.poll()) {
            if (next instanceof ObjectEntry.Instance instance) {
                review(instance.entry);
            }
        }
    }

    /** Ends the wait of {@link #reviewCollected}. */
    public void wakeCollector() {
        new WeakReference<>(dropped, dropped).enqueue();
    }

    /** Says that there are loans to return. */
    public void noteDebt() {
        inDebt = true;
        wakeCollector();
    }

    public boolean isInDebt() {
        return inDebt;
    }

    /** Comes before the loans are returned, so that a new debt is not missed. */
    public void clearDebtFlag() {
        inDebt = false;
    }
}
