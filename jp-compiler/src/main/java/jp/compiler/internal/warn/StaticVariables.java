package jp.compiler.internal.warn;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.text.Warning;
import jp.compiler.internal.warn.Ref.Step;
import org.jspecify.annotations.Nullable;

/** Finds the static variables that differ between nodes, and those that every node could keep but does not. */
final class StaticVariables {
    private final Flow flow;
    private final Program program;
    private final CallGraph graph;

    private final Map<Element, Site> changed = new HashMap<>();
    private final Map<Element, Site> locked = new HashMap<>();

    /** Those whose value went where the analysis cannot follow it. */
    private final Set<Element> escaped = new HashSet<>();

    private final Map<TypeElement, Set<Body>> initializing = new HashMap<>();

    StaticVariables(Flow flow, CallGraph graph) {
        this.flow = flow;
        this.program = flow.program;
        this.graph = graph;
    }

    void check(List<Finding> findings) {
        for (Body body : graph.bodies) {
            body.staticWrites.forEach((variable, site) -> note(body, variable, site));
        }
        for (Body body : graph.onAnyNode()) {
            body.uses.forEach((variable, site) -> {
                String name = Program.ownerOf(variable).getSimpleName() + "." + variable.getSimpleName();
                Finding finding = program.isRemoteField(variable)
                        ? ofRemote(variable, name, site)
                        : ofPlain(variable, name, site);
                if (finding != null && !Warnings.suppresses(variable)) {
                    findings.add(finding);
                }
            });
        }
    }

    private void note(Body body, Ref written, Site site) {
        Element variable = written.root.element;
        if (variable == null || initializes(body, Program.ownerOf(variable))) {
            return;
        }
        if (written.step == Step.UNKNOWN) {
            escaped.add(variable);
        } else if (written.step == Step.MONITOR) {
            locked.putIfAbsent(variable, site);
        } else {
            changed.putIfAbsent(variable, site);
        }
    }

    private boolean initializes(Body body, TypeElement type) {
        Index.Declared declared = flow.index.classes.get(type);
        return declared != null
                && (body == declared.statics()
                        || initializing
                                .computeIfAbsent(type, unused -> graph.initializing(declared))
                                .contains(body));
    }

    private @Nullable Finding ofPlain(Element variable, String name, Site use) {
        Site change = changed.get(variable);
        if (change != null && !isUnseededRandom(variable)) {
            return Finding.of(use, Warning.CHANGED_STATIC, name, change);
        }
        if (locked.containsKey(variable)) {
            return Finding.of(use, Warning.STATIC_LOCK, name);
        }
        return flow.holdRemote.containsKey(variable) ? Finding.of(use, Warning.STATIC_REMOTE, name) : null;
    }

    /** No program can tell one such generator from several. */
    private boolean isUnseededRandom(Element variable) {
        List<ExecutableElement> made = flow.index.madeFor.getOrDefault(variable, List.of());
        return program.isFinal(variable)
                && program.isSubtype(variable.asType(), "java.util.Random")
                && made.size() == 1
                && made.get(0).getParameters().isEmpty();
    }

    private @Nullable Finding ofRemote(Element variable, String name, Site use) {
        boolean constant = program.isFinal(variable)
                && !program.isReplicated(variable)
                && flow.index.classes.containsKey(Program.ownerOf(variable))
                && !changed.containsKey(variable)
                && !locked.containsKey(variable)
                && !escaped.contains(variable);
        // A plain Object is there for its identity or its monitor, which a copy on each node would not share.
        boolean data = flow.kinds.replacementOf(variable.asType()) == null
                && !Program.isNamed(program.classOf(variable.asType()), "java.lang.Object");
        return constant && data ? Finding.of(use, Warning.COULD_BE_READ_ONLY, name) : null;
    }
}
