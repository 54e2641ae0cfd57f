package jp.compiler.internal.check;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Whose own code a place in the source is.
 *
 * @param hasOwnThis whether there is a {@code this}, and it is a remote object or an inner object of own code
 * @param ownStatics the remote class whose static code on node 0 this is, if any
 * @param inClosure whether this is in a lambda or inner object, a copy of which would be outside code
 */
public record CodeOwner(boolean hasOwnThis, @Nullable TypeElement ownStatics, boolean inClosure) {
    private static final CodeOwner OUTSIDE = new CodeOwner(false, null, false);

    public static CodeOwner at(SourceUnit unit, @Nullable TreePath place) {
        boolean inLambda = false;
        Tree member = null;
        for (TreePath path = place; path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof ClassTree && unit.element(path.getLeaf()) instanceof TypeElement type) {
                return inMember(unit, path, type, member, inLambda);
            }
            inLambda |= path.getLeaf() instanceof LambdaExpressionTree;
            member = path.getLeaf();
        }
        return OUTSIDE;
    }

    /** @param member null for the class's body itself, where its inner classes stand */
    private static CodeOwner inMember(
            SourceUnit unit, TreePath path, TypeElement type, @Nullable Tree member, boolean inLambda) {
        ProgramModel program = unit.program;
        Element element = member == null ? null : unit.element(member);
        boolean isStatic = member instanceof BlockTree block
                ? block.isStatic()
                : element != null && ProgramModel.isStatic(element);
        if (program.isRemote(type)) {
            boolean onNodeZero = isStatic
                    && (!(element instanceof ExecutableElement method)
                            || program.facts
                                    .of(program.internalName(type))
                                    .onNodeZero
                                    .contains(program.keyOf(method)));
            return new CodeOwner(!isStatic, onNodeZero ? type : null, inLambda);
        }
        if (isStatic || !program.facts.of(program.internalName(type)).isClosure()) {
            return OUTSIDE;
        }
        return new CodeOwner(true, at(unit, path.getParentPath()).ownStatics, true);
    }
}
