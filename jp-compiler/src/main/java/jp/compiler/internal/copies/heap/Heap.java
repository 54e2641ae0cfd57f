package jp.compiler.internal.copies.heap;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Instance.Slot;
import org.jspecify.annotations.Nullable;

/** Reads and writes the objects of a simulated run, and notes each access for the rules that judge them. */
public final class Heap {
    private static final int MAX_REACHED = 500;

    public final Timeline timeline = new Timeline();
    public final Instances instances;

    /** The first change to what each static variable reaches, after its class was initialized. */
    public final Map<Element, Set<Site>> changedStatics = new LinkedHashMap<>();

    /** Whether unseen code may have run before, so that a variable that nothing has filled may hold an object. */
    public boolean followsUnseenCode;

    private final Conflicts conflicts = new Conflicts(timeline);
    private final LostChanges lostChanges = new LostChanges();

    public Heap(Program program, Predicate<TypeElement> mayBeRemote) {
        this.instances = new Instances(program, mayBeRemote, timeline, lostChanges);
    }

    /**
     * The changes that some code misses.
     *
     * @param isWhole whether the run has seen every read, so that a change which none has missed does no harm
     */
    public List<Finding> findings(boolean isWhole) {
        List<Finding> findings = new ArrayList<>(conflicts.findings());
        findings.addAll(isWhole ? List.of() : lostChanges.findings());
        return findings;
    }

    /** The originals of the objects for which a read may have missed a write, however harmless that seems. */
    public Set<Instance> contended() {
        return conflicts.contended();
    }

    /** What a variable holds, where looking is not a read that the program's result depends on. */
    public Set<Value> peek(Set<Value> holders, Object field) {
        Set<Value> values = new LinkedHashSet<>();
        for (Instance holder : Value.objects(holders)) {
            Value.addAll(values, instances.variable(holder, field, false).get());
        }
        return values;
    }

    public Set<Value> load(Set<Value> holders, Object field, Subscript index, Site site) {
        Set<Value> values = new LinkedHashSet<>();
        for (Instance holder : Value.objects(holders)) {
            boolean isFetched = holder.copy != null && holder.copy.receiver == null;
            boolean scans = index.coversAll()
                    || (isFetched && index.counter() != null && index.counter().scans(holder));
            read(holder, field, index.constant(), site, scans);
            boolean mayBeFilled =
                    followsUnseenCode && field == Slot.ELEMENT && !holder.original.staticVariables.isEmpty();
            Variable variable = instances.variable(holder, field, mayBeFilled);
            Set<Value> held = field == Slot.ELEMENT ? choose(variable, index) : variable.get();
            if (scans && isFetched && field == Slot.ELEMENT) {
                Value.objects(held).forEach(row -> row.isScanned = true);
            }
            SimulatedThread thread = timeline.thread;
            if (thread.starter != null && (held.isEmpty() || thread.lastSynchronization > thread.started)) {
                variable.readers = variable.readers == null ? new HashSet<>() : variable.readers;
                variable.readers.add(thread);
            }
            Value.addAll(values, held);
            if (holder.original.firstCopy != null) {
                Value.addAll(values, List.of(new Value.Origin(holder, field, index.constant())));
            }
        }
        return values;
    }

    private Set<Value> choose(Variable elements, Subscript index) {
        Set<Value> all = elements.get();
        if (all.isEmpty()) {
            return all;
        }
        Value.Counter counter = index.counter();
        int listed = elements.listedLength();
        if (counter != null && counter.roundsNeeded > 0 && listed > 1) {
            counter.roundsNeeded = Math.max(counter.roundsNeeded, listed);
            return elements.get(counter.round % listed);
        }
        Set<Value> chosen = index.key() == null ? all : elements.get(index.key());
        List<Instance> objects = Value.objects(chosen);
        if (counter != null) {
            counter.hasChosen |= Value.objects(all).size() > objects.size();
        }
        if ((objects.size() > 1 || counter == null) && index.constant() == null && !index.coversAll()) {
            objects.forEach(object -> object.choice = timeline.tick());
        }
        return chosen.isEmpty() && index.constant() == null ? all : chosen;
    }

    private void read(Instance holder, Object field, @Nullable Object index, Site site, boolean scans) {
        conflicts.read(holder, field, index, site, holder.isScanned || (scans && !holder.isElement));
        lostChanges.read(holder, site);
    }

    /** Reads the objects and all that they reach, and gives what a value that is computed from them depends on. */
    public Set<Value> readAll(Set<Value> values, Site site) {
        Set<Value> reached = reach(values);
        boolean isFetched = Value.objects(values).stream().anyMatch(object -> object.copy != null && !object.isElement);
        for (Instance object : Value.objects(reached)) {
            conflicts.read(object, Slot.WHOLE, null, site, !object.isElement || isFetched);
            lostChanges.used(object);
            // What a foreign object holds exists here only once some copy of it has been asked.
            for (Object field : object.isForeign ? List.copyOf(object.original.initial.keySet()) : List.of()) {
                if (!object.variables.containsKey(field)) {
                    readAll(instances.variable(object, field, false).get(), site);
                }
            }
        }
        return Value.derived(reached);
    }

    /** The values and all that they hold at any depth. It does not look into remote objects. */
    public Set<Value> reach(Set<Value> values) {
        Set<Value> reached = new LinkedHashSet<>(values);
        List<Instance> queue = Value.objects(values);
        for (int i = 0; i < queue.size() && queue.size() < MAX_REACHED; i++) {
            for (Value value : queue.get(i).isRemote ? Set.<Value>of() : contents(queue.get(i))) {
                if (reached.add(value) && value instanceof Instance object) {
                    queue.add(object);
                }
            }
        }
        return reached;
    }

    public Set<Value> contents(Instance object) {
        Set<Value> contents = new LinkedHashSet<>();
        object.variables.values().forEach(variable -> contents.addAll(variable.get()));
        return contents;
    }

    /** Gives a variable its first value, or one more, with no write that another copy could miss. */
    public void put(Instance holder, Object field, Set<Value> values) {
        Variable variable = instances.variable(holder, field, false);
        if (field != Slot.ELEMENT) {
            add(variable, values, null, false);
            return;
        }
        Set<Value> rest = new LinkedHashSet<>(values);
        Set<Value> held = variable.get();
        int count = Value.objects(held).size();
        for (Instance object : Value.objects(values)) {
            rest.remove(object);
            if (count < Value.MOST && !held.contains(object)) {
                variable.isUnordered = true;
                add(variable, Set.of(object), Subscript.half(count++), false);
            }
        }
        add(variable, rest, null, false);
    }

    /** Gives a future its result, in place of any from an earlier pass of its thread. */
    public void replace(Instance future, Set<Value> result) {
        if (!result.isEmpty()) {
            Variable variable = instances.variable(future, Slot.ELEMENT, false);
            variable.stores.clear();
            add(variable, result, null, false);
        }
    }

    /** Gives a new array one of the two rows that stand for all. */
    public void putRow(Instance array, int position, Instance row) {
        add(instances.variable(array, Slot.ELEMENT, false), Set.of(row), Subscript.half(position), false);
    }

    /** Gives an array one of its first elements. */
    public void put(Instance array, int position, Set<Value> values) {
        add(instances.variable(array, Slot.ELEMENT, false), values, position, false);
    }

    /**
     * An assignment.
     *
     * @param isSole whether the change is all that its statement is there for
     */
    public void store(Set<Value> holders, Object field, Subscript index, Set<Value> values, Site site, boolean isSole) {
        List<Instance> targets = Value.objects(holders);
        List<Instance> objects = Value.objects(values);
        boolean element = field == Slot.ELEMENT;
        for (Instance target : targets) {
            Variable variable = instances.variable(target, field, false);
            boolean isNews = objects.isEmpty();
            for (Instance object : objects) {
                boolean mayBeEdge = element && isAmongOtherRows(object, variable, index);
                isNews |= !variable.takeBack(object, index.constant(), timeline, !element || mayBeEdge);
                if (mayBeEdge && object.madeBy().habit.isRefreshed) {
                    object.madeBy().habit.isEdgeRow = true;
                }
                if (field instanceof Element declared
                        && !declared.getModifiers().contains(Modifier.PRIVATE)) {
                    Value.objects(reach(Set.of(object))).forEach(lostChanges::publish);
                }
            }
            Set<Value> stored = values;
            if (bringsBack(values, target, field, index)) {
                stored = new LinkedHashSet<>(objects);
            } else if (isNews) {
                change(target, targets, field, index.constant(), site, isSole);
                if (targets.size() == 1 && (!element || index.coversAll() || index.constant() != null)) {
                    conflicts.update(target, field, index.constant(), List.of());
                }
            }
            boolean replaces = targets.size() == 1 && (!element || index.key() != null || index.coversAll());
            add(variable, stored, index.key(), replaces);
        }
    }

    private static boolean isAmongOtherRows(Instance row, Variable rows, Subscript index) {
        return row.copy != null
                && row.isArray()
                && index.counter() == null
                && Value.objects(rows.get()).stream()
                        .anyMatch(other -> other.copy == null || other.copy.habit != row.madeBy().habit);
    }

    /** A store of what was read from the same variable of another copy changes nothing in plain Java. */
    private boolean bringsBack(Set<Value> values, Instance target, Object field, Subscript index) {
        Map<Optional<Object>, List<Instance>> sources = new LinkedHashMap<>();
        for (Value value : values) {
            if (value instanceof Value.Origin origin
                    && origin.holder() != target
                    && origin.holder().original == target.original
                    && origin.field().equals(field)
                    && (index.key() == null || Objects.equals(origin.constantIndex(), index.constant()))) {
                sources.computeIfAbsent(Optional.ofNullable(origin.constantIndex()), unused -> new ArrayList<>())
                        .add(origin.holder());
            }
        }
        sources.forEach((position, copies) -> conflicts.update(target, field, position.orElse(null), copies));
        return !sources.isEmpty();
    }

    private void add(Variable variable, Set<Value> values, @Nullable Object key, boolean replaces) {
        List<Instance> objects = Value.objects(values);
        if (!objects.isEmpty() && !variable.get().containsAll(objects)) {
            timeline.progress++;
            for (SimulatedThread reader : variable.readers == null ? Set.<SimulatedThread>of() : variable.readers) {
                reader.hasNewInput |= reader != timeline.thread;
            }
        }
        variable.add(values, key, timeline.branch, replaces);
    }

    /** A write of which the value is not known. */
    public void change(Set<Value> holders, Object field, Site site, boolean isSole) {
        List<Instance> targets = Value.objects(holders);
        targets.forEach(target -> change(target, targets, field, null, site, isSole));
    }

    /** A write that builds on the old value, as {@code ++} does. Only a later read can tell if that was out of date. */
    public void modify(Set<Value> holders, Object field, Subscript index, Set<Value> inputs, Site site) {
        List<Instance> targets = Value.objects(holders);
        for (Instance target : targets) {
            change(target, targets, field, index.constant(), site, true);
            add(instances.variable(target, field, false), inputs, null, false);
        }
    }

    private void change(
            Instance target,
            List<Instance> candidates,
            Object field,
            @Nullable Object index,
            Site site,
            boolean isSole) {
        conflicts.write(target, candidates, field, index, site);
        if (isSole) {
            lostChanges.changed(target, site);
        }
        for (Element variable : target.staticVariables) {
            changedStatics
                    .computeIfAbsent(variable, unused -> new LinkedHashSet<>())
                    .add(site);
        }
    }

    /** What {@code clone} gives for each of the values. */
    public Set<Value> clones(Set<Value> values, Site site) {
        Set<Value> clones = new LinkedHashSet<>();
        Value.objects(values).forEach(object -> clones.add(shallowCopy(object, site)));
        return clones;
    }

    /** Another object with the same variables, as {@code clone} makes it. */
    public Instance shallowCopy(Instance object, Site site) {
        Instance twin = instances.create(object.type);
        twin.isForeign = object.isForeign && !object.isArray();
        if (object.isArray()) {
            put(twin, Slot.ELEMENT, load(Set.of(object), Slot.ELEMENT, Subscript.ALL, site));
        } else {
            read(object, Slot.WHOLE, null, site, true);
            object.variables.forEach((field, variable) -> put(twin, field, variable.get()));
        }
        return twin;
    }
}
