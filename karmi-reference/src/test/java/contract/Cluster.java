package contract;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.Skeleton;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import karmi.transport.Technology;

/** Three endpoints in this JVM. A call names a test's own lambda by number, and copies its argument and result. */
public final class Cluster implements AutoCloseable {
    public static final int A = 0;
    public static final int B = 1;
    public static final int C = 2;
    public static final byte[] SECRET = "the secret of this test".getBytes(StandardCharsets.UTF_8);
    public static final Operation RUN = new Operation("run");

    private static final AtomicInteger NUMBERS = new AtomicInteger();
    private static final Map<Integer, Method> METHODS = new ConcurrentHashMap<>();

    public interface Method {
        Object run(Object argument) throws Throwable;
    }

    public interface Body<T> {
        T run() throws Throwable;
    }

    public interface Action {
        void run() throws Throwable;
    }

    public final Technology technology;
    public final Map<String, Skeleton> skeletons = new ConcurrentHashMap<>();
    private final String name = "cluster" + NUMBERS.incrementAndGet();
    private final List<Endpoint> endpoints = new ArrayList<>();

    public Cluster(Technology technology) {
        this.technology = technology;
        skeletons.put(RUN.name(), (target, call) -> {
            Method method = METHODS.get(call.readInt());
            Object argument = call.readObject();
            call.closeReceiveCall();
            Object result = method.run(argument);
            call.openSendResult();
            call.writeObject(result);
            call.closeSendResult();
        });
        for (int node = A; node <= C; node++) {
            endpoints.add(builder().name(name(node)).build());
        }
    }

    public Endpoint.Builder builder() {
        return Endpoint.builder().secret(SECRET).technologies(technology).dispatcher(skeletons::get);
    }

    public String name(int node) {
        return name + "/" + "ABC".charAt(node);
    }

    public Endpoint endpoint(int node) {
        return endpoints.get(node);
    }

    public Peer peer(int from, int to) {
        return endpoint(from).peer(name(to), endpoint(to).addresses());
    }

    public Object call(int from, int to, Object argument, Method method) {
        return call(peer(from, to).reference(Endpoint.NO_TARGET), RUN, argument, method);
    }

    @SuppressWarnings("unchecked")
    public <T> T get(int from, int to, Body<T> body) {
        return (T) call(from, to, null, unused -> body.run());
    }

    public void run(int from, int to, Action action) {
        call(from, to, null, unused -> {
            action.run();
            return null;
        });
    }

    /** The three phases, as generated code drives them. */
    public static Object call(RemoteReference reference, Operation operation, Object argument, Method method) {
        int number = register(method);
        try {
            InvocationContext call = reference.getContext(operation);
            Throwable thrown;
            try {
                call.openSendCall();
                call.writeInt(number);
                call.writeObject(argument);
                call.closeSendCall();
                if (call.openReceiveResult()) {
                    Object result = call.readObject();
                    call.closeReceiveResult();
                    return result;
                }
                thrown = call.readException();
                call.closeReceiveResult();
            } catch (Throwable failure) {
                call.abandon();
                throw failure;
            }
            throw sneak(thrown);
        } finally {
            METHODS.remove(number);
        }
    }

    static int register(Method method) {
        int number = NUMBERS.incrementAndGet();
        METHODS.put(number, method);
        return number;
    }

    static void runRegistered(int number) {
        try {
            METHODS.get(number).run(null);
        } catch (Throwable e) {
            throw sneak(e);
        }
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> RuntimeException sneak(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** The live threads of this cluster whose names start so. */
    public List<Thread> threads(String prefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread ->
                        thread.getName().startsWith(prefix) && thread.getName().contains(name + "/"))
                .toList();
    }

    @Override
    public void close() {
        endpoints.forEach(Endpoint::close);
    }
}
