package jp.compiler.internal.copies.library;

import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.JdkChangeHeuristics;
import jp.compiler.internal.copies.run.Simulation;
import jp.compiler.internal.text.DifferenceWarning;
import karmi.serial.spi.ProductClasses;

/** The rest of the JDK. An object's state is one variable, which a method reads and may change. */
final class JdkObjectModel {
    /** The methods whose result differs between nodes or runs, by the simple name of their class. */
    private static final Pattern VARYING = Pattern.compile("(Strict)?Math\\.random|UUID\\.randomUUID|\\w+\\.now"
            + "|System\\.(nanoTime|currentTimeMillis|identityHashCode)|ThreadLocalRandom\\.current|SecureRandom\\..*"
            + "|Runtime\\.(availableProcessors|\\w+Memory)|ProcessHandle\\.current|InetAddress\\.getLocalHost"
            + "|Files?\\.createTemp\\w+|DistributedRuntime\\.getMachineID|RandomGenerator\\.(of|getDefault)"
            + "|(Random|SplittableRandom|Date|GregorianCalendar)\\.<init>\\(\\)|Calendar\\.getInstance");

    private static final Pattern ACCESSORS =
            Pattern.compile("java\\.lang\\.(reflect\\.(Field|Array)|invoke\\.VarHandle)|.*FieldUpdater");

    private final Simulation run;
    private final SimulatedHeap heap;
    private final CallbackModel callbacks;

    /** The static variables with a name that the program has given to reflection. */
    private final Set<Element> lookedUp = new LinkedHashSet<>();

    JdkObjectModel(Simulation run, CallbackModel callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    Set<AbstractValue> call(SimulatedCall call) {
        String owner = call.owner().toString();
        SourceSite site = call.site();
        Set<AbstractValue> self = call.receivers();
        Set<AbstractValue> data = callbacks.dataOf(call);
        if (owner.equals("java.lang.Class")
                && !call.arguments().isEmpty()
                && call.arguments().get(0).constant() instanceof String name) {
            lookUp(call, name);
        }
        if (ACCESSORS.matcher(owner).matches()) {
            return accessField(call);
        }
        if (run.kinds.functionOf(call.type()) != null || owner.equals("java.util.stream.Collectors")) {
            // A function that is composed of others is all of them.
            Set<AbstractValue> parts =
                    new LinkedHashSet<>(callbacks.functionsOf(call).keySet());
            parts.addAll(self);
            return parts;
        }
        boolean prints = call.name().matches("print.*|format.*|append|valueOf|log.*|info|warn.*|debug|error");
        Set<AbstractValue> inputs = AbstractValue.union(
                AbstractValue.derived(data), prints ? run.calls.print(data, site) : readArguments(call, data));
        inputs = AbstractValue.union(inputs, AbstractValue.derived(callbacks.once(call, Set.of())));
        String key = call.owner().getSimpleName() + "." + call.name();
        if (VARYING.matcher(call.isConstructor() && call.arguments().isEmpty() ? key + "()" : key)
                .matches()) {
            inputs = Set.of(new AbstractValue.Varying(site));
        }
        for (CallArgument argument : call.arguments()) {
            if (run.place != null && !prints && "/dev/stdin".equals(argument.constant())) {
                run.report(CopyFinding.of(argument.site(), DifferenceWarning.INPUT_FILE, "/dev/stdin"));
            }
        }
        if (owner.equals("java.io.PrintStream") && !call.isConstructor()) {
            run.classes.noteEffect(site);
        }
        if (call.isConstructor()) {
            for (SimulatedObject object : AbstractValue.objects(self)) {
                heap.put(object, Slot.ELEMENT, inputs);
                heap.put(object, Slot.TARGET, streamsIn(data));
            }
            return Set.of();
        }
        Set<AbstractValue> state = AbstractValue.union(AbstractValue.derived(self), access(call, inputs));
        if (run.program.isSubtype(call.type(), "java.lang.Appendable") && !self.isEmpty()) {
            return self;
        }
        Set<AbstractValue> derived = AbstractValue.derived(AbstractValue.union(inputs, state));
        Set<AbstractValue> made = heap.instances.foreign(call.type());
        AbstractValue.objects(made).forEach(object -> heap.put(object, Slot.ELEMENT, derived));
        return AbstractValue.union(made, derived);
    }

    private Set<AbstractValue> readArguments(SimulatedCall call, Set<AbstractValue> data) {
        return JdkChangeHeuristics.fillsArray(call.name())
                        || ProductClasses.has(call.owner().toString())
                ? Set.of()
                : heap.readAll(data, call.site());
    }

    /** A stream that wraps another changes that one too. */
    private Set<AbstractValue> streamsIn(Set<AbstractValue> data) {
        Set<AbstractValue> streams = new LinkedHashSet<>();
        AbstractValue.objects(data).stream()
                .filter(object -> run.program.isSubtype(object.type, "java.io.Closeable"))
                .forEach(streams::add);
        return streams;
    }

    private Set<AbstractValue> access(SimulatedCall call, Set<AbstractValue> inputs) {
        SourceSite site = call.site();
        String name = call.name();
        boolean isSole = call.use() == SimulatedCall.Use.EFFECT;
        for (int i = 0; i < call.arguments().size() && JdkChangeHeuristics.fillsArray(name); i++) {
            if (call.parameterType(i).getKind() == TypeKind.ARRAY) {
                heap.store(call.argument(i), Slot.ELEMENT, Subscript.ALL, Set.of(), site, isSole);
            }
        }
        Set<AbstractValue> self = new LinkedHashSet<>(AbstractValue.objects(call.receivers()));
        self.removeIf(value -> value instanceof SimulatedObject object && (object.code != null || object.isRemote));
        boolean resets = name.matches("setSeed|reset|setTime|setTimeInMillis")
                || (name.equals("setLength")
                        && Objects.equals(call.arguments().get(0).constant(), 0));
        if (resets) {
            heap.store(self, Slot.ELEMENT, Subscript.ALL, inputs, site, isSole);
            return Set.of();
        }
        Set<AbstractValue> state = heap.load(self, Slot.ELEMENT, Subscript.ANY, site);
        boolean isVoid = call.method().getReturnType().getKind() == TypeKind.VOID;
        if (JdkChangeHeuristics.changesReceiver(call.owner().toString(), name, isVoid)
                && !ProductClasses.has(call.owner().toString())) {
            heap.change(self, Slot.ELEMENT, site, isSole);
            AbstractValue.objects(self).forEach(object -> heap.put(object, Slot.ELEMENT, inputs));
            heap.change(heap.reach(heap.peek(self, Slot.TARGET)), Slot.ELEMENT, site, false);
        }
        return AbstractValue.derived(state);
    }

    private void lookUp(SimulatedCall call, String name) {
        for (TypeElement type : run.index.classes.keySet()) {
            if (call.name().equals("forName")
                    && run.program.elements.getBinaryName(type).contentEquals(name)) {
                run.classes.initialize(type);
            }
            ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                    .filter(field -> ProgramModel.isStatic(field)
                            && field.getSimpleName().contentEquals(name))
                    .forEach(lookedUp::add);
        }
    }

    /** Reflection and handles act on their first argument, at a field that the run does not know. */
    private Set<AbstractValue> accessField(SimulatedCall call) {
        Set<AbstractValue> target = call.argument(0);
        if (call.method().isVarArgs()) {
            target = new LinkedHashSet<>(AbstractValue.objects(heap.peek(target, Slot.ELEMENT)).stream()
                    .limit(1)
                    .toList());
        }
        if (!call.name().matches("set[A-Z]?\\w*|lazySet")) {
            heap.readAll(target, call.site());
        }
        if (JdkChangeHeuristics.changesReceiver("", call.name(), false)) {
            heap.change(target, Slot.WHOLE, call.site(), false);
            if (AbstractValue.objects(target).isEmpty()) {
                lookedUp.forEach(variable -> run.classes.noteAssignment(variable, call.site()));
            }
        }
        return heap.instances.foreign(call.type());
    }
}
