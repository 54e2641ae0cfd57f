package karmi.weaver.spi.aggregation;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import karmi.reference.spi.aggregation.ScriptText;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.RethrowingBlock;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.TracedValue;
import karmi.weaver.spi.link.PurityAnalysis;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Decides whether a loop's only effects are {@code void} remote calls. It throws an {@link AggregationObstacle} if not. */
final class LoopFinder {
    final List<StackFlow.Step> steps;
    final List<RemoteCallSite> calls = new ArrayList<>();

    /** The calls that a path makes for its exception, when an operand has thrown. They are made by themselves. */
    final Set<AbstractInsnNode> barriers = new HashSet<>();

    /** The calls of pure methods that may take long. */
    final Set<AbstractInsnNode> slow = new HashSet<>();

    /** The classes that it may initialize. */
    final List<String> gates = new ArrayList<>();

    final List<TryCatchBlockNode> guards = new ArrayList<>();

    /** Whether a callback or another thread can change what it reads. */
    boolean readsShared;

    /** Whether it reads an array. Even the result of a call may be a {@code @Shared} one. */
    boolean readsArrays;

    private final AnalysedMethod code;
    private final ControlFlow.Loop loop;
    private final List<AbstractInsnNode> nodes = new ArrayList<>();
    private final BitSet written = new BitSet();
    private final Set<AbstractInsnNode> filled = new HashSet<>();

    LoopFinder(AnalysedMethod code, ControlFlow.Loop loop) {
        this.code = code;
        this.loop = loop;
        for (AbstractInsnNode node = loop.header(); node != loop.last().getNext(); node = node.getNext()) {
            nodes.add(node);
        }
        this.steps = code.stepsOf(nodes);
    }

    private boolean contains(AbstractInsnNode node) {
        InsnList all = code.method.instructions;
        return all.indexOf(loop.header()) <= all.indexOf(node) && all.indexOf(node) <= all.indexOf(loop.last());
    }

    /** Whether it has a call that could wait. */
    boolean isCandidate() {
        return steps.stream()
                .map(step -> code.calls.get(step.instruction()))
                .anyMatch(call -> call != null && call.result().getSort() == Type.VOID);
    }

    void check() {
        steps.forEach(this::check);
        checkControl();
        if (calls.isEmpty() || calls.size() > ScriptText.MOST_CALLS || gates.size() > Long.SIZE) {
            throw new AggregationObstacle(loop.last(), "ends a loop that is too large");
        }
        for (RemoteCallSite call : calls) {
            StackFlow.Step step = code.stepOf(call.instruction());
            List<Type> types = new ArrayList<>(call.operands());
            for (int variable : variablesAt(step)) {
                TracedValue value = (TracedValue) step.before().getLocal(variable);
                types.add(value.getType());
                if (!Collections.disjoint(value.allocations, filled)) {
                    throw new AggregationObstacle(
                            call.instruction(), "is followed by more uses of an array that the loop fills");
                }
            }
            if (code.resolver.inaccessible(types, code.currentClass.node().name) != null) {
                throw new AggregationObstacle(call.instruction(), "has a value of a class that is not accessible");
            }
        }
    }

    /** The variables that must be set back if the loop is rewound to this call. */
    int[] variablesAt(StackFlow.Step call) {
        return code.liveness.before(call.instruction()).stream()
                .filter(written::get)
                .toArray();
    }

    private void check(StackFlow.Step step) {
        AbstractInsnNode instruction = step.instruction();
        RemoteCallSite call = code.calls.get(instruction);
        gate(call == null ? instruction : call.initializer());
        if (MethodNodes.variableWrittenBy(instruction) >= 0) {
            written.set(MethodNodes.variableWrittenBy(instruction));
        }
        if (call != null) {
            add(call, step);
        } else if (!isPure(step)) {
            throw AggregationObstacle.effectOf(code.currentClass, instruction);
        }
    }

    private void gate(@Nullable AbstractInsnNode instruction) {
        String className = instruction == null ? null : code.initializedBy(instruction);
        if (className != null && !gates.contains(className)) {
            gates.add(className);
        }
    }

    private void add(RemoteCallSite call, StackFlow.Step step) {
        AbstractInsnNode instruction = step.instruction();
        if (call.result().getSort() != Type.VOID) {
            throw new AggregationObstacle(instruction, "waits for the result of " + call.title());
        }
        if (!calls.isEmpty() && call.isOnStub() != calls.get(0).isOnStub()) {
            throw new AggregationObstacle(instruction, "mixes remote classes with stubs");
        }
        if (step.low() > 0) {
            barriers.add(instruction);
        } else {
            calls.add(call);
        }
    }

    private boolean isPure(StackFlow.Step step) {
        int opcode = step.opcode();
        if (step.instruction() instanceof FieldInsnNode access) {
            if (code.onlyTestsForNull(step)) {
                return true;
            }
            readsShared |= !code.resolver.purity.isStable(access);
            return (opcode == GETFIELD || opcode == GETSTATIC) && !code.resolver.isVolatile(access);
        }
        if (step.instruction() instanceof MethodInsnNode call) {
            PurityAnalysis.Summary purity = code.purityOf(call);
            if (purity != null && !purity.bounded()) {
                slow.add(call);
            }
            readsShared |= purity != null && purity.readsShared();
            return purity != null;
        }
        if (opcode >= IASTORE && opcode <= SASTORE) {
            filled.addAll(TracedValue.of(step, 0).allocations);
            return isMadeHere(TracedValue.of(step, 0));
        }
        if (opcode >= IALOAD && opcode <= SALOAD) {
            readsShared |= !code.origins.isPrivate(step.operand(0));
            readsArrays = true;
        }
        return PurityAnalysis.onlyComputes(step.instruction());
    }

    /** One that is there when an iteration begins may be from an earlier execution of the loop, and shared since. */
    private boolean isMadeHere(TracedValue array) {
        StackFlow.Step first = steps.get(0);
        return !array.foreign
                && array.allocations.stream().allMatch(this::contains)
                && !holds(first, code.liveness.before(first.instruction()), array);
    }

    /** A target that proves to be no stub gets the array itself. */
    private boolean mayHaveBeenKept(TracedValue array) {
        return calls.stream()
                .filter(RemoteCallSite::isOnStub)
                .map(RemoteCallSite::instruction)
                .anyMatch(call -> holds(code.stepOf(call), code.liveness.after(call), array));
    }

    private static boolean holds(StackFlow.Step step, BitSet variables, TracedValue array) {
        return variables.stream()
                .anyMatch(variable -> step.before().getLocal(variable) instanceof TracedValue value
                        && !Collections.disjoint(value.allocations, array.allocations));
    }

    /** Whether nothing can change what this argument refers to. */
    boolean isPrivate(TracedValue argument) {
        if (argument.producer != null && argument.producer.getOpcode() == NEW) {
            for (StackFlow.Step step : steps) {
                if (step.instruction() instanceof MethodInsnNode call
                        && call.name.equals("<init>")
                        && argument.producer.equals(TracedValue.of(step, 0).producer)) {
                    return Stream.of(Type.getArgumentTypes(call.desc)).allMatch(code.resolver::neverCopied);
                }
            }
        }
        return code.origins.isPrivate(argument)
                || (isMadeHere(argument)
                        && !mayHaveBeenKept(argument)
                        && argument.getType().getDescriptor().length() == 2);
    }

    private void checkControl() {
        for (TryCatchBlockNode block : code.method.tryCatchBlocks) {
            InsnList all = code.method.instructions;
            boolean covers = all.indexOf(block.start) <= all.indexOf(loop.header())
                    && all.indexOf(block.end) > all.indexOf(loop.last());
            if (block instanceof RethrowingBlock && contains(block.start)) {
                guards.add(block);
            } else if (contains(block.handler)
                    || (!covers && (contains(block.start) || contains(block.end.getPrevious())))) {
                throw new AggregationObstacle(MethodNodes.next(block.start), "starts a try block");
            }
        }
        boolean entered = nodes.stream()
                .skip(1)
                .anyMatch(node -> node instanceof LabelNode label
                        && !code.jumpsTo(label).stream().allMatch(this::contains));
        StackFlow.Step first = steps.get(0);
        // Before it is built, a constructor's own object could not be used by a handler.
        if (entered || code.built > first.index() || first.before().getStackSize() > 0) {
            throw new AggregationObstacle(first.instruction(), "starts a loop inside an expression");
        }
    }
}
