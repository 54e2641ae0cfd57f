package jp.internal.objects;

import java.lang.ref.Reference;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import jp.gen.Calls;
import jp.gen.Copies;
import jp.gen.Guards;
import jp.gen.ObjectMovedError;
import jp.internal.cluster.Job;
import jp.lang.RemoteObject;
import karmi.reference.RemoteReference;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.serial.ValueOutput;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * A remote operation of the runtime's own classes, which {@code jpc} cannot compile because it depends on them. It means
 * what a compiled method does, but boxes its arguments. What the body throws reaches the caller as it is, checked or not.
 *
 * <p>An operation is a static constant of its class; a node that is asked for it initializes that class.
 */
public final class RuntimeOperation {
    /** Runs where the target is. */
    public interface Body<T> {
        @Nullable
        Object run(T target, Arguments args) throws Exception;
    }

    /** Runs on a given node. */
    public interface StaticBody {
        @Nullable
        Object run(Arguments args) throws Exception;
    }

    /** Reads the arguments itself, and ends with {@link #reply}. */
    public interface RawBody {
        void dispatch(Job job, @Nullable Object target, ServerContext call) throws Throwable;
    }

    /** A call's arguments, and the node that runs it. */
    public static final class Arguments {
        private final Job job;
        private final @Nullable Object[] values;

        private Arguments(Job job, @Nullable Object[] values) {
            this.job = job;
            this.values = values;
        }

        public Job job() {
            return job;
        }

        public RemoteObjectTable table() {
            return RemoteObjectTable.of(job);
        }

        public Object get(int index) {
            return Objects.requireNonNull(values[index]);
        }

        public @Nullable Object orNull(int index) {
            return values[index];
        }
    }

    private interface AnyBody {
        @Nullable
        Object run(@Nullable Object target, Arguments args) throws Exception;
    }

    /** Starts the names of the operations behind {@code synchronized}, {@code wait} and {@code notify}. */
    public static final String OF_MONITORS = "jp.internal.monitors.RemoteMonitors";

    /** Starts the names of the operations behind {@code System.arraycopy}. */
    public static final String OF_ARRAY_RANGES = "jp.internal.paths.ArrayRangeCopy";

    private static final Map<String, RuntimeOperation> BY_NAME = new ConcurrentHashMap<>();

    private final Operation operation;
    private final String label;
    private final AnyBody body;
    private final @Nullable RawBody raw;

    /** Set while its class is initialized. */
    private boolean onlyReads;

    private boolean stateless;

    private RuntimeOperation(Class<?> owner, String member, AnyBody body, @Nullable RawBody raw) {
        String name = owner.getName() + Calls.SEPARATOR + member;
        this.operation = new Operation(name);
        this.label = owner.getSimpleName();
        this.body = body;
        this.raw = raw;
        BY_NAME.put(name, this);
    }

    public static <T> RuntimeOperation of(Class<T> owner, String member, Body<T> body) {
        return of(owner, owner, member, body);
    }

    public static <T> RuntimeOperation of(Class<?> owner, Class<T> type, String member, Body<T> body) {
        return new RuntimeOperation(
                owner, member, (target, args) -> body.run(type.cast(Objects.requireNonNull(target)), args), null);
    }

    public static RuntimeOperation ofStatic(Class<?> owner, String member, StaticBody body) {
        return new RuntimeOperation(owner, member, (target, args) -> body.run(args), null);
    }

    /** An operation that is only sent.  */
    public static RuntimeOperation ofRaw(Class<?> owner, String member, RawBody raw) {
        AnyBody never = (target, args) -> {
            throw new IllegalStateException(member + " runs only for another node");
        };
        return new RuntimeOperation(owner, member, never, raw);
    }

    public String name() {
        return operation.name();
    }

    /** Says that a request for it leaves its target unchanged. */
    public RuntimeOperation reading() {
        onlyReads = true;
        return this;
    }

    /** Says that it runs none of the program's code and leaves nothing on its thread, so that its connections need not last. */
    public RuntimeOperation stateless() {
        stateless = true;
        return this;
    }

    public static boolean isStateless(String name) {
        RuntimeOperation known = BY_NAME.get(name);
        return known != null && known.stateless;
    }

    /** Whether no line of the program asks for an operation, as with collection, migration and the delivery of asynchronous calls. */
    public static boolean isHousekeeping(String name) {
        return name.startsWith("jp.internal.") && !name.startsWith(OF_MONITORS) && !name.startsWith(OF_ARRAY_RANGES);
    }

    static @Nullable RuntimeOperation named(String name) {
        return BY_NAME.get(name);
    }

    /** Calls a remote object, near or far. */
    public @Nullable Object call(Handle target, @Nullable Object... args) {
        for (RemoteReference home = enter(target); home != null; home = enter(target)) {
            try {
                return send(home, args);
            } catch (ObjectMovedError news) {
                ObjectLocator.follow(target, news);
            } finally {
                Reference.reachabilityFence(target);
            }
        }
        try {

            return runHere(Handles.jobOf(target), target, args);
        } finally {
            ObjectGuard.leave(target);
        }
    }

    /** A call that the program makes enters as its smart handles do, which is where the profile counts it. */
    private @Nullable RemoteReference enter(Handle target) {
        return Job.PROFILED && !isHousekeeping(operation.name())
                ? Guards.enter(false, (RemoteObject) target)
                : ObjectGuard.enter(target);
    }

    /** Calls for a result that is never null. */
    public <R> R ask(Handle target, Class<R> result, @Nullable Object... args) {
        return result.cast(Objects.requireNonNull(call(target, args)));
    }

    /** Calls for no result. */
    public void tell(Handle target, @Nullable Object... args) {
        call(target, args);
    }

    /** Runs a static operation on a node. */
    public @Nullable Object callNode(Job from, int node, @Nullable Object... args) {
        RemoteReference there = from.wayTo(node);
        return there == null ? runHere(from, null, args) : send(there, args);
    }

    /** Runs a static operation on a node, for a result that is never null. */
    public <R> R askNode(Job from, int node, Class<R> result, @Nullable Object... args) {
        return result.cast(Objects.requireNonNull(callNode(from, node, args)));
    }

    private @Nullable Object runHere(Job job, @Nullable Object target, @Nullable Object[] args) {
        Copies.arguments(args, label);
        Object result;
        try {
            result = body.run(target, new Arguments(job, args));
        } catch (Exception e) {
            throw unchecked(Copies.thrown(e));
        }
        return Copies.result(result, label);
    }

    /** Calls whatever the reference names, which must be on another node. */
    public @Nullable Object send(RemoteReference target, @Nullable Object... args) {
        return sendAs(label, target, args);
    }

    /** As {@link #send}, with a label of its own for messages. */
    public @Nullable Object sendAs(String label, RemoteReference target, @Nullable Object... args) {
        return sendWritten(label, target, out -> {
            out.writeInt(args.length);
            for (Object argument : args) {
                out.writeObject(argument);
            }
        });
    }

    /** As {@link #sendAs}, for a skeleton that reads what the given code writes. */
    public @Nullable Object sendWritten(String label, RemoteReference target, Consumer<ValueOutput> arguments) {
        InvocationContext call = Calls.open(target, operation, label);
        boolean sent = false;
        Throwable thrown;
        try {
            call.openSendCall();
            arguments.accept(call);
            call.closeSendCall();
            sent = true;
            if (call.openReceiveResult()) {
                Object result = call.readObject();
                call.closeReceiveResult();
                return result;
            }
            thrown = Calls.thrown(call);
        } catch (Throwable t) {
            throw unchecked(Calls.failed(t, call, sent, label));
        }
        throw unchecked(Calls.arrived(thrown));
    }

    /** The operation as one node serves it. */
    public final class Served implements ReadOnlySkeleton {
        private final Job job;

        Served(Job job) {
            this.job = job;
        }

        @Override
        public boolean onlyReads() {
            return onlyReads;
        }

        @Override
        public void dispatch(@Nullable Object target, ServerContext call) throws Throwable {
            if (raw != null) {
                raw.dispatch(job, target, call);
                return;
            }
            @Nullable Object[] args = readArguments(call);
            call.closeReceiveCall();
            reply(call, body.run(target, new Arguments(job, args)));
        }
    }

    public static @Nullable Object[] readArguments(ServerContext call) {
        @Nullable Object[] args = new Object[call.readInt()];
        for (int i = 0; i < args.length; i++) {
            args[i] = call.readObject();
        }
        return args;
    }

    public static void reply(ServerContext call, @Nullable Object result) {
        call.openSendResult();
        call.writeObject(result);
        call.closeSendResult();
    }

    /** Throws what a body or a task threw as it is, checked or not. */
    @SuppressWarnings("unchecked")
    public static <E extends Throwable> RuntimeException unchecked(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
