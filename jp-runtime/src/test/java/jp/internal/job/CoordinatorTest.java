package jp.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import jp.internal.job.Message.Kind;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Orders of events that real processes produce too rarely to test. */
class CoordinatorTest implements Coordinator.Actions {
    private final List<String> done = new ArrayList<>();
    private final Coordinator coordinator = new Coordinator(2, this);

    @BeforeEach
    void start() {
        for (int node = 0; node < 2; node++) {
            coordinator.received(node, new Message(Kind.ADDRESS, 0, List.of("address", "terminal", "")));
        }
        say(1, Kind.READY, 0);
        assertThat(coordinator.awaited().stream()).containsExactly(0);
        say(0, Kind.READY, 0);
        expect("PEERS 0", "PEERS 1", "started", "RUN 0", "PROBE 0", "PROBE 1");
    }

    @Test
    void firstExitDecidesAndNodeZeroIsSilentBeforeOthersGo() {
        say(1, Kind.EXITING, 0);
        say(0, Kind.EXITING, 0);
        say(0, Kind.IDLE, 1);
        say(1, Kind.IDLE, 1);
        say(0, Kind.HOOKS_DONE, 0);
        expect("EXIT 0", "EXIT 1");
        say(1, Kind.HOOKS_DONE, 0);
        expect("RELEASE 0");
        say(0, Kind.SILENT, 0);
        expect("RELEASE 1");
        coordinator.ended(1, 200);
        coordinator.ended(0, 4);
        expect("finish 200");
    }

    @Test
    void nodeZerosEndCanOvertakeItsLastMessage() {
        coordinator.stop();
        say(0, Kind.HOOKS_DONE, 0);
        say(1, Kind.HOOKS_DONE, 0);
        coordinator.ended(0, 0);
        say(0, Kind.SILENT, 0);
        coordinator.ended(1, 0);
        expect("EXIT 0", "EXIT 1", "RELEASE 0", "RELEASE 1", "finish 0");
    }

    @Test
    void nodeKilledWhileItServesTheOthersHooksIsReported() {
        say(0, Kind.EXITING, 0);
        say(1, Kind.HOOKS_DONE, 0);
        coordinator.ended(1, 137);
        coordinator.ended(0, 137);
        expect("EXIT 0", "EXIT 1", "death 1 137", "finish 137");
    }

    private void say(int node, Kind kind, long number) {
        coordinator.received(node, Message.of(kind, number));
    }

    private void expect(String... actions) {
        assertThat(done).containsExactly(actions);
        done.clear();
    }

    @Override
    public void send(int node, Message message) {
        done.add(message.kind() + " " + node);
    }

    @Override
    public void started(List<String> addresses) {
        done.add("started");
    }

    @Override
    public void reportNoSharedMemory(int node, String reason) {
        done.add(reason);
    }

    @Override
    public void reportFailure(String reason) {
        done.add(reason);
    }

    @Override
    public void reportDeath(int node, int status, boolean whileStarting) {
        done.add("death " + node + " " + status);
    }

    @Override
    public void finish(int status) {
        done.add("finish " + status);
    }
}
