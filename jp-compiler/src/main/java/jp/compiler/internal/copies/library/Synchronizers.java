package jp.compiler.internal.copies.library;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.SimulatedThread;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.copies.rules.Monitors;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;

/** The locks, latches and barriers of the JDK, and the classes of {@code jp.sync}. */
final class Synchronizers {
    private static final Pattern WAITS = Pattern.compile("await.*|sync|arriveAndAwaitAdvance|acquire.*|exchange");
    private static final Pattern PASSES_ELEMENTS =
            Pattern.compile("put|offer|add|addAll|take|poll|peek|element|remove");

    private final Run run;
    private final Callbacks callbacks;
    private final Containers containers;

    Synchronizers(Run run, Callbacks callbacks, Containers containers) {
        this.run = run;
        this.callbacks = callbacks;
        this.containers = containers;
    }

    boolean knows(Call call) {
        return isFromSync(call.owner().asType())
                || (Kinds.isJdk(call.owner())
                        && run.kinds.isSynchronizer(call.owner().asType()))
                || Value.objects(call.receivers()).stream().anyMatch(object -> isFromSync(object.type));
    }

    private boolean isFromSync(TypeMirror type) {
        return run.kinds.isFrom(type, "jp.sync.");
    }

    Set<Value> call(Call call) {
        String name = call.name();
        Set<Value> self = call.receivers();
        if (call.isConstructor()) {
            Value.objects(self)
                    .forEach(barrier -> callbacks
                            .functionsOf(call)
                            .keySet()
                            .forEach(action -> run.heap.put(barrier, Slot.TARGET, Set.of(action))));
            return Set.of();
        }
        if (Program.isStatic(call.method())) {
            return Set.of(run.heap.instances.create(call.type()));
        }
        if (run.kinds.isContainer(call.owner().asType())) {
            Set<Value> results = new LinkedHashSet<>();
            run.timeline.either(Value.objects(self), queue -> results.addAll(useQueue(call.on(Set.of(queue)), queue)));
            return results;
        }
        if (run.kinds.isSynchronizer(call.type())) {
            // A condition, or the read lock of a read-write lock, is part of its lock.
            return self;
        }
        run.monitors.use(self, call.site(), Monitors.Use.SIGNAL);
        run.remoteCalls.count += Value.objects(self).stream().anyMatch(object -> object.isRemote) ? 1 : 0;
        run.timeline.synchronize();
        SimulatedThread thread = run.timeline.thread;
        if (WAITS.matcher(name).matches()) {
            run.threads.await();
            Value.objects(run.heap.peek(self, Slot.TARGET))
                    .forEach(action -> callbacks.byName(action, "run", call.site(), false));
        } else if (name.matches("lock.*|tryLock")) {
            thread.locksHeld++;
        } else if (name.equals("unlock")) {
            thread.locksHeld = Math.max(0, thread.locksHeld - 1);
        }
        return Value.union(callbacks.once(call, Set.of()), name.equals("exchange") ? call.argument(0) : Set.of());
    }

    /** Elements are copied on their way in and out. All else works at the caller, on copies of them. */
    private Set<Value> useQueue(Call call, Instance queue) {
        if (PASSES_ELEMENTS.matcher(call.name()).matches()) {
            if (call.name().matches("take|poll")) {
                run.threads.await();
            }
            return run.remoteCalls.call(call, queue, containers::call);
        }
        Call fetch = new Call(call.site(), call.method(), call.receivers(), List.of(), call.type(), Call.Use.RESULT);
        Set<Value> snapshot = run.remoteCalls.call(fetch, queue, unused -> {
            Set<Value> elements = run.heap.peek(call.receivers(), Slot.ELEMENT);
            if (call.name().equals("drainTo")) {
                Value.objects(elements).forEach(element -> element.removed = run.timeline.tick());
            }
            return run.listOf(elements);
        });
        return containers.call(call.on(snapshot));
    }
}
