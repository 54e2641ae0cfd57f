package karmi.reference.internal.aggregation;

import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.analysis.QuietMethodCheck;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/** The values of one execution of a script, and how its last slice ended. A primitive is held as its bits. */
final class ScriptRegisters {
    final ParsedScript script;
    final long[] bits;
    final @Nullable Object[] references;

    /** For each call, two numbers: its target's member of the job, and its object number. */
    final long[] targets;

    /** The calls that must not run after one that is not {@link QuietMethodCheck}, because their inputs may then be stale. */
    long fragile;

    /** The calls that were found not to be. */
    long noisy;

    /** The calls that the slice has branched around. */
    long skipped;

    /** The first term that the slice has not evaluated. */
    int stop;

    /** What that term threw. */
    @Nullable
    Throwable failure;

    /** Whether its stack trace still lacks the caller's frames. */
    boolean failedAtServer;

    /** Whether that term is a call which must be made by itself. */
    boolean alone;

    /** Whether the last result may have serialization hooks, which must run before any other call does. */
    boolean hooked;

    ScriptRegisters(ParsedScript script) {
        this.script = script;
        bits = new long[script.terms.length];
        references = new Object[script.terms.length];
        targets = new long[2 * script.calls.length];
    }

    void aim(int call, int member, long objectNumber) {
        targets[2 * script.callsBefore[call]] = member;
        targets[2 * script.callsBefore[call] + 1] = objectNumber;
    }

    int memberOf(int call) {
        return (int) targets[2 * script.callsBefore[call]];
    }

    long objectNumberOf(int call) {
        return targets[2 * script.callsBefore[call] + 1];
    }

    /** The set of this one call. */
    long bitOf(int call) {
        return 1L << script.callsBefore[call];
    }

    /** For a guard that has been evaluated. */
    boolean holds(int guard) {
        return guard == ScriptTerm.ALWAYS || bits[guard] != 0;
    }

    /** Null for a static call too. */
    @Nullable
    Object targetOf(int call) {
        ScriptTerm term = script.terms[call];
        return term.has(ScriptTerm.STATIC) ? null : references[term.operands()[0]];
    }

    /** The values that the caller needs of the slice that has ended. */
    boolean[] wanted() {
        return script.wantedFor(failure != null ? script.terms.length : stop);
    }

    void fail(int term, Throwable thrown, boolean fromServer) {
        failedAtServer = fromServer;
        stop = term;
        failure = thrown;
    }

    void write(int term, ValueOutput out) {
        switch (script.terms[term].type()) {
            case 'L' -> out.writeObject(references[term]);
            case 'J', 'D' -> out.writeLong(bits[term]);
            case 'I', 'F' -> out.writeInt((int) bits[term]);
            default -> {}
        }
    }

    /** Fills the place of a value that only skipped terms take. */
    void writeBlank(int term, ValueOutput out) {
        switch (script.terms[term].type()) {
            case 'L' -> out.writeObject(null);
            case 'J', 'D' -> out.writeLong(0);
            default -> out.writeInt(0);
        }
    }

    void read(int term, ValueInput in) {
        switch (script.terms[term].type()) {
            case 'L' -> references[term] = in.readObject();
            case 'J', 'D' -> bits[term] = in.readLong();
            case 'I', 'F' -> bits[term] = in.readInt();
            default -> {}
        }
    }
}
