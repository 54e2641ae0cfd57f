package karmi.rmi.internal.cache;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import karmi.access.internal.stub.FutureMethods;
import karmi.reference.spi.CallContexts;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.cache.CacheProtocol;
import karmi.reference.spi.cache.CachedOriginal;
import karmi.reference.spi.cache.CopyOffer;
import karmi.reference.spi.cache.StateSnapshots;
import karmi.rmi.internal.ExportedObject;
import karmi.rmi.internal.Rmi;
import karmi.rmi.internal.StubReference;
import karmi.rmi.internal.dgc.ClientLease;
import karmi.rmi.internal.jrmp.JrmpCallWatcher;
import karmi.serial.ValueOutput;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** An exported object that is cached, or has been. Like its export, it must not keep the object from being collected. */
public final class CachedExport implements CachedOriginal {
    private final ExportedObject export;
    private final ServerCache home;
    private final StateFields layout;
    private final ReadOnlyRemoteMethods reads;
    private final Set<Long> jrmpReads;
    private final CacheProtocol.Provider provider;
    private volatile boolean enabled;

    // Guarded by this.
    private long stamp;

    /** What the stubs in the barred state refer to. */
    private List<WeakReference<Object>> lent = List.of();

    @SuppressWarnings("this-escape") // The provider only keeps it.
    public CachedExport(ExportedObject export, ServerCache home, Class<?> type) {
        this.export = export;
        this.home = home;
        layout = StateFields.of(type);
        reads = ReadOnlyRemoteMethods.of(type);
        jrmpReads = export.twin == null
                ? Set.of()
                : reads.all().stream().map(JrmpCallWatcher::hashOf).collect(Collectors.toSet());
        provider = home.consistency.provide(export.number, this);
        export.gate.guardFor(provider);
    }

    public static void enable(Remote object) throws NoSuchObjectException {
        ExportedObject export = exported(object);
        ServerCache home = export.rmi.home();
        CacheabilityCheck.check(object, home.snapshots);
        export.cached(home, object.getClass()).enabled = true;
    }

    public static void disable(Remote object) throws NoSuchObjectException {
        ExportedObject export = exported(object);
        CachedExport cached = export.cached;
        if (cached != null) {
            cached.enabled = false;
            export.gate.beginChange().run();
        }
    }

    /** Gives what ends it. */
    public static Runnable beginWrite(Remote object) {
        if (Rmi.isStub(object)) {
            throw new IllegalArgumentException(notTheObject(object));
        }
        ExportedObject export = exportOf(object);
        return export == null ? () -> {} : export.gate.beginChange();
    }

    private static @Nullable ExportedObject exportOf(Remote object) {
        Objects.requireNonNull(object, "object");
        Rmi rmi = Rmi.ifStarted();
        return rmi == null ? null : rmi.exports().exportOf(object);
    }

    private static ExportedObject exported(Remote object) throws NoSuchObjectException {
        ExportedObject export = exportOf(object);
        if (export == null) {
            throw new NoSuchObjectException(
                    Rmi.isStub(object)
                            ? notTheObject(object)
                            : "This " + object.getClass().getName()
                                    + " is not exported; export it with karmi.rmi.UnicastRemoteObject first");
        }
        return export;
    }

    private static String notTheObject(Remote stub) {
        return "Caching needs the exported object itself, but was given the stub " + stub;
    }

    /** Null while it is not cached. */
    public @Nullable GuardedTarget visit() {
        return enabled ? new Visit() : null;
    }

    public boolean isJrmpRead(long methodHash) {
        return jrmpReads.contains(methodHash);
    }

    CopyOffer offer(long reader, long readersStamp, long mostBytes) {
        return provider.offer(home.mailboxes.numberOf(reader), readersStamp, mostBytes);
    }

    void writeState(CopyOffer offer, ValueOutput out) {
        List<StubReference> refs = home.lend(offer.state(), out);
        List<WeakReference<Object>> referents =
                refs.stream().map(ref -> new WeakReference<>(ref.referent())).toList();
        synchronized (this) {
            if (stamp == offer.stamp()) {
                lent = referents;
            }
        }
    }

    /** It looks at the switch last: {@link #disable} then either is seen, or sees the bar. */
    @Override
    public synchronized long bar() {
        if (!export.gate.bar()) {
            return 0;
        }
        if (!enabled) {
            export.gate.unbar();
            return 0;
        }
        return ++stamp;
    }

    /** The write may drop objects whose stubs a client has just taken from its copy, so they are kept until it can have said so. */
    @Override
    @SuppressWarnings("ReachabilityFenceUsage") // The task only holds the objects until it runs.
    public synchronized void unbar() {
        if (!lent.isEmpty()) {
            Object[] kept = lent.stream().map(Reference::get).toArray();
            CompletableFuture.delayedExecutor(ClientLease.HANDOVER_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> Reference.reachabilityFence(kept));
            lent = List.of();
        }
        export.gate.unbar();
    }

    @Override
    public StateSnapshots.@Nullable Snapshot snapshot(long mostBytes) {
        Object server = export.key.get();
        if (server == null) {
            return null;
        }
        try {
            @Nullable Object[] fields = layout.valuesOf(server);
            StateSnapshots.Snapshot values = home.snapshots.take(fields, fields, server, mostBytes);
            if (values == null) {
                return null;
            }
            String[] names = reads.names().toArray(new String[0]);
            return new StateSnapshots.Snapshot(
                    new FetchSkeleton.State(server.getClass(), layout.signature(), names, (Object[]) values.state()),
                    values.bytes());
        } catch (RuntimeException uncopyable) {
            // It has changed since it was enabled. Its calls come here until it changes again.
            return null;
        }
    }

    /**
     * One call. A skeleton serves all classes, but the mark may be on one class's method. So each call enters as a read, its
     * skeleton gets this in place of the object, and {@link #begin} makes a write of it if need be.
     */
    public final class Visit implements GuardedTarget {
        private @Nullable Object server;
        private @Nullable ServerContext toHint;
        private boolean writing;

        CachedExport cached() {
            return CachedExport.this;
        }

        @Override
        public Object enter() {
            server = export.enter(ExportGuard.READ);
            return this;
        }

        /** Gives the object, once this method may run on it. */
        public Object begin(Method method, ServerContext call) {
            if (reads.all().contains(method)) {
                toHint = FutureMethods.isAsynchronous(method) ? null : call;
            } else if (!writing) {
                writing = export.gate.enter(ExportGuard.CHANGE);
            }
            return Objects.requireNonNull(server);
        }

        @Override
        public void leave() {
            export.gate.leave(writing ? ExportGuard.WRITE : ExportGuard.READ);
            writing = false;
            if (toHint != null) {
                CallContexts.hintCached(toHint);
                toHint = null;
            }
        }
    }
}
