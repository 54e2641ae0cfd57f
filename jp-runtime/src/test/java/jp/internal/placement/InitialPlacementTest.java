package jp.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import jp.internal.node.Box;
import jp.internal.node.InJvmJob;
import org.junit.jupiter.api.Test;

class InitialPlacementTest {
    private static List<Integer> nextThree(InJvmJob job, int node) {
        return Stream.generate(() -> InitialPlacement.of(job.node(node)).choose("site", Box.class))
                .limit(3)
                .toList();
    }

    @Test
    void eachNodeTakesItsOwnTurnsAndSkipsTheDead() {
        try (InJvmJob job = new InJvmJob(3)) {
            assertThat(nextThree(job, 1)).containsExactly(1, 2, 0);
            assertThat(nextThree(job, 2)).containsExactly(2, 0, 1);
            job.kill(2);
            assertThat(nextThree(job, 1)).containsExactly(1, 0, 1);
        }
    }
}
