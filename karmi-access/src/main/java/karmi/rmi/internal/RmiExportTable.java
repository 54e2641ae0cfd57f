package karmi.rmi.internal;

import java.io.ObjectInputFilter;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.reflect.Method;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.ExportException;
import java.rmi.server.ObjID;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import karmi.access.internal.ExportTable;
import karmi.access.internal.generate.StubClass;
import karmi.access.internal.stub.RemoteInterfaces;
import karmi.reference.Endpoint;
import karmi.reference.Skeleton;
import karmi.reference.spi.CallContexts;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.reference.spi.aggregation.MultiCallOperations;
import karmi.rmi.internal.cache.CachedExport;
import karmi.rmi.internal.cache.ExportGuard;
import karmi.rmi.internal.cache.FetchSkeleton;
import karmi.rmi.internal.dgc.LeaseTable;
import karmi.rmi.internal.dgc.WeakIdentityKey;
import karmi.rmi.internal.jrmp.JrmpReference;
import karmi.rmi.internal.marshal.RegistryFilter;
import karmi.rmi.internal.marshal.RmiFailures;
import karmi.rmi.internal.net.ServerPort;
import karmi.rmi.internal.registry.RegistryView;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/**
 * The exported objects, which are held weakly while no client has a stub. Stubs get no shortcut, so that a call from this
 * JVM takes the same steps as any other.
 */
public final class RmiExportTable extends ExportTable implements LeaseTable.Exports {
    /** Lower numbers are well known. The upper bound leaves room to count. */
    private static final long FIRST_NUMBER = 1L << 32;

    final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private final RmiEndpoint rmi;
    private final Map<WeakIdentityKey, ExportedObject> byObject = new ConcurrentHashMap<>();

    /** Guarded by this. It starts at random, so that a stub from an earlier run finds no object. */
    private long lastNumber = randomNumber();

    RmiExportTable(RmiEndpoint rmi, Endpoint.Builder builder) {
        super(builder, new RmiObjectPolicy(rmi, false), new RmiObjectPolicy(rmi, true));
        this.rmi = rmi;
    }

    private static long randomNumber() {
        return FIRST_NUMBER + (Entropy.nextLong() >>> 2);
    }

    /** As {@link #export}, for an object that must have a stub class from rmic. */
    public Remote exportWithRmicStub(Remote server) throws RemoteException {
        return export(server, RmicStubs.required(server.getClass()), 0, null, null, null);
    }

    public Remote export(
            Remote server,
            int portNumber,
            @Nullable RMIClientSocketFactory csf,
            @Nullable RMIServerSocketFactory ssf,
            @Nullable ObjectInputFilter filter)
            throws RemoteException {
        Class<?> rmicClass = rmi.options.ignoreStubClasses() ? null : RmicStubs.optional(server.getClass());
        return export(server, rmicClass, portNumber, csf, ssf, filter);
    }

    private Remote export(
            Remote server,
            @Nullable Class<?> rmicClass,
            int portNumber,
            @Nullable RMIClientSocketFactory csf,
            @Nullable RMIServerSocketFactory ssf,
            @Nullable ObjectInputFilter filter)
            throws RemoteException {
        StubClass stubClass;
        try {
            stubClass = prepare(RemoteInterfaces.implementedBy(server.getClass()));
        } catch (IllegalArgumentException e) {
            throw new ExportException("Cannot export a " + server.getClass().getName(), e);
        }
        rmi.loaders.noteExport(server);
        synchronized (this) {
            if (exportOf(server) != null) {
                throw new ExportException("This " + server.getClass().getName() + " is exported already");
            }
            ServerPort port = rmi.network.acquire(portNumber, csf, ssf);
            try {
                JrmpReference jrmpReference = rmi.options.jrmp() ? JrmpReference.export(server, port, filter) : null;
                ExportedObject export = add(server, stubClass, rmicClass, port, filter, jrmpReference, null);
                rmi.reaper.keepAlive();
                port.open();
                return export.stub(server);
            } catch (RemoteException | RuntimeException | Error e) {
                rmi.network.release(port);
                throw e;
            }
        }
    }

    synchronized ExportedObject add(
            Remote server,
            StubClass stubClass,
            @Nullable Class<?> rmicClass,
            ServerPort port,
            @Nullable ObjectInputFilter filter,
            @Nullable JrmpReference jrmpReference,
            LocalRegistries.@Nullable Hosted registry) {
        // Where anyone may call, knowing one object's number must not give away the next.
        long number = rmi.options.open() || rmi.options.jrmp() ? randomNumber() : ++lastNumber;
        WeakIdentityKey key = new WeakIdentityKey(server, collected);
        ExportedObject export =
                new ExportedObject(rmi, key, number, stubClass, rmicClass, port, filter, jrmpReference, registry);
        if (jrmpReference != null) {
            jrmpReference.setCallListener(export::admitByJrmp);
        }
        endpoint().control().export(number, export);
        byObject.put(key, export);
        return export;
    }

    /** Serves an interface under a well-known number. */
    void offer(long number, Object target, Class<? extends Remote> type) {
        prepare(List.of(type));
        endpoint().control().export(number, target);
    }

    public boolean unexport(Remote server, boolean force) throws NoSuchObjectException {
        ExportedObject export = exportOf(server);
        if (export == null) {
            throw notExported(server);
        }
        // Copies go first, while their readers can still confirm that by the object's port, and no lock is held.
        export.guard.enter(ExportGuard.CHANGE);
        try {
            synchronized (this) {
                if (export.guard.isClosed()) {
                    throw notExported(server);
                }
                if (!export.close(server, force)) {
                    return false;
                }
                remove(export);
            }
            return true;
        } finally {
            export.guard.leave(ExportGuard.CHANGE);
        }
    }

    private static NoSuchObjectException notExported(Remote server) {
        return new NoSuchObjectException("This " + server.getClass().getName() + " is not exported");
    }

    synchronized void forget(Reference<?> dead) {
        ExportedObject export = dead instanceof WeakIdentityKey key ? byObject.get(key) : null;
        if (export != null) {
            remove(export);
        }
    }

    private void remove(ExportedObject export) {
        byObject.remove(export.key);
        endpoint().unexport(export.number);
        if (export.jrmpReference != null) {
            export.jrmpReference.removeCallListener();
        }
        rmi.network.release(export.port);
        if (!export.isRegistry()) {
            rmi.reaper.letGo(export);
        }
    }

    @Nullable
    ExportedObject exportOf(Object server) {
        return byObject.get(new WeakIdentityKey(server, null));
    }

    @Nullable
    ExportedObject numbered(long number) {
        return endpoint().find(number) instanceof ExportedObject export ? export : null;
    }

    Collection<ExportedObject> all() {
        return byObject.values();
    }

    /** Null unless the object is exported, or is the copy of a cached one. */
    public @Nullable Remote stubFor(Object server) {
        ExportedObject export = exportOf(server);
        return export == null ? rmi.stubForCopy(server) : export.stub(server);
    }

    @Override
    public @Nullable Remote stubKnownAs(ObjID id) {
        for (ExportedObject export : all()) {
            Object server = export.key.get();
            if (server != null && export.jrmpReference != null && export.jrmpReference.isKnownAs(id)) {
                return export.stub(server);
            }
        }
        return null;
    }

    @Override
    public void changeReferences(long number, int clients, int underWay) {
        ExportedObject export = numbered(number);
        if (export != null) {
            export.change(clients, underWay);
        }
    }

    /** A plan, run or chunk without a target would have its values read although its sender knows no object, and under no filter. */
    @Override
    public @Nullable Skeleton find(String operationName) {
        Skeleton found = operationName.equals(FetchSkeleton.NAME) ? new FetchSkeleton() : super.find(operationName);
        if (found == null || !MultiCallOperations.contains(operationName)) {
            return found;
        }
        return (ReadOnlySkeleton) (target, call) -> {
            if (target == null) {
                throw new CallException(
                        CallException.Reason.NO_SUCH_OBJECT, false, "The request names no object", null);
            }
            found.dispatch(target, call);
        };
    }

    @Override
    protected @Nullable Object serverBehind(@Nullable Object entry) {
        return entry instanceof ExportedObject export && !export.isRegistry() ? export.key.get() : null;
    }

    /** A call to a cached object enters as a read, and its guard knows whether it is one. */
    @Override
    protected Skeleton skeletonOf(Method method) {
        Skeleton plain = super.skeletonOf(method);
        Class<?> declaring = method.getDeclaringClass();
        boolean binds = binds(RemoteInterfaces.operationName(method));
        return (ReadOnlySkeleton) (target, call) -> {
            Object server = target instanceof CachedExport.GuardedCall guarded ? guarded.begin(method, call) : target;
            if (binds && server instanceof RegistryView && !rmi.filterArguments(RegistryFilter.FILTER)) {
                throw ExportedObject.notFiltered();
            }
            try {
                (server == null || declaring.isInstance(server) ? plain : versionFor(server, method))
                        .dispatch(server, call);
            } catch (CopyException e) {
                if (CallContexts.isWriting(call)) {
                    throw forClient(RmiFailures.ofUnwrittenReply(e));
                }
                RemoteException unread = binds && server instanceof RegistryView
                        ? RmiFailures.ofBinding(e)
                        : RmiFailures.ofCopy(e, true);
                Throwable failure = Objects.requireNonNullElse(RmiFailures.uncheckedOfHook(e), unread);
                throw forClient(RmiFailures.ofMethod(failure, method));
            } catch (CallException e) {
                throw e;
            } catch (Throwable thrown) {
                throw forClient(RmiFailures.ofMethod(thrown, method));
            }
        };
    }

    /** Another class loader may have an interface of the same name, as after an application has been deployed again. */
    private Skeleton versionFor(Object server, Method method) {
        Method own = methodOf(server.getClass(), RemoteInterfaces.operationName(method));
        return super.skeletonOf(own != null ? own : method);
    }

    private <T extends Throwable> T forClient(T thrown) {
        if (rmi.options.suppressStackTraces()) {
            RmiFailures.clearStackTraces(thrown);
        }
        return thrown;
    }

    /** What a registry is to bind must be read under its filter, and so needs a request of its own. */
    @Override
    protected @Nullable Skeleton findStep(String operationName) {
        return binds(operationName) ? null : find(operationName);
    }

    private static boolean binds(String operationName) {
        return operationName.startsWith("java.rmi.registry.Registry.") && operationName.endsWith("Remote;)V");
    }

    @Override
    protected Throwable ofCallersFailure(Throwable thrown, boolean reading) {
        Throwable unchecked = RmiFailures.uncheckedOfHook(thrown);
        return unchecked != null ? unchecked : translate(thrown, reading);
    }

    @Override
    protected RemoteException ofCall(CallException failure) {
        return rmi.failures.ofCall(failure);
    }

    @Override
    protected RemoteException ofCopy(CopyException failure, boolean reading) {
        return RmiFailures.ofCopy(failure, reading);
    }
}
