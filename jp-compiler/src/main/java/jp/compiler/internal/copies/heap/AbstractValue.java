package jp.compiler.internal.copies.heap;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that is known of an expression. A set of these holds all the objects that it may be. */
public sealed interface AbstractValue
        permits SimulatedObject, AbstractValue.Counter, AbstractValue.Origin, AbstractValue.Varying {
    /** Bounds the work for one expression. */
    int MOST = 32;

    /** A loop's variable in one round. It tells the elements of an array apart, and is not a number. */
    final class Counter implements AbstractValue {
        final int round;

        /** Whether it has chosen among several objects, so that the next round would meet others. */
        public boolean hasChosen;

        /** The rounds that it takes to meet each element of a short array that was written out. 0 once the round is over. */
        public int roundsNeeded = 1;

        /** When the round began, if the loop starts at zero and steps by one. */
        public long startedFromZero;

        public Counter(int round) {
            this.round = round;
        }

        /** Whether the loop goes through all of an array that was there before it. */
        boolean scans(SimulatedObject array) {
            return round == 0 && array.born < startedFromZero;
        }
    }

    /** The value was read from this variable, and nothing was computed from it. */
    record Origin(
            SimulatedObject holder, Object field, @Nullable Object constantIndex) implements AbstractValue {}

    /** The value depends on something that differs by node or by run, such as the clock. */
    record Varying(SourceSite source) implements AbstractValue {}

    static Set<AbstractValue> union(Set<AbstractValue> first, Collection<? extends AbstractValue> second) {
        if (first.size() >= MOST || first.containsAll(second)) {
            return first;
        }
        Set<AbstractValue> all = new LinkedHashSet<>(first);
        addAll(all, second);
        return all;
    }

    static void addAll(Set<AbstractValue> all, Collection<? extends AbstractValue> more) {
        for (AbstractValue value : more) {
            if (all.size() < (value instanceof SimulatedObject ? MOST : MOST / 2)) {
                all.add(value);
            }
        }
    }

    static List<SimulatedObject> objects(Collection<AbstractValue> values) {
        List<SimulatedObject> objects = new ArrayList<>(values.size());
        for (AbstractValue value : values) {
            if (value instanceof SimulatedObject object) {
                objects.add(object);
            }
        }
        return objects;
    }

    static Set<AbstractValue> withoutCounters(Set<AbstractValue> values) {
        Set<AbstractValue> rest = new LinkedHashSet<>(values);
        rest.removeIf(Counter.class::isInstance);
        return rest;
    }

    /** What is known of something that was computed from these. */
    static Set<AbstractValue> derived(Collection<AbstractValue> values) {
        for (AbstractValue value : values) {
            if (value instanceof Varying) {
                return Set.of(value);
            }
        }
        return Set.of();
    }
}
