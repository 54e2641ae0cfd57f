package jp.compiler.internal.copies.heap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import org.jspecify.annotations.Nullable;

/** Makes objects: new ones, copies, and those that stand for what unseen code has made. */
public final class ObjectAllocator {
    private static final int MAX_GRAPH = 2000;

    /** How deep the variables of a foreign object lead. */
    private static final int MAX_PATH = 8;

    public final Set<TypeElement> createdClasses = new HashSet<>();
    public final Set<TypeElement> copiedClasses = new HashSet<>();
    public final Set<TypeElement> copiedFromAnyNode = new HashSet<>();

    private final ProgramModel program;
    private final Predicate<TypeElement> mayBeRemote;
    private final Timeline timeline;
    private final LostChangeFinder lostChanges;
    private final SharedArrayTracker sharing;
    private final Map<SourceSite, CopyEvent.Habit> habits = new HashMap<>();
    private final Map<TypeElement, Boolean> neverCopied = new HashMap<>();

    ObjectAllocator(
            ProgramModel program,
            Predicate<TypeElement> mayBeRemote,
            Timeline timeline,
            LostChangeFinder lostChanges,
            SharedArrayTracker sharing) {
        this.sharing = sharing;
        this.program = program;
        this.mayBeRemote = mayBeRemote;
        this.timeline = timeline;
        this.lostChanges = lostChanges;
    }

    public SimulatedObject create(TypeMirror type) {
        note(createdClasses, type);
        return new SimulatedObject(
                type, true, program.isRemote(type), isCopied(type), timeline.tick(), timeline.branch);
    }

    private void note(Set<TypeElement> classes, TypeMirror type) {
        TypeElement element = program.classOf(type);
        if (element != null) {
            classes.add(element);
        }
    }

    /** Whether a call may copy a value of this type. */
    public boolean isCopied(@Nullable TypeMirror type) {
        TypeElement element = program.classOf(type);
        if (element == null) {
            return type != null && type.getKind() == TypeKind.ARRAY;
        }
        return !neverCopied.computeIfAbsent(element, unused -> program.isNeverCopied(element.asType()));
    }

    /** Some object of a type, made just now by unseen code. Empty for the values that have no state, such as strings. */
    public Set<AbstractValue> foreign(@Nullable TypeMirror type) {
        SimulatedObject object = foreign(type, timeline.tick());
        return object == null ? Set.of() : Set.of(object);
    }

    private @Nullable SimulatedObject foreign(@Nullable TypeMirror type, long born) {
        if (type instanceof WildcardType wildcard) {
            return foreign(wildcard.getExtendsBound(), born);
        }
        TypeElement element = program.classOf(type);
        boolean copied = isCopied(type);
        if (type == null || (!copied && (element == null || element.toString().startsWith("java.")))) {
            return null;
        }
        boolean isRemote = program.isRemote(type) || (element != null && mayBeRemote.test(element));
        SimulatedObject object = new SimulatedObject(type, false, isRemote, copied && !isRemote, born, timeline.branch);
        object.isForeign = true;
        object.isExposed = true;
        return object;
    }

    /** @param mayBeFilled whether unseen code may have stored something in it, even if the object is not foreign */
    SimulatedVariable variable(SimulatedObject holder, Object field, boolean mayBeFilled) {
        SimulatedVariable variable = holder.variables.get(field);
        if (variable == null) {
            variable = new SimulatedVariable();
            holder.variables.put(field, variable);
        } else if (!mayBeFilled || !variable.stores.isEmpty()) {
            return variable;
        }
        if (holder.isForeign || mayBeFilled) {
            List<SimulatedObject> objects = initial(holder, field);
            for (int i = 0; i < objects.size(); i++) {
                Object key = field == Slot.ELEMENT ? Subscript.half(i) : null;
                variable.add(Set.of(objects.get(i)), key, timeline.root, false);
            }
        }
        return variable;
    }

    private List<SimulatedObject> initial(SimulatedObject holder, Object field) {
        List<SimulatedObject> objects = holder.initial.get(field);
        if (objects != null) {
            return objects;
        }
        objects = new ArrayList<>();
        holder.initial.put(field, objects);
        SimulatedObject earlier = field == Slot.ELEMENT ? null : holder.path.get(field);
        if (holder.source != null) {
            for (SimulatedObject object : initial(holder.source, field)) {
                objects.add(version(object, holder.madeBy(), holder, field, new ArrayDeque<>()));
            }
        } else if (earlier != null) {
            // A field that is already on the way here leads back there, so that a linked structure has few objects.
            objects.add(earlier);
        } else if (holder.path.size() < MAX_PATH) {
            for (int i = 0; i < (field == Slot.ELEMENT ? 2 : 1); i++) {
                SimulatedObject object = foreign(typeOf(holder, field), holder.born);
                if (object != null) {
                    object.path = new HashMap<>(holder.path);
                    object.path.put(field == Slot.ELEMENT ? holder : field, object);
                    object.staticVariables.addAll(holder.staticVariables);
                    if (field instanceof VariableElement variable && ProgramModel.isStatic(variable)) {
                        object.staticVariables.add(variable);
                    }
                    objects.add(object);
                }
            }
        }
        return objects;
    }

    private static @Nullable TypeMirror typeOf(SimulatedObject holder, Object field) {
        if (field instanceof Element declared) {
            return declared.asType();
        }
        if (field == Slot.ELEMENT && holder.type instanceof DeclaredType generic) {
            List<? extends TypeMirror> arguments = generic.getTypeArguments();
            return arguments.isEmpty() ? null : arguments.get(arguments.size() - 1);
        }
        return field == Slot.ELEMENT && holder.type instanceof ArrayType array ? array.getComponentType() : null;
    }

    /**
     * Begins the copy of one argument or result.
     *
     * @param graph the same map for all arguments of one call
     */
    public CopyEvent newCopy(SourceSite site, @Nullable String receiver, Map<SimulatedObject, SimulatedObject> graph) {
        return new CopyEvent(
                site, receiver, graph, habits.computeIfAbsent(site, unused -> new CopyEvent.Habit()), timeline);
    }

    public Set<AbstractValue> copy(Set<AbstractValue> values, CopyEvent copy) {
        Deque<SimulatedObject> unfilled = new ArrayDeque<>();
        Set<AbstractValue> copies = versions(values, copy, null, Slot.TARGET, unfilled);
        while (!unfilled.isEmpty() && copy.graph.size() < MAX_GRAPH) {
            SimulatedObject version = unfilled.remove();
            Objects.requireNonNull(version.source).variables.forEach((field, variable) -> {
                SimulatedVariable filled = new SimulatedVariable();
                filled.isUnordered = variable.isUnordered;
                for (SimulatedVariable.Store store : variable.live(null)) {
                    filled.add(
                            versions(store.values(), copy, version, field, unfilled),
                            store.key(),
                            timeline.root,
                            false);
                }
                version.variables.put(field, filled);
            });
        }
        return copies;
    }

    private Set<AbstractValue> versions(
            Set<AbstractValue> values,
            CopyEvent copy,
            @Nullable SimulatedObject holder,
            Object field,
            Deque<SimulatedObject> unfilled) {
        Set<AbstractValue> versions = new LinkedHashSet<>();
        for (AbstractValue value : values) {
            versions.add(
                    value instanceof SimulatedObject object ? version(object, copy, holder, field, unfilled) : value);
        }
        return versions;
    }

    private SimulatedObject version(
            SimulatedObject object,
            CopyEvent copy,
            @Nullable SimulatedObject holder,
            Object field,
            Deque<SimulatedObject> unfilled) {
        if (field instanceof Element declared && program.isShared(declared)) {
            sharing.share(object, timeline.root);
        }
        SimulatedObject version = object.isCopied() ? copy.graph.get(object) : object;
        if (version == null) {
            version = new SimulatedObject(object, copy);
            copy.graph.put(object, version);
            unfilled.add(version);
            note(copiedClasses, object.type);
            if (!copy.isFromNodeZero) {
                note(copiedFromAnyNode, object.type);
            }
            boolean element = field == Slot.ELEMENT;
            version.isPart = holder != null;
            boolean isFetched = object.copy != null && object.copy.receiver == null && !object.isElement;
            version.isScanned = object.isScanned || isFetched || (holder != null && holder.isScanned);
            version.isInSlice = object.isSlice || (holder != null && holder.isInSlice);
            version.isElement = element || object.isElement || (holder != null && holder.isElement);
            version.isMoved = object.removed > copy.callStarted || (holder != null && holder.isMoved);
            version.isCaptured = holder != null
                    && (holder.isCaptured
                            || holder.code != null
                            || !(field instanceof Slot
                                    || ((Element) field).getKind().isField()));
            version.chosenAs = (element ? 0 : object.choice) + (holder == null ? 0 : holder.chosenAs);
            object.handSliceTo(version);
            timeline.progress++;
            lostChanges.used(object);
            if (object.copy != null) {
                object.copy.isCollected = true;
            }
        }
        return version;
    }
}
