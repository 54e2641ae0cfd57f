package jp.compiler.internal.copies.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.heap.SimulatedObject;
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
            run.timeline.unconditionally(() -> run.at(null, () -> {
                declared.staticInitializers()
                        .forEach(body -> AllocationSimulator.execute(new SimulatedFrame(run, body, Set.of(), false)));
                return Set.of();
            }));
            initializing.pop();
            ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                    .filter(ProgramModel::isStatic)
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

    public void noteAssignment(Element variable, SourceSite site) {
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
