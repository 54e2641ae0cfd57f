package jp.launcher.internal.progress;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import jp.spi.control.TaskTally;
import org.junit.jupiter.api.Test;

class TaskProgressTest {
    private long seconds;
    private final TaskProgress progress = new TaskProgress(() -> TimeUnit.SECONDS.toNanos(seconds));

    private String at(long time, TaskTally ofNodeZero) {
        seconds = time;
        progress.received(0, TaskTally.of(ofNodeZero.texts()));
        return progress.line();
    }

    @Test
    void addsUpTheNodesAndEstimatesTheRest() {
        progress.received(1, new TaskTally(0, 0, 0, 3, 4));

        assertThat(at(5, new TaskTally(5000, 0, 0, 4, 4))).isEqualTo("0 of 5,000 tasks done, 7 of 8 cores busy");
        assertThat(at(11, new TaskTally(5000, 1200, 0, 4, 4)))
                .isEqualTo("1,200 of 5,000 tasks done, 200/s, 19 s left, 7 of 8 cores busy");
    }

    @Test
    void theRateIsTheRecentOne() {
        at(0, new TaskTally(9000, 0, 0, 1, 1));
        at(10, new TaskTally(9000, 5000, 0, 1, 1));

        assertThat(at(30, new TaskTally(9000, 5100, 0, 1, 1))).contains("5.0/s, 13 min left");
    }

    @Test
    void slowTasksAreAveragedOverAllThatHaveEnded() {
        at(0, new TaskTally(100, 0, 0, 1, 1));
        at(100, new TaskTally(100, 1, 0, 1, 1));

        assertThat(at(400, new TaskTally(100, 2, 0, 1, 1))).contains("0.0050/s, 5 h 26 min left");
    }

    @Test
    void forksHaveNoEstimate() {
        at(0, new TaskTally(0, 0, 0, 1, 1));

        assertThat(at(2, new TaskTally(0, 0, 4000, 1, 1))).isEqualTo("4,000 tasks done, 2,000/s, 1 of 1 cores busy");
    }

    @Test
    void anIdleJobShowsNothing() {
        assertThat(at(0, new TaskTally(0, 0, 0, 0, 1))).isEmpty();
        assertThat(progress.summary()).isEmpty();
        assertThat(at(1, new TaskTally(1, 1, 0, 0, 1))).isEmpty();
        assertThat(progress.summary()).isEqualTo("1 task done");
    }

    @Test
    void aDeadNodeKeepsOnlyWhatItHasDone() {
        progress.received(1, new TaskTally(50, 20, 0, 2, 2));
        progress.lost(1);
        progress.received(1, new TaskTally(60, 21, 0, 2, 2));

        assertThat(at(0, new TaskTally(10, 5, 0, 1, 1))).isEqualTo("25 of 30 tasks done, 1 of 1 cores busy");
    }
}
