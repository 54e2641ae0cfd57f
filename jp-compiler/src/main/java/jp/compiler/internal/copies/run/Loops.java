package jp.compiler.internal.copies.run;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Timeline;
import jp.compiler.internal.copies.heap.Value;

/** Decides how many rounds of a loop to run: as many as can show something new. */
public final class Loops {
    private static final int MOST_ELEMENTS = 6;

    private final Run run;

    Loops(Run run) {
        this.run = run;
    }

    /** A second round meets what the first has left. A third lets threads that wait for each other do so. */
    public void repeat(Consumer<Value.Counter> round) {
        Timeline timeline = run.timeline;
        timeline.loops++;
        boolean again = true;
        for (int i = 0; again; i++) {
            long progress = timeline.progress;
            long waits = timeline.waits;
            long steps = run.budget.steps;
            Value.Counter counter = new Value.Counter(i);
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
    public void forEach(Set<Value> elements, Consumer<Set<Value>> round) {
        List<Instance> objects = Value.objects(elements);
        Set<Value> rest = new LinkedHashSet<>(elements);
        objects.forEach(rest::remove);
        if (objects.size() < 2) {
            repeat(counter -> {
                objects.forEach(object -> object.choice = run.timeline.tick());
                round.accept(Value.union(elements, List.of(counter)));
            });
            return;
        }
        run.timeline.loops++;
        long cost = 0;
        for (int from = 0, to; from < objects.size(); from = to) {
            boolean isLast = from == MOST_ELEMENTS - 1 || !run.budget.allows(cost / 8);
            to = isLast ? objects.size() : from + 1;
            long steps = run.budget.steps;
            round.accept(Value.union(rest, objects.subList(from, to)));
            cost += run.budget.steps - steps;
        }
        run.timeline.loops--;
    }
}
