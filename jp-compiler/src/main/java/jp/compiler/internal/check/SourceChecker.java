package jp.compiler.internal.check;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import jp.compiler.internal.scan.SourceOutline;
import jp.compiler.internal.text.CompileError;
import org.jspecify.annotations.Nullable;

/** Runs the passes over the top-level classes of one file, each as soon as javac has analysed it. */
public final class SourceChecker {
    private final SourceUnit unit;
    private final List<SourceOutline.At> unclaimed;

    public SourceChecker(SourceUnit unit) {
        this.unit = unit;
        this.unclaimed = new ArrayList<>(unit.outline.placements());
    }

    /** Checks the program as written. */
    public void check(TreePath topLevel) {
        new ClassRules(unit).scan(topLevel, null);
        new CacheRules(unit).check(topLevel);
        new MonitorRules(unit).scan(topLevel, null);
        new AsyncRules(unit).scan(topLevel, null);
        new PathMarks(unit).scan(topLevel, null);
        new PlacementComments(unit).claim(topLevel, unclaimed);
    }

    /** Must follow the last {@link #check}. */
    public void finish() {
        for (SourceOutline.At at : unclaimed) {
            unit.report.error(unit.text.original(), at.offset(), CompileError.AT_WITHOUT_NEW);
        }
    }

    /** Marks the expressions of {@code @at} comments, which javac analyses only once they are code. */
    public void checkPlacements(TreePath topLevel) {
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
                if (SourceUnit.nameOf(call.getMethodSelect()).equals(PlacementComments.MARK)) {
                    new PathMarks(unit)
                            .scan(
                                    new TreePath(
                                            getCurrentPath(),
                                            call.getArguments().get(0)),
                                    null);
                }
                return super.visitMethodInvocation(call, null);
            }
        }.scan(topLevel, null);
    }
}
