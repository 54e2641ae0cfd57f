package karmi.reference.internal.aggregation;

import java.util.Arrays;
import karmi.reference.spi.aggregation.ScriptTerm;
import org.objectweb.asm.Opcodes;

/** The part of a script that a server can be sent, from one call on. Both ends derive it alike. */
final class ScriptSliceLayout {
    /** The terms that the server evaluates: the calls, and what is computed from their results. */
    final boolean[] remote;

    /** For each other term, the first of those that takes its value. A target alone is not taken, only named. */
    final int[] firstUse;

    /** The results that only one call takes, and that the caller never sees. That call needs no copy of them. */
    final boolean[] spare;

    /** The first term for which a server would get a value that it is not to see, unless the caller trusts it. */
    final int firstDisclosure;

    ScriptSliceLayout(ScriptTerm[] terms, int from) {
        remote = dependents(terms, from);
        firstUse = new int[terms.length];
        Arrays.fill(firstUse, terms.length);
        int[] uses = new int[terms.length];
        for (int i = terms.length - 1; i >= from; i--) {
            int[] operands = terms[i].operands();
            int guard = terms[i].guard();
            if (remote[i] && guard != ScriptTerm.ALWAYS && !remote[guard]) {
                firstUse[guard] = i;
            }
            for (int j = 0; j < operands.length; j++) {
                uses[operands[j]]++;
                boolean named = terms[i].isCall() && j < terms[i].firstArgument();
                if (remote[i] && !remote[operands[j]] && !named) {
                    firstUse[operands[j]] = i;
                }
            }
        }
        spare = new boolean[terms.length];
        for (int i = from; i < terms.length; i++) {
            spare[i] = terms[i].isCall() && uses[i] == 1 && !terms[i].has(ScriptTerm.LIVE);
        }
        firstDisclosure = findDisclosure(terms);
    }

    /**
     * A value of the caller's may go into the computation of an argument. It may not be compared with a result, as a password
     * is, or go into a computation that is only for the caller.
     */
    private int findDisclosure(ScriptTerm[] terms) {
        int first = terms.length;
        boolean[] inArgument = new boolean[terms.length];
        for (int i = terms.length - 1; i >= 0; i--) {
            ScriptTerm term = terms[i];
            int opcode = term.opcode();
            boolean compares = (opcode >= Opcodes.LCMP && opcode <= Opcodes.IF_ACMPNE)
                    || (opcode == Opcodes.INVOKEVIRTUAL && term.texts().contains(String.class.getName()));
            boolean passesOn = term.isCall() || (inArgument[i] && !compares);
            if (!remote[i] || opcode == ScriptTerm.BOTH || opcode == ScriptTerm.EITHER) {
                continue;
            }
            for (int operand : term.operands()) {
                inArgument[operand] |= passesOn;
                int source = terms[operand].opcode();
                if (!passesOn && !remote[operand] && source != Opcodes.LDC && source != Opcodes.ACONST_NULL) {
                    first = i;
                }
            }
        }
        return first;
    }

    static boolean[] dependents(ScriptTerm[] terms, int from) {
        boolean[] dependent = new boolean[terms.length];
        for (int i = from; i < terms.length; i++) {
            dependent[i] = terms[i].isCall();
            for (int operand : terms[i].operands()) {
                dependent[i] |= dependent[operand];
            }
        }
        return dependent;
    }

    /** Whether the sender of the slice knows this call's target. */
    boolean namesTargetOf(ScriptTerm call) {
        return call.has(ScriptTerm.STATIC) || !remote[call.operands()[0]];
    }
}
