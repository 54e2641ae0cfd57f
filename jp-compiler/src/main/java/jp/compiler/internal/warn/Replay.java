package jp.compiler.internal.warn;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.warn.Handover.Part;
import jp.compiler.internal.warn.Ref.Kind;
import jp.compiler.internal.warn.Ref.Step;

/** Does to the trace what a callee does that gets no copies, by reading its summary in terms of the call. */
final class Replay {
    /** In tangled code every call does much. A body stops following such calls once it has done this much work. */
    private static final int MAX_REPLAYED = 1000;

    private static final int SMALL_SUMMARY = 40;

    private final Expressions walk;
    private final Flow flow;
    private final Trace trace;

    /** The elements of the arrays that the JDK copied, which still are the original's. */
    private final Set<Ref> shallowCopies = new HashSet<>();

    private int replayed;

    Replay(Expressions walk) {
        this.walk = walk;
        this.flow = walk.flow;
        this.trace = walk.trace;
    }

    Set<Ref> call(Body callee, Call call) {
        trace.node.callees.add(callee);
        return apply(callee, call);
    }

    /** Leaves the call graph as it is. */
    Set<Ref> apply(Body callee, Call call) {
        Summary effects = flow.summaryOf(callee);
        trace.summary.waits |= effects.waits;
        trace.summary.createsRemote |= effects.createsRemote;
        trace.created |= effects.createsRemote;
        if (effects.size() > SMALL_SUMMARY) {
            replayed += effects.size();
            if (replayed > MAX_REPLAYED) {
                return Set.of();
            }
        }
        Map<Ref, Set<Ref>> made = new HashMap<>();
        Heap.View view = trace.heap.new View(root -> switch (root.kind) {
            case THIS -> call.receiver();
            case PARAMETER -> call.valueOf(callee, root);
            case STATIC -> Set.of(root);
            default -> made.computeIfAbsent(root, unused -> Set.of(root.twin()));
        });
        for (Ref path : effects.reads) {
            if (path.step != Step.ALL) {
                view.variables(path).forEach(variable -> trace.read(variable, call.tree()));
            }
        }
        // A helper that reads all of an object may do so before or after it writes.
        readWholes(effects, view, call);
        write(callee, effects, view, call);
        if (trace.hasChangedCopies()) {
            readWholes(effects, view, call);
        }
        for (Ref path : effects.shipped) {
            walk.remoteCalls.ship(view.value(path), call.tree());
        }
        for (Part part : effects.lost) {
            parts(part.handover(), part.variable(), part.picked(), view).forEach(trace::lose);
        }
        for (Part part : effects.kept) {
            parts(part.handover(), part.variable(), part.picked(), view).forEach(trace::keep);
        }
        Set<Ref> result = view.values(effects.result);
        store(effects, view, call.tree());
        if (callee.unit == null && callee.member instanceof ExecutableElement method && isArrayCopy(method)) {
            shallowCopies.addAll(Heap.variables(result, Step.ELEMENT));
        }
        return result;
    }

    private void readWholes(Summary effects, Heap.View view, Call call) {
        for (Ref path : effects.reads) {
            if (path.step == Step.ALL && path.parent != null) {
                trace.readAll(view.value(path.parent), call.tree());
            }
        }
    }

    private void write(Body callee, Summary effects, Heap.View view, Call call) {
        boolean sole = call.unused()
                || (callee.unit == null
                        && callee.member instanceof ExecutableElement method
                        && (method.getReturnType().getKind() == TypeKind.BOOLEAN || losesReceiver(call, method)));
        effects.writes.forEach((path, write) -> {
            for (Ref variable : view.variables(path)) {
                trace.write(variable, write, call.tree(), sole);
                if (path.kind != Kind.STATIC) {
                    trace.noteStatic(variable, trace.site(call.tree()));
                }
            }
        });
    }

    /** Whether the receiver is another call's result, of which nothing is kept, as in {@code r.queue().poll()}. */
    private static boolean losesReceiver(Call call, ExecutableElement method) {
        TypeKind result = method.getReturnType().getKind();
        return (result.isPrimitive() || result == TypeKind.TYPEVAR)
                && call.tree() instanceof MethodInvocationTree invocation
                && invocation.getMethodSelect() instanceof MemberSelectTree select
                && Unit.withoutCasts(select.getExpression()) instanceof MethodInvocationTree;
    }

    private void store(Summary effects, Heap.View view, Tree at) {
        Map<Ref, Set<Ref>> stores = new LinkedHashMap<>();
        effects.heap.stored.forEach((path, value) -> {
            for (Ref variable : view.variables(path)) {
                stores.merge(variable, view.values(value), Heap::union);
            }
        });
        stores.forEach((variable, value) -> {
            if (walk.pathIn(Set.of(variable)) == null) {
                trace.store(variable, value, at);
            }
        });
    }

    /** The caller's variables that a callee's path stands for. */
    static List<Part> parts(Handover handover, Ref path, boolean picked, Heap.View view) {
        Set<Ref> variables = new LinkedHashSet<>(view.variables(path));
        boolean indexed = picked;
        for (Ref step = path.parent; step != null; step = step.parent) {
            for (Ref object : view.value(step)) {
                indexed |= object.elementSteps() > step.elementSteps();
            }
        }
        List<Part> parts = new ArrayList<>();
        for (Ref variable : variables) {
            parts.add(new Part(handover, variable, indexed));
        }
        return parts;
    }

    private static boolean isArrayCopy(ExecutableElement method) {
        return method.getSimpleName().contentEquals("clone")
                || method.getReturnType().getKind() == TypeKind.ARRAY;
    }

    /** A program that replaces the rows of a shallow copy is making a deep one. */
    void replaceInShallowCopy(Ref variable, Set<Ref> value) {
        if (!value.isEmpty() && shallowCopies.remove(variable)) {
            trace.heap.stored.remove(variable);
        }
    }
}
