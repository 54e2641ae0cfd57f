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
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import org.jspecify.annotations.Nullable;

/** Reads and writes the objects of a simulated run, and notes each access for the rules that judge them. */
public final class SimulatedHeap {
    private static final int MAX_REACHED = 500;

    public final Timeline timeline = new Timeline();
    public final ObjectAllocator instances;
    public final SharedArrayTracker sharing;

    /** The first change to what each static variable reaches, after its class was initialized. */
    public final Map<Element, Set<SourceSite>> changedStatics = new LinkedHashMap<>();

    /** Whether unseen code may have run before, so that a variable that nothing has filled may hold an object. */
    public boolean followsUnseenCode;

    private final StaleReadFinder conflicts = new StaleReadFinder(timeline);
    private final LostChangeFinder lostChanges = new LostChangeFinder();

    public SimulatedHeap(ProgramModel program, Predicate<TypeElement> mayBeRemote) {
        this.sharing = new SharedArrayTracker(program, timeline);
        this.instances = new ObjectAllocator(program, mayBeRemote, timeline, lostChanges, sharing);
    }

    /**
     * The changes that some code misses.
     *
     * @param isWhole whether the run has seen every read, so that a change which none has missed does no harm
     */
    public List<CopyFinding> findings(boolean isWhole) {
        List<CopyFinding> findings = new ArrayList<>(conflicts.findings(sharing));
        findings.addAll(isWhole ? List.of() : lostChanges.findings(sharing));
        return findings;
    }

    /** The originals of the objects for which a read may have missed a write, however harmless that seems. */
    public Set<SimulatedObject> contended() {
        return conflicts.contended();
    }

    /** What a variable holds, where looking is not a read that the program's result depends on. */
    public Set<AbstractValue> peek(Set<AbstractValue> holders, Object field) {
        Set<AbstractValue> values = new LinkedHashSet<>();
        for (SimulatedObject holder : AbstractValue.objects(holders)) {
            AbstractValue.addAll(
                    values, instances.variable(holder, field, false).get());
        }
        return values;
    }

    public Set<AbstractValue> load(Set<AbstractValue> holders, Object field, Subscript index, SourceSite site) {
        Set<AbstractValue> values = new LinkedHashSet<>();
        for (SimulatedObject holder : AbstractValue.objects(holders)) {
            boolean isFetched = holder.copy != null && holder.copy.receiver == null;
            boolean scans = index.coversAll()
                    || (isFetched && index.counter() != null && index.counter().scans(holder));
            read(holder, field, index.constant(), site, scans);
            boolean mayBeFilled =
                    followsUnseenCode && field == Slot.ELEMENT && !holder.original.staticVariables.isEmpty();
            SimulatedVariable variable = instances.variable(holder, field, mayBeFilled);
            Set<AbstractValue> held = field == Slot.ELEMENT ? choose(variable, index) : variable.get();
            sharing.loaded(holder, field, held);
            if (scans && isFetched && field == Slot.ELEMENT) {
                AbstractValue.objects(held).forEach(row -> row.isScanned = true);
            }
            SimulatedThread thread = timeline.thread;
            if (thread.starter != null && (held.isEmpty() || thread.lastSynchronization > thread.started)) {
                variable.readers = variable.readers == null ? new HashSet<>() : variable.readers;
                variable.readers.add(thread);
            }
            AbstractValue.addAll(values, held);
            if (holder.original.firstCopy != null) {
                AbstractValue.addAll(values, List.of(new AbstractValue.Origin(holder, field, index.constant())));
            }
        }
        return values;
    }

    private Set<AbstractValue> choose(SimulatedVariable elements, Subscript index) {
        Set<AbstractValue> all = elements.get();
        if (all.isEmpty()) {
            return all;
        }
        AbstractValue.Counter counter = index.counter();
        int listed = elements.listedLength();
        if (counter != null && counter.roundsNeeded > 0 && listed > 1) {
            counter.roundsNeeded = Math.max(counter.roundsNeeded, listed);
            return elements.get(counter.round % listed);
        }
        Set<AbstractValue> chosen = index.key() == null ? all : elements.get(index.key());
        List<SimulatedObject> objects = AbstractValue.objects(chosen);
        if (counter != null) {
            counter.hasChosen |= AbstractValue.objects(all).size() > objects.size();
        }
        if ((objects.size() > 1 || counter == null) && index.constant() == null && !index.coversAll()) {
            objects.forEach(object -> object.choice = timeline.tick());
        }
        return chosen.isEmpty() && index.constant() == null ? all : chosen;
    }

    private void read(SimulatedObject holder, Object field, @Nullable Object index, SourceSite site, boolean scans) {
        conflicts.read(holder, field, index, site, holder.isScanned || (scans && !holder.isElement));
        lostChanges.read(holder, site);
    }

    /** Reads the objects and all that they reach, and gives what a value that is computed from them depends on. */
    public Set<AbstractValue> readAll(Set<AbstractValue> values, SourceSite site) {
        Set<AbstractValue> reached = reach(values);
        boolean isFetched =
                AbstractValue.objects(values).stream().anyMatch(object -> object.copy != null && !object.isElement);
        for (SimulatedObject object : AbstractValue.objects(reached)) {
            conflicts.read(object, Slot.WHOLE, null, site, !object.isElement || isFetched);
            lostChanges.used(object);
            // What a foreign object holds exists here only once some copy of it has been asked.
            for (Object field : object.isForeign ? List.copyOf(object.original.initial.keySet()) : List.of()) {
                if (!object.variables.containsKey(field)) {
                    readAll(instances.variable(object, field, false).get(), site);
                }
            }
        }
        return AbstractValue.derived(reached);
    }

    /** The values and all that they hold at any depth. It does not look into remote objects. */
    public Set<AbstractValue> reach(Set<AbstractValue> values) {
        Set<AbstractValue> reached = new LinkedHashSet<>(values);
        List<SimulatedObject> queue = AbstractValue.objects(values);
        for (int i = 0; i < queue.size() && queue.size() < MAX_REACHED; i++) {
            for (AbstractValue value : queue.get(i).isRemote ? Set.<AbstractValue>of() : contents(queue.get(i))) {
                if (reached.add(value) && value instanceof SimulatedObject object) {
                    queue.add(object);
                }
            }
        }
        return reached;
    }

    public Set<AbstractValue> contents(SimulatedObject object) {
        Set<AbstractValue> contents = new LinkedHashSet<>();
        object.variables.values().forEach(variable -> contents.addAll(variable.get()));
        return contents;
    }

    /** Gives a variable its first value, or one more, with no write that another copy could miss. */
    public void put(SimulatedObject holder, Object field, Set<AbstractValue> values) {
        sharing.stored(holder, field, values);
        SimulatedVariable variable = instances.variable(holder, field, false);
        if (field != Slot.ELEMENT) {
            add(variable, values, null, false);
            return;
        }
        Set<AbstractValue> rest = new LinkedHashSet<>(values);
        Set<AbstractValue> held = variable.get();
        int count = AbstractValue.objects(held).size();
        for (SimulatedObject object : AbstractValue.objects(values)) {
            rest.remove(object);
            if (count < AbstractValue.MOST && !held.contains(object)) {
                variable.isUnordered = true;
                add(variable, Set.of(object), Subscript.half(count++), false);
            }
        }
        add(variable, rest, null, false);
    }

    /** Gives a future its result, in place of any from an earlier pass of its thread. */
    public void replace(SimulatedObject future, Set<AbstractValue> result) {
        if (!result.isEmpty()) {
            SimulatedVariable variable = instances.variable(future, Slot.ELEMENT, false);
            variable.stores.clear();
            add(variable, result, null, false);
        }
    }

    /** Gives a new array one of the two rows that stand for all. */
    public void putRow(SimulatedObject array, int position, SimulatedObject row) {
        add(instances.variable(array, Slot.ELEMENT, false), Set.of(row), Subscript.half(position), false);
    }

    /** Gives an array one of its first elements. */
    public void put(SimulatedObject array, int position, Set<AbstractValue> values) {
        add(instances.variable(array, Slot.ELEMENT, false), values, position, false);
    }

    /**
     * An assignment.
     *
     * @param isSole whether the change is all that its statement is there for
     */
    public void store(
            Set<AbstractValue> holders,
            Object field,
            Subscript index,
            Set<AbstractValue> values,
            SourceSite site,
            boolean isSole) {
        List<SimulatedObject> targets = AbstractValue.objects(holders);
        List<SimulatedObject> objects = AbstractValue.objects(values);
        boolean element = field == Slot.ELEMENT;
        for (SimulatedObject target : targets) {
            SimulatedVariable variable = instances.variable(target, field, false);
            sharing.stored(target, field, values);
            boolean isNews = objects.isEmpty();
            for (SimulatedObject object : objects) {
                boolean mayBeEdge = element && isAmongOtherRows(object, variable, index);
                isNews |= !variable.takeBack(object, index.constant(), timeline, !element || mayBeEdge);
                if (mayBeEdge && object.madeBy().habit.isRefreshed) {
                    object.madeBy().habit.isEdgeRow = true;
                }
                if (field instanceof Element declared
                        && !declared.getModifiers().contains(Modifier.PRIVATE)) {
                    AbstractValue.objects(reach(Set.of(object))).forEach(lostChanges::publish);
                }
            }
            Set<AbstractValue> stored = values;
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

    private static boolean isAmongOtherRows(SimulatedObject row, SimulatedVariable rows, Subscript index) {
        return row.copy != null
                && row.isArray()
                && index.counter() == null
                && AbstractValue.objects(rows.get()).stream()
                        .anyMatch(other -> other.copy == null || other.copy.habit != row.madeBy().habit);
    }

    /** A store of what was read from the same variable of another copy changes nothing in plain Java. */
    private boolean bringsBack(Set<AbstractValue> values, SimulatedObject target, Object field, Subscript index) {
        Map<Optional<Object>, List<SimulatedObject>> sources = new LinkedHashMap<>();
        for (AbstractValue value : values) {
            if (value instanceof AbstractValue.Origin origin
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

    private void add(SimulatedVariable variable, Set<AbstractValue> values, @Nullable Object key, boolean replaces) {
        List<SimulatedObject> objects = AbstractValue.objects(values);
        if (!objects.isEmpty() && !variable.get().containsAll(objects)) {
            timeline.progress++;
            for (SimulatedThread reader : variable.readers == null ? Set.<SimulatedThread>of() : variable.readers) {
                reader.hasNewInput |= reader != timeline.thread;
            }
        }
        variable.add(values, key, timeline.branch, replaces);
    }

    /** A write of which the value is not known. */
    public void change(Set<AbstractValue> holders, Object field, SourceSite site, boolean isSole) {
        List<SimulatedObject> targets = AbstractValue.objects(holders);
        targets.forEach(target -> change(target, targets, field, null, site, isSole));
    }

    /** A write that builds on the old value, as {@code ++} does. Only a later read can tell if that was out of date. */
    public void modify(
            Set<AbstractValue> holders, Object field, Subscript index, Set<AbstractValue> inputs, SourceSite site) {
        List<SimulatedObject> targets = AbstractValue.objects(holders);
        for (SimulatedObject target : targets) {
            change(target, targets, field, index.constant(), site, true);
            add(instances.variable(target, field, false), inputs, null, false);
        }
    }

    private void change(
            SimulatedObject target,
            List<SimulatedObject> candidates,
            Object field,
            @Nullable Object index,
            SourceSite site,
            boolean isSole) {
        sharing.changed(target, site);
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
    public Set<AbstractValue> clones(Set<AbstractValue> values, SourceSite site) {
        Set<AbstractValue> clones = new LinkedHashSet<>();
        AbstractValue.objects(values).forEach(object -> clones.add(shallowCopy(object, site)));
        return clones;
    }

    /** Another object with the same variables, as {@code clone} makes it. */
    public SimulatedObject shallowCopy(SimulatedObject object, SourceSite site) {
        SimulatedObject duplicate = instances.create(object.type);
        duplicate.isForeign = object.isForeign && !object.isArray();
        if (object.isArray()) {
            put(duplicate, Slot.ELEMENT, load(Set.of(object), Slot.ELEMENT, Subscript.ALL, site));
        } else {
            read(object, Slot.WHOLE, null, site, true);
            object.variables.forEach((field, variable) -> put(duplicate, field, variable.get()));
        }
        return duplicate;
    }
}
