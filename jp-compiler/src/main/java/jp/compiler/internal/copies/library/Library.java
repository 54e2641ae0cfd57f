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
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.bytecode.Summaries;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.JdkMethods;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.copies.rules.Monitors;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;
import karmi.reference.internal.Product;

/** Chooses the model for a method that has no source. */
public final class Library implements Function<Call, Set<Value>> {
    private static final Set<String> REFLECTIVE = Set.of("invoke", "newInstance", "load");

    private final Run run;
    private final Containers containers;
    private final Helpers helpers;
    private final Tasks tasks;
    private final Synchronizers synchronizers;
    private final ThreadLocals threadLocals;
    private final JdkObjects jdkObjects;
    private final ClassFiles classFiles;

    public Library(Run run, Summaries summaries) {
        Callbacks callbacks = new Callbacks(run);
        this.run = run;
        this.containers = new Containers(run, callbacks);
        this.helpers = new Helpers(run, callbacks);
        this.tasks = new Tasks(run, callbacks);
        this.synchronizers = new Synchronizers(run, callbacks, containers);
        this.threadLocals = new ThreadLocals(run, callbacks);
        this.jdkObjects = new JdkObjects(run, callbacks);
        this.classFiles = new ClassFiles(run, summaries);
    }

    /** Whether a program that names this method can call any code. */
    public static boolean isReflective(Element method) {
        return REFLECTIVE.contains(method.getSimpleName().toString())
                && Program.ownerOf(method).toString().matches("java\\.lang\\.(Class|reflect\\..*)|.*\\.ServiceLoader");
    }

    @Override
    public Set<Value> apply(Call call) {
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
        if (synchronizers.knows(call)) {
            return synchronizers.call(call);
        }
        if (name.matches("java\\.lang\\.(ThreadLocal|InheritableThreadLocal|ScopedValue.*)")) {
            return threadLocals.call(call);
        }
        boolean isJdk = Kinds.isJdk(owner);
        if (isJdk && Program.isStatic(call.method()) && (Helpers.knows(call) || run.kinds.isContainer(type))) {
            return helpers.call(call);
        }
        if (run.kinds.isContainer(type) && !name.endsWith("Updater") && (isJdk || overridesJdk(call))) {
            return containers.call(call);
        }
        return isJdk || Product.has(name) || JdkMethods.isUnchanging(name)
                ? jdkObjects.call(call)
                : classFiles.call(call);
    }

    private boolean overridesJdk(Call call) {
        return run.index.overriddenBy(call.method()).stream().anyMatch(above -> Kinds.isJdk(Program.ownerOf(above)));
    }

    /** What javac adds to records and enums. An abstract method that no class of the run implements does nothing. */
    private Set<Value> implicit(Call call) {
        List<VariableElement> fields = ElementFilter.fieldsIn(call.owner().getEnclosedElements());
        if (call.owner().getKind() == ElementKind.ENUM && Program.isStatic(call.method())) {
            Set<Value> holder = Set.of(run.classes.initialize(call.owner()));
            Set<Value> constants = new LinkedHashSet<>();
            fields.stream()
                    .filter(field -> field.getKind() == ElementKind.ENUM_CONSTANT)
                    .forEach(field -> constants.addAll(run.heap.peek(holder, field)));
            return call.arguments().isEmpty() ? run.holderOf(call.type(), constants) : Value.union(Set.of(), constants);
        }
        if (call.owner().getKind() != ElementKind.RECORD) {
            return run.heap.instances.foreign(call.type());
        }
        for (VariableElement field : fields) {
            if (field.getSimpleName().equals(call.method().getSimpleName())) {
                return run.heap.load(call.receivers(), field, Subscript.ANY, call.site());
            }
        }
        return run.heap.readAll(Value.union(call.receivers(), call.argument(0)), call.site());
    }

    private Set<Value> ofObject(Call call) {
        Set<Value> self = call.receivers();
        switch (call.name()) {
            case "wait", "notify", "notifyAll" -> {
                run.monitors.use(self, call.site(), Monitors.Use.SIGNAL);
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
                Set<Value> byValue = new LinkedHashSet<>(Value.union(self, call.argument(0)));
                byValue.removeIf(value -> value instanceof Instance object && run.index.hasSource(object.type));
                return run.heap.readAll(byValue, call.site());
            }
            default -> {}
        }
        return Set.of();
    }
}
