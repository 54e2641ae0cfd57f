package jp.compiler.internal.copies.library;

import java.util.Set;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import jp.compiler.internal.check.ProgramModel;
import jp.compiler.internal.copies.call.SimulatedCall;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import jp.compiler.internal.copies.heap.Subscript;
import jp.compiler.internal.copies.run.Simulation;

/**
 * {@code jp.sync.Team}. The body of {@code run} is an argument of many calls, each of which starts a thread on some node. What an
 * operation gives is the member's own, since the point of the operation is to copy.
 */
final class TeamModel {
    private static final String TEAM = "jp.sync.Team";
    private static final String MEMBER = TEAM + ".Member";

    private final Simulation run;
    private final CallbackModel callbacks;

    TeamModel(Simulation run, CallbackModel callbacks) {
        this.run = run;
        this.callbacks = callbacks;
    }

    boolean knows(SimulatedCall call) {
        return ProgramModel.isNamed(call.owner(), TEAM) || ProgramModel.isNamed(call.owner(), MEMBER);
    }

    Set<AbstractValue> call(SimulatedCall call) {
        return switch (call.name()) {
            case "run" -> runBodies(call);
            case "of", "member" -> Set.of(run.heap.instances.create(call.type()));
            case "rank", "size", "toString" -> Set.of();
            default -> operate(call);
        };
    }

    private Set<AbstractValue> runBodies(SimulatedCall call) {
        TypeMirror teamType = call.owner().asType();
        TypeMirror memberType = run.program.elements.getTypeElement(MEMBER).asType();
        Set<AbstractValue> team = Set.of(run.heap.instances.create(teamType));
        run.loops.repeat(round -> {
            SimulatedObject node = run.heap.instances.create(teamType);
            run.remoteCalls.call(call, node, copied -> {
                Set<AbstractValue> member = Set.of(run.heap.instances.create(memberType));
                run.threads.start(team, node, false, () -> callbacks.once(copied, member));
                return Set.of();
            });
        });
        run.threads.join(team);
        return Set.of();
    }

    private Set<AbstractValue> operate(SimulatedCall call) {
        Set<AbstractValue> sent = AbstractValue.derived(run.heap.readAll(callbacks.dataOf(call), call.site()));
        run.remoteCalls.count++;
        run.timeline.synchronize();
        run.threads.await();
        if (call.parameterType(0).getKind() == TypeKind.ARRAY) {
            run.heap.store(call.argument(0), Slot.ELEMENT, Subscript.ALL, sent, call.site(), true);
            return Set.of();
        }
        Set<AbstractValue> received = run.heap.instances.foreign(call.type());
        return AbstractValue.union(AbstractValue.union(sent, received), callbacks.once(call, received));
    }
}
