package karmi.weaver.spi.aggregation;

import java.util.ArrayList;
import java.util.List;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.aggregation.ScriptText;
import karmi.reference.spi.analysis.JdkMethodEffects;
import karmi.weaver.spi.bytecode.JvmTypes;
import org.jspecify.annotations.Nullable;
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

    /** What must hold for the code to come to it, or null if it always does. */
    @Nullable
    DraftTerm guard;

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

    /** Whether it is one of several objects, by a result. A server would need copies of them all to choose one. */
    boolean isChosenByResult() {
        return opcode == ScriptTerm.SELECT
                && dependent
                && JvmTypes.isReference(type)
                && !JdkMethodEffects.isValue(type.getInternalName());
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
            int guard = draft.guard == null ? ScriptTerm.ALWAYS : drafts.indexOf(draft.guard);
            terms.add(new ScriptTerm(
                    draft.opcode,
                    "ZBCS".indexOf(letter) >= 0 ? 'I' : letter,
                    draft.flags,
                    guard,
                    operands,
                    draft.texts));
        }
        return ScriptText.format(terms);
    }
}
