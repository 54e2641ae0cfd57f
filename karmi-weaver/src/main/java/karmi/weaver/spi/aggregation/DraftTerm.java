package karmi.weaver.spi.aggregation;

import java.util.ArrayList;
import java.util.List;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.aggregation.ScriptText;
import karmi.weaver.spi.bytecode.JvmTypes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/** A {@link ScriptTerm} while its script is being made. */
final class DraftTerm implements Value {
    /** The JVM's limit on a constant, with three bytes for each character. */
    static final int LONGEST_SCRIPT = 0xFFFF / 3;

    final Type type;
    int opcode;
    int flags;
    List<DraftTerm> operands;
    List<String> texts;

    /** Whether it comes from a call of the same run. */
    boolean dependent;

    /** Whether it must be evaluated even if no call needs it. */
    boolean acts;

    /** Whether evaluating it may make an object. */
    boolean builds;

    DraftTerm(int opcode, Type type, List<? extends DraftTerm> operands, List<String> texts) {
        this.opcode = opcode;
        this.type = type;
        this.operands = List.copyOf(operands);
        this.texts = texts;
        dependent = opcode == ScriptTerm.CALL || operands.stream().anyMatch(operand -> operand.dependent);
    }

    static DraftTerm input(Type type, boolean isPrivate) {
        DraftTerm input = new DraftTerm(ScriptTerm.INPUT, type, List.of(), List.of());
        input.flags = isPrivate ? ScriptTerm.PRIVATE : 0;
        return input;
    }

    static DraftTerm of(RemoteCallSite call, List<? extends DraftTerm> operands) {
        DraftTerm draft = new DraftTerm(ScriptTerm.CALL, call.result(), operands, call.texts());
        draft.flags = call.flags();
        draft.acts = true;
        return draft;
    }

    /** A descriptor's letter, with L for arrays too. */
    static char letterOf(Type type) {
        return JvmTypes.isReference(type) ? 'L' : type.getDescriptor().charAt(0);
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** Whether the run and the code, which both evaluate it, may each get an object of their own. */
    boolean isBuiltTwice() {
        return !has(ScriptTerm.ASKED) && JvmTypes.isReference(type) && (builds || hasOperandBuiltTwice());
    }

    boolean hasOperandBuiltTwice() {
        return operands.stream().anyMatch(DraftTerm::isBuiltTwice);
    }

    @Override
    public int getSize() {
        return type.getSize();
    }

    /** Each one's operands must come before it. */
    static String scriptOf(List<DraftTerm> drafts) {
        List<ScriptTerm> terms = new ArrayList<>();
        for (DraftTerm draft : drafts) {
            char letter = draft.opcode == ScriptTerm.PRESENT ? 'V' : letterOf(draft.type);
            int[] operands = draft.operands.stream().mapToInt(drafts::indexOf).toArray();
            terms.add(new ScriptTerm(
                    draft.opcode, "ZBCS".indexOf(letter) >= 0 ? 'I' : letter, draft.flags, operands, draft.texts));
        }
        return ScriptText.format(terms);
    }
}
