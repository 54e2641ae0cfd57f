package jp.compiler.internal.copies.program;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.CodeOwner;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.heap.SourceSite;
import org.jspecify.annotations.Nullable;

/**
 * A method, a lambda, a method reference or an initializer that has source.
 *
 * @param ownStatics the remote class whose static code on node 0 this is, if any
 */
public record SourceBody(
        SourceUnit unit,
        Tree tree,
        TypeElement owner,
        @Nullable TypeElement ownStatics) {
    static SourceBody at(SourceUnit unit, TreePath path, TypeElement owner) {
        return new SourceBody(
                unit, path.getLeaf(), owner, CodeOwner.at(unit, path).ownStatics());
    }

    public SourceSite site() {
        return new SourceSite(unit, tree);
    }
}
