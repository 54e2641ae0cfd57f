package karmi.reference.internal.aggregation;

import java.util.Objects;
import karmi.reference.Endpoint;
import karmi.reference.Skeleton;
import karmi.reference.internal.call.ServerCall;
import karmi.reference.internal.dispatch.Operands;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.reference.spi.aggregation.AggregationHost;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** Makes the calls of one request at its server. Each enters its target and finds its skeleton as a single call would. */
final class ScriptDispatcher {
    /** What runs a call on the objects of one class. */
    static final class Binding {
        final @Nullable Class<?> type;
        final Skeleton skeleton;
        private @Nullable Boolean quiet;

        Binding(@Nullable Class<?> type, Skeleton skeleton) {
            this.type = type;
            this.skeleton = skeleton;
        }
    }

    final Operands operands = new Operands();

    private final AggregationHost host;
    private final ServerContext request;
    private final ParsedScript script;
    private @Nullable GuardedTarget entered;
    private @Nullable Object target;
    private @Nullable Binding binding;

    ScriptDispatcher(AggregationHost host, ServerContext request, ParsedScript script) {
        this.host = host;
        this.request = request;
        this.script = script;
    }

    /** As {@link #enter}, for a target that the request names. */
    boolean enterNumbered(int call, long objectNumber) {
        if (objectNumber == Endpoint.NO_TARGET) {
            target = null;
            return bind(call);
        }
        try {
            return enter(call, ((ServerCall) request).find(objectNumber));
        } catch (RuntimeException gone) {
            return false;
        }
    }

    /** Returns false if the call must be handed back. Otherwise {@link #leave} must follow. */
    boolean enter(int call, @Nullable Object found) {
        // Only the target's class tells which skeleton runs.
        GuardedTarget reading = found instanceof GuardedTarget guarded ? guarded.forReading() : null;
        if (reading != null && enterBy(call, reading)) {
            if (ReadOnlySkeleton.is(Objects.requireNonNull(binding).skeleton)) {
                return true;
            }
            leave();
        }
        return enterBy(call, found);
    }

    private boolean enterBy(int call, @Nullable Object found) {
        target = found;
        if (found instanceof GuardedTarget guarded) {
            try {
                target = guarded.enter();
            } catch (RuntimeException gone) {
                return false;
            }
            entered = guarded;
        }
        return target != null && bind(call);
    }

    private boolean bind(int call) {
        Class<?> type = target == null ? null : target.getClass();
        binding = script.bindings[script.callsBefore[call]];
        if (binding != null && Objects.equals(binding.type, type)) {
            return true;
        }
        binding = null;
        try {
            Skeleton skeleton = host.skeletonOf(target, script.terms[call].operation());
            if (skeleton != null) {
                binding = new Binding(type, skeleton);
                script.bindings[script.callsBefore[call]] = binding;
            }
        } catch (RuntimeException | LinkageError ignored) {
            // The single call says what is missing.
        } finally {
            if (binding == null) {
                leave();
            }
        }
        return binding != null;
    }

    /** Gives what the caller is to throw, or null if the call has returned. */
    @Nullable
    Throwable dispatch(String signature) {
        try {
            operands.dispatch(Objects.requireNonNull(binding).skeleton, target, signature);
            return null;
        } catch (Throwable thrown) {
            return ((ServerCall) request).translate(thrown);
        }
    }

    /** For the call that was entered last. */
    boolean wasQuiet(ScriptTerm call) {
        Binding last = Objects.requireNonNull(binding);
        if (last.quiet == null) {
            last.quiet = call.has(ScriptTerm.QUIET) || (last.type != null && host.isQuiet(last.type, call.operation()));
        }
        return last.quiet;
    }

    void leave() {
        GuardedTarget guarded = entered;
        if (guarded != null) {
            entered = null;
            guarded.leave();
        }
    }

    /** A caller that is gone would make no more calls, and what an interrupt means is up to the reply. */
    boolean mustEnd() {
        return ((ServerCall) request).isCutOff() || Thread.currentThread().isInterrupted();
    }
}
