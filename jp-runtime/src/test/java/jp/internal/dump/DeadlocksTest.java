package jp.internal.dump;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import jp.internal.dump.Part.Role;
import org.junit.jupiter.api.Test;

class DeadlocksTest {
    private static final List<String> RING = List.of("a", "b");

    private static Sample sample(String name, int node, Part part, Wait wait) {
        Sample.Kind kind = part.depth() == 0 ? Sample.Kind.PLATFORM : Sample.Kind.SERVING;
        return new Sample(name, node, name, kind, false, Thread.State.BLOCKED, wait, List.of(part), List.of());
    }

    private static Part part(int node, int depth, Role role, String callee) {
        return new Part(node, depth, role, callee, List.of(), List.of());
    }

    private static Wait waitFor(String blocker, long count) {
        return new Wait(Wait.Kind.LOCK, "the lock of " + blocker, blocker, true, count);
    }

    private static Sample blocked(String name, String blocker, long count) {
        return sample(name, 0, part(0, 0, Role.RUNNING, null), waitFor(blocker, count));
    }

    private static Map<String, WholeThread> look(Sample... samples) {
        return WholeThread.join(List.of(samples));
    }

    @Test
    void ringLeavesOutThoseWhoWaitForIt() {
        assertThat(Deadlocks.among(look(
                        blocked("early", "a", 1),
                        blocked("a", "b", 1),
                        blocked("b", "a", 1),
                        blocked("late", "b", 1),
                        blocked("lost", "unlisted", 1),
                        blocked("self", "self", 1))))
                .containsExactly(RING, List.of("self"));
    }

    @Test
    void ringStandsOnlyIfNobodyMovedBetweenTheLooks() {
        Map<String, WholeThread> first = look(blocked("a", "b", 1), blocked("b", "a", 1));
        assertThat(Deadlocks.stands(RING, first, look(blocked("b", "a", 1), blocked("a", "b", 1))))
                .isTrue();
        assertThat(Deadlocks.stands(RING, first, look(blocked("a", "b", 1), blocked("b", "a", 2))))
                .isFalse();
        assertThat(Deadlocks.stands(RING, first, look(blocked("a", "b", 1)))).isFalse();
    }

    @Test
    void waitOnAnotherNodeCountsOnlyIfTheThreadIsCallingThere() {
        Sample far = sample("a", 1, part(1, 1, Role.RUNNING, null), waitFor("b", 1));
        for (String callee : List.of("node 1", "node 2")) {
            Sample home = sample("a", 0, part(0, 0, Role.CALLING, callee), null);
            assertThat(Deadlocks.among(look(home, far, blocked("b", "a", 1)))).hasSize(callee.equals("node 1") ? 1 : 0);
        }
        Sample running = sample("a", 0, part(0, 0, Role.RUNNING, null), null);
        assertThat(Deadlocks.among(look(running, far, blocked("b", "a", 1)))).isEmpty();
    }
}
