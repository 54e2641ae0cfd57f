package jp.compiler.internal.warn;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.text.Warning;
import org.jspecify.annotations.Nullable;

/** Collects the classes of one javac run, and then gives its warnings to javac, which prints and counts them. */
public final class Warnings {
    private final Program program;
    private final Index index;
    private final List<Unit> units = new ArrayList<>();

    public Warnings(Program program) {
        this.program = program;
        this.index = new Index(program);
    }

    public void add(Unit unit, TreePath topLevel) {
        units.add(unit);
        index.add(unit, topLevel);
    }

    /** Must follow the checks of all classes, and come before javac lowers any tree. */
    public void report() {
        if (index.broken) {
            return;
        }
        Kinds kinds = new Kinds(program);
        List<Finding> findings = new ArrayList<>();
        Declarations declarations = new Declarations(program, index, kinds, findings);
        for (Index.Declared declared : index.classes.values()) {
            declarations.check(declared);
        }
        if (!index.remoteClasses.isEmpty()) {
            Flow flow = new Flow(program, index, kinds);
            flow.solve();
            CallGraph graph = new CallGraph(flow);
            for (Body body : index.allBodies()) {
                findings.addAll(body.findings);
                if (!body.isMain() && (!graph.isCalled(body) || (program.isRemote(body.owner) && !body.isStatic))) {
                    findLaterReaders(body, findings);
                }
            }
            new KeptCopies(flow, graph).check(findings);
            new StaticVariables(flow, graph).check(findings);
        }
        if (!findings.isEmpty()) {
            print(findings);
        }
    }

    /** Where no caller shows what comes next, any method that reads the field or static variable may. */
    private void findLaterReaders(Body body, List<Finding> findings) {
        for (Handover.Part part : body.summary.lost) {
            Ref variable = part.variable();
            if (variable.kind == Ref.Kind.PARAMETER) {
                continue;
            }
            for (Body other : variable.kind == Ref.Kind.THIS ? index.family(body.owner, false) : index.allBodies()) {
                if (other != body && other.isMethod() && reads(other.summary, variable)) {
                    findings.add(part.handover().finding(Warning.CHANGED_ARGUMENT, part.handover().change));
                    break;
                }
            }
        }
    }

    private static boolean reads(Summary summary, Ref variable) {
        return summary.reads.stream().anyMatch(variable::isSeenBy)
                || summary.result.stream().anyMatch(object -> object.parent != null && variable.startsWith(object));
    }

    /** One warning for each place: the first in the order of {@link Warning}. */
    private void print(List<Finding> findings) {
        Map<Tree, Finding> chosen = new HashMap<>();
        for (Finding finding : findings) {
            chosen.merge(
                    finding.site().tree(),
                    finding,
                    (first, second) -> second.warning().compareTo(first.warning()) < 0 ? second : first);
        }
        List<Finding> sorted = new ArrayList<>(chosen.values());
        sorted.sort(Comparator.comparingInt(
                        (Finding finding) -> units.indexOf(finding.site().unit()))
                .thenComparingInt(
                        finding -> finding.site().unit().start(finding.site().tree()))
                .thenComparing(Finding::warning));
        for (Finding finding : sorted) {
            Site site = finding.site();
            if (!isSuppressedAt(site)) {
                site.unit()
                        .warn(
                                site.tree(),
                                finding.warning(),
                                finding.arguments().toArray());
            }
        }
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

    static boolean suppresses(@Nullable Element declaration) {
        SuppressWarnings annotation = declaration == null ? null : declaration.getAnnotation(SuppressWarnings.class);
        return annotation != null && Arrays.asList(annotation.value()).contains("remote");
    }
}
