package karmi.reference.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LeaseClocksTest {
    private static final long HOUR = TimeUnit.HOURS.toNanos(1);
    private static final long ASKED = 5_000_000;

    private final LeaseClocks clocks = new LeaseClocks();

    @Test
    void leaseEndsWhileTheMonotonicClockStandsStill() {
        long end = PositiveClock.now() + HOUR;
        clocks.renew(ASKED, HOUR);
        assertThat(clocks.isBefore(end, ASKED + 1)).isTrue();
        assertThat(clocks.isBefore(end, ASKED + TimeUnit.HOURS.toMillis(1))).isFalse();
    }

    @Test
    void leaseEndsThoughTheTimeOfDayIsSetBack() {
        clocks.renew(ASKED, HOUR);
        assertThat(clocks.isBefore(PositiveClock.now(), ASKED - 1000)).isFalse();
    }
}
