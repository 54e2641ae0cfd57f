package jp.compiler.internal.copies;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.copies.bytecode.ClassPath;
import jp.compiler.internal.copies.bytecode.Summaries;
import jp.compiler.internal.copies.heap.Finding;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.library.Library;
import jp.compiler.internal.copies.program.Index;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.copies.run.Run;
import org.jspecify.annotations.Nullable;

/** Collects the classes of one javac run, and then gives its findings to javac, which prints and counts them. */
public final class CopyCheck {
    /** The run enters each call, so its stack is as deep as the program's longest chain of calls. */
    private static final long STACK_BYTES = 1L << 30;

    private final Program program;
    private final ClassPath classPath;
    private final Index index;
    private final List<Unit> units = new ArrayList<>();

    public CopyCheck(Program program, ClassPath classPath) {
        this.program = program;
        this.classPath = classPath;
        this.index = new Index(program);
    }

    public void add(Unit unit, TreePath topLevel) {
        units.add(unit);
        index.add(unit, topLevel);
    }

    /** Must follow the checks of all classes, and come before javac lowers any tree. */
    public void report() {
        if (!index.isBroken) {
            print(CompletableFuture.supplyAsync(this::find, code -> new Thread(null, code, "jpc", STACK_BYTES).start())
                    .join());
        }
    }

    private List<Finding> find() {
        Run run = new Run(program, index, new Kinds(program), self -> new Library(self, new Summaries(classPath)));
        Entries entries = new Entries(run);
        if (!index.remoteClasses.isEmpty()) {
            entries.enterAll();
        }
        List<Finding> findings = new ArrayList<>(run.findings(entries.isWhole()));
        new Declarations(run, entries.isWhole(), findings).checkAll();
        return findings;
    }

    /** One message for each place, the first in the order of {@link Difference}, and none twice on a line. */
    private void print(List<Finding> findings) {
        Map<Site, Boolean> suppressed = new HashMap<>();
        Predicate<Site> isSuppressed = site -> suppressed.computeIfAbsent(site, CopyCheck::isSuppressedAt);
        Set<Object> reported = new HashSet<>();
        findings.stream()
                .filter(finding -> !isSuppressedOn(finding.declaration()))
                .filter(finding -> !isSuppressed.test(finding.site())
                        && finding.copies().stream().noneMatch(isSuppressed))
                .sorted(Comparator.comparingInt((Finding finding) ->
                                units.indexOf(finding.site().unit()))
                        .thenComparingInt(finding ->
                                finding.site().unit().start(finding.site().tree()))
                        .thenComparing(Finding::difference))
                .forEachOrdered(finding -> {
                    Site site = finding.site();
                    if (reported.add(site.tree())
                            && reported.add(site
                                    + finding.difference()
                                            .describe(finding.arguments().toArray()))) {
                        site.unit()
                                .report(
                                        site.tree(),
                                        finding.difference(),
                                        finding.arguments().toArray());
                    }
                });
    }

    private static boolean isSuppressedAt(Site site) {
        for (TreePath path = site.unit().pathTo(site.tree()); path != null; path = path.getParentPath()) {
            Tree tree = path.getLeaf();
            if ((tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree)
                    && suppresses(site.unit().element(tree))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSuppressedOn(@Nullable Element declaration) {
        return declaration != null && (suppresses(declaration) || isSuppressedOn(declaration.getEnclosingElement()));
    }

    private static boolean suppresses(@Nullable Element declaration) {
        SuppressWarnings annotation = declaration == null ? null : declaration.getAnnotation(SuppressWarnings.class);
        return annotation != null && Arrays.asList(annotation.value()).contains("remote");
    }
}
