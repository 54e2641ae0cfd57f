package jp.compiler.internal.warn;

import com.sun.source.tree.Tree;
import java.util.List;
import java.util.Set;

/**
 * A call whose operands are evaluated.
 *
 * @param arguments one for each parameter, so a variable number of them is one array
 * @param unused whether nothing takes the result
 */
record Call(Tree tree, Set<Ref> receiver, List<Argument> arguments, boolean unused) {
    record Argument(Tree tree, Set<Ref> value) {}

    /** What a callee's parameter stands for. */
    Set<Ref> valueOf(Body callee, Ref parameter) {
        int index = callee.parameters.indexOf(parameter);
        return index < 0 || index >= arguments.size()
                ? Set.of()
                : arguments.get(index).value();
    }
}
