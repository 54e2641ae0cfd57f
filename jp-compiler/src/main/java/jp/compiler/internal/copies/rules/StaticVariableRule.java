package jp.compiler.internal.copies.rules;

import com.sun.source.tree.ClassTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.text.DifferenceWarning;
import org.jspecify.annotations.Nullable;

/** Finds the static variables that differ between nodes, and those that every node could keep but does not. */
public final class StaticVariableRule {
    /** @param initializer the class whose initializer makes the use, if it counts only where that class is used */
    private record Use(
            Element used, SourceSite method, @Nullable TypeElement initializer) {}

    private final ProgramModel program;
    private final ProgramIndex index;
    private final CopyKinds kinds;
    private final SimulatedHeap heap;

    /** By code that can run on any node. */
    private final Map<Use, SourceSite> uses = new LinkedHashMap<>();

    private final Set<Element> read = new HashSet<>();
    private final Set<Element> locked = new HashSet<>();
    private final Set<Element> createRemoteObjects = new HashSet<>();
    private final Map<Element, SourceSite> varying = new HashMap<>();
    private final Map<TypeElement, SourceSite> repeatedEffects = new LinkedHashMap<>();

    /** The marked variables that initializers of other classes have read, and where those were assigned afterwards. */
    private final Map<Element, Map<TypeElement, SourceSite>> earlyReads = new HashMap<>();

    private final Map<Use, SourceSite> laterAssignments = new LinkedHashMap<>();

    /** The object that has each static variable. */
    private final Map<Element, SimulatedObject> holders = new HashMap<>();

    /** The remote objects that a static variable holds. */
    private final Set<SimulatedObject> held = new HashSet<>();

    public StaticVariableRule(ProgramModel program, ProgramIndex index, CopyKinds kinds, SimulatedHeap heap) {
        this.program = program;
        this.index = index;
        this.kinds = kinds;
        this.heap = heap;
    }

    public void used(Element used, SourceSite method, SourceSite site, @Nullable TypeElement initializer) {
        uses.putIfAbsent(new Use(used, method, initializer), site);
    }

    public void read(Element variable) {
        read.add(variable);
    }

    public void locked(Element variable) {
        locked.add(variable);
    }

    public void repeats(TypeElement initializer, SourceSite effect) {
        repeatedEffects.putIfAbsent(initializer, effect);
    }

    public void readByInitializer(Element shared, TypeElement initializer, SourceSite site) {
        earlyReads.computeIfAbsent(shared, unused -> new LinkedHashMap<>()).putIfAbsent(initializer, site);
    }

    public void assignedShared(Element shared, SourceSite site) {
        earlyReads
                .getOrDefault(shared, Map.of())
                .forEach((initializer, read) -> laterAssignments.putIfAbsent(new Use(shared, read, initializer), site));
    }

    /** Marks what a variable reaches, so that a change to any of it counts as one to the variable. */
    public void initialized(Element variable, SimulatedObject holder, long started) {
        Set<AbstractValue> values = heap.peek(Set.of(holder), variable);
        holders.put(variable, holder);
        if (isUnseededGenerator(values)) {
            return;
        }
        AbstractValue.objects(values).forEach(object -> object.isConstant = true);
        for (AbstractValue value : heap.reach(values)) {
            if (value instanceof AbstractValue.Varying cause) {
                varying.putIfAbsent(variable, cause.source());
            } else if (value instanceof SimulatedObject object && !object.isRemote) {
                if (program.isShared(variable) || !isSameOnAllNodes(object, variable, started)) {
                    object.staticVariables.add(variable);
                }
            } else if (value instanceof SimulatedObject object && object.isBornAfter(started) && held.add(object)) {
                createRemoteObjects.add(variable);
            }
        }
    }

    /** A shared array that a plain class's initializer has made is one of several, of which only a marked variable gets the first. */
    private boolean isSameOnAllNodes(SimulatedObject object, Element variable, long started) {
        return object.isShared()
                && (!object.isBornAfter(started)
                        || program.isRemoteField(variable)
                        || object.staticVariables.stream().anyMatch(program::isShared));
    }

    /** No program can tell one such generator from several. */
    private boolean isUnseededGenerator(Set<AbstractValue> values) {
        List<SimulatedObject> objects = AbstractValue.objects(values);
        return objects.size() == 1
                && program.isSubtype(objects.get(0).type, CopyKinds.GENERATOR)
                && !AbstractValue.derived(heap.reach(values)).isEmpty();
    }

    /**
     * What differs between nodes.
     *
     * @param isWhole whether the run has seen every read, so that a variable that is only written does no harm
     */
    public List<CopyFinding> findings(boolean isWhole) {
        List<CopyFinding> findings = new ArrayList<>();
        Set<Element> everywhere = usedOnAnyNode();
        uses.forEach((use, site) -> {
            boolean counts = use.initializer == null
                    || (everywhere.contains(use.initializer)
                            && !use.initializer.equals(use.used.getEnclosingElement()));
            boolean isUnread = isWhole
                    && use.used instanceof VariableElement
                    && !read.contains(use.used)
                    && !locked.contains(use.used);
            CopyFinding finding = counts && !isUnread ? judge(use, site) : null;
            if (finding != null) {
                findings.add(finding.suppressibleOn(use.used).endedByMarking(canMark(use.used) ? use.used : null));
            }
        });
        repeatedEffects.forEach((type, site) -> {
            if (everywhere.contains(type)) {
                findings.add(CopyFinding.of(site, DifferenceWarning.REPEATED_INITIALIZER, type.getSimpleName())
                        .suppressibleOn(type));
            }
        });
        laterAssignments.forEach((read, assignment) -> {
            TypeElement type = Objects.requireNonNull(read.initializer);
            if (everywhere.contains(type) && !staticsOf(type).allMatch(program::isShared)) {
                findings.add(CopyFinding.of(
                                read.method,
                                DifferenceWarning.LATE_INITIALIZER,
                                type.getSimpleName(),
                                nameOf(read.used),
                                assignment)
                        .suppressibleOn(type)
                        .endedByMarking(canMark(type) ? type : null));
            }
        });
        heap.changedStatics.forEach((variable, sites) -> {
            if (program.isRemoteField(variable) && program.isReadOnly(variable)) {
                sites.forEach(
                        site -> findings.add(CopyFinding.of(site, DifferenceWarning.CHANGED_READ_ONLY, nameOf(variable))
                                .suppressibleOn(variable)));
            }
        });
        return findings;
    }

    /** Without the constants, which no initializer computes. */
    private static Stream<VariableElement> staticsOf(TypeElement type) {
        return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                .filter(field -> ProgramModel.isStatic(field)
                        && field.getKind() == ElementKind.FIELD
                        && field.getConstantValue() == null);
    }

    /** Whether {@code @Shared} on a class or a static variable is allowed, and makes it exist once with its monitor. */
    private boolean canMark(Element subject) {
        if (subject instanceof TypeElement type) {
            return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                    .filter(field ->
                            ProgramModel.isStatic(field) || field.asType().getKind() == TypeKind.ARRAY)
                    .allMatch(field -> program.isShared(field) || heap.sharing.canMark(field, valuesOf(field)));
        }
        return subject.getKind() == ElementKind.FIELD
                && !program.isRemoteField(subject)
                && !isLockOfEachNode(subject)
                && heap.sharing.canMark(subject, valuesOf(subject));
    }

    private Set<AbstractValue> valuesOf(Element variable) {
        SimulatedObject holder = holders.get(variable);
        return holder == null ? Set.of() : heap.peek(Set.of(holder), variable);
    }

    /** Each node has its own copy of an immutable value, whatever variable holds it. */
    private boolean isLockOfEachNode(Element variable) {
        TypeMirror type = variable.asType();
        return locked.contains(variable) && program.isNeverCopied(type) && !program.isRemote(type);
    }

    /** A node initializes a class when it uses the class, or receives one of its objects. */
    private Set<Element> usedOnAnyNode() {
        Set<Element> everywhere = new HashSet<>();
        heap.instances.copiedClasses.forEach(type -> everywhere.addAll(CopyKinds.lineage(type)));
        for (int size = -1; size < everywhere.size(); ) {
            size = everywhere.size();
            for (Use use : uses.keySet()) {
                if (use.initializer == null || everywhere.contains(use.initializer)) {
                    everywhere.add(use.used);
                }
            }
        }
        return everywhere;
    }

    private @Nullable CopyFinding judge(Use use, SourceSite site) {
        Element variable = use.used;
        if (variable instanceof TypeElement) {
            boolean isLock = locked.contains(variable) && !(site.tree() instanceof ClassTree);
            return isLock
                    ? CopyFinding.of(site, DifferenceWarning.STATIC_LOCK, variable.getSimpleName() + ".class")
                    : null;
        }
        String name = nameOf(variable);
        if (program.isShared(variable)) {
            return isLockOfEachNode(variable) ? CopyFinding.of(site, DifferenceWarning.STATIC_LOCK, name) : null;
        }
        if (program.isRemoteField(variable)) {
            return couldBeReadOnly(variable) ? CopyFinding.of(site, DifferenceWarning.COULD_BE_READ_ONLY, name) : null;
        }
        Set<SourceSite> changes = heap.changedStatics.get(variable);
        if (changes != null) {
            return CopyFinding.of(
                    site,
                    variable.getKind() == ElementKind.ENUM_CONSTANT
                            ? DifferenceWarning.CHANGED_CONSTANT
                            : DifferenceWarning.CHANGED_STATIC,
                    name,
                    changes.iterator().next());
        }
        if (locked.contains(variable)) {
            return CopyFinding.of(site, DifferenceWarning.STATIC_LOCK, name);
        }
        if (createRemoteObjects.contains(variable)) {
            return CopyFinding.of(site, DifferenceWarning.STATIC_REMOTE, name);
        }
        SourceSite source = varying.get(variable);
        return source == null ? null : CopyFinding.of(site, DifferenceWarning.VARYING_STATIC, name, source);
    }

    private boolean couldBeReadOnly(Element variable) {
        TypeMirror type = variable.asType();
        // A plain Object is there for its identity or its monitor, and a generator changes with each use.
        boolean isData = kinds.replacementOf(type) == null
                && !kinds.isUncopyable(type)
                && !program.isSubtype(type, CopyKinds.GENERATOR)
                && !ProgramModel.isNamed(program.classOf(type), "java.lang.Object");
        return isData
                && program.isFinal(variable)
                && !program.isReplicated(variable)
                && index.classes.containsKey(ProgramModel.ownerOf(variable))
                && !heap.changedStatics.containsKey(variable)
                && !locked.contains(variable);
    }

    private static String nameOf(Element variable) {
        return ProgramModel.ownerOf(variable).getSimpleName() + "." + variable.getSimpleName();
    }
}
