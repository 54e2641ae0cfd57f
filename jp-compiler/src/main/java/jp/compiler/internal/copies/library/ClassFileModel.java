package jp.compiler.internal.copies.library;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.bytecode.AccessPath;
import jp.compiler.internal.copies.bytecode.CalledMethod;
import jp.compiler.internal.copies.bytecode.MethodSummaries;
import jp.compiler.internal.copies.bytecode.MethodSummary;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.run.Simulation;
import org.jspecify.annotations.Nullable;

/** Applies the summary of a method in a class file to the objects of one call. */
final class ClassFileModel {
    private final Simulation run;
    private final SimulatedHeap heap;
    private final MethodSummaries summaries;
    private final Map<TypeElement, Map<String, VariableElement>> fields = new HashMap<>();

    ClassFileModel(Simulation run, MethodSummaries summaries) {
        this.run = run;
        this.heap = run.heap;
        this.summaries = summaries;
    }

    Set<AbstractValue> call(SimulatedCall call) {
        List<SimulatedObject> receivers = AbstractValue.objects(call.receivers());
        TypeElement exact =
                receivers.size() == 1 && receivers.get(0).isExact ? run.program.classOf(receivers.get(0).type) : null;
        boolean isStatic = ProgramModel.isStatic(call.method());
        Map<Integer, Boolean> flags = new HashMap<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            if (call.arguments().get(i).constant() instanceof Boolean flag) {
                flags.put(i, flag);
            }
        }
        String descriptor =
                run.program.keyOf(call.method()).substring(call.name().length());
        MethodSummary summary = summaries.ofCall(
                run.program.internalName(call.owner()),
                new CalledMethod(call.name(), descriptor, isStatic, flags),
                isStatic || exact == null ? null : run.program.internalName(withoutSource(exact)));
        List<Set<AbstractValue>> parameters = new ArrayList<>(isStatic ? List.of() : List.of(call.receivers()));
        call.arguments().forEach(argument -> parameters.add(argument.values()));
        return new Application(call, parameters).apply(summary);
    }

    private TypeElement withoutSource(TypeElement type) {
        return CopyKinds.lineage(type).stream()
                .filter(above -> !run.index.classes.containsKey(above))
                .findFirst()
                .orElse(type);
    }

    private final class Application {
        private final SimulatedCall call;
        private final List<Set<AbstractValue>> parameters;
        private final Map<Object, Set<AbstractValue>> made = new HashMap<>();
        private final Map<AccessPath, Set<AbstractValue>> resolved = new HashMap<>();

        Application(SimulatedCall call, List<Set<AbstractValue>> parameters) {
            this.call = call;
            this.parameters = parameters;
        }

        Set<AbstractValue> apply(MethodSummary summary) {
            SourceSite site = call.site();
            Set<AbstractValue> inputs = new LinkedHashSet<>();
            parameters.forEach(values -> inputs.addAll(AbstractValue.derived(values)));
            for (AccessPath path : summary.reads) {
                inputs.addAll(heap.readAll(read(path), site));
            }
            summary.callbacks.forEach((path, names) -> callBack(resolve(path), names));
            summary.changes.forEach(this::change);
            summary.stores.forEach((variable, values) -> {
                for (SimulatedObject holder : AbstractValue.objects(resolve(variable.holder()))) {
                    keyOf(holder, variable.last())
                            .ifPresent(key -> values.forEach(value -> heap.put(holder, key, resolve(value))));
                }
            });
            Set<AbstractValue> result = Set.of();
            for (AccessPath path : summary.result) {
                result = AbstractValue.union(result, resolve(path));
            }
            result = run.kinds.narrow(result, call.type());
            for (SimulatedObject object : AbstractValue.objects(result)) {
                // The models of the JDK's methods look for a container's contents in its elements.
                if (made.containsValue(Set.of(object)) && run.kinds.isContainer(call.type())) {
                    Set<AbstractValue> contents = new LinkedHashSet<>(heap.reach(Set.of(object)));
                    made.values().forEach(contents::removeAll);
                    heap.put(object, Slot.ELEMENT, contents);
                    // One that holds on to an operand is a view of it.
                    parameters.forEach(operand -> heap.put(
                            object,
                            Slot.TARGET,
                            new LinkedHashSet<>(AbstractValue.objects(operand).stream()
                                    .filter(contents::contains)
                                    .toList())));
                    heap.readAll(call.receivers().isEmpty() ? Set.of() : contents, site);
                }
            }
            return AbstractValue.union(
                    result.isEmpty() ? heap.instances.foreign(call.type()) : result, AbstractValue.derived(inputs));
        }

        /**
         * Among all the classes that an object's parts could have, one nearly always changes. So an uncertain change counts
         * only for an argument itself, or a part whose class is known. In a static variable, it is most likely to a cache.
         */
        private void change(AccessPath variable, boolean isCertain) {
            if (variable.fields().isEmpty() && variable.root() instanceof AccessPath.Static field) {
                declarationOf(field).ifPresent(declared -> run.classes.noteAssignment(declared, call.site()));
                return;
            }
            for (SimulatedObject holder : AbstractValue.objects(resolve(variable.holder()))) {
                Object key = keyOf(holder, variable.last()).orElse(null);
                boolean isOwnCode = key instanceof Slot && (holder.code != null || run.index.hasSource(holder.type));
                boolean isGuess = !holder.isExact && variable.fields().size() > 1;
                if (key != null && !isOwnCode && (isCertain || (holder.staticVariables.isEmpty() && !isGuess))) {
                    heap.change(Set.of(holder), key, call.site(), isCertain && call.use() == SimulatedCall.Use.EFFECT);
                }
            }
        }

        private void callBack(Set<AbstractValue> objects, Set<String> names) {
            for (SimulatedObject object : AbstractValue.objects(objects)) {
                TypeElement type = run.program.classOf(object.type);
                if (type == null || (object.code == null && !run.index.hasSource(object.type))) {
                    continue;
                }
                for (ExecutableElement method : ElementFilter.methodsIn(run.program.elements.getAllMembers(type))) {
                    boolean hasSource = object.code == null
                            ? run.index.bodyOf(method) != null
                            : method.getModifiers().contains(Modifier.ABSTRACT);
                    if (hasSource && names.contains(method.getSimpleName().toString())) {
                        run.calls.callBack(Set.of(object), method, Set.of(), call.site(), false);
                    }
                }
            }
        }

        /** A path that is read has one field at most. */
        private Set<AbstractValue> read(AccessPath path) {
            Set<AbstractValue> values = new LinkedHashSet<>(path.fields().isEmpty() ? resolve(path) : Set.of());
            for (SimulatedObject holder : path.fields().isEmpty()
                    ? List.<SimulatedObject>of()
                    : AbstractValue.objects(resolve(path.holder()))) {
                keyOf(holder, path.last())
                        .ifPresent(key -> AbstractValue.addAll(
                                values, heap.load(Set.of(holder), key, Subscript.ANY, call.site())));
            }
            return values;
        }

        /** As the call found it, if it has been asked for before. */
        private Set<AbstractValue> resolve(AccessPath path) {
            if (path.fields().isEmpty()) {
                return root(path.root());
            }
            Set<AbstractValue> known = resolved.get(path);
            if (known != null) {
                return known;
            }
            Set<AbstractValue> values = new LinkedHashSet<>();
            for (SimulatedObject holder : AbstractValue.objects(resolve(path.holder()))) {
                run.spend();
                keyOf(holder, path.last())
                        .ifPresent(key -> AbstractValue.addAll(values, heap.peek(Set.of(holder), key)));
            }
            resolved.put(path, values);
            return values;
        }

        private Set<AbstractValue> root(Object root) {
            if (root instanceof Integer position) {
                return position < parameters.size() ? parameters.get(position) : Set.of();
            }
            if (root instanceof AccessPath.Static field) {
                VariableElement declared = declarationOf(field).orElse(null);
                if (declared == null) {
                    return Set.of();
                }
                run.statics.read(declared);
                run.classes.noteUse(declared, call.site(), call.site());
                return heap.peek(Set.of(run.classes.initialize(ProgramModel.ownerOf(declared))), declared);
            }
            return made.computeIfAbsent(root, unused -> {
                String name = ((AccessPath.Fresh) root).type();
                TypeElement type = classNamed(name);
                boolean isArray = name.startsWith("[");
                TypeMirror fallback = isArray == (call.type().getKind() == TypeKind.ARRAY)
                        ? call.type()
                        : run.program.types.getArrayType(run.program
                                .elements
                                .getTypeElement("java.lang.Object")
                                .asType());
                if (type == null) {
                    return heap.instances.foreign(fallback);
                }
                SimulatedObject object = heap.instances.create(type.asType());
                object.isForeign = !run.kinds.isContainer(object.type);
                return Set.of(object);
            });
        }
    }

    private @Nullable TypeElement classNamed(String internalName) {
        return internalName.startsWith("[")
                ? null
                : run.program.elements.getTypeElement(internalName.replaceAll("[/$]", "."));
    }

    private Optional<VariableElement> declarationOf(AccessPath.Static field) {
        return fieldOf(classNamed(field.owner()), field.name());
    }

    private Optional<VariableElement> fieldOf(@Nullable TypeElement type, String name) {
        return Optional.ofNullable(type)
                .map(owner ->
                        fields.computeIfAbsent(owner, ClassFileModel::fieldsOf).get(name));
    }

    private static Map<String, VariableElement> fieldsOf(TypeElement type) {
        return CopyKinds.lineage(type).stream()
                .flatMap(above -> ElementFilter.fieldsIn(above.getEnclosedElements()).stream())
                .collect(Collectors.toMap(
                        field -> field.getSimpleName().toString(), field -> field, (own, hidden) -> own));
    }

    /** Empty if the object is known not to have the field: then the summary speaks of another class's version. */
    private Optional<Object> keyOf(SimulatedObject holder, String field) {
        if (field.equals(AccessPath.ELEMENT)) {
            return Optional.of(Slot.ELEMENT);
        }
        // javac does not show the fields that it has added, which hold what an inner object captured.
        boolean mayHaveIt =
                !holder.isExact || field.equals(AccessPath.ANY) || (field.contains("$") && isInner(holder.type));
        return fieldOf(run.program.classOf(holder.type), field)
                .map(Object.class::cast)
                .or(() -> mayHaveIt ? Optional.of(Slot.WHOLE) : Optional.empty());
    }

    private boolean isInner(TypeMirror type) {
        TypeElement element = run.program.classOf(type);
        return element != null && element.getNestingKind().isNested() && !ProgramModel.isStatic(element);
    }
}
