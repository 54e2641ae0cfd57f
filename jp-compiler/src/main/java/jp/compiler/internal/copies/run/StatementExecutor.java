package jp.compiler.internal.copies.run;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.rules.CopiedMonitorRule;
import org.jspecify.annotations.Nullable;

/** Executes the statements of one frame. */
final class StatementExecutor extends TreeScanner<@Nullable Void, @Nullable Void> {
    private final SimulatedFrame frame;
    private final Simulation run;
    private final FrameBranches jumps;
    private final Map<Tree, Name> labels = new HashMap<>(0);

    StatementExecutor(SimulatedFrame frame) {
        this.frame = frame;
        this.run = frame.run;
        this.jumps = frame.jumps;
    }

    void execute(@Nullable Tree tree) {
        scan(tree, null);
    }

    private Set<AbstractValue> value(@Nullable ExpressionTree tree) {
        return frame.expressions.value(tree);
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (jumps.pending != null || tree instanceof ClassTree) {
            return null;
        }
        if (tree instanceof ExpressionTree expression) {
            frame.expressions.effect(SourceUnit.withoutParentheses(expression));
            return null;
        }
        return super.scan(tree, null);
    }

    @Override
    public @Nullable Void visitVariable(VariableTree declaration, @Nullable Void unused) {
        Element variable = frame.unit.element(declaration);
        Set<AbstractValue> values = value(declaration.getInitializer());
        if (variable != null && variable.getKind().isField()) {
            Set<AbstractValue> holders =
                    ProgramModel.isStatic(variable) ? Set.of(run.classes.holder(frame.body.owner())) : frame.self;
            run.heap.store(holders, variable, Subscript.ANY, values, frame.site(declaration), false);
        } else {
            frame.declare(variable, values);
        }
        return null;
    }

    @Override
    public @Nullable Void visitIf(IfTree choice, @Nullable Void unused) {
        if (frame.expressions.constant(choice.getCondition()) instanceof Boolean holds) {
            execute(holds ? choice.getThenStatement() : choice.getElseStatement());
        } else if (LazyInitialization.variableOf(frame, choice) instanceof VariableElement variable) {
            value(choice.getCondition());
            run.classes.initializeLazily(
                    variable,
                    () -> jumps.target(FrameBranches.Kind.RETURN, null, () -> execute(choice.getThenStatement())));
        } else {
            value(choice.getCondition());
            jumps.either(
                    List.of(() -> execute(choice.getThenStatement()), () -> execute(choice.getElseStatement())), true);
        }
        return null;
    }

    @Override
    public @Nullable Void visitSwitch(SwitchTree choice, @Nullable Void unused) {
        jumps.target(FrameBranches.Kind.BREAK, null, () -> cases(choice.getExpression(), choice.getCases(), false));
        return null;
    }

    void cases(ExpressionTree selector, List<? extends CaseTree> cases, boolean isExpression) {
        Set<AbstractValue> selected = value(selector);
        List<Runnable> arms = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            List<? extends CaseTree> rest = cases.subList(i, cases.size());
            CaseTree first = rest.get(0);
            if (first.getBody() != null || !first.getStatements().isEmpty()) {
                arms.add(() -> {
                    new PatternBinder(frame).bindCase(first, selected);
                    if (isExpression && first.getBody() instanceof ExpressionTree result) {
                        jumps.jump(FrameBranches.Kind.YIELD, null, value(result));
                    } else if (first.getBody() != null) {
                        execute(first.getBody());
                    } else {
                        rest.forEach(next -> scan(next.getStatements(), null));
                    }
                });
            }
        }
        jumps.either(arms, isExpression);
    }

    @Override
    public @Nullable Void visitLabeledStatement(LabeledStatementTree labeled, @Nullable Void unused) {
        labels.put(labeled.getStatement(), labeled.getLabel());
        jumps.target(FrameBranches.Kind.LABELED, labeled.getLabel(), () -> execute(labeled.getStatement()));
        return null;
    }

    /** A loop is no branch: what its body stores is taken as stored. */
    private @Nullable Void loop(Runnable rounds) {
        jumps.target(FrameBranches.Kind.BREAK, null, rounds);
        return null;
    }

    private void round(Tree loop, StatementTree body) {
        jumps.target(FrameBranches.Kind.CONTINUE, labels.get(loop), () -> execute(body));
    }

    @Override
    public @Nullable Void visitWhileLoop(WhileLoopTree loop, @Nullable Void unused) {
        return loop(() -> run.loops.repeat(counter -> {
            execute(loop.getCondition());
            round(loop, loop.getStatement());
        }));
    }

    @Override
    public @Nullable Void visitDoWhileLoop(DoWhileLoopTree loop, @Nullable Void unused) {
        return loop(() -> run.loops.repeat(counter -> {
            round(loop, loop.getStatement());
            execute(loop.getCondition());
        }));
    }

    @Override
    public @Nullable Void visitForLoop(ForLoopTree loop, @Nullable Void unused) {
        scan(loop.getInitializer(), null);
        return loop(() -> run.loops.repeat(counter -> {
            if (!loop.getInitializer().isEmpty()
                    && loop.getInitializer().get(0) instanceof VariableTree variable
                    && frame.type(variable).getKind() == TypeKind.INT) {
                frame.declare(frame.unit.element(variable), Set.of(counter));
                if (Objects.equals(frame.expressions.constant(variable.getInitializer()), 0) && stepsByOne(loop)) {
                    counter.startedFromZero = run.timeline.tick();
                    frame.fromZero.put(counter, run.timeline.branch());
                }
            }
            execute(loop.getCondition());
            round(loop, loop.getStatement());
            scan(loop.getUpdate(), null);
            frame.fromZero.remove(counter);
        }));
    }

    private static boolean stepsByOne(ForLoopTree loop) {
        return !loop.getUpdate().isEmpty() && loop.getUpdate().get(0).getExpression() instanceof UnaryTree;
    }

    @Override
    public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree loop, @Nullable Void unused) {
        SourceSite site = frame.site(loop.getExpression());
        Set<AbstractValue> sources = value(loop.getExpression());
        Set<AbstractValue> elements;
        if (frame.type(loop.getExpression()).getKind() == TypeKind.ARRAY) {
            elements = run.heap.load(sources, Slot.ELEMENT, Subscript.ALL, site);
        } else {
            elements = run.calls.elementsOf(sources, site);
        }
        Set<AbstractValue> fitting = run.kinds.narrow(elements, frame.type(loop.getVariable()));
        return loop(() -> run.loops.forEach(fitting, element -> {
            frame.declare(frame.unit.element(loop.getVariable()), AbstractValue.withoutCounters(element));
            round(loop, loop.getStatement());
        }));
    }

    @Override
    public @Nullable Void visitBreak(BreakTree jump, @Nullable Void unused) {
        jumps.jump(
                jump.getLabel() == null ? FrameBranches.Kind.BREAK : FrameBranches.Kind.LABELED,
                jump.getLabel(),
                Set.of());
        return null;
    }

    @Override
    public @Nullable Void visitContinue(ContinueTree jump, @Nullable Void unused) {
        jumps.jump(FrameBranches.Kind.CONTINUE, jump.getLabel(), Set.of());
        return null;
    }

    @Override
    public @Nullable Void visitReturn(ReturnTree jump, @Nullable Void unused) {
        jumps.jump(FrameBranches.Kind.RETURN, null, value(jump.getExpression()));
        return null;
    }

    @Override
    public @Nullable Void visitYield(YieldTree jump, @Nullable Void unused) {
        jumps.jump(FrameBranches.Kind.YIELD, null, value(jump.getValue()));
        return null;
    }

    @Override
    public @Nullable Void visitThrow(ThrowTree jump, @Nullable Void unused) {
        jumps.jump(FrameBranches.Kind.THROW, null, value(jump.getExpression()));
        return null;
    }

    @Override
    public @Nullable Void visitTry(TryTree attempt, @Nullable Void unused) {
        new TryExecution(frame, attempt).execute();
        return null;
    }

    @Override
    public @Nullable Void visitSynchronized(SynchronizedTree block, @Nullable Void unused) {
        ExpressionTree monitor = SourceUnit.withoutCasts(block.getExpression());
        Set<AbstractValue> objects = frame.places.operand(monitor).values();
        SourceSite site = frame.site(monitor);
        Element named = frame.unit.element(monitor);
        if (monitor instanceof MemberSelectTree select
                && select.getIdentifier().contentEquals("class")
                && frame.unit.element(select.getExpression()) instanceof TypeElement type) {
            run.methods.lockingClass(type, site, () -> execute(block.getBlock()));
        } else if (SourceUnit.isSelf(monitor)) {
            run.methods.lockingSelf(objects, site, () -> execute(block.getBlock()));
        } else {
            if (named instanceof VariableElement
                    && ProgramModel.isStatic(named)
                    && !CopyKinds.isJdk(named.getEnclosingElement())
                    && AbstractValue.objects(objects).isEmpty()) {
                frame.places.noteUse(named, monitor);
                run.statics.locked(named);
            }
            run.monitors.use(objects, site, CopiedMonitorRule.Use.LOCK);
            run.monitors.holding(() -> execute(block.getBlock()));
        }
        return null;
    }
}
