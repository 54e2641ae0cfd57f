package jp.compiler.internal.copies.run;

import com.sun.source.tree.CatchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedBranch;

/** One execution of a {@code try}. Its block is taken to run to its end, and each handler is a branch after that. */
final class TryExecution {
    private final SimulatedFrame frame;
    private final Simulation run;
    private final FrameBranches jumps;
    private final TryTree tree;

    private final int thrownBefore;
    private final int exceptionsBefore;
    private final long abortedBefore;
    private final Map<Element, Set<AbstractValue>> localsBefore;

    TryExecution(SimulatedFrame frame, TryTree tree) {
        this.frame = frame;
        this.run = frame.run;
        this.jumps = frame.jumps;
        this.tree = tree;
        this.thrownBefore = run.thrown.size();
        this.exceptionsBefore = run.exceptions.size();
        this.abortedBefore = run.remoteCalls.abortedChanges;
        this.localsBefore = tree.getCatches().isEmpty() ? Map.of() : frame.snapshot();
    }

    void execute() {
        tree.getResources().forEach(frame.statements::execute);
        frame.statements.execute(tree.getBlock());
        FrameBranches.Target afterBlock = jumps.pending;
        jumps.pending = null;
        for (Tree resource : tree.getResources()) {
            if (frame.unit.element(resource) instanceof VariableElement variable
                    && !variable.getKind().isField()) {
                run.calls.byName(frame.local(variable), frame.type(resource), "close", frame.site(resource));
            }
        }
        if (!tree.getCatches().isEmpty()) {
            List<SimulatedBranch> caught = run.thrown.subList(thrownBefore, run.thrown.size());
            caught.forEach(branch -> branch.hidden = false);
            caught.clear();
            Set<AbstractValue> exceptions = new LinkedHashSet<>();
            run.exceptions
                    .subList(exceptionsBefore, run.exceptions.size())
                    .forEach(values -> AbstractValue.addAll(exceptions, values));
            List<Runnable> arms = new ArrayList<>();
            tree.getCatches().forEach(handler -> arms.add(() -> handle(handler, exceptions)));
            jumps.either(arms, afterBlock != null);
            afterBlock = jumps.pending == null ? null : afterBlock;
            jumps.pending = null;
        }
        frame.statements.execute(tree.getFinallyBlock());
        jumps.pending = jumps.pending == null ? afterBlock : jumps.pending;
    }

    private void handle(CatchTree handler, Set<AbstractValue> exceptions) {
        TypeMirror type = frame.type(handler.getParameter());
        Set<AbstractValue> caught = type.getKind() == TypeKind.UNION ? exceptions : run.kinds.narrow(exceptions, type);
        frame.declare(frame.unit.element(handler.getParameter()), caught);
        if (!caught.isEmpty() && run.remoteCalls.abortedChanges > abortedBefore) {
            // The call gave no result to store in place of the argument that it had begun to change.
            localsBefore.forEach(frame::assign);
        }
        frame.statements.execute(handler.getBlock());
    }
}
