package jp.internal.objects;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntPredicate;
import jp.gen.Moved;
import jp.internal.cluster.DeadNodes;
import jp.internal.cluster.Job;
import jp.internal.collection.DistributedCollector;
import jp.internal.directory.DirectoryEntry;
import jp.internal.directory.ObjectDirectory;
import jp.internal.directory.ObjectLocation;
import jp.lang.RemoteError;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** Keeps at most one instance for each remote object on this node, so that {@code ==} needs no rewriting. */
public final class RemoteObjectTable {
    private static final int NUMBER_BITS = 48;

    /** Apart, so that it is made once the node knows its number, and only if a reference travels. */
    private static final class Table {
        static final ObjectDirectory<ObjectEntry> DIRECTORY =
                new ObjectDirectory<>(Job.current().node(), DistributedCollector.launch(), new IntPredicate() {
                    @Override
                    public boolean test(int node) {
                        return DeadNodes.isDead(node);
                    }
                });

        /** The entries that calls last asked for. One that has left the directory has no instance. */
        static final AtomicReferenceArray<@Nullable ObjectEntry> RECENT = new AtomicReferenceArray<>(256);

        /** Guarded by the directory. */
        static long lastNumber;
    }

    private RemoteObjectTable() {}

    public static ObjectDirectory<ObjectEntry> directory() {
        return Table.DIRECTORY;
    }

    public static ObjectEntry target(long id) {
        int slot = (int) id & (Table.RECENT.length() - 1);
        ObjectEntry identity = Table.RECENT.get(slot);
        if (identity == null || identity.id != id || identity.handle() == null) {
            identity = directory().find(id);
            if (identity == null) {
                throw new Moved(DirectoryEntry.NOBODY, -1);
            }
            Table.RECENT.set(slot, identity);
        }
        return identity;
    }

    /** A number that no node has given out before. It is negative, unlike the endpoint's own object numbers. */
    public static long newId() {
        synchronized (directory()) {
            return Long.MIN_VALUE | ((long) Job.current().node() << NUMBER_BITS) | ++Table.lastNumber;
        }
    }

    /** Gives the object its identity, if it has none yet. */
    public static ObjectEntry of(Handle object) {
        ObjectEntry identity = object.identity;
        if (identity != null) {
            return identity;
        }
        if (object.home != null) {
            throw new RemoteError("The parameter of an asynchronous call's lambda can only be that call's receiver");
        }
        synchronized (directory()) {
            identity = object.identity;
            if (identity == null) {
                identity = new ObjectEntry(newId(), System.identityHashCode(object));
                identity.instance = new ObjectEntry.Instance(object, identity);
                directory().add(identity);
                object.identity = identity;
            }
            return identity;
        }
    }

    /** Returns what takes the reference back. */
    public static Runnable write(Handle object, ValueOutput out, int borrower) {
        if (object.identity == null) {
            DistributedCollector.beforeExport();
        }
        ObjectEntry identity = of(object);
        Runnable recall = identity.recall(borrower);
        ObjectLocation location = directory().lend(identity, borrower);
        try {
            out.writeLong(identity.id);
            out.writeInt(identity.hash);
            out.writeInt(Job.current().node());
            out.writeInt(location.node());
            out.writeLong(location.moves());
            out.writeObject(object.getClass());
            return recall;
        } catch (RuntimeException | Error e) {
            recall.run();
            throw e;
        }
    }

    public static Object read(ValueInput in) {
        long id = in.readLong();
        int hash = in.readInt();
        int sender = in.readInt();
        ObjectLocation location = new ObjectLocation(in.readInt(), in.readLong());
        Class<?> type = (Class<?>) Objects.requireNonNull(in.readObject());
        Handle standIn = null;
        while (true) {
            synchronized (directory()) {
                ObjectEntry known = directory().find(id);
                Handle handle = known == null ? null : known.handle();
                if (known != null && handle != null) {
                    directory().borrow(known, sender, location);
                    return handle;
                }
                if (standIn != null) {
                    if (known == null && DeadNodes.isDead(sender)) {
                        // Its loans may be written off at any moment.
                        throw new RemoteError("A reference came too late: " + DeadNodes.obituaryOf(sender) + ".");
                    }
                    ObjectEntry identity = known != null ? known : new ObjectEntry(id, hash);
                    directory().borrow(identity, sender, location);
                    return adopt(standIn, identity);
                }
            }
            // Allocated outside the lock, because it may load and initialize classes.
            standIn = StandIns.allocate(type);
        }
    }

    private static Handle adopt(Handle standIn, ObjectEntry identity) {
        standIn.home = identity.way();
        standIn.inside = ObjectGuard.CLOSED;
        standIn.identity = identity;
        // As for a final field: a thread that gets the stand-in through a data race must not take it for the object.
        VarHandle.storeStoreFence();
        identity.instance = new ObjectEntry.Instance(standIn, identity);
        return standIn;
    }

    /** Tells the directory if the instance has been collected, and no other has taken its place. */
    public static void review(ObjectEntry identity) {
        synchronized (directory()) {
            if (identity.handle() == null) {
                directory().dropped(identity);
            }
        }
    }
}
