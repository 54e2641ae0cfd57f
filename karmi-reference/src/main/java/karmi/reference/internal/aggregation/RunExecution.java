package karmi.reference.internal.aggregation;

import static org.objectweb.asm.Opcodes.CHECKCAST;

import java.lang.ref.Reference;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.internal.call.RemoteStackTraces;
import karmi.reference.spi.aggregation.AggregatedRun;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.analysis.InertGraphs;
import org.jspecify.annotations.Nullable;

/** At a call that has not been made, a run looks ahead, and sends as much as it safely can. */
final class RunExecution extends AggregatedRun {
    private static final int BULKY_BYTES = 64 << 10;

    private final AggregationCaller caller;
    private final ParsedScript script;
    private final ScriptRegisters values;

    /** The term that the code is at. */
    private int current = -1;

    /** Where the next value that it gives goes. */
    private int slot;

    /** The terms before this one have their values. */
    private int evaluated;

    private boolean off;

    RunExecution(ParsedScript script, AggregationCaller caller) {
        this.script = script;
        this.caller = caller;
        this.values = new ScriptRegisters(script);
        off = script.declined > 0 || (script.readsMemory && caller.sharesMemory());
        script.age();
    }

    @Override
    public void giveBits(long bits) {
        values.bits[slot++] = bits;
    }

    @Override
    public void give(@Nullable Object reference) {
        values.references[slot++] = reference;
    }

    @Override
    public long takeBits() {
        return values.bits[current];
    }

    @Override
    public @Nullable Object take() {
        return values.references[current];
    }

    @Override
    public boolean next(int term) throws Throwable {
        current = term;
        slot = term;
        script.reach(term);
        boolean handedBack = current == values.stop && (values.alone || values.failure != null);
        if (current >= values.stop && !handedBack && script.terms[current].isCall() && !off) {
            travel();
        }
        if (values.failure != null && current >= values.stop) {
            throw values.failedAtServer ? RemoteStackTraces.joinToCaller(values.failure) : values.failure;
        }
        if (current < values.stop) {
            return !script.recomputed[current] || !values.wanted()[current];
        }
        // An object that is called directly may keep or change what the run has its own version of.
        off |= script.terms[current].isCall() && !caller.copiesLocally() && homeOf(current) == null;
        return false;
    }

    private @Nullable RemoteReference homeOf(int call) {
        if (script.terms[call].has(ScriptTerm.STATIC)) {
            return caller.homeOfStatics();
        }
        Object target = values.targetOf(call);
        RemoteReference home = target == null ? null : caller.homeOf(target);
        return home == null || home.peer().isSelf() ? null : home;
    }

    private void travel() {
        catchUp();
        RemoteReference home = off ? null : homeOf(current);
        if (home == null || current == script.calls[script.calls.length - 1] || !caller.aggregatesTo(home.peer())) {
            return;
        }
        boolean forwards = script.bulky <= 0 && caller.member() >= 0;
        SliceForecast forecast = script.branches ? new SliceForecast(values, script.sliceFrom(current)) : null;
        int to = lookAhead(home.peer(), forwards, forecast);
        if (to <= current + 1) {
            return;
        }
        values.noisy = 0;
        values.skipped = 0;
        ScriptSliceRoundTrip trip = new ScriptSliceRoundTrip(
                values, current, to, script.bulky > 0 ? ScriptSliceRoundTrip.STAYS : caller.member());
        trip.forecast = forecast;
        try {
            trip.send(caller, values.targetOf(current), home);
            DeferredOutcome.fetch(values, caller);
        } finally {
            // A stand-in's release must not overtake its call.
            Reference.reachabilityFence(values);
        }
        if (values.noisy != 0) {
            script.noisy |= values.noisy;
        }
        if (trip.declined) {
            script.wasDeclined();
        } else if (trip.bytes > BULKY_BYTES) {
            script.foundBulky();
        }
    }

    /** Computes what the code has computed by itself. */
    private void catchUp() {
        for (; evaluated < current; evaluated++) {
            ScriptTerm term = script.terms[evaluated];
            if (!term.has(ScriptTerm.ASKED) && term.opcode() != ScriptTerm.INPUT && values.holds(term.guard())) {
                off |= !script.evaluator.evaluate(evaluated, values) && term.opcode() != CHECKCAST;
            }
        }
    }

    /** Evaluates the slice's inputs, and gives its end. */
    private int lookAhead(Peer server, boolean forwards, @Nullable SliceForecast forecast) {
        ScriptSliceLayout slice = script.sliceFrom(current);
        Object first = values.targetOf(current);
        values.fragile = 0;
        int to = current;
        boolean afterNoise = false;
        int end = caller.trustsServers() ? script.terms.length : slice.firstDisclosure;
        for (int i = current; i < end; i++) {
            ScriptTerm term = script.terms[i];
            if (forecast != null && !forecast.mayRun(i)) {
                if (term.isCall()) {
                    values.aim(i, -1, Endpoint.NO_TARGET);
                }
                continue;
            }
            if (!slice.remote[i] && (script.isGated(i) || !script.evaluator.evaluate(i, values))) {
                break;
            }
            if (term.has(ScriptTerm.UNSTABLE)) {
                values.fragile |= values.bitOf(i);
            }
            if (!term.isCall()) {
                continue;
            }
            if ((slice.namesTargetOf(term) && !aim(i, server, forwards))
                    || !checkArguments(i, slice, first)
                    || (afterNoise && (values.fragile & values.bitOf(i)) != 0)) {
                break;
            }
            to = i + 1;
            afterNoise |= (script.noisy & values.bitOf(i)) != 0;
            if (script.bulky > 0 && term.type() == 'L' && term.has(ScriptTerm.LIVE)) {
                break;
            }
        }
        // The first call's inputs are fresh, and those after the slice will be read again.
        values.fragile &= (values.bitOf(to) - 1) & ~values.bitOf(current);
        return to;
    }

    private boolean aim(int call, Peer server, boolean forwards) {
        RemoteReference home = homeOf(call);
        if (home == null || (!home.peer().equals(server) && !forwards)) {
            return false;
        }
        values.aim(call, caller.memberOf(home.peer()), home.objectNumber());
        return true;
    }

    /** Returns false if one has hooks, or cannot be copied. Marks the call as fragile if one can be changed. */
    private boolean checkArguments(int call, ScriptSliceLayout slice, @Nullable Object firstTarget) {
        ScriptTerm term = script.terms[call];
        for (int i = term.firstArgument(); i < term.operands().length; i++) {
            int operand = term.operands()[i];
            Object value = slice.remote[operand] ? null : values.references[operand];
            if (value == null || InertGraphs.isValue(value)) {
                continue;
            }
            // A call that may not be made must not hand out a stub, or cost much.
            if (term.guard() != ScriptTerm.ALWAYS
                    && slice.remote[term.guard()]
                    && (!InertGraphs.isFlat(value) || InertGraphs.isLarge(value))) {
                return false;
            }
            try {
                if (!InertGraphs.isFlat(value) && script.bulky > 0 && caller.homeOf(value) == null) {
                    return false;
                }
                if (!script.terms[operand].has(ScriptTerm.PRIVATE) && InertGraphs.isFlat(value)) {
                    values.fragile |= values.bitOf(call);
                } else if (!InertGraphs.isFlat(value)
                        && !isSame(caller.inertCopier(firstTarget).copy(value), value)
                        && !script.terms[operand].has(ScriptTerm.PRIVATE)) {
                    values.fragile |= values.bitOf(call);
                }
            } catch (RuntimeException hooksOrUncopyable) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // What is immutable or remote is its own copy.
    static boolean isSame(@Nullable Object copy, @Nullable Object original) {
        return copy == original;
    }
}
