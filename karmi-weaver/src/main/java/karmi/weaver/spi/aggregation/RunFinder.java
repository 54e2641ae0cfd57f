package karmi.weaver.spi.aggregation;

import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.aggregation.ScriptText;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.TracedValue;
import karmi.weaver.spi.link.PurityAnalysis;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** Finds the longest run that starts at one call. */
final class RunFinder {
    /**
     * Calls that travel together.
     *
     * @param steps the code that is written twice. It goes on past the last call, to where its values have been used.
     * @param terms the script's, with the inputs first
     * @param onStack the inputs that are on the stack at the first call, by their depth
     * @param inVariables the others, by their variable
     * @param asked the terms that the code asks for, by their instruction
     */
    record Run(
            List<StackFlow.Step> steps,
            List<RemoteCallSite> calls,
            List<DraftTerm> terms,
            Map<DraftTerm, Integer> onStack,
            Map<DraftTerm, Integer> inVariables,
            Map<AbstractInsnNode, DraftTerm> asked) {}

    /** A place where the run can end. */
    private record Cut(int calls, int drafts, StackFlow.Step last, Set<DraftTerm> live) {}

    private static final String TOO_LONG = "would make the run too long";

    final List<RemoteCallSite> calls = new ArrayList<>();

    private final AnalysedMethod code;
    private final StackFlow.Step first;
    private final TermInterpreter interpreter;
    private final Frame<DraftTerm> frame;
    private final Map<DraftTerm, Integer> onStack = new LinkedHashMap<>();
    private final Map<DraftTerm, Integer> inVariables = new LinkedHashMap<>();
    private final List<Cut> cuts = new ArrayList<>();
    private final RunBranches branches;
    private final DelayedStores stores;
    private AggregationObstacle obstacle;

    RunFinder(AnalysedMethod code, StackFlow.Step first) {
        this.code = code;
        this.first = first;
        this.interpreter = new TermInterpreter(code);
        this.frame = new Frame<>(first.before().getLocals(), -1);
        for (int i = 0; i < first.before().getLocals(); i++) {
            frame.setLocal(i, inputFor(first.before().getLocal(i)));
            inVariables.put(frame.getLocal(i), i);
        }
        for (int depth = 0; depth < first.before().getStackSize(); depth++) {
            frame.push(inputFor(first.before().getStack(depth)));
            onStack.put(frame.getStack(depth), depth);
        }
        this.branches = new RunBranches(code, interpreter, frame);
        this.stores = new DelayedStores(code, interpreter);
        code.initializersBefore(first).forEach(interpreter::assumeInitialized);
        obstacle = scan();
    }

    private DraftTerm inputFor(BasicValue value) {
        return DraftTerm.input(
                value instanceof TracedValue ? value.getType() : Type.INT_TYPE, code.origins.isPrivate(value));
    }

    /** What has ended the run. */
    AggregationObstacle obstacle() {
        return obstacle;
    }

    private AggregationObstacle scan() {
        try {
            for (StackFlow.Step step = first; ; step = code.flow.next(step)) {
                execute(step);
            }
        } catch (AggregationObstacle end) {
            return end;
        } catch (AnalyzerException e) {
            throw new IllegalStateException("Cannot aggregate " + code.method.name, e);
        }
    }

    private void execute(StackFlow.Step step) throws AnalyzerException {
        AbstractInsnNode instruction = step.instruction();
        String boundary = step.equals(first) ? null : code.boundaryAt(step, first);
        RemoteCallSite call = code.calls.get(instruction);
        if (boundary != null) {
            throw new AggregationObstacle(instruction, boundary);
        }
        branches.arriveAt(step);
        if (call != null && !calls.isEmpty() && call.isOnStub() != calls.get(0).isOnStub()) {
            throw new AggregationObstacle(instruction, "mixes remote classes with stubs");
        }
        if (!stores.execute(step, frame)) {
            if (!ConfinedObjects.onlyMoves(step)
                    && IntStream.range(step.low(), frame.getStackSize())
                            .anyMatch(depth -> frame.getStack(depth).isChosenByResult())) {
                throw new AggregationObstacle(instruction, "uses an object that an earlier result has chosen");
            }
            if (!branches.execute(step)) {
                frame.execute(instruction, interpreter);
            }
        }
        if (call != null) {
            calls.add(call);
        }
        if (instruction instanceof VarInsnNode || instruction instanceof IincInsnNode) {
            code.liveness.inHandlers(instruction).stream().forEach(i -> interpreter.keep(frame.getLocal(i)));
        }
        Cut before = cuts.isEmpty() ? null : cuts.get(cuts.size() - 1);
        boolean drops =
                step.opcode() == POP || step.opcode() == POP2 || (step.opcode() >= ISTORE && step.opcode() <= ASTORE);
        if (call != null) {
            cut(step);
        } else if (drops && before != null && before.last.index() == step.index() - 1) {
            cuts.remove(cuts.size() - 1);
            cut(step);
        }
    }

    private void cut(StackFlow.Step last) {
        Set<DraftTerm> live = branches.liveInJumps();
        live.addAll(interpreter.kept);
        IntStream.range(0, frame.getStackSize()).forEach(depth -> live.add(frame.getStack(depth)));
        code.liveness.after(last.instruction()).stream().forEach(i -> live.add(frame.getLocal(i)));
        // The code computes again what it does not ask for.
        for (int i = interpreter.drafts.size() - 1; i >= 0; i--) {
            DraftTerm draft = interpreter.drafts.get(i);
            if (draft.dependent && !draft.has(ScriptTerm.ASKED) && live.contains(draft)) {
                live.addAll(draft.operands);
            }
        }
        Cut cut = new Cut(calls.size(), interpreter.drafts.size(), last, live);
        if (calls.size() > ScriptText.MOST_CALLS || neededBy(cut).size() > ScriptText.MOST_TERMS) {
            throw new AggregationObstacle(last.instruction(), TOO_LONG);
        }
        cuts.add(cut);
    }

    private Set<DraftTerm> neededBy(Cut cut) {
        Set<DraftTerm> needed = new HashSet<>();
        for (int i = cut.drafts - 1; i >= 0; i--) {
            DraftTerm draft = interpreter.drafts.get(i);
            if (draft.acts || needed.contains(draft)) {
                needed.add(draft);
                if (draft.guard != null) {
                    needed.add(draft.guard);
                }
                needed.addAll(draft.operands);
            }
        }
        return needed;
    }

    private List<DraftTerm> termsOf(Cut cut) {
        Set<DraftTerm> needed = neededBy(cut);
        return Stream.of(onStack.keySet(), inVariables.keySet(), interpreter.drafts)
                .flatMap(drafts -> drafts.stream().filter(needed::contains))
                .toList();
    }

    /** Null if the call travels alone. */
    @Nullable
    Run run() {
        for (int i = cuts.size() - 1; i > 0; i--) {
            Cut cut = cuts.get(i);
            int end = endOf(cut);
            List<DraftTerm> terms = termsOf(cut);
            if (DraftTerm.scriptOf(terms).length() > DraftTerm.LONGEST_SCRIPT) {
                obstacle = new AggregationObstacle(cut.last.instruction(), TOO_LONG);
            } else if (end < 0) {
                obstacle = new AggregationObstacle(
                        cut.last.instruction(), "has a call among the arguments of a constructor");
            } else {
                terms.stream().filter(cut.live::contains).forEach(term -> term.flags |= ScriptTerm.LIVE);
                onStack.keySet().retainAll(terms);
                inVariables.keySet().retainAll(terms);
                interpreter.asked.values().retainAll(terms);
                return new Run(
                        code.flow.steps.subList(first.index(), end + 1),
                        calls.subList(0, cut.calls),
                        terms,
                        onStack,
                        inVariables,
                        interpreter.asked);
            }
        }
        return null;
    }

    /**
     * Where the two versions of the code meet again, or -1. The JVM's message about a null cannot tell where a value came from
     * across that place, and no object may be under construction there.
     */
    private int endOf(Cut cut) {
        int end = -1;
        int building = 0;
        int lowest = first.low();
        // Where the last of those jumps goes which leave values on the stack.
        int joined = 0;
        for (StackFlow.Step step = first; ; step = code.flow.next(step)) {
            AbstractInsnNode instruction = step.instruction();
            if (step.index() > cut.last.index()
                    && (code.boundaryAt(step, first) != null
                            || code.calls.containsKey(instruction)
                            || (instruction instanceof JumpInsnNode jump
                                    ? step.index() >= joined
                                            || code.stepAt(jump.label).index() <= step.index()
                                    : !ControlFlow.fallsThrough(instruction))
                            || (instruction instanceof MethodInsnNode call && code.resolver.isMonitorCall(call))
                            || (!PurityAnalysis.onlyComputes(instruction) && !isConcatenation(instruction)))) {
                return end;
            }
            lowest = Math.min(lowest, step.low());
            if (instruction instanceof JumpInsnNode jump && step.high() > lowest) {
                joined = Math.max(joined, code.stepAt(jump.label).index());
            } else if (step.opcode() == NEW) {
                building++;
            } else if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
                building = Math.max(0, building - 1);
            }
            if (step.index() >= cut.last.index() && building == 0) {
                end = step.index();
                if (step.high() <= lowest && step.index() >= joined) {
                    return end;
                }
            }
        }
    }

    private static boolean isConcatenation(AbstractInsnNode instruction) {
        return instruction instanceof InvokeDynamicInsnNode site && site.name.startsWith("makeConcat");
    }
}
