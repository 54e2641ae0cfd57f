package jp.compiler.internal.copies.library;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.call.CallArgument;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.run.Simulation;
import org.jspecify.annotations.Nullable;

/** Takes the ranges that a program cuts from an array or a list to be disjoint, unless their bounds reach out. */
final class SliceModel extends TreeScanner<@Nullable Boolean, @Nullable Void> {
    private final Simulation run;
    private final SourceUnit unit;
    private final Set<Element> followed = new HashSet<>();

    private SliceModel(Simulation run, SourceUnit unit) {
        this.run = run;
        this.unit = unit;
    }

    /** @param call its last two arguments are the bounds */
    static Set<AbstractValue> cut(Simulation run, SimulatedCall call, Set<AbstractValue> slices) {
        List<CallArgument> bounds = call.arguments()
                .subList(call.arguments().size() - 2, call.arguments().size());
        boolean isFixed = bounds.stream().allMatch(bound -> bound.constant() != null);
        boolean overlaps = Boolean.TRUE.equals(new SliceModel(run, call.site().unit())
                .scan(bounds.get(0).site().tree(), null));
        for (SimulatedObject slice : AbstractValue.objects(slices)) {
            slice.isSlice = !overlaps;
            slice.choice = overlaps
                    ? 0
                    : isFixed
                            ? Objects.hash(
                                    bounds.get(0).constant(), bounds.get(1).constant())
                            : run.timeline.tick();
        }
        return slices;
    }

    /** As in {@code from - 1}, which takes in the last row of a neighbour. */
    @Override
    public @Nullable Boolean visitBinary(BinaryTree tree, @Nullable Void unused) {
        return switch (tree.getKind()) {
            case MINUS -> true;
            case PLUS -> super.visitBinary(tree, null);
            default -> false;
        };
    }

    @Override
    public @Nullable Boolean visitIdentifier(IdentifierTree name, @Nullable Void unused) {
        Element variable = unit.element(name);
        if (variable == null || variable.getKind() != ElementKind.LOCAL_VARIABLE || !followed.add(variable)) {
            return false;
        }
        return scan(run.program.trees.getTree(variable), null);
    }

    @Override
    public @Nullable Boolean reduce(@Nullable Boolean first, @Nullable Boolean second) {
        return Boolean.TRUE.equals(first) || Boolean.TRUE.equals(second);
    }
}
