package jp.compiler.internal.warn;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.warn.Ref.Step;
import org.jspecify.annotations.Nullable;

/** Walks the statements of one body in the order in which they run. A loop runs twice, and a branch may run. */
final class Statements extends TreeScanner<@Nullable Void, @Nullable Void> {
    private final Flow flow;
    private final Body body;
    private final Unit unit;
    private final Trace trace;
    private final Expressions expressions;

    /** What the innermost switch expression gives. */
    private Set<Ref> yielded = Set.of();

    Statements(Flow flow, Body body, Unit unit) {
        this.flow = flow;
        this.body = body;
        this.unit = unit;
        this.trace = new Trace(flow, body, unit);
        this.expressions = new Expressions(flow, body, unit, trace, this);
    }

    Summary walk() {
        for (Ref parameter : body.parameters) {
            if (parameter.element != null) {
                trace.state.locals.put(parameter.element, Set.of(parameter));
            }
        }
        for (TreePath path : body.code) {
            scan(path.getLeaf() instanceof MethodTree method ? method.getBody() : path.getLeaf(), null);
        }
        if (body.isConstructor() && body.owner.getKind() == ElementKind.RECORD) {
            assignComponents();
        }
        return trace.finish();
    }

    /** javac adds these assignments to a compact or implicit constructor only later. */
    private void assignComponents() {
        for (Element field : body.owner.getEnclosedElements()) {
            for (Ref parameter : body.parameters) {
                if (field.getKind() == ElementKind.FIELD
                        && parameter.element != null
                        && field.getSimpleName().equals(parameter.element.getSimpleName())
                        && !trace.summary.writes.containsKey(flow.self.child(field))) {
                    trace.heap.store(flow.self.child(field), expressions.local(parameter.element));
                }
            }
        }
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree instanceof ExpressionTree expression) {
            expressions.value(expression);
        } else if (tree != null && !(tree instanceof ClassTree)) {
            trace.fetched = false;
            trace.created = false;
            tree.accept(this, null);
        }
        return null;
    }

    /** Within a loop's second round the inner loops run once, which keeps the work quadratic in their depth. */
    void repeat(Runnable round) {
        round.run();
        if (!trace.repeating) {
            trace.repeating = true;
            round.run();
            trace.repeating = false;
        }
    }

    void either(Runnable first, Runnable second) {
        Trace.State before = trace.state.copy();
        first.run();
        Trace.State after = trace.state;
        trace.state = before;
        second.run();
        trace.state.join(after);
    }

    @Override
    public @Nullable Void visitVariable(VariableTree declaration, @Nullable Void unused) {
        Element variable = unit.element(declaration);
        ExpressionTree initializer = declaration.getInitializer();
        Set<Ref> value = initializer == null ? Set.of() : expressions.value(initializer);
        if (variable != null && variable.getKind().isField()) {
            Ref field = Program.isStatic(variable) ? flow.rootOf(variable) : flow.self.child(variable);
            expressions.assign(Set.of(field), value, declaration);
        } else if (variable != null) {
            trace.state.locals.put(variable, value);
        }
        return null;
    }

    @Override
    public @Nullable Void visitExpressionStatement(ExpressionStatementTree statement, @Nullable Void unused) {
        expressions.perform(statement.getExpression());
        return null;
    }

    @Override
    public @Nullable Void visitIf(IfTree branch, @Nullable Void unused) {
        scan(branch.getCondition(), null);
        either(() -> scan(branch.getThenStatement(), null), () -> scan(branch.getElseStatement(), null));
        return null;
    }

    @Override
    public @Nullable Void visitWhileLoop(WhileLoopTree loop, @Nullable Void unused) {
        return loop(loop.getCondition(), loop.getStatement(), List.of());
    }

    @Override
    public @Nullable Void visitDoWhileLoop(DoWhileLoopTree loop, @Nullable Void unused) {
        return loop(null, loop.getStatement(), List.of(loop.getCondition()));
    }

    @Override
    public @Nullable Void visitForLoop(ForLoopTree loop, @Nullable Void unused) {
        scan(loop.getInitializer(), null);
        return loop(loop.getCondition(), loop.getStatement(), loop.getUpdate());
    }

    private @Nullable Void loop(@Nullable Tree condition, StatementTree statement, List<? extends Tree> updates) {
        repeat(() -> {
            scan(condition, null);
            scan(statement, null);
            scan(updates, null);
        });
        return null;
    }

    @Override
    public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree loop, @Nullable Void unused) {
        ExpressionTree source = loop.getExpression();
        Set<Ref> container = expressions.value(source);
        TypeElement type = flow.program.classOf(unit.type(source));
        if (type != null && !Kinds.isJdk(type)) {
            trace.readAll(container, source);
        }
        Set<Ref> elements = expressions.load(container, Step.ELEMENT, source);
        Element variable = unit.element(loop.getVariable());
        repeat(() -> {
            if (variable != null) {
                trace.state.locals.put(variable, elements);
            }
            scan(loop.getStatement(), null);
        });
        return null;
    }

    @Override
    public @Nullable Void visitSwitch(SwitchTree choice, @Nullable Void unused) {
        choose(choice.getExpression(), choice.getCases());
        return null;
    }

    Set<Ref> valueOf(SwitchExpressionTree choice) {
        Set<Ref> outer = yielded;
        yielded = Set.of();
        choose(choice.getExpression(), choice.getCases());
        Set<Ref> value = yielded;
        yielded = outer;
        return value;
    }

    private void choose(ExpressionTree selector, List<? extends CaseTree> cases) {
        Set<Ref> subject = expressions.value(selector);
        Trace.State before = trace.state;
        Trace.State after = before.copy();
        for (CaseTree option : cases) {
            trace.state = before.copy();
            expressions.bind(option, subject);
            if (option.getBody() instanceof ExpressionTree result) {
                Set<Ref> value = expressions.value(result);
                yielded = Heap.union(yielded, value);
            } else if (option.getBody() != null) {
                scan(option.getBody(), null);
            } else {
                scan(option.getStatements(), null);
            }
            after.join(trace.state);
        }
        trace.state = after;
    }

    @Override
    public @Nullable Void visitYield(YieldTree statement, @Nullable Void unused) {
        Set<Ref> value = expressions.value(statement.getValue());
        yielded = Heap.union(yielded, value);
        return null;
    }

    @Override
    public @Nullable Void visitTry(TryTree attempt, @Nullable Void unused) {
        scan(attempt.getResources(), null);
        scan(attempt.getBlock(), null);
        for (CatchTree handler : attempt.getCatches()) {
            either(() -> scan(handler, null), () -> {});
        }
        return scan(attempt.getFinallyBlock(), null);
    }

    @Override
    public @Nullable Void visitSynchronized(SynchronizedTree block, @Nullable Void unused) {
        // A class that guards its own data is still data. What is done to that data decides.
        if (!Unit.isSelf(block.getExpression())) {
            expressions.assign(Heap.variables(expressions.place(block.getExpression()), Step.MONITOR), Set.of(), block);
        }
        return scan(block.getBlock(), null);
    }

    @Override
    public @Nullable Void visitReturn(ReturnTree statement, @Nullable Void unused) {
        ExpressionTree result = statement.getExpression();
        Set<Ref> value = result == null ? Set.of() : expressions.value(result);
        trace.yieldValue(value, statement);
        if (trace.node == body) {
            trace.summary.result = Heap.union(trace.summary.result, value);
            trace.exit();
        }
        return null;
    }

    @Override
    public @Nullable Void visitThrow(ThrowTree statement, @Nullable Void unused) {
        trace.readAll(expressions.value(statement.getExpression()), statement);
        return null;
    }
}
