package karmi.reference.internal.aggregation;

import java.util.Arrays;
import karmi.reference.spi.aggregation.ScriptTerm;

/**
 * What a caller knows of the branches in a slice before it sends that. A guard that depends on a result is open until the server
 * evaluates it. The inputs of terms that surely will be skipped stay with the caller.
 */
final class SliceForecast {
    private final ScriptRegisters values;
    private final ScriptSliceLayout slice;

    /** For each open guard, whether any results could make it hold. */
    private final boolean[] possible;

    /** As {@link ScriptSliceLayout#firstUse}, by the terms that may run. */
    private final int[] firstNeed;

    SliceForecast(ScriptRegisters values, ScriptSliceLayout slice) {
        this.values = values;
        this.slice = slice;
        possible = new boolean[slice.remote.length];
        firstNeed = new int[slice.remote.length];
        Arrays.fill(firstNeed, firstNeed.length);
    }

    /** Takes the slice's terms in their order. Returns false if the code will branch around this one. */
    boolean mayRun(int index) {
        ScriptTerm term = values.script.terms[index];
        if (!slice.remote[index]) {
            return mayHold(term.guard());
        }
        if (term.guard() != ScriptTerm.ALWAYS) {
            need(term.guard(), index);
        }
        if (!mayHold(term.guard())) {
            return false;
        }
        int[] operands = term.operands();
        for (int i = term.isCall() ? term.firstArgument() : 0; i < operands.length; i++) {
            if (term.opcode() != ScriptTerm.SELECT || i % 2 == 0 || mayHold(operands[i - 1])) {
                need(operands[i], index);
            }
        }
        possible[index] = switch (term.opcode()) {
            case ScriptTerm.BOTH -> mayHold(operands[0]) && mayHold(operands[1]);
            case ScriptTerm.EITHER -> mayHold(operands[0]) || mayHold(operands[1]);
            default -> true;
        };
        return true;
    }

    private boolean mayHold(int guard) {
        return (guard != ScriptTerm.ALWAYS && slice.remote[guard]) ? possible[guard] : values.holds(guard);
    }

    private void need(int input, int user) {
        firstNeed[input] = Math.min(firstNeed[input], user);
    }

    /** Whether a slice with this end must carry the input. */
    boolean isNeeded(int input, int to) {
        return firstNeed[input] < to;
    }
}
