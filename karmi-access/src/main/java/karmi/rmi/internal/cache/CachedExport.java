package karmi.rmi.internal.cache;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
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
import karmi.rmi.internal.dgc.ClientLease;
import karmi.rmi.internal.jrmp.JrmpCallWatcher;
import karmi.serial.ValueOutput;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** An exported object that is cached, or has been. Like its export, it must not keep the object from being collected. */
public final class CachedExport implements CachedOriginal {
    private final CacheableExport export;
    private final ServerCache serverCache;
    private final StateFields stateFields;
    private final ReadOnlyRemoteMethods reads;
    private final Set<Long> jrmpReads;
    private final CacheProtocol.Provider provider;
    private volatile boolean enabled;

    // Guarded by this.
    private long stamp;

    /** What the stubs in the barred state refer to. */
    private List<WeakReference<Object>> lent = List.of();

    @SuppressWarnings("this-escape") // The provider only keeps it.
    public CachedExport(CacheableExport export, ServerCache serverCache, Class<?> type) {
        this.export = export;
        this.serverCache = serverCache;
        stateFields = StateFields.of(type);
        reads = ReadOnlyRemoteMethods.of(type);
        jrmpReads = export.servesJrmp()
                ? reads.all().stream().map(JrmpCallWatcher::hashOf).collect(Collectors.toSet())
                : Set.of();
        provider = serverCache.protocol.provide(export.number(), this);
        export.guard().guardFor(provider);
    }

    /** Starts or stops giving out copies. Those that are out stay valid until the next write. */
    public void setEnabled(boolean enabled) {
        this.enabled = enabled;
    }

    /** Null while it is not cached. */
    public @Nullable GuardedTarget newCall() {
        return enabled ? new GuardedCall() : null;
    }

    public boolean isJrmpRead(long methodHash) {
        return jrmpReads.contains(methodHash);
    }

    CopyOffer offer(long reader, long readersStamp, long mostBytes) {
        return provider.offer(serverCache.mailboxes.numberOf(reader), readersStamp, mostBytes);
    }

    void writeState(CopyOffer offer, ValueOutput out) {
        List<WeakReference<Object>> referents = serverCache.lend(offer.state(), out).stream()
                .map(WeakReference<Object>::new)
                .toList();
        synchronized (this) {
            if (stamp == offer.stamp()) {
                lent = referents;
            }
        }
    }

    /** It looks at the switch last: whoever disables caching then either is seen, or sees the bar. */
    @Override
    public synchronized long bar() {
        if (!export.guard().bar()) {
            return 0;
        }
        if (!enabled) {
            export.guard().unbar();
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
        export.guard().unbar();
    }

    @Override
    public StateSnapshots.@Nullable Snapshot snapshot(long mostBytes) {
        Object server = export.server();
        if (server == null) {
            return null;
        }
        try {
            @Nullable Object[] fields = stateFields.valuesOf(server);
            StateSnapshots.Snapshot values = serverCache.snapshots.take(fields, fields, server, mostBytes);
            if (values == null) {
                return null;
            }
            String[] names = reads.names().toArray(new String[0]);
            return new StateSnapshots.Snapshot(
                    new FetchSkeleton.State(
                            server.getClass(), stateFields.signature(), names, (Object[]) values.state()),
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
    public final class GuardedCall implements GuardedTarget {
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
                writing = export.guard().enter(ExportGuard.CHANGE);
            }
            return Objects.requireNonNull(server);
        }

        @Override
        public void leave() {
            export.guard().leave(writing ? ExportGuard.WRITE : ExportGuard.READ);
            writing = false;
            if (toHint != null) {
                CallContexts.hintCached(toHint);
                toHint = null;
            }
        }
    }
}
