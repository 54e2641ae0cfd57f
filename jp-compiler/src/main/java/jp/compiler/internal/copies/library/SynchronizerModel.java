package jp.compiler.internal.copies.library;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SimulatedThread;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.rules.CopiedMonitorRule;
import jp.compiler.internal.copies.run.Simulation;

/** The locks, latches and barriers of the JDK, and the classes of {@code jp.sync}. */
final class SynchronizerModel {
    private static final Pattern WAITS = Pattern.compile("await.*|sync|arriveAndAwaitAdvance|acquire.*|exchange");
    private static final Pattern PASSES_ELEMENTS =
            Pattern.compile("put|offer|add|addAll|take|poll|peek|element|remove");

    private final Simulation run;
    private final CallbackModel callbacks;
    private final ContainerModel containers;

    SynchronizerModel(Simulation run, CallbackModel callbacks, ContainerModel containers) {
        this.run = run;
        this.callbacks = callbacks;
        this.containers = containers;
    }

    boolean knows(SimulatedCall call) {
        return isFromSync(call.owner().asType())
                || (CopyKinds.isJdk(call.owner())
                        && run.kinds.isSynchronizer(call.owner().asType()))
                || AbstractValue.objects(call.receivers()).stream().anyMatch(object -> isFromSync(object.type));
    }

    private boolean isFromSync(TypeMirror type) {
        return run.kinds.isFrom(type, "jp.sync.");
    }

    Set<AbstractValue> call(SimulatedCall call) {
        String name = call.name();
        Set<AbstractValue> self = call.receivers();
        if (call.isConstructor()) {
            AbstractValue.objects(self)
                    .forEach(barrier -> callbacks
                            .functionsOf(call)
                            .keySet()
                            .forEach(action -> run.heap.put(barrier, Slot.TARGET, Set.of(action))));
            return Set.of();
        }
        if (ProgramModel.isStatic(call.method())) {
            return Set.of(run.heap.instances.create(call.type()));
        }
        if (run.kinds.isContainer(call.owner().asType())) {
            Set<AbstractValue> results = new LinkedHashSet<>();
            run.timeline.either(
                    AbstractValue.objects(self), queue -> results.addAll(useQueue(call.on(Set.of(queue)), queue)));
            return results;
        }
        if (run.kinds.isSynchronizer(call.type())) {
            // A condition, or the read lock of a read-write lock, is part of its lock.
            return self;
        }
        run.monitors.use(self, call.site(), CopiedMonitorRule.Use.SIGNAL);
        run.remoteCalls.count += AbstractValue.objects(self).stream().anyMatch(object -> object.isRemote) ? 1 : 0;
        run.timeline.synchronize();
        SimulatedThread thread = run.timeline.thread;
        if (WAITS.matcher(name).matches()) {
            run.threads.await();
            AbstractValue.objects(run.heap.peek(self, Slot.TARGET))
                    .forEach(action -> callbacks.byName(action, "run", call.site(), false));
        } else if (name.matches("lock.*|tryLock")) {
            thread.locksHeld++;
        } else if (name.equals("unlock")) {
            thread.locksHeld = Math.max(0, thread.locksHeld - 1);
        }
        return AbstractValue.union(
                callbacks.once(call, Set.of()), name.equals("exchange") ? call.argument(0) : Set.of());
    }

    /** Elements are copied on their way in and out. All else works at the caller, on copies of them. */
    private Set<AbstractValue> useQueue(SimulatedCall call, SimulatedObject queue) {
        if (PASSES_ELEMENTS.matcher(call.name()).matches()) {
            if (call.name().matches("take|poll")) {
                run.threads.await();
            }
            return run.remoteCalls.call(call, queue, containers::call);
        }
        SimulatedCall fetch = new SimulatedCall(
                call.site(), call.method(), call.receivers(), List.of(), call.type(), SimulatedCall.Use.RESULT);
        Set<AbstractValue> snapshot = run.remoteCalls.call(fetch, queue, unused -> {
            Set<AbstractValue> elements = run.heap.peek(call.receivers(), Slot.ELEMENT);
            if (call.name().equals("drainTo")) {
                AbstractValue.objects(elements).forEach(element -> element.removed = run.timeline.tick());
            }
            return run.listOf(elements);
        });
        return containers.call(call.on(snapshot));
    }
}
