package jp.internal.caching;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.stream.Stream;
import jp.internal.inspect.JdkLocks;
import jp.internal.objects.CacheState;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectFields;
import jp.internal.objects.ObjectGuard;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CachedOriginal;
import karmi.reference.spi.cache.CopyHolder;
import karmi.reference.spi.cache.CopyOffer;
import karmi.reference.spi.cache.StateSnapshots;
import org.jspecify.annotations.Nullable;

/**
 * One instance's part in caching: as the original at home, and as the mirror in a stand-in. A copy lives in the stand-in's own
 * fields, so {@code this} keeps its identity. Calls that only read are counted here instead of in the {@link ObjectGuard}: they keep the
 * fields from being replaced or moved, but let copies be made.
 */
public final class ObjectCacheState extends CacheState implements CachedOriginal, CopyHolder {
    /** A variable handle would be linked at the first release, which must not fail. */
    private static final AtomicIntegerFieldUpdater<ObjectCacheState> READERS =
            AtomicIntegerFieldUpdater.newUpdater(ObjectCacheState.class, "readers");

    private static final AtomicIntegerFieldUpdater<ObjectCacheState> CLAIMED =
            AtomicIntegerFieldUpdater.newUpdater(ObjectCacheState.class, "claimed");

    /** For threads that only look whether the copy is current, and are about to leave. */
    private static final long PATIENCE_NANOS = 20_000;

    /** An object's fields, as {@link ObjectFields} reads them. */
    @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
    record Fields(String names, @Nullable Object[] values) implements Serializable {}

    public final CacheProtocol.Replica replica;

    /** What {@code setCached} has said, if anything. It moves with the object. */
    public volatile @Nullable Boolean wanted;

    /** The runs that have left this object to its handles since a read last found a copy. Not exact when threads race. */
    int detours;

    private final CacheProtocol.Provider provider;
    private final ObjectEntry entry;

    /** The shelf of copies must not keep a stand-in alive. */
    private final WeakReference<Handle> instance;

    /** The sign bit keeps readers out. */
    private volatile int readers;

    /** As in the guard, 1 while one more reader is inside than that counts. */
    private volatile int claimed;

    private ObjectCacheState(Handle object) {
        entry = Handles.entryOf(object);
        instance = new WeakReference<>(object);
        provider = ObjectCaching.of(entry.job()).consistency().provide(entry.id, this);
        replica = ObjectCaching.of(entry.job()).consistency().replicate(this);
    }

    public static ObjectCacheState of(Handle object) {
        if (orNull(object) == null) {
            new ObjectCacheState(object).attachTo(object);
        }
        return Objects.requireNonNull(orNull(object));
    }

    /** Null unless the job caches, and the object has been asked for or moved. */
    public static @Nullable ObjectCacheState orNull(Handle object) {
        return (ObjectCacheState) Handles.cacheStateOf(object);
    }

    @Override
    protected GuardedTarget entranceForReading(Handle object) {
        return new CachedReads.Entrance(object);
    }

    @Override
    protected boolean isAtHome(Handle object) {
        int way = CachedReads.enterHome(object);
        if (way != CachedReads.OUTSIDE) {
            CachedReads.leave(way, object);
        }
        return way != CachedReads.OUTSIDE;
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
    public boolean excludeReaders(long patienceNanos) {
        long start = System.nanoTime();
        boolean closed = false;
        while (true) {
            int before = readers;
            closed = closed || (before >= 0 && READERS.compareAndSet(this, before, before | ObjectGuard.CLOSED));
            if (closed && claimed == 0 && readers == ObjectGuard.CLOSED) {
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

    public void admitReaders() {
        READERS.getAndAdd(this, ObjectGuard.CLOSED);
    }

    @Override
    public void beforeWrite() {
        provider.beforeWrite();
    }

    CopyOffer offer(int reader, long stamp, long mostBytes) {
        return provider.offer(reader, stamp, mostBytes);
    }

    /** A mover is known before it calls {@link #beforeWrite}, and closes the object only after that. */
    @Override
    public long bar() {
        Handle object = instance.get();
        if (object == null || entry.mover != null || !ObjectGuard.closeIfEmpty(object)) {
            return 0;
        }
        long stamp = 0;
        try {
            // setCached counts as a writer, so its choice cannot change while the object is barred.
            if (ObjectCaching.isWanted(object) && !hasHeldLock(object)) {
                stamp = entry.table.newId();
            }
        } finally {
            if (stamp == 0) {
                ObjectGuard.toggleClosed(object);
            }
        }
        return stamp;
    }

    @Override
    public void unbar() {
        ObjectGuard.toggleClosed(Objects.requireNonNull(instance.get()));
    }

    @Override
    public StateSnapshots.@Nullable Snapshot snapshot(long mostBytes) {
        Handle object = Objects.requireNonNull(instance.get());
        ObjectFields state = ObjectFields.of(object);
        return ObjectCaching.snapshot(object, new Fields(state.names, state.read(object)), mostBytes);
    }

    @Override
    public CopyOffer ask(long stamp, long mostBytes) {
        return ObjectCaching.ask(entry, stamp, mostBytes);
    }

    @Override
    public boolean isNear() {
        return PeerControl.of(entry.way().peer()).pollsMemory();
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
            if (Handles.homeOf(object) == null) {
                return copy == null;
            }
            if (copy instanceof Fields fields) {
                ObjectFields.of(object).write(object, fields.names, fields.values);
            } else {
                ObjectFields.of(object).clear(object);
            }
            return true;
        } finally {
            admitReaders();
        }
    }

    /** A lock can be held between calls, and its copy would be free. */
    private static boolean hasHeldLock(Handle object) {
        for (Object value : ObjectFields.of(object).read(object)) {
            if (value instanceof Object[] array
                    ? Stream.of(array).anyMatch(JdkLocks::isHeld)
                    : JdkLocks.isHeld(value)) {
                return true;
            }
        }
        return false;
    }
}
