package jp.compiler.internal.driver;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.lang.model.element.Element;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceChecker;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.check.TreePositions;
import jp.compiler.internal.classfile.CompilationFacts;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.copies.CopyCheck;
import jp.compiler.internal.sharing.LocalVariableMarks;
import jp.compiler.internal.sharing.SharingRules;
import jp.compiler.internal.text.ErrorReport;
import jp.compiler.internal.text.SourceText;
import org.jspecify.annotations.Nullable;

/** Runs a check on each top-level class of one javac run: after javac has analysed it, and before it lowers the trees. */
final class AnalysisListener implements TaskListener {
    /** Makes javac analyse every class before it lowers any, so that the check of copies can read all trees at once. */
    static final String WHOLE_PROGRAM = "-XDcompilePolicy=simple";

    private record File(SourceUnit unit, SourceChecker checker) {}

    private final CompilerFileManager fileManager;
    private final ErrorReport report;
    private final ProgramModel program;
    private final Trees trees;
    private final BiConsumer<SourceChecker, TreePath> check;
    private final Map<ScannedSource, File> files = new LinkedHashMap<>();
    private final Map<CompilationUnitTree, TreePositions> positions = new HashMap<>();

    /** Whether an annotation processor or a plug-in may change the trees. */
    boolean expectsChanges;

    /** A check may trip over the trees of a program with errors. That matters only if javac finds none. */
    private @Nullable RuntimeException failure;

    /** Null in the runs that only compile the marks. */
    private @Nullable CopyCheck copies;

    /** The classes that javac has begun to analyse and not finished. */
    private int open;

    AnalysisListener(
            JavacTask task,
            CompilerFileManager fileManager,
            CompilationFacts facts,
            ErrorReport report,
            BiConsumer<SourceChecker, TreePath> check) {
        this.fileManager = fileManager;
        this.report = report;
        this.program = new ProgramModel(task, FormatAttribute.indexOf(fileManager::readClass), facts);
        this.trees = Trees.instance(task);
        this.check = check;
        task.addTaskListener(this);
    }

    /** The run must have the option {@link #WHOLE_PROGRAM}. */
    void checkCopies() {
        copies = new CopyCheck(program, fileManager);
    }

    @Override
    public void started(TaskEvent event) {
        open += event.getKind() == TaskEvent.Kind.ANALYZE ? 1 : 0;
    }

    @Override
    public void finished(TaskEvent event) {
        try {
            if (event.getKind() == TaskEvent.Kind.PARSE && expectsChanges) {
                positionsIn(event.getCompilationUnit()).remember();
            } else if (event.getKind() == TaskEvent.Kind.ENTER) {
                enter(event.getCompilationUnit());
            } else if (event.getKind() == TaskEvent.Kind.ANALYZE) {
                open--;
                analysed(event);
                if (open == 0 && copies != null && failure == null && report.isEmpty()) {
                    copies.report();
                }
            }
        } catch (RuntimeException e) {
            failure = failure == null ? e : failure;
        }
    }

    private void analysed(TaskEvent event) {
        TreePath path = event.getTypeElement() == null ? null : trees.getPath(event.getTypeElement());
        if (path != null && path.getLeaf() instanceof ClassTree) {
            File file = files.get(fileManager.sourceOf(event.getSourceFile()));
            if (file != null) {
                check.accept(file.checker, path);
                if (copies != null) {
                    new SharingRules(file.unit).scan(path, null);
                    new LocalVariableMarks(file.unit).scan(path, null);
                    copies.add(file.unit, path);
                }
            }
        }
    }

    private TreePositions positionsIn(CompilationUnitTree file) {
        return positions.computeIfAbsent(file, unused -> new TreePositions(trees.getSourcePositions(), file));
    }

    /** Each round of annotation processing enters the files again. */
    private void enter(CompilationUnitTree tree) {
        ScannedSource source = fileManager.sourceOf(tree.getSourceFile());
        SourceUnit unit = new SourceUnit(program, tree, positionsIn(tree), source.outline(), source.text(), report);
        files.put(source, new File(unit, new SourceChecker(unit)));
        for (Tree declaration : tree.getTypeDecls()) {
            Element type = trees.getElement(new TreePath(new TreePath(tree), declaration));
            if (type != null) {
                program.addSource(type);
            }
        }
    }

    /** After a run with errors, whose trees mean nothing. */
    void discard() {
        files.clear();
        failure = null;
    }

    void reportUnclaimedPlacements() {
        files.values().forEach(file -> file.checker.finish());
    }

    /** After a run without errors: puts the marks into the sources, and returns whether there were any. */
    boolean applyMarks() {
        if (failure != null) {
            throw failure;
        }
        boolean changed = false;
        for (Map.Entry<ScannedSource, File> entry : files.entrySet()) {
            SourceText marked = entry.getValue().unit.markedText();
            if (marked != null) {
                entry.getKey().setText(marked);
                changed = true;
            }
        }
        return changed;
    }
}
