package jp.compiler.internal.copies.run;

import java.util.List;
import java.util.Set;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.program.CopyKinds;
import jp.compiler.internal.copies.program.ProgramIndex;
import jp.compiler.internal.copies.program.SourceBody;

/** Makes objects and arrays. */
public final class AllocationSimulator {
    private final Simulation run;

    AllocationSimulator(Simulation run) {
        this.run = run;
    }

    /** Two rows stand for all those of an array with several dimensions. */
    SimulatedObject array(TypeMirror type, int dimensions) {
        SimulatedObject array = run.heap.instances.create(type);
        for (int i = 0; i < 2 && dimensions > 1 && type instanceof ArrayType outer; i++) {
            run.heap.putRow(array, i, array(outer.getComponentType(), dimensions - 1));
        }
        return array;
    }

    /** @param call its receivers are the enclosing objects, if the source names them */
    Set<AbstractValue> create(SimulatedCall call, SimulatedFrame frame) {
        SimulatedObject object = run.heap.instances.create(call.type());
        for (TypeElement type : CopyKinds.lineage(call.owner())) {
            ProgramIndex.Declared declared = run.index.classes.get(type);
            TypeElement around = ProgramIndex.classAround(type);
            if (declared != null && around != null && !ProgramModel.isStatic(type)) {
                boolean isNamed = !call.receivers().isEmpty() && type.getNestingKind() == NestingKind.MEMBER;
                run.heap.put(
                        object,
                        around,
                        isNamed ? call.receivers() : frame.enclosing(around).values());
                run.closures.capture(object, declared.site(), frame, isNamed);
            }
        }
        return construct(object, call);
    }

    public Set<AbstractValue> construct(SimulatedObject object, SimulatedCall call) {
        Set<AbstractValue> made = Set.of(object);
        if (!CopyKinds.isJdk(call.owner())) {
            run.classes.initialize(call.owner());
        }
        run.calls.shareArguments(call);
        if (object.isRemote) {
            run.remoteCalls.call(call.on(made), object, run.calls::direct);
        } else {
            run.calls.direct(call.on(made));
        }
        // Nothing is known of the fields of a class file's class but their types.
        object.isForeign |= !CopyKinds.isJdk(call.owner())
                && !run.index.hasSource(object.type)
                && !run.kinds.isContainer(object.type);
        return made;
    }

    /** Runs the initializers of a constructor's class, once that of the superclass has returned. */
    void initializeFields(SimulatedFrame constructor) {
        ProgramIndex.Declared declared = run.index.classes.get(constructor.body.owner());
        for (SourceBody body : declared == null ? List.<SourceBody>of() : declared.initializers()) {
            execute(new SimulatedFrame(run, body, constructor.self, constructor.isOutside));
        }
    }

    static void execute(SimulatedFrame initializer) {
        initializer.jumps.target(
                FrameBranches.Kind.RETURN, null, () -> initializer.statements.execute(initializer.body.tree()));
    }

    /** Adds the assignments that javac will add to a record's compact or implicit constructor. */
    void assignComponents(SimulatedFrame constructor, List<? extends VariableElement> parameters) {
        for (VariableElement field :
                ElementFilter.fieldsIn(constructor.body.owner().getEnclosedElements())) {
            for (VariableElement parameter : parameters) {
                if (parameter.getSimpleName().equals(field.getSimpleName())
                        && run.heap.peek(constructor.self, field).isEmpty()) {
                    AbstractValue.objects(constructor.self)
                            .forEach(record -> run.heap.put(record, field, constructor.local(parameter)));
                }
            }
        }
    }
}
