package karmi.rmi.internal;

import java.io.ObjectInputFilter;
import java.lang.ref.WeakReference;
import java.rmi.Remote;
import java.rmi.server.Unreferenced;
import java.util.concurrent.CompletableFuture;
import karmi.access.internal.generate.StubClass;
import karmi.access.internal.stub.FutureMethods;
import karmi.reference.spi.GuardedTarget;
import karmi.rmi.internal.cache.CachedExport;
import karmi.rmi.internal.cache.ExportGuard;
import karmi.rmi.internal.cache.ServerCache;
import karmi.rmi.internal.dgc.ClientReferenceCount;
import karmi.rmi.internal.dgc.WeakIdentityKey;
import karmi.rmi.internal.jrmp.JrmpCallWatcher;
import karmi.rmi.internal.jrmp.JrmpReference;
import karmi.rmi.internal.net.ServerPort;
import karmi.transport.CallException;
import org.jspecify.annotations.Nullable;

/** One exported object: the calls that are inside it, and whether clients refer to it. */
public final class ExportedObject implements GuardedTarget, FutureMethods.Outlasted {
    public final WeakIdentityKey key;
    public final long number;
    final ServerPort port;
    public final @Nullable JrmpReference twin;
    public final ExportGuard gate = new ExportGuard();
    public final Rmi rmi;
    private final StubClass stubClass;
    private final ServerRoute route;
    private final @Nullable ObjectInputFilter filter;
    private final LocalRegistries.@Nullable Hosted registry;

    /** Null until it is first cached. Written under this object's lock. */
    public volatile @Nullable CachedExport cached;

    // Guarded by this.
    private final ClientReferenceCount holders = new ClientReferenceCount();
    private WeakReference<@Nullable Remote> stub = new WeakReference<>(null);

    /** The object, while clients refer to it. */
    private @Nullable Object pinned;

    ExportedObject(
            Rmi rmi,
            WeakIdentityKey key,
            long number,
            StubClass stubClass,
            ServerPort port,
            @Nullable ObjectInputFilter filter,
            @Nullable JrmpReference twin,
            LocalRegistries.@Nullable Hosted registry) {
        this.rmi = rmi;
        this.key = key;
        this.number = number;
        this.stubClass = stubClass;
        this.port = port;
        this.filter = filter;
        this.twin = twin;
        this.registry = registry;
        this.route = rmi.routes.to(rmi.network.addressOf(port));
    }

    boolean isRegistry() {
        return registry != null;
    }

    /** The stub that the program gets at home. It is no client, but keeps the object from being collected. */
    public synchronized Remote stub(Object server) {
        Remote known = stub.get();
        if (known == null) {
            known = new StubReference(route, number, stubClass, server, twin).face;
            stub = new WeakReference<>(known);
        }
        return known;
    }

    public synchronized CachedExport cached(ServerCache home, Class<?> type) {
        CachedExport known = cached;
        if (known == null) {
            known = new CachedExport(this, home, type);
            cached = known;
        }
        return known;
    }

    @Override
    public @Nullable GuardedTarget forReading() {
        CachedExport known = cached;
        return known == null ? null : known.visit();
    }

    @Override
    public Object enter() {
        return enter(ExportGuard.WRITE);
    }

    public Object enter(long kind) {
        if (filter != null && !rmi.filterArguments(filter)) {
            throw unfiltered();
        }
        if (registry != null) {
            rmi.screenStrangers();
        }
        Object server = registry != null ? registry.forClients() : key.get();
        // A socket factory may be all that keeps strangers from the object.
        if (server != null && (!port.hasFactory() || rmi.network.cameBy(port)) && gate.enter(kind)) {
            return server;
        }
        throw new CallException(CallException.Reason.NO_SUCH_OBJECT, false, "The object is not exported here", null);
    }

    /** For a step of a plan that has come by another object. Its caller then makes that call apart. */
    static CallException unfiltered() {
        return new CallException(
                CallException.Reason.REFUSED, false, "The arguments have not passed the object's filter", null);
    }

    @Override
    public void leave() {
        gate.leave(ExportGuard.WRITE);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for the outcome any more.
    public void outlastedBy(CompletableFuture<?> future) {
        Runnable end = gate.beginChange();
        future.whenComplete((result, failure) -> end.run());
    }

    /** See {@link JrmpCallWatcher.Warden}. The JDK counts its calls itself. */
    @Nullable
    Runnable admitByJrmp(long methodHash) {
        CachedExport known = cached;
        return known != null && known.isJrmpRead(methodHash) ? null : gate.beginChange();
    }

    boolean hasCalls() {
        return gate.hasCalls();
    }

    /** Lets no more calls in, unless it is busy and need not. */
    boolean close(Remote server, boolean force) {
        if (!force && (gate.hasCalls() || (twin != null && !twin.unexport(server, false)))) {
            return false;
        }
        gate.close();
        if (twin != null) {
            twin.unexport(server, true);
        }
        if (registry != null) {
            registry.close();
        }
        synchronized (this) {
            pinned = null;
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
                holders.offer(System.nanoTime());
            }
            change(0, 0);
        }
    }

    /** Counts clients that came or went, and stubs that were sent or have arrived. Without either, it looks at the time. */
    public void change(int clients, int underWay) {
        Object server = key.get();
        boolean wanted;
        synchronized (this) {
            wanted = holders.change(clients, underWay, System.nanoTime(), rmi.tenants.leaseNanos);
            if (server == null || gate.isClosed() || wanted == (pinned != null)) {
                return;
            }
            pinned = wanted ? server : null;
        }
        if (!(server instanceof Unreferenced listener)) {
            return;
        }
        if (twin != null) {
            twin.standInForClients(this::isPinned);
        } else if (!wanted) {
            Thread thread = new Thread(null, listener::unreferenced, "karmi-unreferenced", 0, false);
            thread.setDaemon(false);
            thread.start();
        }
    }

    private synchronized boolean isPinned() {
        return pinned != null;
    }
}
