package jp.compiler.internal.copies.run;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.LinkedHashSet;
import java.util.Set;
import jp.compiler.internal.copies.heap.AbstractValue;
import org.jspecify.annotations.Nullable;

/** Gives the variables of a pattern their values. It names no kind of tree that JDK 17 lacks. */
final class PatternBinder extends TreeScanner<@Nullable Void, Set<AbstractValue>> {
    private final SimulatedFrame frame;
    private @Nullable Tree caseBody;

    PatternBinder(SimulatedFrame frame) {
        this.frame = frame;
    }

    void bindCase(CaseTree label, Set<AbstractValue> values) {
        caseBody = label.getBody();
        visitCase(label, values);
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, Set<AbstractValue> values) {
        Simulation run = frame.run;
        if (tree == null || tree == caseBody || tree instanceof StatementTree || tree instanceof IdentifierTree) {
            return null;
        }
        if (tree instanceof BindingPatternTree binding) {
            VariableTree variable = binding.getVariable();
            frame.declare(frame.unit.element(variable), run.kinds.narrow(values, frame.type(variable)));
        } else if (tree.getKind().name().equals("DECONSTRUCTION_PATTERN")) {
            Set<AbstractValue> components = new LinkedHashSet<>();
            AbstractValue.objects(values).forEach(record -> components.addAll(run.heap.contents(record)));
            super.scan(tree, components);
        } else if (tree instanceof ExpressionTree guard) {
            frame.expressions.value(guard);
        } else {
            super.scan(tree, values);
        }
        return null;
    }
}
