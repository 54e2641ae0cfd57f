package jp.compiler.internal.copies.run;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.program.SourceBody;
import jp.compiler.internal.copies.rules.CopiedMonitorRule;

/** Runs the methods that have source. It cuts recursion short, and does not repeat what has cost too much. */
public final class MethodSimulator {
    private static final int MOST_RECURSION = 2;
    private static final int MOST_DEPTH = 5000;

    /** The cost at which a method no longer enters itself. */
    private static final long RECURSION_COST = 5000;

    private static final class History {
        int active;
        long cost;
        Set<AbstractValue> result = Set.of();
        final Map<Tree, Integer> runsBySite = new HashMap<>();
    }

    private record Key(SourceBody body, boolean isOnAnyNode) {}

    private final Simulation run;
    private final Map<Key, History> histories = new HashMap<>();
    private int depth;

    MethodSimulator(Simulation run) {
        this.run = run;
    }

    public boolean hasRun(SourceBody body) {
        return histories.containsKey(new Key(body, true)) || histories.containsKey(new Key(body, false));
    }

    Set<AbstractValue> invoke(SourceBody body, SimulatedCall call) {
        return enter(body, call, () -> {
            SimulatedFrame frame =
                    new SimulatedFrame(run, body, call.receivers(), run.closures.isOutside(call.receivers()));
            List<? extends VariableElement> parameters = call.method().getParameters();
            for (int i = 0; i < parameters.size(); i++) {
                frame.declare(parameters.get(i), call.argument(i));
            }
            Runnable code = () -> frame.statements.execute(((MethodTree) body.tree()).getBody());
            Set<AbstractValue> result = frame.jumps.target(FrameBranches.Kind.RETURN, null, () -> {
                if (!call.method().getModifiers().contains(Modifier.SYNCHRONIZED)) {
                    code.run();
                } else if (ProgramModel.isStatic(call.method())) {
                    lockingClass(body.owner(), body.site(), code);
                } else {
                    lockingSelf(call.receivers(), body.site(), code);
                }
            });
            if (call.isConstructor() && body.owner().getKind() == ElementKind.RECORD) {
                run.creations.assignComponents(frame, parameters);
            }
            return result;
        });
    }

    Set<AbstractValue> enter(SourceBody body, SimulatedCall call, Supplier<Set<AbstractValue>> code) {
        History history = histories.computeIfAbsent(new Key(body, run.place != null), unused -> new History());
        int mostActive = run.budget.allows(RECURSION_COST) ? MOST_RECURSION : 1;
        if (history.active >= mostActive || depth > MOST_DEPTH) {
            return Set.of();
        }
        int runs = history.runsBySite.merge(call.site().tree(), 1, Integer::sum);
        if (history.cost > 0 && !run.budget.allows(runs > 2 ? history.cost : history.cost / 16)) {
            return history.result;
        }
        long steps = run.budget.steps;
        history.active++;
        depth++;
        history.result = code.get();
        depth--;
        history.active--;
        history.cost = run.budget.steps - steps + 1;
        return history.result;
    }

    /** An object's own lock guards its own data, which a copy takes along, unless remote objects or shared data are used under it. */
    void lockingSelf(Set<AbstractValue> self, SourceSite site, Runnable code) {
        if (usesSharedState(code)) {
            run.monitors.use(self, site, CopiedMonitorRule.Use.OWN_LOCK);
        }
    }

    void lockingClass(TypeElement type, SourceSite site, Runnable code) {
        if (usesSharedState(code) && !run.program.sharesMonitor(type)) {
            run.classes.noteUse(type, site, site);
            run.statics.locked(type);
        }
    }

    private boolean usesSharedState(Runnable code) {
        long before = run.remoteCalls.count + run.heap.sharing.accesses;
        run.monitors.holding(code);
        return run.remoteCalls.count + run.heap.sharing.accesses > before;
    }
}
