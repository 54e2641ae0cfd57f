package jp.compiler.internal.copies.library;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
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
import jp.compiler.internal.copies.run.Simulation;
import karmi.serial.spi.ProductClasses;

/** Threads, executors, futures and asynchronous calls. A future's element is its result. */
final class TaskModel {
    private static final List<String> THREADS = List.of("java.lang.Thread", "jp.lang.RemoteThread");

    private static final List<String> OTHERS = List.of(
            CopyKinds.CONCURRENT + "Executor",
            CopyKinds.CONCURRENT + "Future",
            CopyKinds.CONCURRENT + "CompletionStage",
            CopyKinds.CONCURRENT + "CompletionService",
            CopyKinds.CONCURRENT + "ThreadFactory",
            "java.lang.Thread.Builder",
            "java.util.Timer",
            "jp.lang.Async");

    private final Simulation run;
    private final SimulatedHeap heap;
    private final CallbackModel callbacks;
    private final ClusterTaskModel cluster;

    TaskModel(Simulation run, CallbackModel callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
        this.cluster = new ClusterTaskModel(run, callbacks);
    }

    boolean knows(SimulatedCall call) {
        TypeElement owner = call.owner();
        if (cluster.knows(call)) {
            return true;
        }
        return (CopyKinds.isJdk(owner) || ProductClasses.has(owner.toString()))
                && (run.kinds.isAny(owner.asType(), THREADS) || run.kinds.isAny(owner.asType(), OTHERS));
    }

    Set<AbstractValue> call(SimulatedCall call) {
        if (cluster.knows(call)) {
            return cluster.call(call);
        }
        Set<AbstractValue> self = call.receivers();
        if (call.isConstructor()) {
            AbstractValue.objects(self).forEach(object -> heap.put(object, Slot.TARGET, tasksOf(call)));
            return Set.of();
        }
        if (ProgramModel.isNamed(call.owner(), "jp.lang.Async")) {
            return callAsynchronously(call);
        }
        switch (call.name()) {
            case "start", "startVirtualThread", "fork", "newThread", "unstarted" -> {
                return start(call);
            }
            case "run" -> AbstractValue.objects(self).forEach(task -> runTarget(task, call.site()));
            case "execute",
                    "submit",
                    "schedule",
                    "scheduleAtFixedRate",
                    "scheduleWithFixedDelay",
                    "runAsync",
                    "supplyAsync" -> {
                return submit(call, call.argument(0), call.type(), cluster.distributes(call));
            }
            case "invoke", "invokeAll", "invokeAny" -> {
                return invoke(call);
            }
            case "join",
                    "get",
                    "getNow",
                    "resultNow",
                    "awaitTermination",
                    "close",
                    "isTerminated",
                    "isAlive",
                    "isDone" -> {
                run.threads.join(self);
                return heap.peek(self, Slot.ELEMENT);
            }
            case "take", "poll" -> {
                run.threads.await();
                return heap.peek(self, Slot.ELEMENT);
            }
            case "complete", "completeExceptionally" -> {
                // The copy of a future that has not ended stands for the original.
                AbstractValue.objects(self)
                        .forEach(future -> heap.put(future.original, Slot.ELEMENT, call.argument(0)));
            }
            case "completedFuture" -> {
                return run.holderOf(call.type(), call.argument(0));
            }
            case "sleep", "yield", "onSpinWait" -> run.timeline.synchronize();
            default -> {
                return run.program.isSubtype(call.type(), CopyKinds.CONCURRENT + "CompletionStage")
                        ? compose(call)
                        : Set.of();
            }
        }
        return Set.of();
    }

    private Set<AbstractValue> tasksOf(SimulatedCall call) {
        return new LinkedHashSet<>(callbacks.functionsOf(call).keySet());
    }

    private Set<AbstractValue> start(SimulatedCall call) {
        Set<AbstractValue> threads = call.receivers();
        if (!call.arguments().isEmpty()) {
            SimulatedObject thread = heap.instances.create(call.type());
            heap.put(thread, Slot.TARGET, tasksOf(call));
            threads = Set.of(thread);
        }
        for (SimulatedObject thread :
                call.name().matches("start.*|fork") ? AbstractValue.objects(threads) : List.<SimulatedObject>of()) {
            if (!run.threads.hasStarted(thread)) {
                Runnable code = () -> heap.replace(thread, perform(thread, call.site(), true));
                run.threads.start(Set.of(thread), thread.isRemote ? thread : run.place, false, code);
            }
        }
        return threads;
    }

    private Set<AbstractValue> perform(SimulatedObject task, SourceSite site, boolean isOwn) {
        boolean computes = run.program.isSubtype(task.type, CopyKinds.CONCURRENT + "ForkJoinTask");
        boolean calls = run.program.isSubtype(task.type, CopyKinds.CONCURRENT + "Callable");
        boolean supplies = run.program.isSubtype(task.type, "java.util.function.Supplier");
        return callbacks.byName(task, computes ? "compute" : calls ? "call" : supplies ? "get" : "run", site, isOwn);
    }

    private void runTarget(SimulatedObject thread, SourceSite site) {
        for (SimulatedObject task : AbstractValue.objects(heap.peek(Set.of(thread), Slot.TARGET))) {
            heap.replace(thread, perform(task, site, false));
        }
    }

    private Set<AbstractValue> submit(
            SimulatedCall call, Set<AbstractValue> tasks, TypeMirror futureType, boolean isDistributed) {
        Set<AbstractValue> futures = new LinkedHashSet<>();
        for (SimulatedObject task : AbstractValue.objects(cluster.unwrap(tasks))) {
            SimulatedObject future = heap.instances.create(futureType);
            futures.add(future);
            Set<AbstractValue> handles = AbstractValue.union(call.receivers(), List.of(future, task));
            // A task that is a future itself stays on its node.
            if (isDistributed && !run.program.isSubtype(task.type, CopyKinds.CONCURRENT + "Future")) {
                CallArgument argument = call.arguments().get(0).with(Set.of(task));
                cluster.start(call, argument, handles, List.of(future), copy -> perform(copy, call.site(), false));
                continue;
            }
            run.threads.start(handles, run.place, false, () -> {
                Set<AbstractValue> result = perform(task, call.site(), false);
                heap.replace(future, result);
                if (run.program.isSubtype(task.type, CopyKinds.CONCURRENT + "Future")) {
                    heap.replace(task, result);
                }
            });
        }
        if (run.program.isSubtype(call.owner().asType(), CopyKinds.CONCURRENT + "CompletionService")) {
            AbstractValue.objects(call.receivers()).forEach(service -> heap.put(service, Slot.ELEMENT, futures));
        }
        return futures;
    }

    private Set<AbstractValue> invoke(SimulatedCall call) {
        Set<AbstractValue> tasks = new LinkedHashSet<>(call.arguments().isEmpty() ? call.receivers() : Set.of());
        for (int i = 0; i < call.arguments().size(); i++) {
            TypeMirror declared = call.parameterType(i);
            boolean isGroup = declared.getKind() == TypeKind.ARRAY || run.kinds.isContainer(declared);
            tasks.addAll(
                    isGroup ? heap.load(call.argument(i), Slot.ELEMENT, Subscript.ALL, call.site()) : call.argument(i));
        }
        TypeMirror future = run.program
                .elements
                .getTypeElement(CopyKinds.CONCURRENT + "Future")
                .asType();
        Set<AbstractValue> futures = submit(call.on(Set.of()), tasks, future, cluster.distributes(call));
        run.threads.join(futures);
        return call.name().equals("invokeAll") ? run.holderOf(call.type(), futures) : heap.peek(futures, Slot.ELEMENT);
    }

    /** A stage runs as soon as it is made, with those before it joined. */
    private Set<AbstractValue> compose(SimulatedCall call) {
        Set<AbstractValue> before = AbstractValue.union(call.receivers(), callbacks.dataOf(call));
        if (call.method().isVarArgs()) {
            before = heap.peek(before, Slot.ELEMENT);
        }
        run.threads.join(before);
        Set<AbstractValue> inputs = heap.peek(before, Slot.ELEMENT);
        Set<AbstractValue> results = callbacks.once(call, inputs);
        if (call.name().startsWith("thenCompose")) {
            run.threads.join(results);
            results = heap.peek(results, Slot.ELEMENT);
        }
        return run.holderOf(
                call.type(), call.name().matches("then.*|handle.*") ? results : AbstractValue.union(inputs, results));
    }

    private Set<AbstractValue> callAsynchronously(SimulatedCall call) {
        SimulatedCall remote = call.with(List.of(
                new CallArgument(Set.of(), call.site()), call.arguments().get(1)));
        Set<AbstractValue> results = new LinkedHashSet<>();
        SimulatedObject future = heap.instances.create(call.type());
        Consumer<Set<AbstractValue>> start = target -> run.threads.start(
                Set.of(future), run.place, true, () -> results.addAll(callbacks.once(remote, target)));
        if (call.name().equals("call") || call.name().equals("run")) {
            start.accept(call.argument(0));
            heap.put(future, Slot.ELEMENT, results);
            return Set.of(future);
        }
        run.loops.forEach(run.calls.elementsOf(call.argument(0), call.site()), start);
        if (call.name().equals("reduce")) {
            List<CallArgument> arguments = new ArrayList<>(call.arguments());
            arguments.set(1, new CallArgument(Set.of(), call.site()));
            heap.put(future, Slot.ELEMENT, callbacks.fold(call.with(arguments), call.argument(2), results));
        } else {
            heap.put(future, Slot.ELEMENT, run.listOf(results));
        }
        return Set.of(future);
    }
}
