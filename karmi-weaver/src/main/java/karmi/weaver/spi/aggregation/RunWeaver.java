package karmi.weaver.spi.aggregation;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.JvmTypes;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackSpill;
import karmi.weaver.spi.bytecode.TracedValue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicInterpreter;

/**
 * Writes the second version of a run. It is the same code, but before each call it asks whether the runtime has made that
 * already. So variables are assigned, and exceptions thrown, in their own order and on their own lines.
 */
final class RunWeaver {
    /** Each costs local calls one more test. */
    private static final int MOST_HINTS = 3;

    /** For the uses of what the run leaves on the stack. Where its two versions meet, the JVM loses track of those values. */
    final Map<AbstractInsnNode, String> laterNullMessages = new LinkedHashMap<>();

    private final AnalysedMethod analysed;
    private final RunFinder.Run run;
    private final StackFlow.Step first;
    private final RemoteCallSite firstCall;
    private final Map<AbstractInsnNode, String> nullMessages = new HashMap<>();
    private final InsnList hints = new InsnList();
    private final AggregatedVersion copy;
    private final UnaryOperator<InsnList> unlessShared;

    /** How many values stay on the stack at the start of the copy. */
    private final int untouched;

    /** Looks at the code, before any of it is edited. */
    RunWeaver(AnalysedMethod analysed, RunFinder.Run run) {
        this.analysed = analysed;
        this.run = run;
        this.first = run.steps().get(0);
        this.firstCall = run.calls().get(0);
        this.copy = new AggregatedVersion(
                analysed,
                first.instruction(),
                run.steps().get(run.steps().size() - 1).instruction());
        this.untouched = run.onStack().values().stream().reduce(first.low(), Math::min);
        this.unlessShared = analysed.unlessShared(run.steps(), firstCall);
        findHints();
        NullPointerMessages messages = new NullPointerMessages(analysed);
        Set<AbstractInsnNode> hidden = new HashSet<>(run.asked().keySet());
        for (int depth = untouched; depth < first.before().getStackSize(); depth++) {
            hidden.add(((TracedValue) first.before().getStack(depth)).producer);
        }
        for (StackFlow.Step step :
                run.steps().subList(hints.size() == 0 ? 1 : 0, run.steps().size())) {
            String message = messages.of(step);
            if (message != null && messages.mentions(step.operand(0), hidden::contains)) {
                nullMessages.put(step.instruction(), message);
            }
        }
        run.steps().forEach(step -> hidden.add(step.instruction()));
        for (StackFlow.Step step : analysed.flow.steps) {
            if (messages.canFail(step)
                    && messages.mentions(step.operand(0), hidden::contains)
                    && !run.steps().contains(step)) {
                laterNullMessages.put(step.instruction(), Objects.requireNonNull(messages.of(step)));
            }
        }
    }

    /** At most so many bytes are added. */
    int size() {
        int operands =
                run.steps().stream().mapToInt(StackFlow.Step::operandCount).sum();
        int later = laterNullMessages.keySet().stream()
                .mapToInt(use -> 10 + 8 * analysed.stepOf(use).operandCount())
                .sum();
        return 66 + 5 * run.steps().size() + 33 * run.asked().size() + 10 * operands + later;
    }

    /** Finds the tests for later targets that can be read at the start, since the first may be local while they are not. */
    private void findHints() {
        Set<String> seen = new HashSet<>(Set.of(firstCall.targets() == 0 ? "" : keyOf(TracedValue.of(first, 0))));
        for (RemoteCallSite call : run.calls().subList(1, run.calls().size())) {
            DraftTerm term = Objects.requireNonNull(run.asked().get(call.instruction()));
            TracedValue target = call.targets() == 0 ? null : TracedValue.of(analysed.stepOf(call.instruction()), 0);
            InsnList load = target == null ? new InsnList() : loadEarly(term.operands.get(0), target);
            if (load != null && seen.size() <= MOST_HINTS && seen.add(target == null ? "" : keyOf(target))) {
                hints.add(load);
                hints.add(MethodNodes.list(
                        analysed.runtime.call(call.kind().test), new JumpInsnNode(IFNE, copy.start())));
            }
        }
    }

    private @Nullable InsnList loadEarly(DraftTerm target, TracedValue origin) {
        Integer variable = run.inVariables().get(target);
        if (variable != null) {
            return MethodNodes.list(new VarInsnNode(ALOAD, variable));
        }
        if (origin.producer instanceof MethodInsnNode replica
                && target.opcode == INVOKESTATIC
                && analysed.resolver.isInitializing(replica)) {
            return analysed.mayInitialize(replica) ? null : MethodNodes.list(replica.clone(Map.of()));
        }
        if (!(origin.producer instanceof FieldInsnNode field)
                || target.opcode != field.getOpcode()
                || analysed.mayInitialize(field)) {
            return null;
        }
        if (field.getOpcode() == GETSTATIC) {
            return MethodNodes.list(field.clone(Map.of()));
        }
        return TracedValue.of(analysed.stepOf(field), 0).isThis(analysed.method)
                        && !analysed.method.name.equals("<init>")
                ? MethodNodes.list(new VarInsnNode(ALOAD, 0), field.clone(Map.of()))
                : null;
    }

    /** Equal for two reads of the same variable. */
    private String keyOf(TracedValue target) {
        if (target.producer instanceof VarInsnNode variable) {
            return "variable " + variable.var;
        }
        if (target.producer instanceof FieldInsnNode field) {
            boolean own = field.getOpcode() == GETSTATIC
                    || TracedValue.of(analysed.stepOf(field), 0).isThis(analysed.method);
            return own ? field.owner + "." + field.name : "other";
        }
        return target.producer instanceof MethodInsnNode call ? call.owner + "." + call.name : "other";
    }

    void weave() {
        MethodNode method = analysed.method;
        StackSpill arguments = new StackSpill(method, firstCall.arguments());
        InsnList test = arguments.store();
        hints.insert(firstCall.ifAway(analysed.runtime, copy.start()));
        test.add(unlessShared.apply(hints));
        test.add(arguments.load());
        copy.startLine(MethodNodes.lineOf(first.instruction()));
        begin(arguments);
        for (AbstractInsnNode original : copy.originals()) {
            DraftTerm term = run.asked().get(original);
            if (term != null) {
                ask(analysed.stepOf(original), term);
            } else {
                copyChecked(original);
            }
        }
        method.instructions.insertBefore(first.instruction(), test);
        copy.insert(new LabelNode());
    }

    private void begin(StackSpill arguments) {
        int firstArgument = first.low() + firstCall.targets();
        StackSpill rest = new StackSpill(analysed.method, typesOn(first, untouched, firstArgument));
        copy.code.add(rest.store());
        copy.loadSite(analysed.currentClass.addSite(DraftTerm.scriptOf(run.terms()), firstCall.isOnStub()));
        copy.add(analysed.runtime.call("begin"));
        copy.keepState();
        run.onStack()
                .forEach((input, depth) -> copy.give(
                        input.type,
                        depth < firstArgument
                                ? rest.variable(depth - untouched)
                                : arguments.variable(depth - firstArgument)));
        run.inVariables().forEach((input, variable) -> copy.give(input.type, variable));
        copy.code.add(rest.load());
        copy.code.add(arguments.load());
    }

    private static List<Type> typesOn(StackFlow.Step step, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(depth -> step.before().getStack(depth).getType())
                .toList();
    }

    private void ask(StackFlow.Step step, DraftTerm term) {
        RemoteCallSite call = analysed.calls.get(step.instruction());
        if (call != null && call.initializer() != null) {
            copy.copy(call.initializer(), Map.of());
        }
        LabelNode itself = new LabelNode();
        LabelNode done = new LabelNode();
        copy.call("next", run.terms().indexOf(term));
        copy.add(new JumpInsnNode(IFEQ, itself));
        for (int i = step.operandCount() - 1; i >= 0; i--) {
            copy.add(new InsnNode(step.operand(i).getSize() == 2 ? POP2 : POP));
        }
        if (term.getSize() > 0) {
            // The first version may have a class that this one cannot name, only to drop the value.
            copy.take(
                    term.opcode == ScriptTerm.PRESENT && JvmTypes.isReference(term.type)
                            ? BasicInterpreter.NULL_TYPE
                            : term.type);
        }
        copy.add(new JumpInsnNode(GOTO, done), itself);
        copyChecked(step.instruction());
        if (run.terms().stream().anyMatch(user -> user.operands.contains(term))) {
            copy.add(new InsnNode(term.getSize() == 2 ? DUP2 : DUP));
            copy.give(term.type);
        }
        copy.add(done);
    }

    private void copyChecked(AbstractInsnNode original) {
        String message = nullMessages.get(original);
        if (message != null) {
            copy.code.add(new NullPointerMessages(analysed).check(analysed.stepOf(original), message));
        }
        Map<LabelNode, LabelNode> exits = new HashMap<>();
        for (LabelNode target : ControlFlow.targetsOf(original)) {
            if (copy.labelFor(target) == null) {
                exits.put(target, target);
            }
        }
        copy.copy(original, exits);
    }
}
