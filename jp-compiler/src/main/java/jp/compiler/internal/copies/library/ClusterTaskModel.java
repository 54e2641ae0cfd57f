package jp.compiler.internal.copies.library;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.type.TypeKind;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.copies.run.Simulation;

/** {@code Cluster} and {@code RemoteTask}: a copy of a task runs on any node, and a copy of its result comes back. */
final class ClusterTaskModel {
    /** Two threads show what the copies of a loop's body do to each other. */
    private static final int LOOP_THREADS = 2;

    private final Simulation run;
    private final SimulatedHeap heap;
    private final CallbackModel callbacks;
    private final Set<SimulatedObject> executors = new HashSet<>();
    private final Set<SimulatedObject> adapters = new HashSet<>();

    ClusterTaskModel(Simulation run, CallbackModel callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    boolean knows(SimulatedCall call) {
        return ProgramIndex.isTaskApi(call.owner())
                || (run.index.usesTasks
                        && call.name().equals("callable")
                        && ProgramModel.isNamed(call.owner(), CopyKinds.CONCURRENT + "Executors"));
    }

    /** The tasks themselves, where some are wrapped by {@code Executors.callable}. */
    Set<AbstractValue> unwrap(Set<AbstractValue> tasks) {
        Set<AbstractValue> unwrapped = new LinkedHashSet<>();
        for (SimulatedObject task : AbstractValue.objects(tasks)) {
            unwrapped.addAll(adapters.contains(task.original) ? heap.peek(Set.of(task), Slot.TARGET) : Set.of(task));
        }
        return unwrapped;
    }

    /** Whether a call hands its task to an executor of the cluster: as the receiver, through a completion service, or beside it. */
    boolean distributes(SimulatedCall call) {
        Set<AbstractValue> candidates = AbstractValue.union(call.receivers(), call.argument(1));
        candidates = AbstractValue.union(candidates, heap.peek(call.receivers(), Slot.TARGET));
        return AbstractValue.objects(candidates).stream().anyMatch(object -> executors.contains(object.original));
    }

    Set<AbstractValue> call(SimulatedCall call) {
        Set<AbstractValue> self = call.receivers();
        switch (call.name()) {
            case "newExecutor", "newRetryingExecutor" -> {
                SimulatedObject executor = heap.instances.create(call.type());
                executors.add(executor);
                return Set.of(executor);
            }
            case "callable" -> {
                SimulatedObject adapter = heap.instances.create(call.type());
                heap.put(adapter, Slot.TARGET, call.argument(0));
                adapters.add(adapter);
                return Set.of(adapter);
            }
            case "forEach" -> loop(call, call.arguments().get(2), Set.of());
            case "map" -> {
                CallArgument items = call.arguments().get(0);
                Set<AbstractValue> copies = run.remoteCalls.sendTask(items, "Cluster.map");
                return run.listOf(loop(call, call.arguments().get(1), run.calls.elementsOf(copies, call.site())));
            }
            case "fork" -> {
                fork(call, self);
                return self;
            }
            case "invoke" -> {
                for (SimulatedObject task : AbstractValue.objects(self)) {
                    if (!run.threads.hasStarted(task)) {
                        heap.replace(task, callbacks.byName(task, "compute", call.site(), false));
                    }
                }
                return join(self);
            }
            case "invokeAll" -> {
                Set<AbstractValue> tasks = AbstractValue.union(call.argument(0), call.argument(1));
                if (call.parameterType(0).getKind() == TypeKind.ARRAY || run.kinds.isContainer(call.parameterType(0))) {
                    tasks = heap.load(tasks, Slot.ELEMENT, Subscript.ALL, call.site());
                }
                fork(call, tasks);
                join(tasks);
                return call.argument(0);
            }
            case "join", "get", "isDone" -> {
                return join(self);
            }
            default -> {}
        }
        return Set.of();
    }

    private void fork(SimulatedCall call, Set<AbstractValue> tasks) {
        for (SimulatedObject task : AbstractValue.objects(tasks)) {
            CallArgument argument = new CallArgument(Set.of(task), siteOfTask(call, task));
            start(
                    call,
                    argument,
                    Set.of(task),
                    List.of(task),
                    copy -> callbacks.byName(copy, "compute", call.site(), false));
        }
    }

    /** A message quotes this, so it is the task's own expression where the call shows one. */
    private static SourceSite siteOfTask(SimulatedCall call, SimulatedObject task) {
        for (int i = 0; i < call.arguments().size(); i++) {
            if (call.argument(i).contains(task)) {
                return call.arguments().get(i).site();
            }
        }
        if (call.arguments().size() == 1) {
            return call.arguments().get(0).site();
        }
        return call.arguments().isEmpty()
                        && call.site().tree() instanceof MethodInvocationTree invocation
                        && invocation.getMethodSelect() instanceof MemberSelectTree select
                ? new SourceSite(call.site().unit(), select.getExpression())
                : call.site();
    }

    private Set<AbstractValue> join(Set<AbstractValue> tasks) {
        run.threads.join(tasks);
        return heap.peek(tasks, Slot.ELEMENT);
    }

    /**
     * Copies a task, and runs the copy in a thread of its own.
     *
     * @param handles through which that thread can be joined
     * @param futures get the copy of the result
     */
    void start(
            SimulatedCall call,
            CallArgument task,
            Set<AbstractValue> handles,
            List<SimulatedObject> futures,
            Function<SimulatedObject, Set<AbstractValue>> code) {
        long started = run.timeline.tick();
        String receiver = ProgramModel.ownerOf(call.method()).getSimpleName() + "." + call.name();
        for (SimulatedObject copy : AbstractValue.objects(run.remoteCalls.sendTask(task, receiver))) {
            run.threads.start(handles, copy, false, () -> {
                Set<AbstractValue> result = run.remoteCalls.resultOfTask(code.apply(copy), call.site(), started);
                futures.forEach(future -> heap.replace(future, result));
            });
        }
    }

    /** Gives the copies of what the body returned. */
    @SuppressWarnings("ReferenceEquality") // Two arguments can have equal values.
    private Set<AbstractValue> loop(SimulatedCall call, CallArgument body, Set<AbstractValue> items) {
        Set<AbstractValue> threads = new LinkedHashSet<>();
        for (int i = 0; i < LOOP_THREADS; i++) {
            SimulatedObject thread = heap.instances.create(
                    run.program.elements.getTypeElement("java.lang.Object").asType());
            threads.add(thread);
            start(call, body, Set.of(thread), List.of(thread), copy -> {
                List<CallArgument> arguments = call.arguments().stream()
                        .map(argument -> argument.with(argument == body ? Set.of(copy) : Set.of()))
                        .toList();
                return callbacks.forEach(call.with(arguments), items, Set.of());
            });
        }
        return join(threads);
    }
}
