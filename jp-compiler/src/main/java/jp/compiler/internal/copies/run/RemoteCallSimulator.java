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
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.call.UncopiedOperand;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.CopyEvent;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SimulatedBranch;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.text.DifferenceWarning;

/** Copies what enters and leaves a remote object. */
public final class RemoteCallSimulator {
    private static final String EXECUTOR = CopyKinds.CONCURRENT + "ExecutorService";

    /** The methods that were called so that their result was copied. */
    public final Set<ExecutableElement> called = new HashSet<>();

    /** Counts the calls and the uses of remote fields. */
    public long count;

    /** Counts the exceptions that were thrown once a call had changed a copy. */
    long abortedChanges;

    private long innermostStarted = Long.MAX_VALUE;
    private final Simulation run;

    RemoteCallSimulator(Simulation run) {
        this.run = run;
    }

    public static String nameOf(Element member) {
        Name owner = ProgramModel.ownerOf(member).getSimpleName();
        return member.getKind() == ElementKind.CONSTRUCTOR ? "new " + owner : owner + "." + member.getSimpleName();
    }

    /**
     * Copies the arguments, runs the code, and copies its result.
     *
     * @param owner the remote object or class on whose node the code runs
     */
    public Set<AbstractValue> call(
            SimulatedCall call, SimulatedObject owner, Function<SimulatedCall, Set<AbstractValue>> code) {
        count++;
        called.add(call.method());
        long started = run.timeline.tick();
        Map<SimulatedObject, SimulatedObject> graph = new HashMap<>();
        List<CallArgument> copies = new ArrayList<>();
        for (CallArgument argument : call.arguments()) {
            copies.add(argument.with(send(argument, call.parameterType(copies.size()), nameOf(call.method()), graph)));
        }
        if (call.use() == SimulatedCall.Use.EFFECT && !call.isConstructor()) {
            run.classes.noteEffect(call.site());
        }
        int thrown = run.thrown.size();
        int exceptions = run.exceptions.size();
        long outerStarted = innermostStarted;
        innermostStarted = started;
        Set<AbstractValue> result =
                run.at(run.classes.isHolder(owner) ? null : owner, () -> code.apply(call.with(copies)));
        innermostStarted = outerStarted;
        // What an exception holds was stored in the branch that threw it.
        List<SimulatedBranch> throwing = run.thrown.subList(thrown, run.thrown.size());
        throwing.forEach(branch -> branch.hidden = false);
        run.exceptions
                .subList(exceptions, run.exceptions.size())
                .replaceAll(values -> carriesData(values) ? copyBack(values, call, owner, started) : values);
        throwing.forEach(branch -> branch.hidden = true);
        if (call.use() == SimulatedCall.Use.EFFECT) {
            return Set.of();
        }
        if (!run.program.isSubtype(call.type(), "java.util.stream.BaseStream")) {
            checkType(call.method().getReturnType(), call.site());
        }
        return hasCopied(result) ? copyBack(result, call, owner, started) : result;
    }

    void noteThrow(Set<AbstractValue> exceptions) {
        run.exceptions.add(exceptions);
        abortedChanges += run.timeline.lastChangeToCopy > innermostStarted ? 1 : 0;
    }

    private boolean carriesData(Set<AbstractValue> exceptions) {
        return AbstractValue.objects(exceptions).stream()
                .anyMatch(exception ->
                        !AbstractValue.objects(run.heap.contents(exception)).isEmpty());
    }

    private Set<AbstractValue> copyBack(
            Set<AbstractValue> result, SimulatedCall call, SimulatedObject owner, long started) {
        CopyEvent copy = run.heap.instances.newCopy(call.site(), null, new HashMap<>());
        if (!call.method().equals(call.site().unit().element(call.site().tree()))) {
            copy.label = "the result of " + nameOf(call.method());
        }
        copy.callStarted = started;
        copy.kept = new HashSet<>(AbstractValue.objects(run.heap.reach(run.heap.contents(owner))));
        return run.heap.instances.copy(result, copy);
    }

    /** Copies a task, or the items of a loop. */
    public Set<AbstractValue> sendTask(CallArgument task, String receiver) {
        count++;
        return send(
                task, run.program.elements.getTypeElement("java.lang.Object").asType(), receiver);
    }

    /** Copies what a task returns. Nothing keeps the task's own copies, so a change to the result is lost on nobody. */
    public Set<AbstractValue> resultOfTask(Set<AbstractValue> result, SourceSite site, long started) {
        if (!hasCopied(result)) {
            return result;
        }
        CopyEvent copy = run.heap.instances.newCopy(site, null, new HashMap<>());
        copy.label = "the task's result";
        copy.callStarted = started;
        return run.heap.instances.copy(result, copy);
    }

    /** Copies a value that is assigned at the end of a path. */
    Set<AbstractValue> send(CallArgument argument, TypeMirror type, String receiver) {
        return send(argument, type, receiver, new HashMap<>());
    }

    private Set<AbstractValue> send(
            CallArgument argument, TypeMirror type, String receiver, Map<SimulatedObject, SimulatedObject> graph) {
        Tree tree = argument.site().tree() instanceof ExpressionTree expression
                ? SourceUnit.withoutCasts(expression)
                : null;
        if (tree != null && tree.getKind() != Tree.Kind.NULL_LITERAL) {
            checkType(type, argument.site());
        }
        if (!hasCopied(argument.values())) {
            return argument.values();
        }
        CopyEvent copy = run.heap.instances.newCopy(argument.site(), receiver, graph);
        copy.isFromNodeZero = run.place == null;
        boolean isPassedOn = tree instanceof MemberReferenceTree
                && AbstractValue.objects(argument.values()).stream().allMatch(object -> object.code == null);
        copy.label = isPassedOn ? "its argument" : null;
        copy.isMadeForCall = tree instanceof NewClassTree || tree instanceof NewArrayTree;
        run.sharedObjects.sent(argument.values(), copy);
        return run.heap.instances.copy(argument.values(), copy);
    }

    /** The value of an expression, which is a copy if the expression is a path. */
    Set<AbstractValue> fetch(UncopiedOperand operand, SourceSite site, TypeMirror type) {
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
    Set<AbstractValue> fetchFresh(UncopiedOperand arrays, SourceSite site) {
        List<SimulatedObject> made = AbstractValue.objects(arrays.values());
        if (arrays.owner() == null || made.isEmpty()) {
            return arrays.values();
        }
        UncopiedOperand elements = new UncopiedOperand(run.heap.peek(arrays.values(), Slot.ELEMENT), arrays.owner());
        return run.holderOf(made.get(0).type, fetch(elements, site, made.get(0).type));
    }

    private static boolean hasCopied(Set<AbstractValue> values) {
        return AbstractValue.objects(values).stream().anyMatch(SimulatedObject::isCopied);
    }

    private void checkType(TypeMirror type, SourceSite site) {
        TypeElement element = run.program.classOf(type);
        if (element == null || !run.kinds.isUncopyable(type) || run.index.mayBeRemote(element)) {
            return;
        }
        if (run.program.isSubtype(type, EXECUTOR)) {
            // The executors of the cluster pass by reference.
            if (!run.index.usesTasks || !ProgramModel.isNamed(element, EXECUTOR)) {
                run.report(CopyFinding.of(site, DifferenceWarning.LOCAL_POOL, site.quote()));
            }
        } else {
            run.report(CopyFinding.of(site, DifferenceWarning.UNCOPYABLE, site.quote(), element.getSimpleName()));
        }
    }
}
