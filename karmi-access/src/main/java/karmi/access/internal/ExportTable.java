package karmi.access.internal;

import java.lang.reflect.Method;
import java.rmi.Remote;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import karmi.access.internal.generate.SkeletonGenerator;
import karmi.access.internal.generate.StubClass;
import karmi.access.internal.stub.RemoteInterfaces;
import karmi.access.internal.stub.Stub;
import karmi.access.internal.stub.StubOwner;
import karmi.reference.Dispatcher;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.reference.Skeleton;
import karmi.reference.spi.aggregation.MultiCallOperations;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.serial.Copier;
import karmi.serial.ObjectPolicy;
import org.jspecify.annotations.Nullable;

/** The objects that one endpoint exports, and their stubs. Each has one stub here, which knows the shortcut. */
public class ExportTable extends StubOwner implements Dispatcher {
    /** The remote methods of a class, by their operations' names. */
    private static final ClassValue<Map<String, Method>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            Map<String, Method> methods = new HashMap<>();
            for (Class<?> remote : RemoteInterfaces.implementedBy(type)) {
                for (Method method : RemoteInterfaces.methodsOf(remote)) {
                    methods.putIfAbsent(RemoteInterfaces.operationName(method), method);
                }
            }
            return methods;
        }
    };

    private final Copier copier;
    private final Copier inertCopier;
    private final Endpoint endpoint;

    /** Guarded by this. */
    private final IdentityHashMap<Object, Stub> stubs = new IdentityHashMap<>();

    /** Guarded by itself. The stub classes of the objects that have been exported. It keeps no class from being unloaded. */
    private final Set<Class<?>> prepared = Collections.newSetFromMap(new WeakHashMap<>());

    public ExportTable(Endpoint.Builder builder) {
        this(builder, null, null);
    }

    /** For a subclass that keeps its objects itself, and has its own policies for messages and local copies. */
    @SuppressWarnings("this-escape") // Nothing is called before an object is exported.
    protected ExportTable(Endpoint.Builder builder, @Nullable ObjectPolicy sending, @Nullable ObjectPolicy copying) {
        ObjectPolicy policy = sending != null ? sending : new StubPolicy(this);
        this.copier = new Copier(copying != null ? copying : policy);
        this.inertCopier = InertGraphs.copierFor(copying != null ? copying : policy);
        this.endpoint = builder.policy(policy)
                .dispatcher(this)
                .translator(thrown -> translate(thrown, true))
                .build();
    }

    @Override
    public final Endpoint endpoint() {
        return endpoint;
    }

    @Override
    public final Copier copier() {
        return copier;
    }

    @Override
    public final Copier inertCopier() {
        return inertCopier;
    }

    public <T extends Remote> T export(Class<T> type, T server) {
        RemoteInterfaces.check(type);
        if (server instanceof Stub) {
            throw new IllegalArgumentException("A stub cannot be exported, and need not be: " + server);
        }
        StubClass stubClass = prepare(RemoteInterfaces.implementedBy(server.getClass()));
        synchronized (this) {
            Stub stub = stubs.get(server);
            if (stub == null) {
                stub = stubClass.create(this, endpoint.self().reference(endpoint.export(server)));
                Stub.setShortcut(stub, server);
                stubs.put(server, stub);
            }
            return type.cast(stub);
        }
    }

    /** Lets peers name the methods of these interfaces. */
    protected final StubClass prepare(List<Class<?>> interfaces) {
        StubClass stubClass = StubClass.of(interfaces);
        synchronized (prepared) {
            prepared.add(stubClass.constructor().getDeclaringClass());
        }
        return stubClass;
    }

    public synchronized boolean unexport(Object server) {
        Stub stub = stubs.remove(server);
        if (stub == null) {
            return false;
        }
        Stub.setShortcut(stub, null);
        return endpoint.unexport(Stub.referenceOf(stub).objectNumber());
    }

    public <T extends Remote> T stub(Class<T> type, RemoteReference reference) {
        RemoteInterfaces.check(type);
        Stub local = localStub(reference);
        return type.cast(
                type.isInstance(local) ? local : StubClass.of(List.of(type)).create(this, reference));
    }

    @Nullable
    Stub localStub(RemoteReference reference) {
        Object server = reference.peer() == endpoint.self() ? endpoint.find(reference.objectNumber()) : null;
        return server == null ? null : stubOf(server);
    }

    synchronized @Nullable Stub stubOf(Object server) {
        return stubs.get(server);
    }

    @Override
    public @Nullable Skeleton find(String operationName) {
        if (MultiCallOperations.contains(operationName)) {
            return MultiCallOperations.skeletonOf(operationName, new ExportedRunHost(this));
        }
        Method method = methodOf(operationName);
        return method == null ? null : skeletonOf(method);
    }

    /** Only the methods of exported objects can be named, so a peer cannot have any other class loaded. */
    private @Nullable Method methodOf(String operationName) {
        synchronized (prepared) {
            for (Class<?> stubClass : prepared) {
                Method method = methodOf(stubClass, operationName);
                if (method != null) {
                    return method;
                }
            }
        }
        return null;
    }

    protected static @Nullable Method methodOf(Class<?> type, String operationName) {
        return METHODS.get(type).get(operationName);
    }

    /** As {@link #find}, for a step of a plan. Null has the caller make a single call. */
    protected @Nullable Skeleton findStep(String operationName) {
        return find(operationName);
    }

    /** The program's object for an entry of the endpoint's table, if there is one. */
    protected @Nullable Object serverBehind(@Nullable Object entry) {
        return entry;
    }

    protected Skeleton skeletonOf(Method method) {
        return SkeletonGenerator.skeletonOf(method);
    }

    public void close() {
        synchronized (this) {
            for (Object server : List.copyOf(stubs.keySet())) {
                unexport(server);
            }
        }
        endpoint.close();
    }
}
