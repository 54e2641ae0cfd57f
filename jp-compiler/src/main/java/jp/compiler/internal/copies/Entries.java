package jp.compiler.internal.copies;

import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.library.Library;
import jp.compiler.internal.copies.program.Body;
import jp.compiler.internal.copies.program.Index;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.copies.run.Argument;
import jp.compiler.internal.copies.run.Call;
import jp.compiler.internal.copies.run.Run;
import org.jspecify.annotations.Nullable;

/**
 * Starts the run at each {@code main}, and then at the code that unseen callers can reach, with arguments that it makes
 * up. In a compilation that is only a part of a program, that is all code.
 */
final class Entries {
    private static final Set<String> HOOKS =
            Set.of("writeObject", "readObject", "writeReplace", "readResolve", "writeExternal", "readExternal");

    private final Run run;
    private final Index index;
    private final List<ExecutableElement> methods = new ArrayList<>();
    private final Map<TypeElement, Instance> receivers = new HashMap<>();

    private final Set<Tree> tried = new HashSet<>();

    Entries(Run run) {
        this.run = run;
        this.index = run.index;
        index.classes.values().forEach(declared -> methods.addAll(declared.methods()));
        methods.sort(Comparator.comparing(method -> method.getKind() != ElementKind.CONSTRUCTOR));
    }

    static boolean isHook(Element member) {
        return HOOKS.contains(member.getSimpleName().toString());
    }

    private static boolean isMain(ExecutableElement method) {
        return method.getSimpleName().contentEquals("main")
                && method.getReturnType().getKind() == TypeKind.VOID
                && method.getParameters().stream()
                        .allMatch(parameter -> parameter.asType().toString().matches("java.lang.String(\\[]|...)"));
    }

    /** Whether the compilation is a program, and not a part of one. */
    boolean isWhole() {
        return methods.stream().anyMatch(Entries::isMain)
                && index.named.stream().noneMatch(Library::isReflective);
    }

    void enterAll() {
        enterWhere(method -> isMain(method) && isUnused(method));
        enterWhere(Entries::isMain);
        run.heap.followsUnseenCode = true;
        if (!isWhole()) {
            enterWhere(this::isUnused);
            enterWhere(method -> true);
        }
        for (int before = -1; before < tried.size(); ) {
            before = tried.size();
            enterWhere(method -> isCallback(method) || isForFramework(method));
            enterClosures();
        }
    }

    private boolean isUnused(ExecutableElement method) {
        return !index.named.contains(method)
                && index.overriddenBy(method).stream()
                        .noneMatch(above -> index.named.contains(above) && !Kinds.isJdk(Program.ownerOf(above)));
    }

    /**
     * Whether code without source may call it, as a map calls {@code hashCode}, or a call whose receiver the run has
     * lost track of. The run must have made an object that has it.
     */
    private boolean isCallback(ExecutableElement method) {
        TypeElement owner = Program.ownerOf(method);
        return run.heap.instances.createdClasses.stream()
                        .anyMatch(type -> run.program.supertypes(type).contains(owner))
                && (isHook(method)
                        || index.overriddenBy(method).stream()
                                .anyMatch(above -> run.calls.named.contains(above)
                                        || !index.classes.containsKey(Program.ownerOf(above))));
    }

    /** As a test or a benchmark is. */
    private static boolean isForFramework(ExecutableElement method) {
        return method.getAnnotationMirrors().stream()
                .anyMatch(mirror -> !mirror.getAnnotationType().toString().matches("(java|jp|karmi|lombok)\\..*"));
    }

    private void enterWhere(Predicate<ExecutableElement> isWanted) {
        for (ExecutableElement method : methods) {
            Body body = Objects.requireNonNull(index.bodyOf(method));
            if (!run.methods.hasRun(body) && isWanted.test(method) && tried.add(body.tree())) {
                enter(method, body.site());
            }
        }
    }

    private void enter(ExecutableElement method, Site site) {
        TypeElement owner = Program.ownerOf(method);
        run.classes.initialize(owner);
        Call call = madeUp(method, site);
        if (Program.isStatic(method)) {
            finish(null, site, () -> run.calls.direct(call));
            return;
        }
        Instance receiver = call.isConstructor() ? null : receivers.get(owner);
        if (receiver == null) {
            receiver = run.heap.instances.create(owner.asType());
            receivers.putIfAbsent(owner, receiver);
        }
        receiver.isForeign = !call.isConstructor();
        receiver.isExposed = true;
        Set<Value> self = Set.of(receiver);
        // The hooks that write an object run at the sender.
        boolean writes = isHook(method) && call.name().startsWith("write");
        Set<TypeElement> copied = writes ? run.heap.instances.copiedFromAnyNode : run.heap.instances.copiedClasses;
        boolean travels = isCallback(method)
                && copied.stream().anyMatch(type -> run.program.supertypes(type).contains(owner));
        finish(receiver.isRemote || travels ? receiver : null, site, () -> run.calls.direct(call.on(self)));
    }

    private Call madeUp(ExecutableElement method, Site site) {
        List<Argument> arguments = method.getParameters().stream()
                .map(parameter -> new Argument(run.heap.instances.foreign(parameter.asType()), site))
                .toList();
        return new Call(site, method, Set.of(), arguments, method.getReturnType(), Call.Use.RESULT);
    }

    /** A lambda that was sent to a remote object is run as its copy. */
    private void enterClosures() {
        for (Instance closure : List.copyOf(run.closures.made.values())) {
            Site code = Objects.requireNonNull(closure.code);
            ExecutableElement method = run.kinds.functionOf(closure.type);
            if (method != null && !run.methods.hasRun(index.bodyOf(code.tree())) && tried.add(code.tree())) {
                Instance copy = closure.firstCopy();
                Call call = madeUp(method, code).on(Set.of(copy == null ? closure : copy));
                finish(
                        copy == null ? run.closures.placeOf(closure) : copy,
                        code,
                        () -> run.calls.virtual(call, false, null));
            }
        }
    }

    /** The unseen caller reads the result. */
    private void finish(@Nullable Instance place, Site site, Supplier<Set<Value>> code) {
        Set<Value> result = run.at(place, code);
        run.threads.joinAll();
        run.heap.readAll(result, site);
    }
}
