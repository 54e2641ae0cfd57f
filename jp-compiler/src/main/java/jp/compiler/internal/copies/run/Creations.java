package jp.compiler.internal.copies.run;

import java.util.List;
import java.util.Set;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import jp.compiler.internal.check.Program;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.copies.program.Body;
import jp.compiler.internal.copies.program.Index;
import jp.compiler.internal.copies.program.Kinds;

/** Makes objects and arrays. */
public final class Creations {
    private final Run run;

    Creations(Run run) {
        this.run = run;
    }

    /** Two rows stand for all those of an array with several dimensions. */
    Instance array(TypeMirror type, int dimensions) {
        Instance array = run.heap.instances.create(type);
        for (int i = 0; i < 2 && dimensions > 1 && type instanceof ArrayType outer; i++) {
            run.heap.putRow(array, i, array(outer.getComponentType(), dimensions - 1));
        }
        return array;
    }

    /** @param call its receivers are the enclosing objects, if the source names them */
    Set<Value> create(Call call, Frame frame) {
        Instance object = run.heap.instances.create(call.type());
        for (TypeElement type : Kinds.lineage(call.owner())) {
            Index.Declared declared = run.index.classes.get(type);
            TypeElement around = Index.classAround(type);
            if (declared != null && around != null && !Program.isStatic(type)) {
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

    public Set<Value> construct(Instance object, Call call) {
        Set<Value> made = Set.of(object);
        if (!Kinds.isJdk(call.owner())) {
            run.classes.initialize(call.owner());
        }
        if (object.isRemote) {
            run.remoteCalls.call(call.on(made), object, run.calls::direct);
        } else {
            run.calls.direct(call.on(made));
        }
        // Nothing is known of the fields of a class file's class but their types.
        object.isForeign |=
                !Kinds.isJdk(call.owner()) && !run.index.hasSource(object.type) && !run.kinds.isContainer(object.type);
        return made;
    }

    /** Runs the initializers of a constructor's class, once that of the superclass has returned. */
    void initializeFields(Frame constructor) {
        Index.Declared declared = run.index.classes.get(constructor.body.owner());
        for (Body body : declared == null ? List.<Body>of() : declared.initializers()) {
            execute(new Frame(run, body, constructor.self, constructor.isOutside));
        }
    }

    static void execute(Frame initializer) {
        initializer.jumps.target(
                Jumps.Kind.RETURN, null, () -> initializer.statements.execute(initializer.body.tree()));
    }

    /** Adds the assignments that javac will add to a record's compact or implicit constructor. */
    void assignComponents(Frame constructor, List<? extends VariableElement> parameters) {
        for (VariableElement field :
                ElementFilter.fieldsIn(constructor.body.owner().getEnclosedElements())) {
            for (VariableElement parameter : parameters) {
                if (parameter.getSimpleName().equals(field.getSimpleName())
                        && run.heap.peek(constructor.self, field).isEmpty()) {
                    Value.objects(constructor.self)
                            .forEach(record -> run.heap.put(record, field, constructor.local(parameter)));
                }
            }
        }
    }
}
