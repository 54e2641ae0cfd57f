package jp.spi.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.FaultPolicy;
import org.junit.jupiter.api.Test;

/** Orders of events that real processes produce too rarely to test. */
class JobCoordinatorTest implements JobCoordinator.Actions {
    private static final int TIMEOUT = 8000;

    private final List<String> done = new ArrayList<>();
    private final BitSet frozen = new BitSet();
    private final BitSet echoed = new BitSet();
    private final BitSet relayedByFirst = new BitSet();
    private JobCoordinator coordinator;

    private void start(int nodes, boolean keepGoing) {
        coordinator = new JobCoordinator(nodes, new FaultPolicy(TIMEOUT, keepGoing), this);
        for (int node = 0; node < nodes; node++) {
            coordinator.received(node, new ControlMessage(Kind.ADDRESS, 0, List.of("address", "terminal", "")));
        }
        for (int node = 1; node < nodes; node++) {
            say(node, Kind.READY, 0);
        }
        assertThat(coordinator.awaited().stream()).containsExactly(0);
        say(0, Kind.READY, 0);
        assertThat(done).containsSubsequence("PEERS 0", "PEERS 1", "started", "RUN 0", "PROBE 0", "PROBE 1");
        done.clear();
    }

    @Test
    void aRelayThatLosesPrintsIsGivenUpAndNotTheNodeBelow() {
        start(6, true);
        say(5, Kind.MUTED, 1);
        for (int millis = 0; millis <= TIMEOUT / 2; millis += 500) {
            coordinator.tick(500);
        }
        assertThat(done).contains("DEAD 0", "DEAD 5").doesNotContain("DEAD 1");
    }

    @Test
    void firstExitDecidesAndNodeZeroIsSilentBeforeOthersGo() {
        start(2, false);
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
        end(1, 200);
        end(0, 4);
        expect("finish 200");
    }

    @Test
    void nodeZerosEndCanOvertakeItsLastMessage() {
        start(2, false);
        coordinator.stop();
        say(0, Kind.HOOKS_DONE, 0);
        say(1, Kind.HOOKS_DONE, 0);
        end(0, 0);
        say(0, Kind.SILENT, 0);
        end(1, 0);
        expect("EXIT 0", "EXIT 1", "RELEASE 0", "RELEASE 1", "finish 0");
    }

    @Test
    void nodeKilledWhileItServesTheOthersHooksIsReported() {
        start(2, false);
        say(0, Kind.EXITING, 0);
        say(1, Kind.HOOKS_DONE, 0);
        end(1, 137);
        end(0, 137);
        expect("EXIT 0", "EXIT 1", "death 1 ENDED", "finish 137");
    }

    @Test
    void endWithAnyStatusAfterItsOwnHooksIsADeath() {
        for (int node = 0; node < 2; node++) {
            start(3, node == 0);
            say(0, Kind.EXITING, 0);
            say(node, Kind.HOOKS_DONE, 0);
            end(node, 3);
            expect("EXIT 0", "EXIT 1", "EXIT 2", "death " + node + " ENDED", "finish 3");
        }
    }

    @Test
    void silenceCountsFromTheBeatWheneverThePauseBegins() {
        for (int offset = 0; offset < 2000; offset += 100) {
            start(2, false);
            pass(offset);
            frozen.set(1);
            pass(TIMEOUT);
            expect();
            pass(TIMEOUT / 4);
            expect("death 1 SILENT", "finish 1");
            frozen.clear();
        }
    }

    @Test
    void nodeThatBlamesEveryoneIsTheOneThatIsCutOff() {
        start(4, true);
        suspect(2, 1);
        suspect(2, 3);
        pass(1000);
        suspect(1, 2);
        suspect(0, 2);
        pass(2 * TIMEOUT);
        expect("remove 2 CUT_OFF", "DEAD 0", "DEAD 1", "DEAD 3");
    }

    @Test
    void nodeZeroIsSparedUnlessItHasMoreBrokenConnections() {
        start(3, true);
        suspect(1, 0);
        pass(TIMEOUT);
        expect("remove 1 CUT_OFF", "DEAD 0", "DEAD 2");
        start(3, true);
        suspect(0, 1);
        suspect(0, 2);
        pass(TIMEOUT);
        expect("death 0 CUT_OFF", "finish 1");
    }

    @Test
    void suspicionsEndWithTheNodeThatDies() {
        start(3, true);
        suspect(2, 1);
        end(2, 137);
        suspect(1, 2);
        pass(TIMEOUT);
        expect("remove 2 ENDED", "DEAD 0", "DEAD 1");
    }

    @Test
    void deathEndsAWaveAndTheJobNeedsTwoMore() {
        start(3, true);
        say(0, Kind.IDLE, 1);
        say(1, Kind.IDLE, 1);
        end(2, 137);
        expect("remove 2 ENDED", "DEAD 0", "DEAD 1", "PROBE 0", "PROBE 1");
        say(0, Kind.IDLE_AT_LAST, 2);
        say(1, Kind.IDLE, 1);
        expect("PROBE 0", "PROBE 1");
        say(0, Kind.IDLE, 2);
        say(1, Kind.IDLE, 1);
        say(0, Kind.HOOKS_DONE, 0);
        say(1, Kind.HOOKS_DONE, 0);
        end(0, 0);
        end(1, 0);
        expect("EXIT 0", "EXIT 1", "RELEASE 0", "RELEASE 1", "finish 0");
    }

    @Test
    void loansAreWrittenOffOnlyWhenAllHaveRepairedForAllDeaths() {
        start(4, true);
        end(3, 137);
        say(0, Kind.REPAIRED, 1);
        end(2, 137);
        done.clear();
        say(1, Kind.REPAIRED, 1);
        say(1, Kind.REPAIRED, 2);
        expect();
        say(0, Kind.REPAIRED, 2);
        expect("WRITE_OFF 0", "WRITE_OFF 1");
    }

    @Test
    void signalToAllNodesEndsNoneEarlyThoughTheJobWouldKeepGoing() {
        start(2, true);
        say(1, Kind.EXITING, 1);
        say(1, Kind.HOOKS_DONE, 0);
        pass(500);
        coordinator.stop();
        pass(5000);
        expect("EXIT 0", "EXIT 1");
        say(0, Kind.HOOKS_DONE, 0);
        expect("RELEASE 0");
    }

    @Test
    void signalToOneRankEndsItsNodeAlone() {
        start(3, true);
        coordinator.stop(2);
        say(2, Kind.EXITING, 0);
        say(2, Kind.HOOKS_DONE, 0);
        pass(2000);
        end(2, 0);
        expect("EXIT 2", "RELEASE 2", "remove 2 TOLD_TO_END", "DEAD 0", "DEAD 1");
    }

    @Test
    void killWhileTheKernelIsShortOfMemoryIsToldApart() {
        assertThat(NodeDeath.ofProcess(1, 137, true).cause()).isEqualTo(NodeDeath.Cause.KILLED_FOR_MEMORY);
        assertThat(NodeDeath.ofProcess(1, 143, true).cause()).isEqualTo(NodeDeath.Cause.ENDED);
    }

    @Test
    void theNodesBelowASilentRelayGetAMomentToComeBack() {
        start(7, true);
        relayedByFirst.set(5, 7);
        frozen.set(1);
        pass(TIMEOUT + 200);
        assertThat(done).filteredOn(action -> action.startsWith("remove")).containsExactly("remove 1 SILENT");
        done.clear();

        relayedByFirst.clear();
        frozen.set(5, 7);
        echoed.clear(5, 7);
        pass(TIMEOUT * 3 / 8 - 200);
        expect();
        frozen.clear(5);
        echoed.set(5);
        pass(400);
        assertThat(done).filteredOn(action -> action.startsWith("remove")).containsExactly("remove 6 SILENT");
    }

    @Test
    void aRelaysReportCountsOnce() {
        start(7, true);
        coordinator.silent(6);
        coordinator.silent(6);
        assertThat(done).filteredOn(action -> action.startsWith("remove")).containsExactly("remove 6 SILENT");
    }

    @Override
    public boolean isRelayedBy(int node, int relay) {
        return relay == 1 && relayedByFirst.get(node);
    }

    private void pass(int millis) {
        for (int left = millis; left > 0; left -= 100) {
            coordinator.tick(100);
        }
    }

    private void suspect(int witness, int node) {
        coordinator.received(witness, new ControlMessage(Kind.SUSPECT, node, List.of("")));
    }

    private void end(int node, int status) {
        coordinator.ended(NodeDeath.ofProcess(node, status, false));
    }

    private void say(int node, Kind kind, long number) {
        coordinator.received(node, ControlMessage.of(kind, number));
    }

    private void expect(String... actions) {
        assertThat(done).containsExactly(actions);
        done.clear();
    }

    @Override
    public void send(int node, ControlMessage message) {
        done.add(message.kind() + " " + node);
    }

    @Override
    public boolean wasHeard(int node) {
        boolean heard = echoed.get(node);
        echoed.clear(node);
        return heard;
    }

    @Override
    public void beat(int node) {
        echoed.set(node, !frozen.get(node));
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
    public void reportDeath(NodeDeath death) {
        done.add("death " + death.node() + " " + death.cause());
    }

    @Override
    public String removeDeadNode(NodeDeath death) {
        done.add("remove " + death.node() + " " + death.cause());
        return "";
    }

    @Override
    public void finish(int status) {
        done.add("finish " + status);
    }
}
