package jp.compiler.internal.check;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.TreePath;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import org.jspecify.annotations.Nullable;

/** Recognizes paths in the source: a remote class's field, then fields, array elements, parentheses and casts. */
final class PathRecognizer {
    /**
     * Where a path starts.
     *
     * @param receiver the object whose field it is; null for a bare name or a static variable
     * @param own whether the original of the closure that it stands in reaches it as own code
     */
    record Root(
            ExpressionTree tree, Element field, @Nullable ExpressionTree receiver, boolean own) {}

    private final SourceUnit unit;
    private final ProgramModel program;

    PathRecognizer(SourceUnit unit) {
        this.unit = unit;
        this.program = unit.program;
    }

    /** The start of the path that an expression is the end of, or null if it is none, even in a copy of a closure. */
    @Nullable
    Root rootOf(ExpressionTree expression, TreePath place) {
        ExpressionTree bare = SourceUnit.withoutCasts(expression);
        if (bare instanceof ArrayAccessTree access) {
            return rootOf(access.getExpression(), place);
        }
        Element field = bare instanceof IdentifierTree || bare instanceof MemberSelectTree ? unit.element(bare) : null;
        if (field == null || field.getKind() != ElementKind.FIELD) {
            return null;
        }
        ExpressionTree receiver = bare instanceof MemberSelectTree select && !ProgramModel.isStatic(field)
                ? select.getExpression()
                : null;
        if (!program.isRemoteField(field)) {
            return receiver == null ? null : rootOf(receiver, place);
        }
        if (program.isReplicated(field)) {
            return null;
        }
        CodeOwner code = CodeOwner.at(unit, place);
        boolean own = ProgramModel.isStatic(field)
                ? ProgramModel.ownerOf(field).equals(code.ownStatics())
                : receiver == null || SourceUnit.isSelf(receiver);
        return own && !code.inClosure() ? null : new Root(bare, field, own ? null : receiver, own);
    }
}
