package jp.compiler.internal.copies.program;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.Code;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.copies.heap.Site;
import org.jspecify.annotations.Nullable;

/**
 * A method, a lambda, a method reference or an initializer that has source.
 *
 * @param ownStatics the remote class whose static code on node 0 this is, if any
 */
public record Body(
        Unit unit, Tree tree, TypeElement owner, @Nullable TypeElement ownStatics) {
    static Body at(Unit unit, TreePath path, TypeElement owner) {
        return new Body(unit, path.getLeaf(), owner, Code.at(unit, path).ownStatics());
    }

    public Site site() {
        return new Site(unit, tree);
    }
}
