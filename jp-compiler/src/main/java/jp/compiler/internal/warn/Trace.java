package jp.compiler.internal.warn;

import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.check.Unit;
import jp.compiler.internal.text.Warning;
import jp.compiler.internal.warn.Handover.Part;
import jp.compiler.internal.warn.Ref.Kind;
import jp.compiler.internal.warn.Ref.Step;
import org.jspecify.annotations.Nullable;

/** Takes the reads, writes and remote calls of one body in their order, and finds those that a copy comes between. */
final class Trace {
    private static final int MAX_PARTS = 64;

    /** What differs between the branches of a body. */
    static final class State {
        final Map<Element, Set<Ref>> locals = new HashMap<>();
        private final List<Part> lost = new ArrayList<>();
        private final List<Part> kept = new ArrayList<>();

        State copy() {
            State copy = new State();
            copy.join(this);
            return copy;
        }

        void join(State other) {
            other.locals.forEach((variable, value) -> locals.merge(variable, value, Heap::union));
            other.lost.forEach(part -> add(lost, part));
            other.kept.forEach(part -> add(kept, part));
        }
    }

    private record CopyChange(Ref variable, Tree tree) {}

    final Summary summary = new Summary();
    final Heap heap = summary.heap;
    State state = new State();

    /** The body, or the lambda in it that is being walked. */
    Body node;

    /** Whether this is a loop's second round. */
    boolean repeating;

    /** Whether the current statement has a value from a remote object, and whether it has made one. */
    boolean fetched;

    boolean created;

    /** Gets the writes too, while a closure is being walked. */
    @Nullable
    Map<Ref, Site> closureWrites;

    private final Flow flow;
    private final Body body;
    private final Unit unit;
    private final State atExit = new State();

    /** Arguments whose original only other remote objects read. That is harmless if the results are fetched. */
    private final Set<Handover> passedOn = new LinkedHashSet<>();

    private final List<CopyChange> copyChanges = new ArrayList<>();
    private final Set<Tree> usefulChanges = new HashSet<>();
    private final Set<Ref> storedCopies = new HashSet<>();

    /** The monitors on which this body itself calls wait or notify. */
    private final Set<Ref> awaited = new HashSet<>();

    private final Map<Ref, Handover> arguments = new LinkedHashMap<>();

    Trace(Flow flow, Body body, Unit unit) {
        this.flow = flow;
        this.body = body;
        this.unit = unit;
        this.node = body;
    }

    private static void add(List<Part> parts, Part part) {
        for (Part known : parts) {
            if (known.variable() == part.variable()
                    && known.handover().argument.tree()
                            == part.handover().argument.tree()) {
                return;
            }
        }
        if (parts.size() < MAX_PARTS) {
            parts.add(part);
        }
    }

    Site site(Tree tree) {
        return new Site(unit, tree);
    }

    void report(Finding finding) {
        body.findings.add(finding);
    }

    boolean hasChangedCopies() {
        return !copyChanges.isEmpty();
    }

    void read(Ref variable, Tree at) {
        summary.read(variable);
        observe(variable, at);
    }

    void readAll(Set<Ref> value, Tree at) {
        for (Ref object : heap.reach(value)) {
            read(object.child(Step.ALL), at);
        }
    }

    private void observe(Ref read, Tree at) {
        for (Part part : state.lost) {
            if (part.variable().isSeenBy(read) && !(repeating && part.picked())) {
                report(part.handover().finding(Warning.CHANGED_ARGUMENT, part.handover().change));
            }
        }
        useCopy(read, at);
    }

    /** A read that only feeds the loop's next change does not make the changes useful. */
    private void useCopy(Ref read, Tree at) {
        for (CopyChange change : copyChanges) {
            if (change.variable.isSeenBy(read) && (read.step == Step.ALL || unit.start(at) >= unit.end(change.tree))) {
                usefulChanges.add(change.tree);
            }
        }
    }

    /** @param sole whether the change is all that the expression is there for */
    void write(Ref variable, Write write, Tree at, boolean sole) {
        Site site = write.siteOr(site(at));
        Write.Kind kind = write.kind() == Write.Kind.PLAIN && fetched ? Write.Kind.FETCHED : write.kind();
        summary.write(variable, new Write(kind, site));
        if (variable.isData()
                && variable.root.element != null
                && flow.program.isRemoteField(variable.root.element)
                && variable.kind != Kind.COPY) {
            body.pathsWritten.add(variable.root.element);
        }
        if (closureWrites != null && variable.step != Step.UNKNOWN) {
            closureWrites.putIfAbsent(variable, site);
        }
        if (variable.step == Step.MONITOR && variable.kind == Kind.COPY && kind != Write.Kind.IN_COPY) {
            report(Finding.of(site(at), Warning.LOCKED_COPY, variable.root.label));
        } else if (variable.step == Step.MONITOR && write.site() == null) {
            awaited.add(variable);
        } else if (variable.isData() && kind != Write.Kind.IN_COPY) {
            if (kind == Write.Kind.FETCHED) {
                refill(variable);
            }
            if (variable.kind == Kind.COPY && sole && !storedCopies.contains(variable.root)) {
                copyChanges.add(new CopyChange(variable, at));
            }
            for (Part part : state.kept) {
                if (kind == Write.Kind.PLAIN
                        && part.handover().runs
                        && !part.picked()
                        && variable.isSeenBy(part.variable())) {
                    report(part.handover().finding(Warning.STALE_ARGUMENT, site));
                }
            }
        }
    }

    /** Notes a write that this body makes to a static variable, as against one that a callee makes by name. */
    void noteStatic(Ref variable, Site site) {
        Element root = variable.root.element;
        if (root != null && root.getKind().isField() && Program.isStatic(root)) {
            node.staticWrites.putIfAbsent(variable, site);
            if (created && variable.isData()) {
                flow.holdRemote.putIfAbsent(root, site);
            }
        }
    }

    /** The program puts what it fetched in the place of the original, so it knows of the copy. */
    void refill(Ref variable) {
        Set<Tree> mended = new HashSet<>();
        for (Part part : state.lost) {
            Ref root = part.variable().root;
            if (part.variable().startsWith(variable)
                    || (root.kind == Kind.COPY && root.element != null && root.element.equals(variable.root.element))) {
                mended.add(part.handover().argument.tree());
            }
        }
        if (!mended.isEmpty()) {
            state.lost.removeIf(part -> mended.contains(part.handover().argument.tree()));
            passedOn.removeIf(handover -> !handover.waits && mended.contains(handover.argument.tree()));
        }
    }

    void store(Ref variable, Set<Ref> value, Tree at) {
        if (variable.isShared()) {
            for (Ref object : heap.reach(value)) {
                useCopy(object.child(Step.ALL), at);
                if (object.kind == Kind.COPY) {
                    storedCopies.add(object.root);
                } else if (object.kind == Kind.STATIC) {
                    node.staticWrites.putIfAbsent(object.child(Step.UNKNOWN), site(at));
                }
            }
        }
        heap.store(variable, value);
    }

    /** A value goes to a remote object. Returns a closure in it that changes what it captured, if there is one. */
    @Nullable
    Body ship(Set<Ref> value, Tree at) {
        Body changing = null;
        for (Ref object : heap.reach(value)) {
            Ref all = object.child(Step.ALL);
            useCopy(all, at);
            for (Part part : state.lost) {
                if (part.variable().isSeenBy(all) && !(repeating && part.picked())) {
                    passedOn.add(part.handover());
                }
            }
            if (object.isShared() && summary.shipped.size() < MAX_PARTS) {
                summary.shipped.add(object);
            } else if (object.closure != null) {
                flow.shippedClosures.add(object.closure);
                changing = object.closure.capturedChange == null ? changing : object.closure;
            } else if (object.kind == Kind.NEW && object.element instanceof TypeElement type) {
                flow.shippedClasses.add(type);
            }
        }
        return changing;
    }

    /** Notes an argument, in case this body waits on it. */
    void handOver(Set<Ref> value, Handover handover) {
        for (Ref object : value) {
            arguments.putIfAbsent(object.child(Step.MONITOR), handover);
        }
    }

    void lose(Part part) {
        for (Part other : state.kept) {
            if (part.variable().isSeenBy(other.variable()) && !part.picked() && !other.picked()) {
                passedOn.add(part.handover());
            }
        }
        add(state.lost, part);
    }

    /** The original is in another remote object, where anyone may look for the change. */
    void loseForOwner(Part part) {
        passedOn.add(part.handover());
        add(state.lost, part);
    }

    void keep(Part part) {
        add(state.kept, part);
    }

    /** A value leaves a body or a lambda as its result. */
    void yieldValue(Set<Ref> value, Tree at) {
        for (Ref object : heap.reach(value)) {
            if (!object.isShared()) {
                observe(object.child(Step.ALL), at);
            }
        }
    }

    void exit() {
        atExit.join(state);
        state.lost.clear();
        state.kept.clear();
    }

    Summary finish() {
        exit();
        for (Handover handover : passedOn) {
            report(handover.finding(Warning.SHARED_ARGUMENT, handover.change));
        }
        for (CopyChange change : copyChanges) {
            if (!usefulChanges.contains(change.tree)) {
                report(Finding.of(site(change.tree), Warning.CHANGED_COPY, change.variable.root.label));
            }
        }
        arguments.forEach((monitor, handover) -> {
            if (awaited.contains(monitor)) {
                report(handover.finding(Warning.COPIED_MONITOR, handover.change));
            }
        });
        export(atExit.lost, summary.lost);
        export(atExit.kept, summary.kept);
        summary.prune();
        return summary;
    }

    /** Callers also know an object by the variable in which it was left. */
    private void export(List<Part> parts, List<Part> target) {
        for (Part part : parts) {
            if (part.variable().isShared()) {
                add(target, part);
            }
            heap.stored.forEach((variable, value) -> {
                for (Ref object : value) {
                    if (variable.isShared() && part.variable().startsWith(object)) {
                        add(target, new Part(part.handover(), part.variable().moved(object, variable), part.picked()));
                    }
                }
            });
        }
    }
}
