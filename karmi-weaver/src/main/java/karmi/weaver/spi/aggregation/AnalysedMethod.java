package karmi.weaver.spi.aggregation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.ControlFlow;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.RuntimeClass;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.TracedValue;
import karmi.weaver.spi.bytecode.TracingInterpreter;
import karmi.weaver.spi.bytecode.VariableLiveness;
import karmi.weaver.spi.link.BytecodeResolver;
import karmi.weaver.spi.link.PurityAnalysis;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A woven method, with all that aggregation knows about it before it edits any of it. */
final class AnalysedMethod {
    final AggregatedClass currentClass;
    final BytecodeResolver resolver;
    final RuntimeClass runtime;
    final MethodNode method;
    final TracingInterpreter origins;
    final StackFlow flow;
    final VariableLiveness liveness;
    final ConfinedObjects confined = new ConfinedObjects(this);
    final Map<AbstractInsnNode, RemoteCallSite> calls;

    private final Map<AbstractInsnNode, StackFlow.Step> steps = new HashMap<>();

    /** The steps that have other handlers than the one before, or begin a handler. */
    private final Set<AbstractInsnNode> tryBoundaries = new HashSet<>();

    /** The jumps that lead to each step. */
    private final Map<AbstractInsnNode, List<StackFlow.Step>> arrivals = new HashMap<>();

    /** For each call, those of class initializers that straight-line code has made before it. */
    private final Map<AbstractInsnNode, Map<String, MethodInsnNode>> initializers = new HashMap<>();

    private final Map<LabelNode, List<AbstractInsnNode>> jumps = new HashMap<>();
    private final Map<Integer, Integer> firstWrites = new HashMap<>();

    /** See {@link ControlFlow#openEnded}. */
    final Set<AbstractInsnNode> openEnded;

    /** The index of a constructor's last call of {@code this} or {@code super}, or -1. */
    int built = -1;

    AnalysedMethod(AggregatedClass currentClass, MethodNode method, Map<AbstractInsnNode, RemoteCallSite> calls) {
        this.currentClass = currentClass;
        this.resolver = currentClass.resolver();
        this.runtime = currentClass.runtime();
        this.method = method;
        this.calls = calls;
        origins = new TracingInterpreter(
                resolver.index,
                call -> Optional.ofNullable(calls.get(call))
                        .filter(remote -> !remote.isOnStub())
                        .isPresent());
        flow = new StackFlow(currentClass.node().name, method, origins);
        liveness = new VariableLiveness(method, flow);
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            for (LabelNode label : List.of(block.start, block.end, block.handler)) {
                tryBoundaries.add(MethodNodes.next(label));
            }
        }
        for (StackFlow.Step step : flow.steps) {
            steps.put(step.instruction(), step);
            firstWrites.putIfAbsent(MethodNodes.variableWrittenBy(step.instruction()), step.index());
            for (LabelNode label : ControlFlow.targetsOf(step.instruction())) {
                arrivals.computeIfAbsent(MethodNodes.next(label), unused -> new ArrayList<>())
                        .add(step);
                jumps.computeIfAbsent(label, unused -> new ArrayList<>()).add(step.instruction());
            }
        }
        openEnded = ControlFlow.openEnded(method);
        followCalls();
    }

    private void followCalls() {
        Map<String, MethodInsnNode> made = Map.of();
        for (StackFlow.Step step : flow.steps) {
            made = boundaryAt(step, step) == null ? made : Map.of();
            if (!(step.instruction() instanceof MethodInsnNode call)) {
                continue;
            }
            initializers.put(call, made);
            if (resolver.isInitializing(call) && !made.containsKey(call.owner + "." + call.name)) {
                made = new HashMap<>(made);
                made.put(call.owner + "." + call.name, call);
            } else if (call.name.equals("<init>") && TracedValue.of(step, 0).isThis(method)) {
                built = step.index();
            }
        }
    }

    Collection<MethodInsnNode> initializersBefore(StackFlow.Step call) {
        return Objects.requireNonNull(initializers.get(call.instruction())).values();
    }

    List<AbstractInsnNode> jumpsTo(LabelNode label) {
        return jumps.getOrDefault(label, List.of());
    }

    boolean isWrittenBefore(VarInsnNode variable) {
        return firstWrites.getOrDefault(variable.var, Integer.MAX_VALUE)
                < stepOf(variable).index();
    }

    /** The reachable ones among these instructions. */
    List<StackFlow.Step> stepsOf(List<AbstractInsnNode> nodes) {
        return nodes.stream().map(steps::get).filter(Objects::nonNull).toList();
    }

    StackFlow.Step stepOf(AbstractInsnNode instruction) {
        return Objects.requireNonNull(steps.get(instruction));
    }

    /** Why a stretch of code that is only entered at its first step cannot go on to this one, if it cannot. */
    @Nullable
    String boundaryAt(StackFlow.Step step, StackFlow.Step first) {
        for (StackFlow.Step jump : arrivals.getOrDefault(step.instruction(), List.of())) {
            if (jump.index() < first.index() || jump.index() >= step.index()) {
                return "is where branches meet";
            }
        }
        return tryBoundaries.contains(step.instruction()) ? "has other exception handlers" : null;
    }

    /** The step at a label or instruction that can be reached. */
    StackFlow.Step stepAt(AbstractInsnNode place) {
        return stepOf(MethodNodes.next(place));
    }

    /** Null if a call has effects, or may. */
    PurityAnalysis.@Nullable Summary purityOf(MethodInsnNode call) {
        if (resolver.isInitializing(call)) {
            return new PurityAnalysis.Summary(false, true, false);
        }
        return resolver.purity.of(
                currentClass.node().name, call, !call.desc.equals(resolver.plainDescriptor(call.desc)));
    }

    /**
     * Makes the test that leads into an aggregated version fail in a job with {@code @Shared} marks, if those steps may use what is
     * marked. Even a quiet call can change that, and a result may be a shared array and not a copy.
     */
    UnaryOperator<InsnList> unlessShared(List<StackFlow.Step> range, RemoteCallSite first) {
        if (first.isOnStub() || range.stream().noneMatch(this::mayUseShared)) {
            return UnaryOperator.identity();
        }
        return test -> {
            LabelNode singly = new LabelNode();
            test.insert(MethodNodes.list(runtime.call("jobShares"), new JumpInsnNode(Opcodes.IFNE, singly)));
            test.add(singly);
            return test;
        };
    }

    private boolean mayUseShared(StackFlow.Step step) {
        int opcode = step.opcode();
        if ((opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
                || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)) {
            TracedValue array = TracedValue.of(step, 0);
            // Aggregated code writes only the arrays that it has made itself, or has got as results.
            return array.allocations.stream().anyMatch(MethodInsnNode.class::isInstance)
                    || (opcode <= Opcodes.SALOAD && !origins.isPrivate(array));
        }
        if (opcode == Opcodes.GETSTATIC && step.instruction() instanceof FieldInsnNode access) {
            ClassIndex.Field field = resolver.index.field(access.owner, access.name, access.desc);
            return field != null && resolver.isSharedStatic(field);
        }
        if (step.instruction() instanceof MethodInsnNode call && !calls.containsKey(call)) {
            PurityAnalysis.Summary purity = purityOf(call);
            return purity == null || purity.readsShared();
        }
        return false;
    }

    boolean mayInitialize(AbstractInsnNode instruction) {
        return resolver.initializers.mayRun(currentClass.node().name, instruction);
    }

    /** The class that an instruction initializes, if that may run an initializer of the program's. */
    @Nullable
    String initializedBy(AbstractInsnNode instruction) {
        return mayInitialize(instruction) ? resolver.initializers.classOf(instruction) : null;
    }

    /** Whether this is the read with which a path tests its root for null. */
    boolean onlyTestsForNull(StackFlow.Step step) {
        int next = flow.next(step).opcode();
        return step.opcode() == Opcodes.GETFIELD
                && (next == Opcodes.POP || next == Opcodes.POP2)
                && resolver.remoteField(step.instruction()) != null;
    }
}
