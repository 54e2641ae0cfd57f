package jp.compiler.internal.warn;

import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Mutators;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.warn.Ref.Step;

/** Writes the summary of a method that has no source. One that it does not know reads all that it is given. */
final class Library {
    private static final Set<String> MONITOR_METHODS = Set.of("wait", "notify", "notifyAll");
    private static final Set<String> WAITS =
            Set.of("wait", "sync", "await", "awaitUninterruptibly", "arriveAndAwaitAdvance", "awaitAdvance");

    /** The methods of containers that change them, beyond those that {@link Mutators} knows. */
    private static final List<String> CHANGES = List.of(
            "add",
            "put",
            "set",
            "remove",
            "take",
            "drainTo",
            "transfer",
            "write",
            "reset",
            "increment",
            "decrement",
            "accumulate",
            "getAnd",
            "compareAnd",
            "weakCompareAnd",
            "lazySet",
            "update",
            "sumThenReset");

    private static final Set<String> AWAITS_RESULT = Set.of("get", "join");
    private static final Set<String> BIT_OPERATIONS = Set.of("and", "andNot", "or", "xor");
    private static final Set<String> FILLS =
            Set.of("read", "readFully", "readNBytes", "nextBytes", "getChars", "drainTo", "toArray", "copyInto");

    private static final Set<String> HELPERS =
            Set.of("java.util.Arrays", "java.util.Collections", "java.util.Objects", "java.lang.System");

    /** These give another container with the same elements. */
    private static final Set<String> SHALLOW_COPIES = Set.of("clone", "copyOf", "copyOfRange", "toArray", "toList");

    private static final List<String> TASK_METHODS = List.of("run", "call", "compute");

    private final Flow flow;
    private final Program program;
    private final Kinds kinds;
    private final Body body;
    private final ExecutableElement method;
    private final String name;
    private final Summary summary = new Summary();

    Library(Flow flow, Body body, ExecutableElement method) {
        this.flow = flow;
        this.program = flow.program;
        this.kinds = flow.kinds;
        this.body = body;
        this.method = method;
        this.name = method.getSimpleName().toString();
    }

    /** Whether a container no longer holds what this method returns. */
    static boolean removes(Body method) {
        String name = method.member == null ? "" : method.member.getSimpleName().toString();
        return name.startsWith("remove") || name.startsWith("poll") || name.startsWith("take") || name.equals("pop");
    }

    Summary summarize() {
        TypeMirror owner = body.owner.asType();
        boolean jdk = Kinds.isJdk(body.owner);
        summary.waits = WAITS.contains(name);
        summary.createsRemote = Program.isNamed(body.owner, "jp.sync.BarrierFactory");
        if (Program.isNamed(body.owner, "java.lang.Object") && MONITOR_METHODS.contains(name)) {
            change(flow.self, Step.MONITOR);
        } else if (name.equals("clone") && !body.isStatic) {
            summary.read(flow.self.child(Step.ELEMENT));
            giveHolderOf(flow.self.child(Step.ELEMENT));
        } else if (name.equals("getClass") || isAccessor() || isAbstractInProgram()) {
            return summary;
        } else if (jdk && body.isStatic && (HELPERS.contains(body.owner.toString()) || kinds.isContainer(owner))) {
            helper();
        } else if (jdk && (kinds.isContainer(owner) || Program.isNamed(body.owner, "java.lang.Iterable"))) {
            container();
        } else if (jdk && !body.isStatic && kinds.isSynchronizer(owner)) {
            if (!body.isConstructor()) {
                change(flow.self, Step.MONITOR);
            }
            if (kinds.isLock(method.getReturnType())) {
                // A view, such as the read lock of a read-write lock, is part of its object.
                summary.result = Set.of(flow.self);
            }
        } else {
            unknown(jdk);
        }
        if (jdk && program.isSubtype(owner, "java.util.concurrent.Future") && AWAITS_RESULT.contains(name)) {
            // In a program with remote objects, that is most likely the result of a remote call.
            summary.result = Set.of(Ref.arrival());
        }
        if (jdk && FILLS.contains(name) && !body.isStatic) {
            for (Ref parameter : body.parameters) {
                change(parameter, Step.ELEMENT);
            }
        }
        return summary;
    }

    /** Its overriders say what it does. */
    private boolean isAbstractInProgram() {
        return method.getModifiers().contains(Modifier.ABSTRACT)
                && !Kinds.isJdk(body.owner)
                && !flow.index.overridersOf(method).isEmpty();
    }

    private boolean isAccessor() {
        if (body.owner.getKind() == ElementKind.RECORD && body.parameters.isEmpty()) {
            for (Element field : body.owner.getEnclosedElements()) {
                if (field.getKind() == ElementKind.FIELD
                        && field.getSimpleName().contentEquals(name)) {
                    summary.read(flow.self.child(field));
                    summary.result = Set.of(flow.self.child(field));
                    return true;
                }
            }
        }
        return false;
    }

    private void helper() {
        List<Ref> parameters = body.parameters;
        boolean fills = name.equals("fill") || name.equals("arraycopy") || name.endsWith("etAll");
        boolean wraps = kinds.isContainer(method.getReturnType()) || name.startsWith("requireNonNull");
        for (int i = 0; i < parameters.size(); i++) {
            Ref parameter = parameters.get(i);
            if (Mutators.changesArgument(method, i)) {
                change(parameter, Step.ELEMENT);
                if (!fills) {
                    summary.read(parameter.child(Step.ELEMENT));
                }
            } else if (name.equals("arraycopy") || SHALLOW_COPIES.contains(name)) {
                summary.read(parameter.child(Step.ELEMENT));
            } else if (!wraps) {
                summary.read(parameter.child(Step.ALL));
            }
        }
        if (parameters.isEmpty()) {
            return;
        }
        if (name.equals("arraycopy")) {
            summary.heap.store(
                    parameters.get(2).child(Step.ELEMENT),
                    Set.of(parameters.get(0).child(Step.ELEMENT)));
        } else if (SHALLOW_COPIES.contains(name)) {
            giveHolderOf(parameters.get(0).child(Step.ELEMENT));
        } else if (wraps && (!isElement(0) || name.startsWith("requireNonNull"))) {
            summary.result = Set.of(parameters.get(0));
        } else if (wraps) {
            giveHolderOf(parameters.toArray(new Ref[0]));
        }
    }

    private void container() {
        Ref contents = flow.self.child(Step.ELEMENT);
        TypeMirror owner = body.owner.asType();
        boolean stream = program.isSubtype(owner, "java.util.stream.BaseStream");
        boolean isMap = program.isSubtype(owner, "java.util.Map");
        boolean changes = !stream && changesContainer();
        if (changes) {
            change(flow.self, Step.ELEMENT);
        }
        if (!body.isConstructor() && !(changes && onlyAdds())) {
            summary.read(readsWhole(stream) ? flow.self.child(Step.ALL) : contents);
        }
        for (int i = 0; i < body.parameters.size(); i++) {
            Ref parameter = body.parameters.get(i);
            boolean takes = changes || body.isConstructor();
            // What is changed through a map is nearly always a value, so its keys are not followed.
            if (takes && isElement(i) && !(i == 0 && body.parameters.size() > 1 && isMap)) {
                summary.heap.store(contents, Set.of(parameter));
            } else if (takes && (body.isConstructor() || name.equals("addAll") || name.equals("putAll"))) {
                summary.read(parameter.child(Step.ELEMENT));
                summary.heap.store(contents, Set.of(parameter.child(Step.ELEMENT)));
            } else if (!FILLS.contains(name)) {
                summary.read(parameter.child(Step.ALL));
            }
        }
        if (SHALLOW_COPIES.contains(name)) {
            giveHolderOf(contents);
        } else if (Program.isNamed(body.owner, "java.util.Map.Entry")) {
            // A map's entry and its value are one object here.
            summary.result = Set.of(flow.self);
            if (changes) {
                summary.write(flow.self, Write.IN_LIBRARY);
            }
        } else if (method.getReturnType().getKind() == TypeKind.TYPEVAR) {
            summary.result = stream ? Set.of() : Set.of(contents);
        } else if (kinds.isContainer(method.getReturnType()) && !maps()) {
            summary.result = Set.of(flow.self);
        }
    }

    private boolean maps() {
        return name.startsWith("map") || name.startsWith("flatMap");
    }

    /** A stream's elements are followed through the steps that pass them on, and count as read at any other. */
    private boolean readsWhole(boolean stream) {
        if (stream) {
            return maps() || !(kinds.isLazy(method.getReturnType()) || name.startsWith("forEach"));
        }
        return name.equals("toString") || name.equals("equals");
    }

    private boolean changesContainer() {
        if (Mutators.changesReceiver(program, method) || BIT_OPERATIONS.contains(name)) {
            return true;
        }
        if (body.owner.getSimpleName().toString().endsWith("Random")) {
            return name.startsWith("next") || name.equals("setSeed");
        }
        for (String start : CHANGES) {
            if (name.startsWith(start)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the call is no reason to think that the caller looks at the contents. */
    private boolean onlyAdds() {
        return name.equals("add") || name.equals("put") || name.equals("append") || name.equals("clear");
    }

    private void unknown(boolean jdk) {
        boolean harmless = Program.isNamed(body.owner, "java.lang.Object");
        if (!body.isStatic && !body.isConstructor()) {
            boolean task = kinds.isTask(body.owner.asType());
            if (!task) {
                summary.read(flow.self.child(Step.ALL));
            } else if (name.equals("start") || name.equals("fork") || name.equals("invoke")) {
                run(flow.self);
            }
            if (name.length() > 3 && name.startsWith("set") && !task) {
                change(flow.self, Step.ELEMENT);
            } else if (!harmless) {
                change(flow.self, Step.UNKNOWN);
            }
        }
        for (int i = 0; i < body.parameters.size(); i++) {
            Ref parameter = body.parameters.get(i);
            if (kinds.isTask(method.getParameters().get(i).asType())) {
                run(parameter);
            } else {
                summary.read(parameter.child(Step.ALL));
            }
            if (!jdk) {
                change(parameter, Step.UNKNOWN);
            }
        }
    }

    /** Any of the program's tasks may be meant. Their fields tell them apart once the object is known. */
    private void run(Ref task) {
        for (String entry : TASK_METHODS) {
            for (Body target : flow.index.named(entry)) {
                if (target.parameters.isEmpty()
                        && kinds.isTask(target.owner.asType())
                        && !program.isRemote(target.owner)) {
                    Summary effects = flow.summaryOf(target);
                    for (Ref read : effects.reads) {
                        if (read.root == flow.self) {
                            summary.read(read.moved(flow.self, task));
                        }
                    }
                    effects.writes.forEach((variable, write) -> {
                        if (variable.root == flow.self) {
                            summary.write(variable.moved(flow.self, task), write);
                        }
                    });
                    summary.waits |= effects.waits;
                }
            }
        }
    }

    private boolean isElement(int parameter) {
        return method.getParameters().get(parameter).asType().getKind() == TypeKind.TYPEVAR;
    }

    private void change(Ref object, Step step) {
        summary.write(object.child(step), Write.IN_LIBRARY);
    }

    private void giveHolderOf(Ref... elements) {
        Ref holder = new Ref(Ref.Kind.NEW, null);
        for (Ref element : elements) {
            summary.heap.store(holder.child(Step.ELEMENT), Set.of(element));
        }
        summary.result = Set.of(holder);
    }
}
