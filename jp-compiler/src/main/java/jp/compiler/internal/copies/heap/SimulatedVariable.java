package jp.compiler.internal.copies.heap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A local variable, a field, or all elements of an array or a container: the stores that may still hold. */
public final class SimulatedVariable {
    private static final int MAX_STORES = 48;
    private static final int MAX_LISTED = 8;

    /** @param replaces whether it ends the earlier stores with its key, on the ways through its branch */
    record Store(Set<AbstractValue> values, @Nullable Object key, SimulatedBranch branch, boolean replaces) {}

    final List<Store> stores = new ArrayList<>(2);

    /** Whether its halves were dealt out in turn, and so say nothing of positions. */
    boolean isUnordered;

    /** The threads that may be waiting for what others store here. */
    @Nullable
    Set<SimulatedThread> readers;

    public Set<AbstractValue> get() {
        return get(null);
    }

    Set<AbstractValue> get(@Nullable Object key) {
        if (stores.size() == 1) {
            Store only = stores.get(0);
            return only.branch.isVisible() && mayHold(only, key) ? only.values : Set.of();
        }
        Set<AbstractValue> values = new LinkedHashSet<>();
        live(key).forEach(store -> AbstractValue.addAll(values, store.values));
        return values;
    }

    private boolean mayHold(Store store, @Nullable Object key) {
        return Subscript.mayMeet(key, store.key) && (isUnordered || !Subscript.misses(key, store.key));
    }

    /** The number of elements, if they are few and each was stored at its constant index, and otherwise 0. */
    int listedLength() {
        for (int i = 0; i < stores.size(); i++) {
            if (i == MAX_LISTED || !Objects.equals(stores.get(i).key, i)) {
                return 0;
            }
        }
        return stores.size();
    }

    /** Oldest first. */
    Deque<Store> live(@Nullable Object key) {
        Deque<Store> live = new ArrayDeque<>();
        List<Object> replaced = new ArrayList<>();
        for (int i = stores.size() - 1; i >= 0; i--) {
            Store store = stores.get(i);
            if (store.branch.isVisible() && mayHold(store, key) && !replaced.contains(store.key)) {
                live.push(store);
                if (store.replaces && store.branch.open) {
                    if (store.key == null || store.key.equals(key)) {
                        break;
                    }
                    replaced.add(store.key);
                }
            }
        }
        return live;
    }

    /** Assigns a local variable. */
    public void set(Set<AbstractValue> values, Timeline timeline) {
        List<SimulatedObject> objects = AbstractValue.objects(values);
        if (!objects.isEmpty()) {
            timeline.progress += stores.isEmpty() || get().containsAll(objects) ? 0 : 1;
            objects.forEach(object -> takeBack(object, null, timeline, true));
        }
        add(values, null, timeline.branch, true);
    }

    void add(Set<AbstractValue> values, @Nullable Object key, SimulatedBranch branch, boolean replaces) {
        stores.removeIf(old -> Objects.equals(old.key, key)
                && (replaces || (!old.replaces && values.containsAll(old.values)))
                && old.branch.isWithin(branch)
                && old.branch.isVisible());
        if (replaces && key == null && !AbstractValue.objects(values).isEmpty()) {
            stores.replaceAll(old -> withoutHandedOver(old, values, branch));
        }
        if (!values.isEmpty() || (replaces && !stores.isEmpty())) {
            stores.add(new Store(values, key, branch, replaces));
        }
        if (stores.size() > MAX_STORES) {
            stores.remove(MAX_STORES / 2);
        }
    }

    /**
     * A branch that sends an object off and puts a new one in its place is taken as run. Otherwise what follows would
     * seem to change the one that was sent.
     */
    private static Store withoutHandedOver(Store old, Set<AbstractValue> successors, SimulatedBranch branch) {
        Set<AbstractValue> rest = new LinkedHashSet<>(old.values);
        rest.removeIf(value -> value instanceof SimulatedObject object
                && object.copiedIn != null
                && object.copiedIn.isWithin(branch)
                && AbstractValue.objects(successors).stream()
                        .allMatch(next -> next.original.born > object.born && next.copy == null));
        return new Store(rest, old.key, old.branch, old.replaces);
    }

    /**
     * An object is about to be stored. If it came from one that is here, the program is putting a result back, so that
     * one goes. Returns whether in plain Java the variable already holds the object, or its contents.
     *
     * @param repeatable whether a copy that is made again in a loop, and stored here again, is an exchange
     */
    boolean takeBack(SimulatedObject object, @Nullable Object position, Timeline timeline, boolean repeatable) {
        List<SimulatedObject> sources = object.standsFor();
        boolean held = false;
        for (int i = 0; i < stores.size() && !sources.isEmpty(); i++) {
            Store store = stores.get(i);
            for (SimulatedObject old : AbstractValue.objects(store.values)) {
                if (old == object || !store.branch.isVisible() || !mayHold(store, position)) {
                    continue;
                }
                if (repeatable && timeline.loops > 0) {
                    object.noteReplacing(old);
                }
                for (SimulatedObject source : sources) {
                    held |= old.original == source.original
                            || old.standsFor().stream().anyMatch(other -> other.original == source.original);
                    if (source != old && source.descendsFrom(old)) {
                        Set<AbstractValue> rest = new LinkedHashSet<>(store.values);
                        rest.remove(old);
                        store = new Store(rest, store.key, store.branch, store.replaces);
                        stores.set(i, store);
                    }
                }
            }
        }
        return held;
    }
}
