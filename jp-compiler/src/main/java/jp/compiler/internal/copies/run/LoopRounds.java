package jp.compiler.internal.copies.run;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.Timeline;

/** Decides how many rounds of a loop to run: as many as can show something new. */
public final class LoopRounds {
    private static final int MOST_ELEMENTS = 6;

    private final Simulation run;

    LoopRounds(Simulation run) {
        this.run = run;
    }

    /** A second round meets what the first has left. A third lets threads that wait for each other do so. */
    public void repeat(Consumer<AbstractValue.Counter> round) {
        Timeline timeline = run.timeline;
        timeline.loops++;
        boolean again = true;
        for (int i = 0; again; i++) {
            long progress = timeline.progress;
            long waits = timeline.waits;
            long steps = run.budget.steps;
            AbstractValue.Counter counter = new AbstractValue.Counter(i);
            round.accept(counter);
            boolean progressed = timeline.progress > progress;
            boolean showsMore =
                    i == 0 ? progressed || counter.hasChosen : i == 1 && progressed && timeline.waits > waits;
            again = (showsMore || i + 1 < counter.roundsNeeded) && run.budget.allows((run.budget.steps - steps) / 8);
            counter.roundsNeeded = 0;
        }
        timeline.loops--;
    }

    /** Gives each object a round of its own. A single one may stand for many. */
    public void forEach(Set<AbstractValue> elements, Consumer<Set<AbstractValue>> round) {
        List<SimulatedObject> objects = AbstractValue.objects(elements);
        Set<AbstractValue> rest = new LinkedHashSet<>(elements);
        objects.forEach(rest::remove);
        if (objects.size() < 2) {
            repeat(counter -> {
                objects.forEach(object -> object.choice = run.timeline.tick());
                round.accept(AbstractValue.union(elements, List.of(counter)));
            });
            return;
        }
        run.timeline.loops++;
        long cost = 0;
        for (int from = 0, to; from < objects.size(); from = to) {
            boolean isLast = from == MOST_ELEMENTS - 1 || !run.budget.allows(cost / 8);
            to = isLast ? objects.size() : from + 1;
            long steps = run.budget.steps;
            round.accept(AbstractValue.union(rest, objects.subList(from, to)));
            cost += run.budget.steps - steps;
        }
        run.timeline.loops--;
    }
}
