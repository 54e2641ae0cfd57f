package jp.compiler.internal.copies.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Name;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedBranch;
import jp.compiler.internal.copies.heap.Timeline;
import org.jspecify.annotations.Nullable;

/** The branches of one frame, and the statements that leave them. A branch that has jumped is hidden up to its target. */
final class FrameBranches {
    enum Kind {
        RETURN,
        BREAK,
        CONTINUE,
        YIELD,
        /** Is left only by a {@code break} with its label. */
        LABELED,
        THROW
    }

    static final class Target {
        private final Kind kind;
        private final @Nullable Name label;
        private final List<SimulatedBranch> waiting;
        private Set<AbstractValue> values = Set.of();

        private Target(Kind kind, @Nullable Name label, List<SimulatedBranch> waiting) {
            this.kind = kind;
            this.label = label;
            this.waiting = waiting;
        }
    }

    /** Where the run is on its way to. Nothing is executed until it gets there. */
    @Nullable
    Target pending;

    private final Simulation run;
    private final Deque<Target> targets = new ArrayDeque<>(4);

    /** Counts the branches that have skipped the rest of the method or of a round. */
    private int skips;

    FrameBranches(Simulation run) {
        this.run = run;
    }

    /** Runs code that jumps of one kind leave, and gives the values that they bring. */
    Set<AbstractValue> target(Kind kind, @Nullable Name label, Runnable code) {
        Target target = new Target(kind, label, new ArrayList<>(0));
        SimulatedBranch outer = run.timeline.branch();
        targets.push(target);
        code.run();
        targets.pop();
        run.timeline.returnTo(outer);
        target.waiting.forEach(branch -> branch.hidden = false);
        if (pending == target || !target.waiting.isEmpty()) {
            pending = null;
        }
        return target.values;
    }

    void jump(Kind kind, @Nullable Name label, Set<AbstractValue> values) {
        for (Target target : targets) {
            if (target.kind == kind && (label == null || label.equals(target.label))) {
                target.values = AbstractValue.union(target.values, values);
                pending = target;
                return;
            }
        }
        run.remoteCalls.noteThrow(values);
        pending = new Target(Kind.THROW, null, run.thrown);
    }

    /** @param isExhaustive whether one of the arms is taken for certain */
    void either(List<Runnable> arms, boolean isExhaustive) {
        Timeline timeline = run.timeline;
        SimulatedBranch outer = timeline.branch();
        int skipsBefore = skips;
        List<SimulatedBranch> completed = new ArrayList<>();
        Target last = null;
        for (Runnable arm : arms) {
            SimulatedBranch inner = timeline.enterBranch(completed);
            arm.run();
            timeline.returnTo(outer);
            inner.hidden = true;
            last = pending;
            pending = null;
            (last == null ? completed : last.waiting).add(inner);
            skips += last != null && (last.kind == Kind.RETURN || last.kind == Kind.CONTINUE) ? 1 : 0;
        }
        completed.forEach(inner -> inner.hidden = false);
        if (isExhaustive && completed.isEmpty()) {
            pending = last;
        } else if (skips > skipsBefore) {
            timeline.enterBranch(null);
        }
    }
}
