package jp.compiler.internal.copies.library;

import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Finding;
import jp.compiler.internal.copies.heap.Heap;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.JdkMethods;
import jp.compiler.internal.copies.run.Argument;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;
import jp.compiler.internal.text.Difference;
import karmi.reference.internal.Product;

/** The rest of the JDK. An object's state is one variable, which a method reads and may change. */
final class JdkObjects {
    /** The methods whose result differs between nodes or runs, by the simple name of their class. */
    private static final Pattern VARYING = Pattern.compile("(Strict)?Math\\.random|UUID\\.randomUUID|\\w+\\.now"
            + "|System\\.(nanoTime|currentTimeMillis|identityHashCode)|ThreadLocalRandom\\.current|SecureRandom\\..*"
            + "|Runtime\\.(availableProcessors|\\w+Memory)|ProcessHandle\\.current|InetAddress\\.getLocalHost"
            + "|Files?\\.createTemp\\w+|DistributedRuntime\\.getMachineID|RandomGenerator\\.(of|getDefault)"
            + "|(Random|SplittableRandom|Date|GregorianCalendar)\\.<init>\\(\\)|Calendar\\.getInstance");

    private static final Pattern ACCESSORS =
            Pattern.compile("java\\.lang\\.(reflect\\.(Field|Array)|invoke\\.VarHandle)|.*FieldUpdater");

    private final Run run;
    private final Heap heap;
    private final Callbacks callbacks;

    /** The static variables with a name that the program has given to reflection. */
    private final Set<Element> lookedUp = new LinkedHashSet<>();

    JdkObjects(Run run, Callbacks callbacks) {
        this.run = run;
        this.heap = run.heap;
        this.callbacks = callbacks;
    }

    Set<Value> call(Call call) {
        String owner = call.owner().toString();
        Site site = call.site();
        Set<Value> self = call.receivers();
        Set<Value> data = callbacks.dataOf(call);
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
            Set<Value> parts = new LinkedHashSet<>(callbacks.functionsOf(call).keySet());
            parts.addAll(self);
            return parts;
        }
        boolean prints = call.name().matches("print.*|format.*|append|valueOf|log.*|info|warn.*|debug|error");
        Set<Value> inputs =
                Value.union(Value.derived(data), prints ? run.calls.print(data, site) : readArguments(call, data));
        inputs = Value.union(inputs, Value.derived(callbacks.once(call, Set.of())));
        String key = call.owner().getSimpleName() + "." + call.name();
        if (VARYING.matcher(call.isConstructor() && call.arguments().isEmpty() ? key + "()" : key)
                .matches()) {
            inputs = Set.of(new Value.Varying(site));
        }
        for (Argument argument : call.arguments()) {
            if (run.place != null && !prints && "/dev/stdin".equals(argument.constant())) {
                run.report(Finding.of(argument.site(), Difference.INPUT_FILE, "/dev/stdin"));
            }
        }
        if (owner.equals("java.io.PrintStream") && !call.isConstructor()) {
            run.classes.noteEffect(site);
        }
        if (call.isConstructor()) {
            for (Instance object : Value.objects(self)) {
                heap.put(object, Slot.ELEMENT, inputs);
                heap.put(object, Slot.TARGET, streamsIn(data));
            }
            return Set.of();
        }
        Set<Value> state = Value.union(Value.derived(self), access(call, inputs));
        if (run.program.isSubtype(call.type(), "java.lang.Appendable") && !self.isEmpty()) {
            return self;
        }
        Set<Value> derived = Value.derived(Value.union(inputs, state));
        Set<Value> made = heap.instances.foreign(call.type());
        Value.objects(made).forEach(object -> heap.put(object, Slot.ELEMENT, derived));
        return Value.union(made, derived);
    }

    private Set<Value> readArguments(Call call, Set<Value> data) {
        return JdkMethods.fillsArray(call.name()) || Product.has(call.owner().toString())
                ? Set.of()
                : heap.readAll(data, call.site());
    }

    /** A stream that wraps another changes that one too. */
    private Set<Value> streamsIn(Set<Value> data) {
        Set<Value> streams = new LinkedHashSet<>();
        Value.objects(data).stream()
                .filter(object -> run.program.isSubtype(object.type, "java.io.Closeable"))
                .forEach(streams::add);
        return streams;
    }

    private Set<Value> access(Call call, Set<Value> inputs) {
        Site site = call.site();
        String name = call.name();
        boolean isSole = call.use() == Call.Use.EFFECT;
        for (int i = 0; i < call.arguments().size() && JdkMethods.fillsArray(name); i++) {
            if (call.parameterType(i).getKind() == TypeKind.ARRAY) {
                heap.store(call.argument(i), Slot.ELEMENT, Subscript.ALL, Set.of(), site, isSole);
            }
        }
        Set<Value> self = new LinkedHashSet<>(Value.objects(call.receivers()));
        self.removeIf(value -> value instanceof Instance object && (object.code != null || object.isRemote));
        boolean resets = name.matches("setSeed|reset|setTime|setTimeInMillis")
                || (name.equals("setLength")
                        && Objects.equals(call.arguments().get(0).constant(), 0));
        if (resets) {
            heap.store(self, Slot.ELEMENT, Subscript.ALL, inputs, site, isSole);
            return Set.of();
        }
        Set<Value> state = heap.load(self, Slot.ELEMENT, Subscript.ANY, site);
        boolean isVoid = call.method().getReturnType().getKind() == TypeKind.VOID;
        if (JdkMethods.changesReceiver(call.owner().toString(), name, isVoid)
                && !Product.has(call.owner().toString())) {
            heap.change(self, Slot.ELEMENT, site, isSole);
            Value.objects(self).forEach(object -> heap.put(object, Slot.ELEMENT, inputs));
            heap.change(heap.reach(heap.peek(self, Slot.TARGET)), Slot.ELEMENT, site, false);
        }
        return Value.derived(state);
    }

    private void lookUp(Call call, String name) {
        for (TypeElement type : run.index.classes.keySet()) {
            if (call.name().equals("forName")
                    && run.program.elements.getBinaryName(type).contentEquals(name)) {
                run.classes.initialize(type);
            }
            ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                    .filter(field ->
                            Program.isStatic(field) && field.getSimpleName().contentEquals(name))
                    .forEach(lookedUp::add);
        }
    }

    /** Reflection and handles act on their first argument, at a field that the run does not know. */
    private Set<Value> accessField(Call call) {
        Set<Value> target = call.argument(0);
        if (call.method().isVarArgs()) {
            target = new LinkedHashSet<>(Value.objects(heap.peek(target, Slot.ELEMENT)).stream()
                    .limit(1)
                    .toList());
        }
        if (!call.name().matches("set[A-Z]?\\w*|lazySet")) {
            heap.readAll(target, call.site());
        }
        if (JdkMethods.changesReceiver("", call.name(), false)) {
            heap.change(target, Slot.WHOLE, call.site(), false);
            if (Value.objects(target).isEmpty()) {
                lookedUp.forEach(variable -> run.classes.noteAssignment(variable, call.site()));
            }
        }
        return heap.instances.foreign(call.type());
    }
}
