package karmi.reference.internal.aggregation;

import java.util.Objects;
import karmi.reference.Endpoint;
import karmi.reference.Skeleton;
import karmi.reference.internal.dispatch.StepDispatcher;
import karmi.reference.spi.aggregation.AggregationHost;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** Makes a script's calls at its server. One that cannot be entered is handed back, and the single call says why. */
final class ScriptDispatcher extends StepDispatcher {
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

    private final AggregationHost host;
    private final ParsedScript script;

    /** The term of the call that was entered last. */
    private int current;

    private @Nullable Binding binding;

    ScriptDispatcher(AggregationHost host, ServerContext request, ParsedScript script) {
        super(request);
        this.host = host;
        this.script = script;
    }

    /** As {@link #enter}, for a target that the request names. */
    boolean enterNumbered(int call, long objectNumber) {
        if (objectNumber == Endpoint.NO_TARGET) {
            current = call;
            enterNoTarget();
            return bind();
        }
        try {
            return enter(call, request.find(objectNumber));
        } catch (RuntimeException gone) {
            return false;
        }
    }

    /** Returns false if the call must be handed back. Otherwise {@link #leave} must follow. */
    boolean enter(int call, @Nullable Object entry) {
        current = call;
        try {
            return enterTarget(entry) && bind();
        } catch (RuntimeException gone) {
            return false;
        }
    }

    private boolean bind() {
        boolean bound = false;
        try {
            bound = skeletonFor(target()) != null;
        } catch (RuntimeException | LinkageError ignored) {
            // The single call says what is missing.
        } finally {
            if (!bound) {
                leave();
            }
        }
        return bound;
    }

    @Override
    protected @Nullable Skeleton skeletonFor(@Nullable Object target) {
        Class<?> type = target == null ? null : target.getClass();
        Binding known = script.bindings[script.callsBefore[current]];
        if (known == null || !Objects.equals(known.type, type)) {
            Skeleton skeleton = host.skeletonOf(target, script.terms[current].operation());
            if (skeleton == null) {
                return null;
            }
            known = new Binding(type, skeleton);
            script.bindings[script.callsBefore[current]] = known;
        }
        binding = known;
        return known.skeleton;
    }

    /** Gives what the caller is to throw, or null if the call has returned. */
    @Nullable
    Throwable dispatch(String signature) {
        try {
            context.dispatch(Objects.requireNonNull(binding).skeleton, target(), signature);
            return null;
        } catch (Throwable thrown) {
            return request.translate(thrown);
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

    /** Whether a single call's arguments would have to pass a serial filter. */
    boolean isFiltered() {
        return request.isFiltered();
    }

    /** A caller that is gone would make no more calls, and what an interrupt means is up to the reply. */
    boolean mustEnd() {
        return request.isCutOff() || Thread.currentThread().isInterrupted();
    }
}
