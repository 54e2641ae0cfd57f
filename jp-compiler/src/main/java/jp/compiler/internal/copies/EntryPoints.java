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
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.library.LibraryModels;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.copies.program.SourceBody;
import jp.compiler.internal.copies.run.Simulation;
import org.jspecify.annotations.Nullable;

/**
 * Starts the run at each {@code main}, and then at the code that unseen callers can reach, with arguments that it makes
 * up. In a compilation that is only a part of a program, that is all code.
 */
final class EntryPoints {
    private static final Set<String> HOOKS =
            Set.of("writeObject", "readObject", "writeReplace", "readResolve", "writeExternal", "readExternal");

    private final Simulation run;
    private final ProgramIndex index;
    private final List<ExecutableElement> methods = new ArrayList<>();
    private final Map<TypeElement, SimulatedObject> receivers = new HashMap<>();

    private final Set<Tree> tried = new HashSet<>();

    EntryPoints(Simulation run) {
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
        return methods.stream().anyMatch(EntryPoints::isMain)
                && index.named.stream().noneMatch(LibraryModels::isReflective);
    }

    void enterAll() {
        enterWhere(method -> isMain(method) && isUnused(method));
        enterWhere(EntryPoints::isMain);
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
                        .noneMatch(
                                above -> index.named.contains(above) && !CopyKinds.isJdk(ProgramModel.ownerOf(above)));
    }

    /**
     * Whether code without source may call it, as a map calls {@code hashCode}, or a call whose receiver the run has
     * lost track of. The run must have made an object that has it.
     */
    private boolean isCallback(ExecutableElement method) {
        TypeElement owner = ProgramModel.ownerOf(method);
        return run.heap.instances.createdClasses.stream()
                        .anyMatch(type -> run.program.supertypes(type).contains(owner))
                && (isHook(method)
                        || index.overriddenBy(method).stream()
                                .anyMatch(above -> run.calls.named.contains(above)
                                        || !index.classes.containsKey(ProgramModel.ownerOf(above))));
    }

    /** As a test or a benchmark is. */
    private static boolean isForFramework(ExecutableElement method) {
        return method.getAnnotationMirrors().stream()
                .anyMatch(mirror -> !mirror.getAnnotationType().toString().matches("(java|jp|karmi|lombok)\\..*"));
    }

    private void enterWhere(Predicate<ExecutableElement> isWanted) {
        for (ExecutableElement method : methods) {
            SourceBody body = Objects.requireNonNull(index.bodyOf(method));
            if (!run.methods.hasRun(body) && isWanted.test(method) && tried.add(body.tree())) {
                enter(method, body.site());
            }
        }
    }

    private void enter(ExecutableElement method, SourceSite site) {
        TypeElement owner = ProgramModel.ownerOf(method);
        run.classes.initialize(owner);
        SimulatedCall call = madeUp(method, site);
        if (ProgramModel.isStatic(method)) {
            finish(null, site, () -> run.calls.direct(call));
            return;
        }
        SimulatedObject receiver = call.isConstructor() ? null : receivers.get(owner);
        if (receiver == null) {
            receiver = run.heap.instances.create(owner.asType());
            receivers.putIfAbsent(owner, receiver);
        }
        receiver.isForeign = !call.isConstructor();
        receiver.isExposed = true;
        Set<AbstractValue> self = Set.of(receiver);
        // The hooks that write an object run at the sender.
        boolean writes = isHook(method) && call.name().startsWith("write");
        Set<TypeElement> copied = writes ? run.heap.instances.copiedFromAnyNode : run.heap.instances.copiedClasses;
        boolean travels = isCallback(method)
                && copied.stream().anyMatch(type -> run.program.supertypes(type).contains(owner));
        finish(receiver.isRemote || travels ? receiver : null, site, () -> run.calls.direct(call.on(self)));
    }

    private SimulatedCall madeUp(ExecutableElement method, SourceSite site) {
        List<CallArgument> arguments = method.getParameters().stream()
                .map(parameter -> new CallArgument(run.heap.instances.foreign(parameter.asType()), site))
                .toList();
        return new SimulatedCall(site, method, Set.of(), arguments, method.getReturnType(), SimulatedCall.Use.RESULT);
    }

    /** A lambda that was sent to a remote object is run as its copy. */
    private void enterClosures() {
        for (SimulatedObject closure : List.copyOf(run.closures.made.values())) {
            SourceSite code = Objects.requireNonNull(closure.code);
            ExecutableElement method = run.kinds.functionOf(closure.type);
            if (method != null && !run.methods.hasRun(index.bodyOf(code.tree())) && tried.add(code.tree())) {
                SimulatedObject copy = closure.firstCopy();
                SimulatedCall call = madeUp(method, code).on(Set.of(copy == null ? closure : copy));
                finish(
                        copy == null ? run.closures.placeOf(closure) : copy,
                        code,
                        () -> run.calls.virtual(call, false, null));
            }
        }
    }

    /** The unseen caller reads the result. */
    private void finish(@Nullable SimulatedObject place, SourceSite site, Supplier<Set<AbstractValue>> code) {
        Set<AbstractValue> result = run.at(place, code);
        run.threads.joinAll();
        run.heap.readAll(result, site);
    }
}
