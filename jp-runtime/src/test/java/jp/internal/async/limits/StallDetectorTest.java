package jp.internal.async.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class StallDetectorTest {
    private long millis;
    private long progress;
    private final StallDetector stall = new StallDetector(20_000, () -> TimeUnit.MILLISECONDS.toNanos(millis));

    /** Looks ten times a second, and gives how many seconds that took, or -1 after a minute. */
    private long secondsUntilItHasLasted(Supplier<Set<Long>> signs) {
        for (long start = millis; millis - start < 60_000; millis += 100) {
            if (stall.hasLasted(progress, signs)) {
                return (millis - start) / 1000;
            }
        }
        return -1;
    }

    @Test
    void lastsUntilACallEnds() {
        assertThat(secondsUntilItHasLasted(Set::of)).isEqualTo(20);
        assertThat(secondsUntilItHasLasted(Set::of)).isZero();
        progress++;
        assertThat(secondsUntilItHasLasted(Set::of)).isEqualTo(20);
    }

    @Test
    void longWorkIsNoStallButPollingIs() {
        assertThat(secondsUntilItHasLasted(() -> Set.of(7L))).isEqualTo(-1);
        assertThat(secondsUntilItHasLasted(() -> Set.of(millis))).isBetween(15L, 20L);
    }

    @Test
    void pauseOfTheJvmBeginsANewWait() {
        assertThat(stall.hasLasted(progress, Set::of)).isFalse();
        millis += 100_000;
        assertThat(secondsUntilItHasLasted(Set::of)).isEqualTo(20);
    }
}
