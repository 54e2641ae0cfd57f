package jp.compiler.internal.copies.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedThread;
import jp.compiler.internal.copies.heap.Timeline;
import org.jspecify.annotations.Nullable;

/** Runs each thread to its end when it starts, and again if others have since stored something for it. */
public final class ThreadSimulator {
    private static final int MOST_RUNS = 3;

    private static final class Started {
        final SimulatedThread thread;
        final @Nullable SimulatedObject place;
        final Runnable code;
        boolean isActive;

        Started(SimulatedThread thread, @Nullable SimulatedObject place, Runnable code) {
            this.thread = thread;
            this.place = place;
            this.code = code;
        }
    }

    private final Simulation run;
    private final List<Started> running = new ArrayList<>();
    private final Map<SimulatedObject, List<Started>> byHandle = new HashMap<>();

    ThreadSimulator(Simulation run) {
        this.run = run;
    }

    public boolean hasStarted(SimulatedObject handle) {
        return byHandle.containsKey(handle.original);
    }

    /**
     * Starts a thread and runs its code.
     *
     * @param handles the thread, future or executor objects through which it can be joined
     */
    public void start(
            Set<AbstractValue> handles, @Nullable SimulatedObject place, boolean isAsynchronous, Runnable code) {
        Started started = new Started(run.timeline.newThread(isAsynchronous), place, code);
        for (SimulatedObject handle : AbstractValue.objects(handles)) {
            byHandle.computeIfAbsent(handle.original, unused -> new ArrayList<>())
                    .add(started);
        }
        if (!isAsynchronous) {
            running.add(started);
        }
        execute(started);
    }

    private void execute(Started started) {
        Timeline timeline = run.timeline;
        SimulatedThread before = timeline.thread;
        int loops = timeline.loops;
        timeline.thread = started.thread;
        timeline.loops = 0;
        started.thread.hasNewInput = false;
        started.isActive = true;
        started.thread.passes++;
        run.at(started.place, () -> {
            started.code.run();
            return Set.of();
        });
        started.isActive = false;
        timeline.thread = before;
        timeline.loops = loops;
    }

    /** The current thread waits for some other. */
    public void await() {
        for (int i = 0; i < running.size(); i++) {
            Started other = running.get(i);
            if (other.thread.hasNewInput
                    && !other.isActive
                    && other.thread.passes < MOST_RUNS
                    && run.budget.allows(other.thread.passes * 100L)) {
                execute(other);
            }
        }
        run.timeline.await();
    }

    public void join(Set<AbstractValue> handles) {
        await();
        for (SimulatedObject handle : AbstractValue.objects(handles)) {
            for (Started joined : byHandle.getOrDefault(handle.original, List.of())) {
                if (!joined.isActive) {
                    running.remove(joined);
                    run.timeline.end(joined.thread);
                }
            }
        }
    }

    public void joinAll() {
        await();
        running.forEach(started -> run.timeline.end(started.thread));
        running.clear();
    }
}
