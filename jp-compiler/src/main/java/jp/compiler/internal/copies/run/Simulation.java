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
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SimulatedBranch;
import jp.compiler.internal.copies.heap.SimulatedHeap;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.Timeline;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.copies.rules.CopiedMonitorRule;
import jp.compiler.internal.copies.rules.IdentityRule;
import jp.compiler.internal.copies.rules.SharedObjectRule;
import jp.compiler.internal.copies.rules.StaticVariableRule;
import org.jspecify.annotations.Nullable;

/** The parts of one simulated run. */
public final class Simulation {
    public final ProgramModel program;
    public final ProgramIndex index;
    public final CopyKinds kinds;
    public final SimulatedHeap heap;
    public final Timeline timeline;

    public final StaticVariableRule statics;
    public final CopiedMonitorRule monitors;
    public final IdentityRule identities;
    public final SharedObjectRule sharedObjects;

    public final CallSimulator calls = new CallSimulator(this);
    public final MethodSimulator methods = new MethodSimulator(this);
    public final AllocationSimulator creations = new AllocationSimulator(this);
    public final ClosureSimulator closures = new ClosureSimulator(this);
    public final RemoteCallSimulator remoteCalls = new RemoteCallSimulator(this);
    public final ClassInitSimulator classes = new ClassInitSimulator(this);
    public final ThreadSimulator threads = new ThreadSimulator(this);
    public final LoopRounds loops = new LoopRounds(this);

    private final Set<CopyFinding> reported = new LinkedHashSet<>();

    final SimulationBudget budget = new SimulationBudget();

    /** Runs the methods that have no source. */
    final Function<SimulatedCall, Set<AbstractValue>> library;

    /** The branches that ended with a {@code throw}, which only a {@code catch} leads on from. */
    final List<SimulatedBranch> thrown = new ArrayList<>();

    /** The exceptions that nothing has caught yet. */
    final List<Set<AbstractValue>> exceptions = new ArrayList<>();

    /** The remote object on whose node the run is. Null on node 0, where {@code main} runs. */
    public @Nullable SimulatedObject place;

    public Simulation(
            ProgramModel program,
            ProgramIndex index,
            CopyKinds kinds,
            Function<Simulation, Function<SimulatedCall, Set<AbstractValue>>> library) {
        this.program = program;
        this.index = index;
        this.kinds = kinds;
        this.heap = new SimulatedHeap(program, index::mayBeRemote);
        this.timeline = heap.timeline;
        this.statics = new StaticVariableRule(program, index, kinds, heap);
        this.monitors = new CopiedMonitorRule(timeline, statics);
        this.identities = new IdentityRule(program, index, heap.sharing);
        this.sharedObjects = new SharedObjectRule(program, index, kinds, heap);
        heap.sharing.onChange = classes::noteSharedChange;
        this.library = library.apply(this);
    }

    /** Runs code on the node of a remote object, or with null on node 0. */
    public Set<AbstractValue> at(@Nullable SimulatedObject other, Supplier<Set<AbstractValue>> code) {
        SimulatedObject before = place;
        place = other;
        Set<AbstractValue> result = code.get();
        place = before;
        return result;
    }

    /** Notes a difference that is certain as soon as the run meets it. */
    public void report(CopyFinding finding) {
        reported.add(finding);
    }

    /** Charges the run for work that is not the evaluation of a tree. */
    public void spend() {
        budget.steps++;
    }

    /** A new array or container with these elements. */
    public Set<AbstractValue> holderOf(TypeMirror type, Set<AbstractValue> elements) {
        SimulatedObject holder = heap.instances.create(type);
        heap.put(holder, Slot.ELEMENT, elements);
        return Set.of(holder);
    }

    public Set<AbstractValue> listOf(Set<AbstractValue> elements) {
        return holderOf(program.elements.getTypeElement("java.util.List").asType(), elements);
    }

    public List<CopyFinding> findings(boolean isWhole) {
        return Stream.of(
                        heap.findings(isWhole),
                        statics.findings(isWhole),
                        monitors.findings(heap.sharing),
                        identities.findings,
                        sharedObjects.findings(),
                        reported)
                .flatMap(Collection::stream)
                .toList();
    }
}
