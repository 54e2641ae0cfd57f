package jp.compiler.internal.copies.heap;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** An object of a simulated run, or one copy of an object. */
public final class SimulatedObject implements AbstractValue {
    /** The keys of variables that no declaration names. Others are fields, captured variables and enclosing classes. */
    public enum Slot {
        /** The elements of an array, or the contents of one of the JDK's objects. */
        ELEMENT,
        /** Is written when any field may change, and read when all are. */
        WHOLE,
        /** What a lambda, a thread or a view belongs to. */
        TARGET
    }

    /** Its class. For an object that is not {@link #isExact} it may be any subclass. */
    public final TypeMirror type;

    public final boolean isExact;
    public final boolean isRemote;

    /** The object that plain Java would have here. */
    public final SimulatedObject original;

    /** What this is a copy of. */
    public final @Nullable SimulatedObject source;

    public final @Nullable CopyEvent copy;

    /** Whether code that the run has not seen made it, so that its variables hold objects that nobody stored. */
    public boolean isForeign;

    /** Whether code that the run will not see may go on using it. */
    public boolean isExposed;

    /** A lambda's or a method reference's source. */
    public @Nullable SourceSite code;

    /** The static variables that reach it once their classes are initialized. */
    public final Set<Element> staticVariables = new LinkedHashSet<>(0);

    /** Whether a static variable holds it from the start. */
    public boolean isConstant;

    /** Whether it stands for a range of a larger array or list that no other such range overlaps. */
    public boolean isSlice;

    /** When a container last gave it up. */
    public long removed;

    /** Changes whenever it is chosen among several by an index that is not known. */
    public long choice;

    final boolean isCopied;
    final long born;
    final SimulatedBranch bornIn;

    /** Of an array: the branch that shared it. */
    @Nullable
    SimulatedBranch sharedIn;

    /** Of an array: the first variable that held it, or the array that it is a row of. */
    @Nullable
    VariableElement firstVariable;

    final Map<Object, SimulatedVariable> variables = new LinkedHashMap<>(4);

    /** What the variables of a foreign object held before the run saw it, and the way by which the run found it. */
    final Map<Object, List<SimulatedObject>> initial = new LinkedHashMap<>(0);

    Map<Object, SimulatedObject> path = Map.of();

    /** Of an original: the first copy, and the history of them all. */
    @Nullable
    SimulatedObject firstCopy;

    /** Where this very version was last copied. */
    @Nullable
    SimulatedBranch copiedIn;

    final Map<Object, List<StaleReadFinder.Write>> writes = new LinkedHashMap<>(0);
    final Map<Object, List<StaleReadFinder.Read>> reads = new LinkedHashMap<>(0);

    /** The stores into this very copy that make earlier writes to other copies irrelevant. */
    final Map<Object, List<StaleReadFinder.Update>> updates = new HashMap<>(0);

    // Of a copy: how the graph that was copied reached it.
    boolean isPart;
    boolean isElement;
    boolean isCaptured;
    boolean isMoved;

    /** Whether it is part of a fetched array that was gone through, or sent on, as a whole. */
    boolean isScanned;

    boolean isInSlice;
    long chosenAs;

    SimulatedObject(
            TypeMirror type, boolean isExact, boolean isRemote, boolean isCopied, long born, SimulatedBranch bornIn) {
        this.type = type;
        this.isExact = isExact;
        this.isRemote = isRemote;
        this.isCopied = isCopied;
        this.born = born;
        this.bornIn = bornIn;
        this.original = this;
        this.source = null;
        this.copy = null;
    }

    SimulatedObject(SimulatedObject source, CopyEvent copy) {
        this.type = source.type;
        this.isExact = source.isExact;
        this.isRemote = false;
        this.isCopied = true;
        this.born = copy.time;
        this.bornIn = copy.branch;
        this.original = source.original;
        this.source = source;
        this.copy = copy;
        source.copiedIn = copy.branch;
        this.isForeign = source.isForeign;
        this.code = source.code;
        original.firstCopy = original.firstCopy == null ? this : original.firstCopy;
    }

    /** A list stands for its own range only until that is copied. */
    public void handSliceTo(SimulatedObject duplicate) {
        if (isSlice) {
            duplicate.isSlice = true;
            duplicate.choice = choice;
            isSlice = isArray();
            choice = isSlice ? choice : 0;
        }
    }

    public boolean isArray() {
        return type.getKind() == TypeKind.ARRAY;
    }

    /** Whether a call copies it. */
    public boolean isCopied() {
        return isCopied && !isShared();
    }

    /** Whether it is an array that is shared, whichever way the run has come here. */
    public boolean isShared() {
        return sharedIn != null && sharedIn.open;
    }

    /** Whether it came with a lambda or an inner object that was copied. */
    public boolean isCaptured() {
        return isCaptured;
    }

    /** Whether it was copied as a part of an argument or a result. */
    public boolean isPart() {
        return isPart;
    }

    public boolean isBornAfter(long time) {
        return born > time;
    }

    public @Nullable SimulatedObject firstCopy() {
        return original.firstCopy;
    }

    /** Of an object that is known to be a copy. */
    public CopyEvent madeBy() {
        return Objects.requireNonNull(copy);
    }

    /** Whether it came out of a remote object that still has the original. */
    public boolean isHeldElsewhere() {
        return copy != null
                && source != null
                && copy.receiver == null
                && !isMoved
                && (source.born < copy.callStarted || copy.kept.contains(source));
    }

    /** Whether this is the other, or a copy of it at any remove. */
    public boolean descendsFrom(SimulatedObject other) {
        SimulatedObject version = other.original == original ? this : null;
        while (version != null && version != other) {
            version = version.source;
        }
        return version != null;
    }

    /** The copies that lead from an ancestor to this, in the order in which they were made. */
    public List<SimulatedObject> copiesSince(SimulatedObject ancestor) {
        List<SimulatedObject> copies = new ArrayList<>();
        for (SimulatedObject version = this; version != ancestor && version.source != null; version = version.source) {
            copies.add(version);
        }
        Collections.reverse(copies);
        return copies;
    }

    /** This if it has copies, and the arrays with copies whose elements it was filled with, as a clone is. */
    List<SimulatedObject> standsFor() {
        List<SimulatedObject> sources = new ArrayList<>(original.firstCopy == null ? List.of() : List.of(this));
        SimulatedVariable elements = isArray() ? variables.get(Slot.ELEMENT) : null;
        for (AbstractValue value : elements == null ? Set.<AbstractValue>of() : elements.get()) {
            if (value instanceof Origin origin && origin.holder().isArray()) {
                sources.add(origin.holder());
            }
        }
        return sources;
    }

    void noteReplacing(SimulatedObject old) {
        if (copy != null && old.copy != null && old.copy != copy && old.copy.habit == copy.habit) {
            copy.habit.isRefreshed = true;
        }
    }
}
