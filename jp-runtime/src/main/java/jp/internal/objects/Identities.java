package jp.internal.objects;

import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jp.internal.job.Job;
import jp.lang.RemoteError;
import karmi.reference.RemoteReference;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** Keeps at most one instance for each remote object on this node, so that {@code ==} needs no rewriting. */
public final class Identities {
    /** Names an object in the whole job. The hash is the home instance's identity hash. */
    static final class Identity {
        final int node;
        final long number;
        final int hash;

        Identity(int node, long number, int hash) {
            this.node = node;
            this.number = number;
            this.hash = hash;
        }

        // Not a record, whose first hashCode() would add to every job's start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Identity that && node == that.node && number == that.number;
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private static final class Entry extends WeakReference<Handle> {
        final Identity identity;

        Entry(Handle standIn, Identity identity) {
            super(standIn, DROPPED);
            this.identity = identity;
        }
    }

    /** Guards itself, and the giving of identities. No other code runs under it. */
    private static final Map<Identity, Entry> STAND_INS = new HashMap<>();

    private static final ReferenceQueue<Handle> DROPPED = new ReferenceQueue<>();

    private Identities() {}

    /** Null if the object is on this node. */
    public static @Nullable RemoteReference homeOf(Handle object) {
        return object.home;
    }

    public static int nodeOf(Object object) {
        Identity identity = object instanceof Handle handle ? handle.identity : null;
        return identity == null ? Job.current().node() : identity.node;
    }

    public static int hashOf(Handle object) {
        Identity identity = object.identity;
        return identity == null ? System.identityHashCode(object) : identity.hash;
    }

    /** Makes a fresh clone an object of its own. */
    public static void forget(Handle clone) {
        clone.identity = null;
    }

    static void write(Handle object, ValueOutput out) {
        Identity identity = object.identity;
        if (identity == null) {
            identity = export(object);
        }
        out.writeInt(identity.node);
        out.writeLong(identity.number);
        out.writeInt(identity.hash);
        out.writeObject(object.getClass());
    }

    private static Identity export(Handle object) {
        Job job = Job.current();
        synchronized (STAND_INS) {
            Identity identity = object.identity;
            if (identity == null) {
                identity = new Identity(job.node(), job.endpoint().export(object), System.identityHashCode(object));
                object.identity = identity;
            }
            return identity;
        }
    }

    static Object read(ValueInput in) {
        Identity identity = new Identity(in.readInt(), in.readLong(), in.readInt());
        Class<?> type = (Class<?>) Objects.requireNonNull(in.readObject());
        Job job = Job.current();
        if (identity.node == job.node()) {
            Object object = job.endpoint().find(identity.number);
            if (object == null) {
                throw new RemoteError("Node " + job.node() + " has no " + type.getName() + " " + identity.number);
            }
            return object;
        }
        Handle known = find(identity);
        if (known != null) {
            return known;
        }
        // Allocated outside the lock, because it may load and initialize classes.
        Handle standIn = StandIns.allocate(type);
        standIn.home = job.peer(identity.node).reference(identity.number);
        standIn.identity = identity;
        // As for a final field: a thread that gets the stand-in through a data race must not take it for the object.
        VarHandle.storeStoreFence();
        synchronized (STAND_INS) {
            known = find(identity);
            if (known != null) {
                return known;
            }
            for (Reference<?> dropped = DROPPED.poll(); dropped != null; dropped = DROPPED.poll()) {
                STAND_INS.remove(((Entry) dropped).identity, dropped);
            }
            STAND_INS.put(identity, new Entry(standIn, identity));
            return standIn;
        }
    }

    private static @Nullable Handle find(Identity identity) {
        synchronized (STAND_INS) {
            Entry entry = STAND_INS.get(identity);
            return entry == null ? null : entry.get();
        }
    }
}
