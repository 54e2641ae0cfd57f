package jp.internal.objects;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.Calls;
import jp.gen.Copies;
import karmi.reference.RemoteReference;
import karmi.reference.Skeleton;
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
public final class Builtin implements Skeleton {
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

    /** A call's arguments. */
    public static final class Arguments {
        private final @Nullable Object[] values;

        private Arguments(@Nullable Object[] values) {
            this.values = values;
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

    private static final Map<String, Builtin> BY_NAME = new ConcurrentHashMap<>();

    private final Operation operation;
    private final String label;
    private final AnyBody body;

    private Builtin(Class<?> owner, String member, AnyBody body) {
        String name = owner.getName() + Calls.SEPARATOR + member;
        this.operation = new Operation(name);
        this.label = owner.getSimpleName();
        this.body = body;
        BY_NAME.put(name, this);
    }

    public static <T> Builtin of(Class<T> owner, String member, Body<T> body) {
        return of(owner, owner, member, body);
    }

    static <T> Builtin of(Class<?> owner, Class<T> type, String member, Body<T> body) {
        return new Builtin(owner, member, (target, args) -> body.run(type.cast(Objects.requireNonNull(target)), args));
    }

    public static Builtin ofStatic(Class<?> owner, String member, StaticBody body) {
        return new Builtin(owner, member, (target, args) -> body.run(args));
    }

    static @Nullable Builtin named(String name) {
        return BY_NAME.get(name);
    }

    /** Calls a remote object, near or far. */
    public @Nullable Object call(Handle target, @Nullable Object... args) {
        RemoteReference home = target.home;
        return home == null ? runHere(target, args) : send(home, args);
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
    public @Nullable Object callNode(int node, @Nullable Object... args) {
        RemoteReference there = Placement.wayTo(node);
        return there == null ? runHere(null, args) : send(there, args);
    }

    /** Runs a static operation on a node, for a result that is never null. */
    public <R> R askNode(int node, Class<R> result, @Nullable Object... args) {
        return result.cast(Objects.requireNonNull(callNode(node, args)));
    }

    private @Nullable Object runHere(@Nullable Object target, @Nullable Object[] args) {
        Copies.arguments(args, label);
        Object result;
        try {
            result = body.run(target, new Arguments(args));
        } catch (Exception e) {
            throw unchecked(Copies.thrown(e));
        }
        return Copies.result(result, label);
    }

    /** Calls whatever the reference names, which must be on another node. */
    @Nullable
    Object send(RemoteReference target, @Nullable Object... args) {
        InvocationContext call = Calls.open(target, operation, label);
        boolean sent = false;
        Throwable thrown;
        try {
            call.openSendCall();
            call.writeInt(args.length);
            for (Object argument : args) {
                call.writeObject(argument);
            }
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

    @Override
    public void dispatch(@Nullable Object target, ServerContext call) throws Exception {
        @Nullable Object[] args = new Object[call.readInt()];
        for (int i = 0; i < args.length; i++) {
            args[i] = call.readObject();
        }
        call.closeReceiveCall();
        Object result = body.run(target, new Arguments(args));
        call.openSendResult();
        call.writeObject(result);
        call.closeSendResult();
    }

    @SuppressWarnings("unchecked")
    private static <E extends Throwable> RuntimeException unchecked(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
