package karmi.rmi.internal;

import java.io.ObjectInputFilter;
import java.lang.ref.WeakReference;
import java.rmi.Remote;
import java.rmi.server.Unreferenced;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import karmi.access.internal.generate.StubClass;
import karmi.access.internal.stub.FutureMethods;
import karmi.reference.spi.GuardedTarget;
import karmi.rmi.internal.cache.CacheableExport;
import karmi.rmi.internal.cache.CachedExport;
import karmi.rmi.internal.cache.ExportGuard;
import karmi.rmi.internal.cache.ServerCache;
import karmi.rmi.internal.dgc.ClientReferenceCount;
import karmi.rmi.internal.dgc.WeakIdentityKey;
import karmi.rmi.internal.jrmp.JrmpCallWatcher;
import karmi.rmi.internal.jrmp.JrmpReference;
import karmi.rmi.internal.marshal.MessageClassLoader;
import karmi.rmi.internal.net.ServerPort;
import karmi.transport.CallException;
import org.jspecify.annotations.Nullable;

/** One exported object: the calls that are inside it, and whether clients refer to it. */
final class ExportedObject implements GuardedTarget, CacheableExport, FutureMethods.FutureObserver {
    final WeakIdentityKey key;
    final long number;
    final ServerPort port;
    final @Nullable JrmpReference jrmpReference;
    final ExportGuard guard = new ExportGuard();
    final RmiEndpoint rmi;
    private final StubClass stubClass;
    private final @Nullable Class<?> rmicClass;
    private final @Nullable ClassLoader contextLoader;
    private final ServerRoute route;
    private final @Nullable ObjectInputFilter filter;
    private final LocalRegistries.@Nullable Hosted registry;

    /** Null until it is first cached. Written under this object's lock. */
    volatile @Nullable CachedExport cached;

    // Guarded by this.
    private final ClientReferenceCount references = new ClientReferenceCount();
    private WeakReference<@Nullable StubReference> stub = new WeakReference<>(null);

    /** The object, while clients refer to it. */
    private @Nullable Object pinned;

    ExportedObject(
            RmiEndpoint rmi,
            WeakIdentityKey key,
            long number,
            StubClass stubClass,
            @Nullable Class<?> rmicClass,
            ServerPort port,
            @Nullable ObjectInputFilter filter,
            @Nullable JrmpReference jrmpReference,
            LocalRegistries.@Nullable Hosted registry) {
        this.rmi = rmi;
        this.key = key;
        this.number = number;
        this.stubClass = stubClass;
        this.rmicClass = rmicClass;
        this.contextLoader = MessageClassLoader.contextFor(Objects.requireNonNull(key.get()));
        this.port = port;
        this.filter = filter;
        this.jrmpReference = jrmpReference;
        this.registry = registry;
        this.route = rmi.routes.to(rmi.network.addressOf(port));
    }

    @Override
    public long number() {
        return number;
    }

    @Override
    public ExportGuard guard() {
        return guard;
    }

    @Override
    public @Nullable Object server() {
        return key.get();
    }

    @Override
    public boolean servesJrmp() {
        return jrmpReference != null;
    }

    boolean isRegistry() {
        return registry != null;
    }

    /** The stub that the program gets in this JVM. It is no client, but keeps the object from being collected. */
    synchronized Remote stub(Object server) {
        StubReference known = stub.get();
        if (known == null) {
            known = new StubReference(route, number, stubClass, rmicClass, jrmpReference, false);
            known.keep(guard.isClosed() ? null : server);
            stub = new WeakReference<>(known);
        }
        return known.programStub;
    }

    synchronized CachedExport cached(ServerCache serverCache, Class<?> type) {
        CachedExport known = cached;
        if (known == null) {
            known = new CachedExport(this, serverCache, type);
            cached = known;
        }
        return known;
    }

    @Override
    public @Nullable GuardedTarget forReading() {
        CachedExport known = cached;
        return known == null ? null : known.newCall();
    }

    @Override
    public Object enter() {
        return enter(ExportGuard.WRITE);
    }

    @Override
    public Object enter(long kind) {
        if (filter != null && !rmi.filterArguments(filter)) {
            throw notFiltered();
        }
        if (registry != null) {
            rmi.filterUnprovenCallers();
        }
        Object server = registry != null ? registry.forClients() : key.get();
        // A socket factory may be all that keeps unwanted callers from the object.
        if (server != null && (!port.hasFactory() || rmi.network.cameBy(port)) && guard.enter(kind)) {
            // The endpoint restores the thread's own after the request.
            if (Thread.currentThread().getContextClassLoader() != contextLoader) {
                Thread.currentThread().setContextClassLoader(contextLoader);
            }
            return server;
        }
        throw new CallException(CallException.Reason.NO_SUCH_OBJECT, false, "The object is not exported here", null);
    }

    /** For a step of a plan that has come by another object. Its caller then makes that call apart. */
    static CallException notFiltered() {
        return new CallException(
                CallException.Reason.REFUSED, false, "The arguments have not passed the object's filter", null);
    }

    @Override
    public void leave() {
        guard.leave(ExportGuard.WRITE);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for the outcome any more.
    public void observe(CompletableFuture<?> future) {
        Runnable end = guard.beginChange();
        future.whenComplete((result, failure) -> end.run());
    }

    /** See {@link JrmpCallWatcher.CallListener}. The JDK counts its calls itself. */
    @Nullable
    Runnable admitByJrmp(long methodHash) {
        CachedExport known = cached;
        return known != null && known.isJrmpRead(methodHash) ? null : guard.beginChange();
    }

    boolean hasCalls() {
        return guard.hasCalls();
    }

    /** Lets no more calls in, unless it is busy and need not. */
    boolean close(Remote server, boolean force) {
        if (!force && (guard.hasCalls() || (jrmpReference != null && !jrmpReference.unexport(server, false)))) {
            return false;
        }
        guard.close();
        if (jrmpReference != null) {
            jrmpReference.unexport(server, true);
        }
        if (registry != null) {
            registry.close();
        }
        synchronized (this) {
            pinned = null;
            StubReference known = stub.get();
            if (known != null) {
                known.keep(null);
            }
        }
        return true;
    }

    /** A stub is on its way to a client. */
    void sent() {
        change(0, 1);
    }

    /** A batch has a stub that may never be sent. A single call would have sent it, and so led to {@code unreferenced()}. */
    void offered() {
        if (key.get() instanceof Unreferenced) {
            synchronized (this) {
                references.offer(System.nanoTime());
            }
            change(0, 0);
        }
    }

    /** Counts clients that came or went, and stubs that were sent or have arrived. Without either, it looks at the time. */
    void change(int clients, int underWay) {
        Object server = key.get();
        boolean wanted;
        synchronized (this) {
            wanted = references.change(clients, underWay, System.nanoTime(), rmi.leases.leaseNanos);
            if (server == null || guard.isClosed() || wanted == (pinned != null)) {
                return;
            }
            pinned = wanted ? server : null;
        }
        if (!(server instanceof Unreferenced listener)) {
            return;
        }
        if (jrmpReference != null) {
            jrmpReference.standInForClients(this::isPinned);
        } else if (!wanted) {
            Thread thread = new Thread(null, listener::unreferenced, "karmi-unreferenced", 0, false);
            thread.setDaemon(false);
            thread.setContextClassLoader(contextLoader);
            thread.start();
        }
    }

    private synchronized boolean isPinned() {
        return pinned != null;
    }
}
