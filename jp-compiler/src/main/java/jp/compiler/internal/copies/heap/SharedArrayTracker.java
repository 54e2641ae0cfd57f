package jp.compiler.internal.copies.heap;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.sharing.ShareableTypes;
import org.jspecify.annotations.Nullable;

/**
 * Follows which arrays are shared, and for the others which variable to mark. An array that a branch shares counts as shared only
 * inside that branch, unless it exists only there.
 */
public final class SharedArrayTracker {
    /** Counts the uses of shared arrays and shared static variables. */
    public long accesses;

    /** Hears of each write to a shared array. */
    public BiConsumer<SimulatedObject, SourceSite> onChange = (array, site) -> {};

    private final ProgramModel program;
    private final ShareableTypes types;
    private final Timeline timeline;

    SharedArrayTracker(ProgramModel program, Timeline timeline) {
        this.program = program;
        this.types = new ShareableTypes(program);
        this.timeline = timeline;
    }

    /** A variable, or the elements of an array, get these values. */
    public void stored(@Nullable SimulatedObject holder, Object variable, Set<AbstractValue> values) {
        for (SimulatedObject object : AbstractValue.objects(values)) {
            if (!object.isArray()) {
                continue;
            }
            if (isShared(holder, variable)) {
                share(object, timeline.branch);
            } else if (variable instanceof VariableElement declared && object.firstVariable == null) {
                name(object, declared, new HashSet<>());
            } else if (variable == Slot.ELEMENT && holder != null && holder.firstVariable != null) {
                name(object, holder.firstVariable, new HashSet<>());
            }
        }
    }

    /** What a marked field or a shared array holds is shared, however it got there. */
    void loaded(SimulatedObject holder, Object variable, Set<AbstractValue> values) {
        accesses += holder.isShared() ? 1 : 0;
        if (!values.isEmpty() && isShared(holder, variable)) {
            AbstractValue.objects(values).forEach(object -> share(object, timeline.root));
        }
    }

    void changed(SimulatedObject object, SourceSite site) {
        if (object.isShared()) {
            accesses++;
            onChange.accept(object, site);
        }
    }

    boolean isShared(@Nullable SimulatedObject holder, Object variable) {
        return variable instanceof Element declared ? program.isShared(declared) : holder != null && holder.isShared();
    }

    void share(SimulatedObject array, SimulatedBranch branch) {
        SimulatedBranch extent = array.bornIn.isWithin(branch) ? timeline.root : branch;
        if (array.isArray() && array.sharedIn != timeline.root && (extent == timeline.root || !array.isShared())) {
            array.sharedIn = extent;
            rowsOf(array).forEach(row -> share(row, branch));
        }
    }

    private static List<SimulatedObject> rowsOf(SimulatedObject array) {
        SimulatedVariable elements = array.variables.get(Slot.ELEMENT);
        return elements == null ? List.of() : AbstractValue.objects(elements.get());
    }

    /** One mark on a matrix serves for all its rows, so its variable takes the place of a row's own. */
    private void name(SimulatedObject array, VariableElement variable, Set<SimulatedObject> seen) {
        boolean comesInTime =
                array.firstCopy() == null && (array.firstVariable == null || array.bornIn.isWithin(timeline.branch));
        if (array.isArray() && comesInTime && seen.add(array)) {
            array.firstVariable = variable;
            rowsOf(array).forEach(row -> name(row, variable, seen));
        }
    }

    /** The variable whose mark would have shared an array before its first copy, if there is one that can be marked. */
    public @Nullable VariableElement variableToMark(SimulatedObject object) {
        VariableElement variable = object.original.firstVariable;
        return variable != null && canMark(variable, Set.of(object.original)) ? variable : null;
    }

    /** Whether the variable's type and the values that it holds allow a mark. */
    public boolean canMark(Element variable, Set<AbstractValue> values) {
        return !program.isShared(variable)
                && !program.isReadOnly(variable)
                && types.obstacleIn(variable.asType(), false) == null
                && canShare(AbstractValue.objects(values), new HashSet<>());
    }

    private boolean canShare(List<SimulatedObject> objects, Set<SimulatedObject> seen) {
        return objects.stream()
                .allMatch(object -> !seen.add(object)
                        || (types.obstacleIn(object.type, object.isExact) == null
                                && (!object.isArray() || canShare(rowsOf(object), seen))));
    }
}
