package jp.compiler.internal.copies.run;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.copies.heap.Branch;
import jp.compiler.internal.copies.heap.Copy;
import jp.compiler.internal.copies.heap.Finding;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.text.Difference;

/** Copies what enters and leaves a remote object. */
public final class RemoteCalls {
    /** The methods that were called so that their result was copied. */
    public final Set<ExecutableElement> called = new HashSet<>();

    /** Counts the calls and the uses of remote fields. */
    public long count;

    /** Counts the exceptions that were thrown once a call had changed a copy. */
    long abortedChanges;

    private long innermostStarted = Long.MAX_VALUE;
    private final Run run;

    RemoteCalls(Run run) {
        this.run = run;
    }

    public static String nameOf(Element member) {
        Name owner = Program.ownerOf(member).getSimpleName();
        return member.getKind() == ElementKind.CONSTRUCTOR ? "new " + owner : owner + "." + member.getSimpleName();
    }

    /**
     * Copies the arguments, runs the code, and copies its result.
     *
     * @param owner the remote object or class on whose node the code runs
     */
    public Set<Value> call(Call call, Instance owner, Function<Call, Set<Value>> code) {
        count++;
        called.add(call.method());
        long started = run.timeline.tick();
        Map<Instance, Instance> graph = new HashMap<>();
        List<Argument> copies = new ArrayList<>();
        for (Argument argument : call.arguments()) {
            copies.add(argument.with(send(argument, call.parameterType(copies.size()), nameOf(call.method()), graph)));
        }
        if (call.use() == Call.Use.EFFECT && !call.isConstructor()) {
            run.classes.noteEffect(call.site());
        }
        int thrown = run.thrown.size();
        int exceptions = run.exceptions.size();
        long outerStarted = innermostStarted;
        innermostStarted = started;
        Set<Value> result = run.at(run.classes.isHolder(owner) ? null : owner, () -> code.apply(call.with(copies)));
        innermostStarted = outerStarted;
        // What an exception holds was stored in the branch that threw it.
        List<Branch> throwing = run.thrown.subList(thrown, run.thrown.size());
        throwing.forEach(branch -> branch.hidden = false);
        run.exceptions
                .subList(exceptions, run.exceptions.size())
                .replaceAll(values -> carriesData(values) ? copyBack(values, call, owner, started) : values);
        throwing.forEach(branch -> branch.hidden = true);
        if (call.use() == Call.Use.EFFECT) {
            return Set.of();
        }
        if (!run.program.isSubtype(call.type(), "java.util.stream.BaseStream")) {
            checkType(call.method().getReturnType(), call.site());
        }
        return hasCopied(result) ? copyBack(result, call, owner, started) : result;
    }

    void noteThrow(Set<Value> exceptions) {
        run.exceptions.add(exceptions);
        abortedChanges += run.timeline.lastChangeToCopy > innermostStarted ? 1 : 0;
    }

    private boolean carriesData(Set<Value> exceptions) {
        return Value.objects(exceptions).stream()
                .anyMatch(exception ->
                        !Value.objects(run.heap.contents(exception)).isEmpty());
    }

    private Set<Value> copyBack(Set<Value> result, Call call, Instance owner, long started) {
        Copy copy = run.heap.instances.newCopy(call.site(), null, new HashMap<>());
        if (!call.method().equals(call.site().unit().element(call.site().tree()))) {
            copy.label = "the result of " + nameOf(call.method());
        }
        copy.callStarted = started;
        copy.kept = new HashSet<>(Value.objects(run.heap.reach(run.heap.contents(owner))));
        return run.heap.instances.copy(result, copy);
    }

    /** Copies a value that is assigned at the end of a path. */
    Set<Value> send(Argument argument, TypeMirror type, String receiver) {
        return send(argument, type, receiver, new HashMap<>());
    }

    private Set<Value> send(Argument argument, TypeMirror type, String receiver, Map<Instance, Instance> graph) {
        Tree tree = argument.site().tree() instanceof ExpressionTree expression ? Unit.withoutCasts(expression) : null;
        if (tree != null && tree.getKind() != Tree.Kind.NULL_LITERAL) {
            checkType(type, argument.site());
        }
        if (!hasCopied(argument.values())) {
            return argument.values();
        }
        Copy copy = run.heap.instances.newCopy(argument.site(), receiver, graph);
        copy.isFromNodeZero = run.place == null;
        boolean isPassedOn = tree instanceof MemberReferenceTree
                && Value.objects(argument.values()).stream().allMatch(object -> object.code == null);
        copy.label = isPassedOn ? "its argument" : null;
        copy.isMadeForCall = tree instanceof NewClassTree || tree instanceof NewArrayTree;
        run.sharedObjects.sent(argument.values(), copy);
        return run.heap.instances.copy(argument.values(), copy);
    }

    /** The value of an expression, which is a copy if the expression is a path. */
    Set<Value> fetch(Operand operand, Site site, TypeMirror type) {
        if (operand.owner() == null) {
            return operand.values();
        }
        count++;
        checkType(type, site);
        return hasCopied(operand.values())
                ? run.heap.instances.copy(operand.values(), run.heap.instances.newCopy(site, null, new HashMap<>()))
                : operand.values();
    }

    /** Of an array that was made just now at the owner, only the elements have originals that matter. */
    Set<Value> fetchFresh(Operand arrays, Site site) {
        List<Instance> made = Value.objects(arrays.values());
        if (arrays.owner() == null || made.isEmpty()) {
            return arrays.values();
        }
        Operand elements = new Operand(run.heap.peek(arrays.values(), Slot.ELEMENT), arrays.owner());
        return run.holderOf(made.get(0).type, fetch(elements, site, made.get(0).type));
    }

    private static boolean hasCopied(Set<Value> values) {
        return Value.objects(values).stream().anyMatch(Instance::isCopied);
    }

    private void checkType(TypeMirror type, Site site) {
        TypeElement element = run.program.classOf(type);
        if (element != null && run.kinds.isUncopyable(type) && !run.index.mayBeRemote(element)) {
            run.report(Finding.of(site, Difference.UNCOPYABLE, site.quote(), element.getSimpleName()));
        }
    }
}
