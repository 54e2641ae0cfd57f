package jp.compiler.internal.check;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.text.CompileError;

/** Checks where {@code @Cached} and a method's {@code @ReadOnly} stand, and that such a method does not visibly change its object. */
final class CacheRules extends TreePass {
    private final Map<ExecutableElement, TreePath> methods = new LinkedHashMap<>();

    CacheRules(SourceUnit unit) {
        super(unit);
    }

    void check(TreePath topLevel) {
        scan(topLevel, null);
        ParameterChanges changes = ParameterChanges.withReceivers(unit, methods);
        methods.forEach((method, path) -> {
            if (!ProgramModel.isAnnotated(method, "jp.lang.ReadOnly")) {
                return;
            }
            MethodTree declaration = (MethodTree) path.getLeaf();
            if (declaration.getBody() == null
                    || ProgramModel.isStatic(method)
                    || !program.isRemote(ProgramModel.ownerOf(method))) {
                unit.error(
                        declaration.getReturnType(), CompileError.MISPLACED_READ_ONLY_METHOD, method.getSimpleName());
                return;
            }
            Tree change = changes.of(method).get(ProgramModel.ownerOf(method));
            if (change != null) {
                unit.error(change, CompileError.READ_ONLY_WRITES, method.getSimpleName());
            }
        });
    }

    @Override
    protected void visit(Tree tree, TreePath path) {
        if (tree instanceof MethodTree && unit.element(tree) instanceof ExecutableElement method) {
            methods.put(method, path);
        } else if (tree instanceof ClassTree declaration && unit.element(tree) instanceof TypeElement type) {
            for (AnnotationTree mark : declaration.getModifiers().getAnnotations()) {
                if (ProgramModel.isNamed(unit.element(mark.getAnnotationType()), "jp.lang.Cached")) {
                    checkCached(mark, type);
                }
            }
        }
    }

    private void checkCached(Tree mark, TypeElement type) {
        if (!program.isRemote(type)) {
            unit.error(
                    mark,
                    CompileError.MISPLACED_CACHED,
                    type.getSimpleName(),
                    "not a remote class",
                    "Put the annotation on the remote class that holds or implements it.");
        } else if (program.isSubtype(type.asType(), "jp.lang.Resident")) {
            unit.error(
                    mark,
                    CompileError.MISPLACED_CACHED,
                    type.getSimpleName(),
                    "Resident",
                    "Keep the data that others read in a remote class that is not Resident.");
        }
    }
}
