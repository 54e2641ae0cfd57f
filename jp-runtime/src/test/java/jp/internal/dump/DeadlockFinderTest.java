package jp.internal.dump;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import jp.internal.dump.StackPart.Role;
import org.junit.jupiter.api.Test;

class DeadlockFinderTest {
    private static final List<String> RING = List.of("a", "b");

    private static ThreadSample sample(String name, int node, StackPart part, ThreadWait wait) {
        ThreadSample.Kind kind = part.depth() == 0 ? ThreadSample.Kind.PLATFORM : ThreadSample.Kind.SERVING;
        return new ThreadSample(
                name, node, name, kind, false, Thread.State.BLOCKED, wait, List.of(part), List.of(), List.of());
    }

    private static StackPart part(int node, int depth, Role role, String callee) {
        return new StackPart(node, depth, role, callee, List.of(), List.of());
    }

    private static ThreadWait waitFor(String blocker, long count) {
        return new ThreadWait(ThreadWait.Kind.LOCK, "the lock of " + blocker, blocker, true, count);
    }

    private static ThreadSample blocked(String name, String blocker, long count) {
        return sample(name, 0, part(0, 0, Role.RUNNING, null), waitFor(blocker, count));
    }

    private static Map<String, LogicalThreadSample> look(ThreadSample... samples) {
        return LogicalThreadSample.join(List.of(samples));
    }

    @Test
    void ringLeavesOutThoseWhoWaitForIt() {
        assertThat(DeadlockFinder.among(look(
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
        Map<String, LogicalThreadSample> first = look(blocked("a", "b", 1), blocked("b", "a", 1));
        assertThat(DeadlockFinder.stands(RING, first, look(blocked("b", "a", 1), blocked("a", "b", 1))))
                .isTrue();
        assertThat(DeadlockFinder.stands(RING, first, look(blocked("a", "b", 1), blocked("b", "a", 2))))
                .isFalse();
        assertThat(DeadlockFinder.stands(RING, first, look(blocked("a", "b", 1))))
                .isFalse();
    }

    @Test
    void waitOnAnotherNodeCountsOnlyIfTheThreadIsCallingThere() {
        ThreadSample far = sample("a", 1, part(1, 1, Role.RUNNING, null), waitFor("b", 1));
        for (String callee : List.of("node 1", "node 2")) {
            ThreadSample home = sample("a", 0, part(0, 0, Role.CALLING, callee), null);
            assertThat(DeadlockFinder.among(look(home, far, blocked("b", "a", 1))))
                    .hasSize(callee.equals("node 1") ? 1 : 0);
        }
        ThreadSample running = sample("a", 0, part(0, 0, Role.RUNNING, null), null);
        assertThat(DeadlockFinder.among(look(running, far, blocked("b", "a", 1))))
                .isEmpty();
    }
}
