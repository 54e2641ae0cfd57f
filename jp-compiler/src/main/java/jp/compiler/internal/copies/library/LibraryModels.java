package jp.compiler.internal.copies.library;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.bytecode.MethodSummaries;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.JdkChangeHeuristics;
import jp.compiler.internal.copies.rules.CopiedMonitorRule;
import jp.compiler.internal.copies.run.Simulation;
import karmi.serial.spi.ProductClasses;

/** Chooses the model for a method that has no source. */
public final class LibraryModels implements Function<SimulatedCall, Set<AbstractValue>> {
    private static final Set<String> REFLECTIVE = Set.of("invoke", "newInstance", "load");

    private final Simulation run;
    private final ContainerModel containers;
    private final StaticHelperModel helpers;
    private final TaskModel tasks;
    private final TeamModel teams;
    private final SynchronizerModel synchronizers;
    private final ThreadLocalModel threadLocals;
    private final JdkObjectModel jdkObjects;
    private final ClassFileModel classFiles;

    public LibraryModels(Simulation run, MethodSummaries summaries) {
        CallbackModel callbacks = new CallbackModel(run);
        this.run = run;
        this.containers = new ContainerModel(run, callbacks);
        this.helpers = new StaticHelperModel(run, callbacks);
        this.tasks = new TaskModel(run, callbacks);
        this.teams = new TeamModel(run, callbacks);
        this.synchronizers = new SynchronizerModel(run, callbacks, containers);
        this.threadLocals = new ThreadLocalModel(run, callbacks);
        this.jdkObjects = new JdkObjectModel(run, callbacks);
        this.classFiles = new ClassFileModel(run, summaries);
    }

    /** Whether a program that names this method can call any code. */
    public static boolean isReflective(Element method) {
        return REFLECTIVE.contains(method.getSimpleName().toString())
                && ProgramModel.ownerOf(method)
                        .toString()
                        .matches("java\\.lang\\.(Class|reflect\\..*)|.*\\.ServiceLoader");
    }

    @Override
    public Set<AbstractValue> apply(SimulatedCall call) {
        TypeElement owner = call.owner();
        TypeMirror type = owner.asType();
        String name = owner.getQualifiedName().toString();
        if (run.index.classes.containsKey(owner)) {
            return implicit(call);
        }
        if (name.equals("java.lang.Object") || name.equals("java.lang.Record") || name.equals("Array")) {
            return ofObject(call);
        }
        if (tasks.knows(call)) {
            return tasks.call(call);
        }
        if (teams.knows(call)) {
            return teams.call(call);
        }
        if (synchronizers.knows(call)) {
            return synchronizers.call(call);
        }
        if (name.matches("java\\.lang\\.(ThreadLocal|InheritableThreadLocal|ScopedValue.*)")) {
            return threadLocals.call(call);
        }
        boolean isJdk = CopyKinds.isJdk(owner);
        if (isJdk
                && ProgramModel.isStatic(call.method())
                && (StaticHelperModel.knows(call) || run.kinds.isContainer(type))) {
            return helpers.call(call);
        }
        if (run.kinds.isContainer(type) && !name.endsWith("Updater") && (isJdk || overridesJdk(call))) {
            return containers.call(call);
        }
        return isJdk || ProductClasses.has(name) || JdkChangeHeuristics.isUnchanging(name)
                ? jdkObjects.call(call)
                : classFiles.call(call);
    }

    private boolean overridesJdk(SimulatedCall call) {
        return run.index.overriddenBy(call.method()).stream()
                .anyMatch(above -> CopyKinds.isJdk(ProgramModel.ownerOf(above)));
    }

    /** What javac adds to records and enums. An abstract method that no class of the run implements does nothing. */
    private Set<AbstractValue> implicit(SimulatedCall call) {
        List<VariableElement> fields = ElementFilter.fieldsIn(call.owner().getEnclosedElements());
        if (call.owner().getKind() == ElementKind.ENUM && ProgramModel.isStatic(call.method())) {
            Set<AbstractValue> holder = Set.of(run.classes.initialize(call.owner()));
            Set<AbstractValue> constants = new LinkedHashSet<>();
            fields.stream()
                    .filter(field -> field.getKind() == ElementKind.ENUM_CONSTANT)
                    .forEach(field -> constants.addAll(run.heap.peek(holder, field)));
            return call.arguments().isEmpty()
                    ? run.holderOf(call.type(), constants)
                    : AbstractValue.union(Set.of(), constants);
        }
        if (call.owner().getKind() != ElementKind.RECORD) {
            return run.heap.instances.foreign(call.type());
        }
        for (VariableElement field : fields) {
            if (field.getSimpleName().equals(call.method().getSimpleName())) {
                return run.heap.load(call.receivers(), field, Subscript.ANY, call.site());
            }
        }
        return run.heap.readAll(AbstractValue.union(call.receivers(), call.argument(0)), call.site());
    }

    private Set<AbstractValue> ofObject(SimulatedCall call) {
        Set<AbstractValue> self = call.receivers();
        switch (call.name()) {
            case "wait", "notify", "notifyAll" -> {
                run.monitors.use(self, call.site(), CopiedMonitorRule.Use.SIGNAL);
                if (call.name().equals("wait")) {
                    run.threads.await();
                }
            }
            case "clone" -> {
                return run.heap.clones(self, call.site());
            }
            case "equals", "hashCode", "toString" -> {
                if (call.name().equals("equals")) {
                    run.identities.search(
                            call.argument(0), call.arguments().get(0).site(), self, call.site(), false);
                }
                Set<AbstractValue> byValue = new LinkedHashSet<>(AbstractValue.union(self, call.argument(0)));
                byValue.removeIf(value -> value instanceof SimulatedObject object && run.index.hasSource(object.type));
                return run.heap.readAll(byValue, call.site());
            }
            default -> {}
        }
        return Set.of();
    }
}
