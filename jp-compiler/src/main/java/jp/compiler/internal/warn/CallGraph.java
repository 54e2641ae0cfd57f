package jp.compiler.internal.warn;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Tells where and when the bodies run, once they are all walked. */
final class CallGraph {
    /** The bodies that have source, and the closures in them. */
    final Set<Body> bodies;

    private final Flow flow;
    private final Map<Body, List<Body>> callers = new HashMap<>();

    CallGraph(Flow flow) {
        this.flow = flow;
        this.bodies = reach(flow.index.allBodies(), body -> true);
        for (Body body : bodies) {
            for (Body callee : body.callees) {
                if (callee != body) {
                    callers.computeIfAbsent(callee, unused -> new ArrayList<>()).add(body);
                }
            }
        }
    }

    private static Set<Body> reach(Collection<Body> entries, Predicate<Body> enters) {
        Set<Body> found = new LinkedHashSet<>();
        List<Body> queue = new ArrayList<>(entries);
        for (int i = 0; i < queue.size(); i++) {
            if (enters.test(queue.get(i)) && found.add(queue.get(i))) {
                queue.addAll(queue.get(i).callees);
            }
        }
        return found;
    }

    Set<Body> calledFrom(Collection<Body> entries) {
        return reach(entries, body -> true);
    }

    boolean isCalled(Body body) {
        return callers.containsKey(body);
    }

    /** The code that can run on a node other than 0. */
    Set<Body> onAnyNode() {
        List<Body> entries = new ArrayList<>(flow.shippedClosures);
        for (TypeElement type : flow.shippedClasses) {
            entries.addAll(flow.index.callbacksOf(type));
        }
        for (Body body : flow.index.allBodies()) {
            if (flow.program.isRemote(body.owner) && !body.isMain() && !(body.isStatic && isCalled(body))) {
                entries.add(body);
            }
        }
        return reach(entries, body -> !isOnNodeZero(body));
    }

    private boolean isOnNodeZero(Body body) {
        return body.isStatic
                && flow.program.isRemote(body.owner)
                && (!(body.member instanceof ExecutableElement method) || flow.program.runsOnNodeZero(method));
    }

    /** The code that runs only while a class is initialized. */
    Set<Body> initializing(Index.Declared type) {
        Set<Body> code = reach(List.of(type.statics()), body -> true);
        List<Body> calledByOthers = code.stream()
                .filter(body -> !code.containsAll(callers.getOrDefault(body, List.of())))
                .toList();
        code.removeAll(reach(calledByOthers, body -> true));
        return code;
    }
}
