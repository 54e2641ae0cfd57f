package jp.compiler.internal.copies.run;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Branch;
import jp.compiler.internal.copies.heap.Finding;
import jp.compiler.internal.copies.heap.Heap;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Instance.Slot;
import jp.compiler.internal.copies.heap.Timeline;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Index;
import jp.compiler.internal.copies.program.Kinds;
import jp.compiler.internal.copies.rules.Identities;
import jp.compiler.internal.copies.rules.Monitors;
import jp.compiler.internal.copies.rules.SharedObjects;
import jp.compiler.internal.copies.rules.StaticVariables;
import org.jspecify.annotations.Nullable;

/** The parts of one simulated run. */
public final class Run {
    public final Program program;
    public final Index index;
    public final Kinds kinds;
    public final Heap heap;
    public final Timeline timeline;

    public final StaticVariables statics;
    public final Monitors monitors;
    public final Identities identities;
    public final SharedObjects sharedObjects;

    public final Calls calls = new Calls(this);
    public final Methods methods = new Methods(this);
    public final Creations creations = new Creations(this);
    public final Closures closures = new Closures(this);
    public final RemoteCalls remoteCalls = new RemoteCalls(this);
    public final Classes classes = new Classes(this);
    public final Threads threads = new Threads(this);
    public final Loops loops = new Loops(this);

    private final Set<Finding> reported = new LinkedHashSet<>();

    final Budget budget = new Budget();

    /** Runs the methods that have no source. */
    final Function<Call, Set<Value>> library;

    /** The branches that ended with a {@code throw}, which only a {@code catch} leads on from. */
    final List<Branch> thrown = new ArrayList<>();

    /** The exceptions that nothing has caught yet. */
    final List<Set<Value>> exceptions = new ArrayList<>();

    /** The remote object on whose node the run is. Null on node 0, where {@code main} runs. */
    public @Nullable Instance place;

    public Run(Program program, Index index, Kinds kinds, Function<Run, Function<Call, Set<Value>>> library) {
        this.program = program;
        this.index = index;
        this.kinds = kinds;
        this.heap = new Heap(program, index::mayBeRemote);
        this.timeline = heap.timeline;
        this.statics = new StaticVariables(program, index, kinds, heap);
        this.monitors = new Monitors(timeline, statics);
        this.identities = new Identities(program, index);
        this.sharedObjects = new SharedObjects(program, index, kinds, heap);
        this.library = library.apply(this);
    }

    /** Runs code on the node of a remote object, or with null on node 0. */
    public Set<Value> at(@Nullable Instance other, Supplier<Set<Value>> code) {
        Instance before = place;
        place = other;
        Set<Value> result = code.get();
        place = before;
        return result;
    }

    /** Notes a difference that is certain as soon as the run meets it. */
    public void report(Finding finding) {
        reported.add(finding);
    }

    /** Charges the run for work that is not the evaluation of a tree. */
    public void spend() {
        budget.steps++;
    }

    /** A new array or container with these elements. */
    public Set<Value> holderOf(TypeMirror type, Set<Value> elements) {
        Instance holder = heap.instances.create(type);
        heap.put(holder, Slot.ELEMENT, elements);
        return Set.of(holder);
    }

    public Set<Value> listOf(Set<Value> elements) {
        return holderOf(program.elements.getTypeElement("java.util.List").asType(), elements);
    }

    public List<Finding> findings(boolean isWhole) {
        return Stream.of(
                        heap.findings(isWhole),
                        statics.findings(isWhole),
                        monitors.findings(),
                        identities.findings,
                        sharedObjects.findings(),
                        reported)
                .flatMap(Collection::stream)
                .toList();
    }
}
