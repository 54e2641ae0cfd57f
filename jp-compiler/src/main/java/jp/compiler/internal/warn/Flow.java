package jp.compiler.internal.warn;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.Program;

/** Summarizes each body when it is first needed, and holds what the walks share. */
final class Flow {
    /** Bounds jpc's own stack. */
    private static final int MAX_NESTING = 24;

    private static final int MAX_ROUNDS = 2;

    /** Abandons the walks that are under way. */
    private static final class TooDeep extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Body body;

        TooDeep(Body body) {
            super(null, null, false, false);
            this.body = body;
        }
    }

    final Program program;
    final Index index;
    final Kinds kinds;

    /** Every body's receiver. */
    final Ref self = new Ref(Ref.Kind.THIS, null);

    /** The closures and the classes whose objects go to remote calls, so that their code runs on any node. */
    final Set<Body> shippedClosures = new LinkedHashSet<>();

    final Set<TypeElement> shippedClasses = new LinkedHashSet<>();

    /** The static variables that are given a new remote object. */
    final Map<Element, Site> holdRemote = new LinkedHashMap<>();

    private final Map<Element, Ref> statics = new HashMap<>();
    private final Map<Body, Map<TypeElement, Receiver>> receivers = new HashMap<>();
    private int round;
    private int nesting;
    private boolean incomplete;

    Flow(Program program, Index index, Kinds kinds) {
        this.program = program;
        this.index = index;
        this.kinds = kinds;
    }

    void solve() {
        do {
            round++;
            incomplete = false;
            receivers.clear();
            for (Body body : index.allBodies()) {
                summarizeFrom(body);
            }
        } while (incomplete && round < MAX_ROUNDS);
    }

    /** Walks the far end of a long chain of calls first, and then starts the near end again. */
    private void summarizeFrom(Body start) {
        Deque<Body> postponed = new ArrayDeque<>();
        if (start.round != round) {
            postponed.push(start);
        }
        while (!postponed.isEmpty()) {
            try {
                summarize(postponed.element());
                postponed.pop();
            } catch (TooDeep deep) {
                // It stays begun, so that a cycle back to it ends.
                postponed.element().round = round;
                postponed.push(deep.body);
            }
        }
    }

    /** Within a cycle of calls, this is what the round before found. */
    Summary summaryOf(Body body) {
        if (body.round == round) {
            incomplete |= !body.done;
        } else if (nesting >= MAX_NESTING) {
            throw new TooDeep(body);
        } else {
            summarize(body);
        }
        return body.summary;
    }

    private void summarize(Body body) {
        body.round = round;
        body.done = false;
        body.reset();
        nesting++;
        try {
            if (body.unit != null) {
                body.summary = new Statements(this, body, body.unit).walk();
            } else if (body.member instanceof ExecutableElement method) {
                body.summary = new Library(this, body, method).summarize();
            } else if (body.member != null) {
                Ref field = body.isStatic ? rootOf(body.member) : self.child(body.member);
                body.summary.heap.store(field, Set.of(body.parameters.get(0)));
            }
            body.done = true;
        } finally {
            nesting--;
            body.round = body.done ? round : 0;
        }
    }

    /** What a remote call of a body, on an object of some class, does with its copies. */
    Receiver receiverOf(Body callee, TypeElement type) {
        Map<TypeElement, Receiver> known = receivers.computeIfAbsent(callee, unused -> new HashMap<>());
        Receiver receiver = known.get(type);
        if (receiver == null) {
            receiver = new Receiver(this, callee, type);
            known.put(type, receiver);
        }
        return receiver;
    }

    /** Whether a path goes through a remote enclosing instance, so that no copy takes its end along. */
    boolean staysAtOwner(Ref path) {
        return path.hasStep(step -> step instanceof TypeElement outer && program.isRemote(outer));
    }

    Ref rootOf(Element staticVariable) {
        return statics.computeIfAbsent(staticVariable, variable -> new Ref(Ref.Kind.STATIC, variable));
    }
}
