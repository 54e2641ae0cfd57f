package jp.internal.objects;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import karmi.reference.internal.Serving;
import karmi.reference.internal.cache.Consistency;
import karmi.reference.internal.cache.Mirror;
import karmi.reference.internal.cache.Offer;
import karmi.reference.internal.cache.Original;
import karmi.reference.internal.cache.Snapshots;
import org.jspecify.annotations.Nullable;

/**
 * One instance's part in caching: as the original at home, and as the mirror in a stand-in. A copy lives in the stand-in's own
 * fields, so {@code this} keeps its identity. Calls that only read are counted here instead of in the {@link Guard}: they keep the
 * fields from being replaced or moved, but let copies be made.
 */
final class Sharing implements Original, Mirror {
    /** A variable handle would be linked at the first release, which must not fail. */
    private static final AtomicIntegerFieldUpdater<Sharing> READERS =
            AtomicIntegerFieldUpdater.newUpdater(Sharing.class, "readers");

    private static final AtomicIntegerFieldUpdater<Sharing> CLAIMED =
            AtomicIntegerFieldUpdater.newUpdater(Sharing.class, "claimed");

    private static final AtomicReferenceFieldUpdater<Handle, Sharing> OF_HANDLE =
            AtomicReferenceFieldUpdater.newUpdater(Handle.class, Sharing.class, "sharing");

    /** For threads that only look whether the copy is current, and are about to leave. */
    private static final long PATIENCE_NANOS = 20_000;

    /** An object's fields, as {@link State} reads them. */
    @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
    record Fields(String names, @Nullable Object[] values) implements Serializable {}

    final Consistency.Replica replica;

    /** What {@code setCached} has said, if anything. It moves with the object. */
    volatile @Nullable Boolean wanted;

    /** The runs that have left this object to its handles since a read last found a copy. Not exact when threads race. */
    int detours;

    private final Consistency.Provider provider;
    private final Identity identity;

    /** The shelf of copies must not keep a stand-in alive. */
    private final WeakReference<Handle> instance;

    /** The sign bit keeps readers out. */
    private volatile int readers;

    /** As in the guard, 1 while one more reader is inside than that counts. */
    private volatile int claimed;

    private Sharing(Handle object) {
        identity = Identities.of(object);
        instance = new WeakReference<>(object);
        provider = Caching.consistency().provide(identity.id, this);
        replica = Caching.consistency().replicate(this);
    }

    static Sharing of(Handle object) {
        if (object.sharing == null) {
            OF_HANDLE.compareAndSet(object, null, new Sharing(object));
        }
        return Objects.requireNonNull(object.sharing);
    }

    /** Enters as a reader, if no other has. After true, {@link #release} must follow. */
    boolean claim() {
        if (claimed != 0 || !CLAIMED.compareAndSet(this, 0, 1)) {
            return false;
        }
        if (readers < 0) {
            release();
            return false;
        }
        return true;
    }

    void release() {
        CLAIMED.lazySet(this, 0);
    }

    /** Enters as a reader. After true, {@link #leave} must follow. */
    boolean enter() {
        if (READERS.getAndIncrement(this) >= 0) {
            return true;
        }
        leave();
        return false;
    }

    void leave() {
        READERS.getAndDecrement(this);
    }

    /** Keeps readers out, and waits so long for those inside. After true, {@link #admitReaders} must follow. */
    @SuppressWarnings("ThreadPriorityCheck") // The threads inside may need this core.
    boolean excludeReaders(long patienceNanos) {
        long start = System.nanoTime();
        boolean closed = false;
        while (true) {
            int before = readers;
            closed = closed || (before >= 0 && READERS.compareAndSet(this, before, before | Guard.CLOSED));
            if (closed && claimed == 0 && readers == Guard.CLOSED) {
                return true;
            }
            if (System.nanoTime() - start >= patienceNanos) {
                if (closed) {
                    admitReaders();
                }
                return false;
            }
            Thread.yield();
        }
    }

    void admitReaders() {
        READERS.getAndAdd(this, Guard.CLOSED);
    }

    void beforeWrite() {
        provider.beforeWrite();
    }

    Offer offer(int reader, long stamp, long mostBytes) {
        return provider.offer(reader, stamp, mostBytes);
    }

    /** A mover is known before it calls {@link #beforeWrite}, and closes the object only after that. */
    @Override
    public long bar() {
        Handle object = instance.get();
        if (object == null || identity.mover != null || !Guard.closeIfEmpty(object)) {
            return 0;
        }
        long stamp = 0;
        try {
            // setCached counts as a writer, so its choice cannot change while the object is barred.
            if (Caching.isWanted(object) && !State.of(object).hasHeldLock(object)) {
                stamp = Identities.newId();
            }
        } finally {
            if (stamp == 0) {
                Guard.toggleClosed(object);
            }
        }
        return stamp;
    }

    @Override
    public void unbar() {
        Guard.toggleClosed(Objects.requireNonNull(instance.get()));
    }

    @Override
    public Snapshots.@Nullable Snapshot snapshot(long mostBytes) {
        Handle object = Objects.requireNonNull(instance.get());
        State state = State.of(object);
        return Caching.snapshot(object, new Fields(state.names, state.read(object)), mostBytes);
    }

    @Override
    public Offer ask(long stamp, long mostBytes) {
        return Caching.ask(identity, stamp, mostBytes);
    }

    @Override
    public boolean isNear() {
        return Serving.pollsMemory(identity.way().peer());
    }

    @Override
    public boolean replace(@Nullable Object copy) {
        Handle object = instance.get();
        if (object == null) {
            return copy == null;
        }
        if (!excludeReaders(PATIENCE_NANOS)) {
            return false;
        }
        try {
            // A move excludes the readers too, so the object cannot arrive meanwhile.
            if (object.home == null) {
                return copy == null;
            }
            if (copy instanceof Fields fields) {
                State.of(object).write(object, fields.names, fields.values);
            } else {
                State.of(object).clear(object);
            }
            return true;
        } finally {
            admitReaders();
        }
    }
}
