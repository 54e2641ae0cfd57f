package batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.rmi.UnmarshalException;
import java.util.List;
import java.util.function.Consumer;
import karmi.access.Access;
import karmi.access.spi.StubCallers;
import karmi.reference.spi.plan.CallPlan;
import karmi.reference.spi.plan.PlanDriver;
import karmi.reference.spi.plan.PlanShape;
import karmi.reference.spi.plan.PlanStep;
import karmi.reference.spi.plan.StepFailure;
import karmi.serial.ValueOutput;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.junit.jupiter.api.Test;
import served.Probe;
import served.Rmi;

/** Plans that no batch would record. A server runs only what it would run for single calls. */
class ForgedPlansTest {
    private static final String NOTE = "served.Probe.note(Ljava/lang/String;)Ljava/lang/String;";
    private static final String HANDED_BACK = "handed back";

    private static PlanStep.Call call(String operation, int target, int... arguments) {
        PlanStep.Callee callee = new PlanStep.Callee(new Operation(operation), false, (self, values) -> HANDED_BACK);
        return new PlanStep.Call(callee, target, arguments, true, List.of());
    }

    /** The outcome of the last step. */
    private static Object run(Probe probe, List<Object> values, PlanStep... steps) throws Throwable {
        CallPlan plan = new CallPlan(new PlanShape(List.of(steps), 1, values.size(), 0, 0), List.of(probe), values);
        PlanDriver driver = new PlanDriver(plan, StubCallers.forBatch(probe));
        driver.run();
        return driver.results()[steps.length - 1];
    }

    @OnKarmi
    void methodsOutsideTheRemoteInterfacesDoNotRun(Rmi rmi) throws Throwable {
        Probe probe = Servers.probe(rmi);
        for (String operation : List.of(
                "java.lang.Object.getClass()Ljava/lang/Class;",
                "served.PlainProbe.unreferenced()V",
                "java.rmi.server.Unreferenced.unreferenced()V")) {
            assertThat(run(probe, List.of(), call(operation, ~0))).isEqualTo(HANDED_BACK);
        }
        assertThat(probe.released()).isEmpty();
    }

    @OnKarmi
    void aCopiedResultIsNoTargetAtTheServer(Rmi rmi) throws Throwable {
        PlanStep name = call("served.Probe.name()Ljava/lang/String;", ~0);
        assertThat(run(Servers.probe(rmi), List.of("x"), name, call(NOTE, 0, ~0)))
                .isEqualTo(HANDED_BACK);
    }

    @OnKarmi
    void aStepThatDoesNotFitFailsUnrun(Rmi rmi) throws Throwable {
        Probe probe = Servers.probe(rmi);
        for (PlanStep step : List.of(
                call(NOTE, ~0),
                call(NOTE, ~0, ~0, ~0),
                call("served.Probe.array(I)[Lserved/Probe;", ~0, ~0),
                call("served.Lobby.probe()Lserved/Probe;", ~0))) {
            Throwable thrown = ((StepFailure) run(probe, List.of("x"), step)).thrown();
            // As the JDK does, the drop-in wraps it in a ServerException.
            assertThat(rmi == Rmi.DROP_IN ? thrown.getCause() : thrown).isInstanceOf(UnmarshalException.class);
        }
        assertThat(probe.log()).isEmpty();
    }

    @Test
    void malformedShapesAreRefused() {
        PlanStep.Each overValue = new PlanStep.Each(~0, 1);
        for (List<PlanStep> steps : List.<List<PlanStep>>of(
                List.of(call(NOTE, 0)),
                List.of(call(NOTE, ~1)),
                List.of(call(CallPlan.NAME, ~0)),
                List.of(overValue),
                List.of(overValue, new PlanStep.Each(~0, 0)),
                List.of(overValue, call(NOTE, 0), call(NOTE, 1)))) {
            assertThatIllegalArgumentException().isThrownBy(() -> new PlanShape(steps, 1, 1, 0, 0));
        }
    }

    @Test
    void aMalformedRequestFailsAloneAndClaimsNoMemory() throws Exception {
        Probe probe = Servers.probe(Rmi.ACCESS);
        for (int[] counts : new int[][] {{1001, 0, 0, 0}, {0, 0, 0, -1}, {0, 0, 0, Integer.MAX_VALUE}}) {
            Throwable refusal = send(probe, out -> {
                // A slot of the cache, whose shape follows.
                out.writeByte((byte) 0);
                out.writeBoolean(false);
                out.writeByte((byte) 0);
                for (int count : counts) {
                    out.writeInt(count);
                }
                out.writeByte((byte) -1);
            });
            assertThat(refusal).hasMessageContaining("The plan is malformed, and none of it has run");
            assertThat(catchThrowable(probe::name)).isNull();
        }
    }

    private static Throwable send(Probe probe, Consumer<ValueOutput> request) {
        InvocationContext call = Access.referenceOf(probe).getContext(CallPlan.OPERATION);
        call.openSendCall();
        request.accept(call);
        call.closeSendCall();
        assertThat(call.openReceiveResult()).isFalse();
        Throwable refusal = call.readException();
        call.closeReceiveResult();
        return refusal;
    }
}
