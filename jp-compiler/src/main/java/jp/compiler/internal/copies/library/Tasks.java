package jp.compiler.internal.copies.library;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Heap;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.copies.run.Argument;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;
import karmi.reference.internal.Product;

/** Threads, executors, futures and asynchronous calls. A future's element is its result. */
final class Tasks {
    private static final List<String> THREADS = List.of("java.lang.Thread", "jp.lang.RemoteThread");

    private static final List<String> OTHERS = List.of(
            Kinds.CONCURRENT + "Executor",
            Kinds.CONCURRENT + "Future",
            Kinds.CONCURRENT + "CompletionStage",
            Kinds.CONCURRENT + "CompletionService",
            Kinds.CONCURRENT + "ThreadFactory",
            "java.lang.Thread.Builder",
            "java.util.Timer",
            "jp.lang.Async");

    private final Run run;
    private final Heap heap;
    private final Callbacks callbacks;

    Tasks(Run run, Callbacks callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    boolean knows(Call call) {
        TypeElement owner = call.owner();
        return (Kinds.isJdk(owner) || Product.has(owner.toString()))
                && (run.kinds.isAny(owner.asType(), THREADS) || run.kinds.isAny(owner.asType(), OTHERS));
    }

    Set<Value> call(Call call) {
        Set<Value> self = call.receivers();
        if (call.isConstructor()) {
            Value.objects(self).forEach(object -> heap.put(object, Slot.TARGET, tasksOf(call)));
            return Set.of();
        }
        if (Program.isNamed(call.owner(), "jp.lang.Async")) {
            return callAsynchronously(call);
        }
        switch (call.name()) {
            case "start", "startVirtualThread", "fork", "newThread", "unstarted" -> {
                return start(call);
            }
            case "run" -> Value.objects(self).forEach(task -> runTarget(task, call.site()));
            case "execute",
                    "submit",
                    "schedule",
                    "scheduleAtFixedRate",
                    "scheduleWithFixedDelay",
                    "runAsync",
                    "supplyAsync" -> {
                return submit(call, call.argument(0), call.type());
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
                Value.objects(self).forEach(future -> heap.put(future.original, Slot.ELEMENT, call.argument(0)));
            }
            case "completedFuture" -> {
                return run.holderOf(call.type(), call.argument(0));
            }
            case "sleep", "yield", "onSpinWait" -> run.timeline.synchronize();
            default -> {
                return run.program.isSubtype(call.type(), Kinds.CONCURRENT + "CompletionStage")
                        ? compose(call)
                        : Set.of();
            }
        }
        return Set.of();
    }

    private Set<Value> tasksOf(Call call) {
        return new LinkedHashSet<>(callbacks.functionsOf(call).keySet());
    }

    private Set<Value> start(Call call) {
        Set<Value> threads = call.receivers();
        if (!call.arguments().isEmpty()) {
            Instance thread = heap.instances.create(call.type());
            heap.put(thread, Slot.TARGET, tasksOf(call));
            threads = Set.of(thread);
        }
        for (Instance thread : call.name().matches("start.*|fork") ? Value.objects(threads) : List.<Instance>of()) {
            if (!run.threads.hasStarted(thread)) {
                Runnable code = () -> heap.replace(thread, perform(thread, call.site(), true));
                run.threads.start(Set.of(thread), thread.isRemote ? thread : run.place, false, code);
            }
        }
        return threads;
    }

    private Set<Value> perform(Instance task, Site site, boolean isOwn) {
        boolean computes = run.program.isSubtype(task.type, Kinds.CONCURRENT + "ForkJoinTask");
        boolean calls = run.program.isSubtype(task.type, Kinds.CONCURRENT + "Callable");
        boolean supplies = run.program.isSubtype(task.type, "java.util.function.Supplier");
        return callbacks.byName(task, computes ? "compute" : calls ? "call" : supplies ? "get" : "run", site, isOwn);
    }

    private void runTarget(Instance thread, Site site) {
        for (Instance task : Value.objects(heap.peek(Set.of(thread), Slot.TARGET))) {
            heap.replace(thread, perform(task, site, false));
        }
    }

    private Set<Value> submit(Call call, Set<Value> tasks, TypeMirror futureType) {
        Set<Value> futures = new LinkedHashSet<>();
        for (Instance task : Value.objects(tasks)) {
            Instance future = heap.instances.create(futureType);
            futures.add(future);
            Set<Value> handles = Value.union(call.receivers(), List.of(future, task));
            run.threads.start(handles, run.place, false, () -> {
                Set<Value> result = perform(task, call.site(), false);
                heap.replace(future, result);
                if (run.program.isSubtype(task.type, Kinds.CONCURRENT + "Future")) {
                    heap.replace(task, result);
                }
            });
        }
        if (run.program.isSubtype(call.owner().asType(), Kinds.CONCURRENT + "CompletionService")) {
            Value.objects(call.receivers()).forEach(service -> heap.put(service, Slot.ELEMENT, futures));
        }
        return futures;
    }

    private Set<Value> invoke(Call call) {
        Set<Value> tasks = new LinkedHashSet<>(call.arguments().isEmpty() ? call.receivers() : Set.of());
        for (int i = 0; i < call.arguments().size(); i++) {
            TypeMirror declared = call.parameterType(i);
            boolean isGroup = declared.getKind() == TypeKind.ARRAY || run.kinds.isContainer(declared);
            tasks.addAll(
                    isGroup ? heap.load(call.argument(i), Slot.ELEMENT, Subscript.ALL, call.site()) : call.argument(i));
        }
        TypeMirror future =
                run.program.elements.getTypeElement(Kinds.CONCURRENT + "Future").asType();
        Set<Value> futures = submit(call.on(Set.of()), tasks, future);
        run.threads.join(futures);
        return call.name().equals("invokeAll") ? run.holderOf(call.type(), futures) : heap.peek(futures, Slot.ELEMENT);
    }

    /** A stage runs as soon as it is made, with those before it joined. */
    private Set<Value> compose(Call call) {
        Set<Value> before = Value.union(call.receivers(), callbacks.dataOf(call));
        if (call.method().isVarArgs()) {
            before = heap.peek(before, Slot.ELEMENT);
        }
        run.threads.join(before);
        Set<Value> inputs = heap.peek(before, Slot.ELEMENT);
        Set<Value> results = callbacks.once(call, inputs);
        if (call.name().startsWith("thenCompose")) {
            run.threads.join(results);
            results = heap.peek(results, Slot.ELEMENT);
        }
        return run.holderOf(
                call.type(), call.name().matches("then.*|handle.*") ? results : Value.union(inputs, results));
    }

    private Set<Value> callAsynchronously(Call call) {
        Call remote = call.with(
                List.of(new Argument(Set.of(), call.site()), call.arguments().get(1)));
        Set<Value> results = new LinkedHashSet<>();
        Instance future = heap.instances.create(call.type());
        Consumer<Set<Value>> start = target -> run.threads.start(
                Set.of(future), run.place, true, () -> results.addAll(callbacks.once(remote, target)));
        if (call.name().equals("call") || call.name().equals("run")) {
            start.accept(call.argument(0));
            heap.put(future, Slot.ELEMENT, results);
            return Set.of(future);
        }
        run.loops.forEach(run.calls.elementsOf(call.argument(0), call.site()), start);
        if (call.name().equals("reduce")) {
            List<Argument> arguments = new ArrayList<>(call.arguments());
            arguments.set(1, new Argument(Set.of(), call.site()));
            heap.put(future, Slot.ELEMENT, callbacks.fold(call.with(arguments), call.argument(2), results));
        } else {
            heap.put(future, Slot.ELEMENT, run.listOf(results));
        }
        return Set.of(future);
    }
}
