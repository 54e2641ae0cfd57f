package jp.compiler.internal.check;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import jp.compiler.internal.scan.SourceOutline;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.DifferenceWarning;
import jp.compiler.internal.text.ErrorReport;
import jp.compiler.internal.text.SourceText;
import jp.compiler.internal.text.TextEdit;
import org.jspecify.annotations.Nullable;

/** One file in one javac run: what its trees mean, and the marks that the checks want in its text. */
public final class SourceUnit {
    private static final String IMPORT = "import static jp.gen.WeaverMarks.*; ";

    final ProgramModel program;
    final SourceOutline outline;
    final SourceText text;
    final ErrorReport report;

    private final CompilationUnitTree tree;
    private final TreePositions positions;
    private final TreePath root;
    private final List<TextEdit> edits = new ArrayList<>();
    private final int importOffset;

    public SourceUnit(
            ProgramModel program,
            CompilationUnitTree tree,
            TreePositions positions,
            SourceOutline outline,
            SourceText text,
            ErrorReport report) {
        this.program = program;
        this.tree = tree;
        this.positions = positions;
        this.root = new TreePath(tree);
        this.outline = outline;
        this.text = text;
        this.report = report;
        this.importOffset = tree.getPackage() == null ? 0 : end(tree.getPackage());
    }

    /** The text with its marks, or null if it needs none. */
    public @Nullable SourceText markedText() {
        if (edits.isEmpty()) {
            return null;
        }
        List<TextEdit> all = new ArrayList<>(edits);
        if (!text.content().startsWith(IMPORT, importOffset)) {
            all.add(TextEdit.after(importOffset, IMPORT));
        }
        return text.edit(all);
    }

    /** Once javac has analysed a tree, the tree alone holds its element and type, so any path to it will do. */
    public @Nullable Element element(Tree node) {
        return program.trees.getElement(new TreePath(root, node));
    }

    public @Nullable TypeMirror type(Tree node) {
        return program.trees.getTypeMirror(new TreePath(root, node));
    }

    public int start(Tree node) {
        return positions.start(node);
    }

    /** Negative for a tree that javac made up. */
    public int end(Tree node) {
        return positions.end(node);
    }

    /** False for a tree that javac or an annotation processor made. */
    boolean isInText(Tree node) {
        return positions.isInText(node);
    }

    /** Reports an error if the tree has no text to put a mark in. */
    boolean requireText(Tree node) {
        if (!isInText(node)) {
            report.error(text, Math.max(0, start(node)), CompileError.GENERATED_EXPRESSION, node);
        }
        return isInText(node);
    }

    public void error(Tree node, CompileError problem, Object... arguments) {
        report.error(text, start(node), problem, arguments);
    }

    /** javac prints and counts it. */
    public void report(Tree node, DifferenceWarning difference, String message) {
        Diagnostic.Kind kind = difference.isError() ? Diagnostic.Kind.ERROR : Diagnostic.Kind.WARNING;
        program.trees.printMessage(kind, message, node, tree);
    }

    public boolean isOf(TreePath path) {
        return path.getCompilationUnit().equals(tree);
    }

    public @Nullable TreePath pathTo(Tree node) {
        return TreePath.getPath(tree, node);
    }

    /** The file's name without its folder, and the line. */
    public String placeOf(Tree node) {
        return new File(text.name()).getName() + ":" + text.lineOf(start(node));
    }

    public void edit(TextEdit edit) {
        edits.add(edit);
    }

    /** Puts an expression into a call of one of {@code jp.gen.WeaverMarks}. */
    void mark(Tree node, String mark) {
        wrap(node, mark + "(", ")");
    }

    public void wrap(Tree node, String opening, String closing) {
        if (requireText(node)) {
            edit(TextEdit.before(start(node), end(node), opening));
            edit(TextEdit.after(start(node), end(node), closing));
        }
    }

    /** The variable that a tree assigns, increments or decrements, if it does. */
    public static @Nullable ExpressionTree assignedBy(Tree node) {
        return TreePass.assignedBy(node);
    }

    public static ExpressionTree withoutParentheses(ExpressionTree expression) {
        return expression instanceof ParenthesizedTree inner ? withoutParentheses(inner.getExpression()) : expression;
    }

    public static ExpressionTree withoutCasts(ExpressionTree expression) {
        ExpressionTree bare = withoutParentheses(expression);
        return bare instanceof TypeCastTree cast ? withoutCasts(cast.getExpression()) : bare;
    }

    /** The name of an identifier or a selected member, and otherwise the empty string. */
    public static String nameOf(Tree node) {
        if (node instanceof IdentifierTree identifier) {
            return identifier.getName().toString();
        }
        return node instanceof MemberSelectTree select ? select.getIdentifier().toString() : "";
    }

    /** Whether this is {@code this} or {@code super}, qualified or not. */
    public static boolean isSelf(ExpressionTree expression) {
        String name = nameOf(withoutParentheses(expression));
        return name.equals("this") || name.equals("super");
    }
}
