package karmi.reference.internal.aggregation;

import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.SALOAD;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import karmi.reference.internal.ShapeCache;
import karmi.reference.internal.call.AbstractCall;
import karmi.reference.spi.aggregation.AggregatedLoop;
import karmi.reference.spi.aggregation.AggregatedRun;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.AggregationScript;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.aggregation.ScriptText;
import karmi.reference.spi.analysis.QuietMethodCheck;
import karmi.serial.ValueInput;
import karmi.transport.InvocationContext;
import org.jspecify.annotations.Nullable;

/**
 * The terms of one place in a program, in their order, and what has been learnt about them. Threads share it. They may race to
 * fill its tables, whose entries are immutable, or are hints.
 */
public final class ParsedScript implements AggregationScript {
    static final ShapeCache.Reader<ParsedScript> READER = new ShapeCache.Reader<>() {
        @Override
        public ParsedScript read(ValueInput in) {
            return new ParsedScript(null, (String) Objects.requireNonNull(in.readObject()));
        }

        @Override
        public int weightOf(ParsedScript script) {
            return script.weight;
        }
    };

    /** For how many executions a hint holds before it is tried again. */
    private static final int RESPITE = 256;

    final ScriptTerm[] terms;

    /** The index of each call, and for each term how many calls come before it. */
    final int[] calls;

    final int[] callsBefore;
    final TermEvaluator evaluator;

    /**
     * The terms that may give an object which exists already, such as an element or a constant string. A copy would not be that
     * object, so a reply has their operands instead, and its receiver computes them again.
     */
    final boolean[] recomputed;

    /** Whether a term reads an array, or a variable that can change. */
    final boolean readsMemory;

    /** At a server: what ran each call last. */
    final ScriptDispatcher.@Nullable Binding[] bindings;

    /** The calls that have proved not to be {@link QuietMethodCheck}. */
    long noisy;

    /** Whether any term depends on a branch, and whether a call does. A server knows only the latter. */
    final boolean branches;

    final boolean skipsCalls;

    /** For each guard, from {@link ScriptTerm#ALWAYS} on: the program's code has been past its terms before this one. */
    private final int[] passed;

    /** While this is positive, messages have been so large that a copy or a detour costs more than a round trip. */
    int bulky;

    /** While this is positive, a server has declined it. */
    int declined;

    private final int weight;
    private final @Nullable ScriptSliceLayout[] slices;
    private final @Nullable Wanted[] wanted;
    private final Layout[] layouts;
    private @Nullable String shape;

    /** A call, and how many of its operands are of each sort. */
    record Layout(ScriptTerm call, int primitives, int references, int targets, String signature) {}

    @SuppressWarnings("ArrayRecordComponent") // A record publishes the array safely.
    private record Wanted(boolean[] terms) {}

    /**
     * Throws a runtime exception if the text is malformed.
     *
     * @param host the class whose code this is, or null at a server
     */
    public ParsedScript(@Nullable Class<?> host, String text) {
        terms = ScriptText.parse(text);
        weight = text.length();
        callsBefore = new int[terms.length + 1];
        int[] found = new int[ScriptText.MOST_CALLS];
        for (int i = 0; i < terms.length; i++) {
            callsBefore[i + 1] = callsBefore[i];
            if (terms[i].isCall()) {
                found[callsBefore[i + 1]++] = i;
            }
        }
        calls = Arrays.copyOf(found, callsBefore[terms.length]);
        layouts = new Layout[calls.length];
        for (int number = 0; number < calls.length; number++) {
            ScriptTerm call = terms[calls[number]];
            int references = 0;
            for (int operand : call.operands()) {
                references += terms[operand].type() == 'L' ? 1 : 0;
            }
            layouts[number] = new Layout(
                    call, call.operands().length - references, references, call.firstArgument(), call.signature());
        }
        evaluator = new TermEvaluator(host, terms);
        recomputed = ScriptSliceLayout.dependents(terms, 0);
        boolean reads = false;
        boolean guarded = false;
        boolean skips = false;
        for (int i = 0; i < terms.length; i++) {
            reads |= terms[i].has(ScriptTerm.UNSTABLE) || (terms[i].opcode() >= IALOAD && terms[i].opcode() <= SALOAD);
            guarded |= terms[i].guard() != ScriptTerm.ALWAYS || terms[i].opcode() == ScriptTerm.SELECT;
            skips |= terms[i].guard() != ScriptTerm.ALWAYS && terms[i].isCall();
            recomputed[i] &= terms[i].type() == 'L' && !terms[i].isCall() && terms[i].opcode() != INVOKEDYNAMIC;
        }
        readsMemory = reads;
        branches = guarded;
        skipsCalls = skips;
        passed = new int[terms.length + 1];
        bindings = new ScriptDispatcher.Binding[calls.length];
        slices = new ScriptSliceLayout[calls.length];
        wanted = new Wanted[terms.length + 1];
    }

    @Override
    public AggregatedRun beginRun(AggregationCaller caller) {
        return new RunExecution(this, caller);
    }

    @Override
    public AggregatedLoop beginLoop(AggregationCaller caller, boolean readsSharedMemory, boolean readsArrays) {
        return new ChunkExecution(this, caller, readsSharedMemory, readsArrays);
    }

    /** Starts a request. The server learns nothing of the terms that only the caller evaluates. */
    ShapeCache.Ticket write(InvocationContext call) {
        String text = shape;
        if (text == null) {
            List<ScriptTerm> shown = new ArrayList<>();
            boolean[] dependent = ScriptSliceLayout.dependents(terms, 0);
            for (int i = 0; i < terms.length; i++) {
                ScriptTerm term = terms[i];
                shown.add(
                        dependent[i]
                                ? term
                                : new ScriptTerm(
                                        ScriptTerm.INPUT,
                                        term.type(),
                                        term.flags(),
                                        ScriptTerm.ALWAYS,
                                        new int[0],
                                        List.of()));
            }
            text = ScriptText.format(shown);
            shape = text;
        }
        // The connection keeps the key, which must not keep the program's class loader.
        ShapeCache.Ticket ticket = AbstractCall.shapesOf(call).write(call, text, text.length());
        if (!ticket.isConfirmed()) {
            call.writeObject(text);
        }
        return ticket;
    }

    /** Calls are numbered from 0. */
    Layout layoutOf(int number) {
        return layouts[number];
    }

    ScriptSliceLayout sliceFrom(int call) {
        ScriptSliceLayout slice = slices[callsBefore[call]];
        if (slice == null) {
            slice = new ScriptSliceLayout(terms, call);
            slices[callsBefore[call]] = slice;
        }
        return slice;
    }

    /** Whether the sender of a slice takes this term from the reply, and does not compute it. */
    boolean travelsBack(int term) {
        return terms[term].has(ScriptTerm.ASKED) && !recomputed[term];
    }

    /** The values that the caller needs if it must go on by itself from this term. */
    boolean[] wantedFor(int stop) {
        Wanted known = wanted[stop];
        if (known == null) {
            boolean[] needed = new boolean[terms.length];
            for (int i = terms.length - 1; i >= 0; i--) {
                needed[i] |= terms[i].has(ScriptTerm.LIVE);
                if (i >= stop || (needed[i] && !travelsBack(i))) {
                    for (int operand : terms[i].operands()) {
                        needed[operand] = true;
                    }
                }
            }
            known = new Wanted(needed);
            wanted[stop] = known;
        }
        return known.terms;
    }

    /** The program's code has come to this term. */
    void reach(int term) {
        if (passed[0] < term) {
            passed[0] = term;
        }
        int guard = terms[term].guard() + 1;
        if (passed[guard] < term) {
            passed[guard] = term;
        }
    }

    /** Whether evaluating this term early could be the first to initialize a class. */
    boolean isGated(int term) {
        return terms[term].has(ScriptTerm.GATED) && term >= passed[terms[term].guard() + 1];
    }

    void foundBulky() {
        bulky = RESPITE;
    }

    void wasDeclined() {
        declined = RESPITE;
    }

    /** Counts an execution against the hints. */
    void age() {
        if (bulky > 0) {
            bulky--;
        }
        if (declined > 0) {
            declined--;
        }
    }
}
