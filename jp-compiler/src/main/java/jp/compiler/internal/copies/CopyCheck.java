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
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.check.SourceUnit;
import jp.compiler.internal.copies.bytecode.MethodSummaries;
import jp.compiler.internal.copies.bytecode.VisibleClassFiles;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.library.LibraryModels;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.copies.run.Simulation;
import jp.compiler.internal.text.DifferenceWarning;
import org.jspecify.annotations.Nullable;

/** Collects the classes of one javac run, and then gives its findings to javac, which prints and counts them. */
public final class CopyCheck {
    /** The run enters each call, so its stack is as deep as the program's longest chain of calls. */
    private static final long STACK_BYTES = 1L << 30;

    private final ProgramModel program;
    private final VisibleClassFiles classPath;
    private final ProgramIndex index;
    private final List<SourceUnit> units = new ArrayList<>();

    public CopyCheck(ProgramModel program, VisibleClassFiles classPath) {
        this.program = program;
        this.classPath = classPath;
        this.index = new ProgramIndex(program);
    }

    public void add(SourceUnit unit, TreePath topLevel) {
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

    private List<CopyFinding> find() {
        Simulation run = new Simulation(
                program,
                index,
                new CopyKinds(program),
                self -> new LibraryModels(self, new MethodSummaries(classPath)));
        EntryPoints entries = new EntryPoints(run);
        boolean isDistributed = !index.remoteClasses.isEmpty() || index.usesTasks;
        if (isDistributed) {
            entries.enterAll();
        }
        List<CopyFinding> findings = new ArrayList<>(run.findings(entries.isWhole()));
        new DeclarationCheck(run, entries.isWhole(), findings).checkAll();
        if (!isDistributed && entries.isWhole()) {
            index.localPools.forEach((site, replacement) ->
                    findings.add(CopyFinding.of(site, DifferenceWarning.ONE_NODE_ONLY, site.quote(), replacement)));
        }
        return findings;
    }

    /** One message for each place, the first in the order of {@code DifferenceWarning}, and none twice on a line. */
    private void print(List<CopyFinding> findings) {
        Map<SourceSite, Boolean> suppressed = new HashMap<>();
        Predicate<SourceSite> isSuppressed = site -> suppressed.computeIfAbsent(site, CopyCheck::isSuppressedAt);
        Set<Object> reported = new HashSet<>();
        List<CopyFinding> shown = findings.stream()
                .filter(finding -> !isSuppressedOn(finding.declaration()))
                .filter(finding -> !isSuppressed.test(finding.site())
                        && finding.copies().stream().noneMatch(isSuppressed))
                .sorted(Comparator.comparingInt((CopyFinding finding) ->
                                units.indexOf(finding.site().unit()))
                        .thenComparingInt(finding ->
                                finding.site().unit().start(finding.site().tree()))
                        .thenComparing(CopyFinding::difference))
                .toList();
        for (CopyFinding finding : shown) {
            SourceSite site = finding.site();
            Object[] arguments = finding.arguments().toArray();
            if (reported.add(site.tree())
                    && reported.add(site + finding.difference().describe(null, arguments))) {
                String message = finding.difference().describe(marksFor(finding, shown), arguments);
                site.unit().report(site.tree(), finding.difference(), message);
            }
        }
    }

    /** A lambda or an object can bring several arrays to one place, and its one message names them all. */
    private @Nullable String marksFor(CopyFinding first, List<CopyFinding> all) {
        if (nameAndPlaceOf(first.toMark()) == null) {
            return null;
        }
        return all.stream()
                .filter(finding -> finding.site().tree().equals(first.site().tree()))
                .map(finding -> nameAndPlaceOf(finding.toMark()))
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(" and "));
    }

    /** Null for a declaration that has no source here. */
    private @Nullable String nameAndPlaceOf(@Nullable Element declaration) {
        TreePath path = declaration == null ? null : program.trees.getPath(declaration);
        if (declaration == null || path == null) {
            return null;
        }
        String name = (declaration instanceof TypeElement ? "the class " : "") + declaration.getSimpleName();
        return units.stream()
                .filter(unit -> unit.isOf(path))
                .findFirst()
                .map(unit -> name + " at " + unit.placeOf(path.getLeaf()))
                .orElse(null);
    }

    private static boolean isSuppressedAt(SourceSite site) {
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
