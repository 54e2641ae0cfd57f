package karmi.weaver.spi.aggregation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Aggregates the loops of one woven method, and then the runs in the rest of it. */
public final class MethodAggregator {
    /** HotSpot compiles no longer method. */
    private static final int HUGE_BYTES = 8000;

    private static final int MOST_BYTES = 0xFFFF;

    /** @param variables how many the method has, with those that the weaver took when it was made */
    private record Edit(Runnable weaver, int variables) {}

    private final AnalysedMethod code;
    private final List<Edit> edits = new ArrayList<>();
    private final Set<StackFlow.Step> inLoops = Collections.newSetFromMap(new IdentityHashMap<>());

    /** See {@link RunWeaver#laterNullMessages}. */
    private final Map<AbstractInsnNode, String> nullMessages = new LinkedHashMap<>();

    /** The method's own. Runs and loops do not overlap, so each takes its variables from here on. */
    private final int variables;

    private int room;

    private MethodAggregator(AnalysedMethod code) {
        this.code = code;
        variables = code.method.maxLocals;
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        code.method.instructions.accept(size);
        code.method.instructions.resetLabels();
        room = (size.getMinSize() < HUGE_BYTES ? HUGE_BYTES : MOST_BYTES / 2) - size.getMinSize();
    }

    /** Aggregates every method of the class. */
    public static void apply(AggregatedClass currentClass) {
        List.copyOf(currentClass.node().methods).forEach(method -> apply(currentClass, method));
    }

    /** Returns whether it has changed the method. */
    public static boolean apply(AggregatedClass currentClass, MethodNode method) {
        Map<AbstractInsnNode, RemoteCallSite> calls = new HashMap<>();
        for (AbstractInsnNode instruction : method.instructions) {
            RemoteCallSite call = RemoteCallSite.at(currentClass, instruction);
            if (call != null) {
                calls.put(instruction, call);
            }
        }
        if (calls.isEmpty() || !isTheUsers(currentClass, method)) {
            return false;
        }
        MethodAggregator aggregation = new MethodAggregator(new AnalysedMethod(currentClass, method, calls));
        ControlFlow.loopsOf(method).forEach(aggregation::tryLoop);
        aggregation.findRuns();
        aggregation.edit();
        return !aggregation.edits.isEmpty();
    }

    /** A method that has a body will get its handle's code. */
    private static boolean isTheUsers(AggregatedClass currentClass, MethodNode method) {
        String own = currentClass.resolver().ownDescriptor(method.desc);
        return !AccessFlags.hasAny(method.access, Opcodes.ACC_BRIDGE)
                && (method.name.equals("<init>")
                        || own.equals(method.desc)
                        || ClassIndex.declared(currentClass.node(), method.name, own) == null);
    }

    private void tryLoop(ControlFlow.Loop range) {
        LoopFinder loop = new LoopFinder(code, range);
        if (!loop.isCandidate() || loop.steps.stream().anyMatch(inLoops::contains)) {
            return;
        }
        AbstractInsnNode start = loop.steps.get(0).instruction();
        try {
            loop.check();
            LoopWeaver weaver = new LoopWeaver(code, loop, range);
            plan(weaver::weave, weaver.size(), start);
            inLoops.addAll(loop.steps);
            boolean conditional = loop.readsShared && !loop.calls.stream().allMatch(RemoteCallSite::quiet);
            say(
                    start,
                    "the loop sends its calls in chunks: " + titlesOf(loop.calls)
                            + (conditional ? condition("the loop") : ""));
        } catch (AggregationObstacle obstacle) {
            say(start, "the loop sends no chunks\n  " + obstacle.explanation());
        }
    }

    private void plan(Runnable weaver, int bytes, AbstractInsnNode place) {
        Edit edit = new Edit(weaver, code.method.maxLocals);
        code.method.maxLocals = variables;
        if (bytes > room) {
            throw new AggregationObstacle(place, "is in a method that would grow too large; split it");
        }
        room -= bytes;
        edits.add(edit);
    }

    private void edit() {
        int most = variables;
        for (Edit edit : edits) {
            code.method.maxLocals = edit.variables;
            edit.weaver.run();
            most = Math.max(most, code.method.maxLocals);
        }
        NullPointerMessages messages = new NullPointerMessages(code);
        for (Map.Entry<AbstractInsnNode, String> use : nullMessages.entrySet()) {
            code.method.maxLocals = variables;
            code.method.instructions.insertBefore(
                    use.getKey(), messages.check(code.stepOf(use.getKey()), use.getValue()));
            most = Math.max(most, code.method.maxLocals);
        }
        code.method.maxLocals = most;
    }

    private void findRuns() {
        for (int i = 0; i < code.flow.steps.size(); i++) {
            StackFlow.Step step = code.flow.steps.get(i);
            RemoteCallSite call = code.calls.get(step.instruction());
            if (call != null && !inLoops.contains(step) && !isInGuard(step)) {
                i += tryRun(step, call) - 1;
            }
        }
    }

    private boolean isInGuard(StackFlow.Step step) {
        return code.flow.next(step).opcode() == Opcodes.ATHROW && step.high() == step.low();
    }

    /** Returns how many steps it has dealt with. */
    private int tryRun(StackFlow.Step step, RemoteCallSite call) {
        RunFinder finder = new RunFinder(code, step);
        RunFinder.Run run = finder.run();
        if (run == null) {
            sayAlone(call, finder.obstacle());
            return 1;
        }
        try {
            RunWeaver weaver = new RunWeaver(code, run);
            plan(weaver::weave, weaver.size(), step.instruction());
            nullMessages.putAll(weaver.laterNullMessages);
            say(
                    step.instruction(),
                    run.calls().size() + " calls travel together: " + titlesOf(run.calls()) + conditionsOf(run)
                            + "\n  the run ends because " + finder.obstacle().explanation());
        } catch (AggregationObstacle obstacle) {
            run.calls().forEach(each -> sayAlone(each, obstacle));
        }
        return run.steps().size();
    }

    private void sayAlone(RemoteCallSite call, AggregationObstacle obstacle) {
        say(call.instruction(), call.title() + " travels alone\n  " + obstacle.explanation());
    }

    private String conditionsOf(RunFinder.Run run) {
        Set<Integer> lines = new TreeSet<>();
        Iterator<RemoteCallSite> calls = run.calls().iterator();
        boolean noise = false;
        boolean unstable = false;
        for (DraftTerm term : run.terms()) {
            unstable |= term.has(ScriptTerm.UNSTABLE);
            if (term.opcode == ScriptTerm.CALL) {
                RemoteCallSite call = calls.next();
                boolean shared = term.operands.stream()
                        .skip(call.targets())
                        .anyMatch(operand -> !operand.has(ScriptTerm.PRIVATE)
                                && operand.opcode != Opcodes.ACONST_NULL
                                && !code.resolver.neverCopied(operand.type));
                if (noise && (unstable || shared)) {
                    lines.add(MethodNodes.lineOf(call.instruction()));
                }
                noise |= !call.quiet();
                unstable = false;
            }
        }
        return lines.isEmpty()
                ? ""
                : condition(lines.stream().map(line -> "line " + line).collect(Collectors.joining(", ")));
    }

    private static String condition(String reader) {
        return "\n  shared data is read for " + reader + ", which waits if a call before it synchronizes or calls out";
    }

    private static String titlesOf(List<RemoteCallSite> calls) {
        return calls.stream()
                .map(call -> call.title() + " (line " + MethodNodes.lineOf(call.instruction()) + ")")
                .collect(Collectors.joining(", "));
    }

    private void say(AbstractInsnNode place, String text) {
        code.currentClass.explain(MethodNodes.lineOf(place), text);
    }
}
