package karmi.reference.internal.aggregation;

import java.util.Objects;
import karmi.reference.RemoteReference;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.AggregationHost;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** One slice at its server. */
final class ScriptSliceExecutor {
    private static final Object[] NONE = {};

    private final AggregationHost host;
    private final ScriptSliceRoundTrip trip;
    private final ScriptRegisters values;
    private final ScriptTerm[] terms;
    private final ScriptDispatcher dispatcher;

    ScriptSliceExecutor(AggregationHost host, ServerContext request, ScriptSliceRoundTrip trip) {
        this.host = host;
        this.trip = trip;
        this.values = trip.values;
        this.terms = values.script.terms;
        this.dispatcher = new ScriptDispatcher(host, request, values.script);
    }

    void run() {
        values.stop = trip.from;
        while (values.stop < trip.to && values.failure == null && !values.alone && !values.hooked) {
            int index = values.stop;
            if (!values.holds(terms[index].guard())) {
                values.stop++;
                if (terms[index].isCall()) {
                    values.skipped |= values.bitOf(index);
                    if (mustEnd()) {
                        return;
                    }
                }
            } else if (terms[index].isCall()) {
                if (!call(index) || mustEnd()) {
                    return;
                }
            } else if (!trip.slice.remote[index] || values.script.evaluator.evaluate(index, values)) {
                values.stop++;
            } else {
                return;
            }
        }
    }

    /** What the caller has read since the last call may be stale, so the slice ends right after that. */
    private boolean mustEnd() {
        long next = values.bitOf(values.stop);
        return dispatcher.mustEnd() || (values.noisy != 0 && (values.fragile & next) != 0);
    }

    /** Returns false if the call is handed back. */
    private boolean call(int index) {
        ScriptTerm call = terms[index];
        AggregationCaller forwarder = host.forwarder();
        boolean entered;
        if (trip.slice.namesTargetOf(call)) {
            int member = values.memberOf(index);
            if (forwarder != null && member != forwarder.member()) {
                return forward(index, forwarder, null, forwarder.referenceTo(member, values.objectNumberOf(index)));
            }
            entered = dispatcher.enterNumbered(index, values.objectNumberOf(index));
        } else {
            Object target = values.targetOf(index);
            Object found = target == null ? null : host.targetOf(target);
            if (found == null) {
                RemoteReference home = forwarder == null || target == null ? null : forwarder.homeOf(target);
                return forwarder != null && home != null && forward(index, forwarder, target, home);
            }
            entered = dispatcher.enter(index, found);
        }
        try {
            values.alone = !entered || !loadArguments(index);
            if (!values.alone) {
                runHere(index);
            }
        } finally {
            dispatcher.leave();
        }
        return !values.alone;
    }

    private void runHere(int index) {
        ScriptTerm call = terms[index];
        values.failure = dispatcher.dispatch(call.signature());
        if (values.failure != null) {
            if (trip.origin == ScriptSliceRoundTrip.FORWARDED && !ScriptSliceRoundTrip.isInert(values.failure, host)) {
                values.failure = defer(values.failure);
            }
            return;
        }
        values.stop++;
        values.bits[index] = dispatcher.context.resultBits();
        if (call.type() == 'L') {
            keep(index, dispatcher.context.result());
        }
        if (values.fragile >>> values.script.callsBefore[index + 1] != 0 && !dispatcher.wasQuiet(call)) {
            values.noisy |= values.bitOf(index);
        }
    }

    /** Copies a result before a later call can change it. */
    private void keep(int index, @Nullable Object result) {
        values.references[index] = result;
        if (result != null && (index < trip.to - 1 || trip.origin == ScriptSliceRoundTrip.FORWARDED)) {
            try {
                values.references[index] = host.inertCopier().copy(result);
            } catch (RuntimeException hooksOrUncopyable) {
                values.hooked = true;
                values.references[index] = trip.origin == ScriptSliceRoundTrip.FORWARDED ? defer(result) : result;
            }
        }
    }

    private DeferredOutcome defer(Object value) {
        return new DeferredOutcome(
                value, Objects.requireNonNull(host.forwarder()).member());
    }

    private boolean loadArguments(int index) {
        ScriptTerm call = terms[index];
        int[] operands = call.operands();
        ParsedScript.Layout layout = values.script.layoutOf(values.script.callsBefore[index]);
        long[] bits = new long[layout.primitives()];
        int arguments = layout.references() - call.firstArgument();
        @Nullable Object[] references = arguments == 0 ? NONE : new Object[arguments];
        int primitives = 0;
        int objects = 0;
        boolean shared = false;
        for (int i = call.firstArgument(); i < operands.length; i++) {
            int operand = operands[i];
            if (terms[operand].type() == 'L') {
                Object value = values.references[operand];
                // What was made here has passed no filter. A filter is not asked about strings.
                if (trip.slice.remote[operand]
                        && value != null
                        && !(value instanceof String)
                        && dispatcher.isFiltered()) {
                    return false;
                }
                references[objects++] = value;
                shared |= isMutable(operand)
                        && (trip.slice.remote[operand] ? !trip.slice.spare[operand] : hasInputsAfter(index));
            } else {
                bits[primitives++] = values.bits[operand];
            }
        }
        dispatcher.context.takeFrom(bits, references);
        try {
            if (shared) {
                host.inertCopier().copyAll(references);
            }
            return true;
        } catch (RuntimeException uncopyable) {
            return false;
        }
    }

    private boolean isMutable(int term) {
        Object value = values.references[term];
        return value != null && !InertGraphs.isValue(value);
    }

    /** The request's values are one graph, which only the last call that takes any of it may have without a copy. */
    private boolean hasInputsAfter(int index) {
        for (int later = index + 1; later < trip.to; later++) {
            for (int operand : terms[later].operands()) {
                if (trip.slice.remote[later] && !trip.slice.remote[operand] && isMutable(operand)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Sends another server the calls from here on, as far as their targets can be there. */
    private boolean forward(int from, AggregationCaller forwarder, @Nullable Object target, RemoteReference home) {
        int member = forwarder.memberOf(home.peer());
        if (trip.origin < 0 || member == trip.origin) {
            return false;
        }
        values.aim(from, member, home.objectNumber());
        ScriptSliceLayout slice = values.script.sliceFrom(from);
        int to = from + 1;
        for (int i = to; i < trip.to; i++) {
            if (terms[i].isCall()) {
                boolean stale = values.noisy != 0 && (values.fragile & values.bitOf(i)) != 0;
                if (stale || (slice.namesTargetOf(terms[i]) && !isAt(member, i, forwarder))) {
                    break;
                }
                to = i + 1;
            }
        }
        if (!evaluateInputs(from, to, slice)) {
            to = from + 1;
        }
        new ScriptSliceRoundTrip(values, from, to, ScriptSliceRoundTrip.FORWARDED).send(forwarder, target, home);
        for (int i = from; i < values.stop; i++) {
            if (slice.remote[i] && !values.script.travelsBack(i)) {
                values.script.evaluator.evaluate(i, values);
            }
        }
        return values.stop > from;
    }

    /** Evaluates what the other server cannot, because it comes from results that are here. */
    private boolean evaluateInputs(int from, int to, ScriptSliceLayout forwarded) {
        for (int i = from; i < to; i++) {
            if (trip.slice.remote[i] && !forwarded.remote[i] && !values.script.evaluator.evaluate(i, values)) {
                return false;
            }
        }
        return true;
    }

    private boolean isAt(int member, int call, AggregationCaller forwarder) {
        if (!trip.slice.namesTargetOf(terms[call])) {
            Object target = values.targetOf(call);
            RemoteReference home = target == null ? null : forwarder.homeOf(target);
            if (home == null) {
                return false;
            }
            values.aim(call, forwarder.memberOf(home.peer()), home.objectNumber());
        }
        return values.memberOf(call) == member;
    }
}
