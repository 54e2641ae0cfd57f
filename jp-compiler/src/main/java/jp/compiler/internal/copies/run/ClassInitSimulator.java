package jp.compiler.internal.copies.run;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedThread;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.ProgramIndex;
import org.jspecify.annotations.Nullable;

/**
 * Initializes classes. The run has one object with the static variables of each, and tells {@code StaticVariableRule}
 * which code uses them.
 */
public final class ClassInitSimulator {
    private final Simulation run;
    private final Map<TypeElement, SimulatedObject> holders = new HashMap<>();
    private final Set<SimulatedObject> allHolders = new HashSet<>();
    private final Set<Element> begun = new HashSet<>();
    private final Set<Element> initializingLazily = new HashSet<>();
    private final Deque<TypeElement> initializing = new ArrayDeque<>();
    private final Map<TypeElement, Start> starts = new HashMap<>();

    private record Start(long time, SimulatedThread thread) {}

    ClassInitSimulator(Simulation run) {
        this.run = run;
    }

    SimulatedObject holder(TypeElement type) {
        return holders.computeIfAbsent(type, unused -> {
            SimulatedObject holder = run.heap.instances.create(type.asType());
            holder.isForeign = !run.index.classes.containsKey(type);
            allHolders.add(holder);
            return holder;
        });
    }

    boolean isHolder(SimulatedObject object) {
        return allHolders.contains(object);
    }

    /** Gives the object that has the class's static variables. */
    public SimulatedObject initialize(TypeElement type) {
        SimulatedObject holder = holder(type);
        ProgramIndex.Declared declared = run.index.classes.get(type);
        if (declared == null) {
            return holder;
        }
        noteUse(type, declared.site(), declared.site());
        if (type.getSuperclass() instanceof DeclaredType above) {
            initialize((TypeElement) above.asElement());
        }
        if (begun.add(type)) {
            initializing.push(type);
            long started = run.timeline.tick();
            starts.put(type, new Start(started, run.timeline.thread));
            run.timeline.unconditionally(() -> run.at(null, () -> {
                declared.staticInitializers()
                        .forEach(body -> AllocationSimulator.execute(new SimulatedFrame(run, body, Set.of(), false)));
                return Set.of();
            }));
            initializing.pop();
            // Only the marked variables get the first node's values, so the others must not seem to be their aliases.
            ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                    .filter(ProgramModel::isStatic)
                    .sorted(Comparator.comparing(run.program::isShared))
                    .forEach(variable -> run.statics.initialized(variable, holder, started));
        }
        return holder;
    }

    /** Runs the code the first time only. A second check for null inside it, as in double-checked locking, is passed. */
    void initializeLazily(VariableElement variable, Runnable code) {
        if (initializingLazily.contains(variable)) {
            code.run();
        } else if (begun.add(variable)) {
            long started = run.timeline.tick();
            initializingLazily.add(variable);
            run.timeline.unconditionally(code);
            initializingLazily.remove(variable);
            run.statics.initialized(variable, holder(ProgramModel.ownerOf(variable)), started);
        }
    }

    /** The class that is not remote, and whose initializer is running here, as it will on each node that needs it. */
    private @Nullable TypeElement repeated() {
        TypeElement type = initializing.peek();
        return run.place != null || run.program.isRemote(type) ? null : type;
    }

    /**
     * Notes a use, if the code can run on any node.
     *
     * @param used a static variable, or a class for its initializer or its lock
     * @param method only the first use in each is reported
     */
    public void noteUse(Element used, SourceSite method, SourceSite site) {
        TypeElement repeated = repeated();
        if (run.place != null || repeated != null) {
            run.statics.used(used, method, site, repeated);
        }
    }

    /** What a read of a marked static variable gives. Once its class is initialized, that is the same on all nodes. */
    Set<AbstractValue> readShared(Element variable, Set<AbstractValue> values, SourceSite site) {
        if (initializing.contains(ProgramModel.ownerOf(variable))) {
            return values;
        }
        TypeElement repeated = repeated();
        if (repeated != null) {
            run.statics.readByInitializer(variable, repeated, site);
        }
        Set<AbstractValue> agreed = new LinkedHashSet<>(values);
        agreed.removeIf(AbstractValue.Varying.class::isInstance);
        return agreed;
    }

    /** The class whose initializer has started the current thread or runs in it, and does so on each node that needs it. */
    private @Nullable TypeElement repeatedAround() {
        TypeElement type = initializing.peek();
        return run.program.isRemote(type) ? null : type;
    }

    private boolean isInitializingThread(TypeElement type) {
        return Objects.requireNonNull(starts.get(type)).thread == run.timeline.thread;
    }

    /** An initializer may fill the arrays that it has made, since those of all nodes but one are dropped. */
    void noteSharedChange(SimulatedObject array, SourceSite site) {
        TypeElement type = repeatedAround();
        if (type != null
                && (!array.isBornAfter(Objects.requireNonNull(starts.get(type)).time)
                        || !array.staticVariables.isEmpty()
                        || !isInitializingThread(type))) {
            run.statics.repeats(type, site);
        }
    }

    public void noteAssignment(Element variable, SourceSite site) {
        TypeElement type = repeatedAround();
        if (run.program.isShared(variable)) {
            run.statics.assignedShared(variable, site);
            boolean isPrivate =
                    run.place == null && ProgramModel.ownerOf(variable).equals(type);
            if (type != null && !(isPrivate && isInitializingThread(type))) {
                run.statics.repeats(type, site);
            }
        }
        if (!initializing.contains(ProgramModel.ownerOf(variable)) && !initializingLazily.contains(variable)) {
            run.heap
                    .changedStatics
                    .computeIfAbsent(variable, unused -> new LinkedHashSet<>())
                    .add(site);
        }
    }

    /** Notes output, or a change to a remote object. */
    public void noteEffect(SourceSite site) {
        TypeElement repeated = repeated();
        if (repeated != null) {
            run.statics.repeats(repeated, site);
        }
    }
}
