package jp.spi.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import jp.spi.coordinator.TerminationDetector.Verdict;
import org.junit.jupiter.api.Test;

class TerminationDetectorTest {
    /** One thread hops between nodes while probes are answered in any order, each at a moment when it is elsewhere. */
    @Test
    void neverEndsWhileAThreadHopsAndEndsSoonAfter() {
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            int nodes = 2 + random.nextInt(3);
            TerminationDetector termination = new TerminationDetector(nodes);
            long[] started = new long[nodes];
            BitSet answered = new BitSet();
            int hopsLeft = 1 + random.nextInt(40);
            int at = 0;
            int wavesAfterTheLast = 0;
            Verdict verdict = Verdict.WAIT;
            while (verdict != Verdict.ENDED) {
                int node = random.nextInt(nodes);
                if (hopsLeft > 0 && random.nextInt(3) == 0) {
                    at = node;
                    started[node]++;
                    hopsLeft--;
                } else if (!answered.get(node) && (hopsLeft == 0 || node != at)) {
                    answered.set(node);
                    verdict = termination.answer(node, started[node], false);
                    if (verdict == Verdict.PROBE_AGAIN) {
                        answered.clear();
                        wavesAfterTheLast += hopsLeft == 0 ? 1 : 0;
                    }
                }
            }
            assertThat(hopsLeft).as("seed %d", seed).isZero();
            assertThat(wavesAfterTheLast).as("seed %d", seed).isLessThanOrEqualTo(2);
        }
    }

    @Test
    void daemonsThatKeepStartingThreadsOnlyDelayTheEnd() {
        TerminationDetector termination = new TerminationDetector(1);
        for (int wave = 0; wave < 3 * TerminationDetector.QUIET_WAVES; wave++) {
            assertThat(termination.answer(0, wave, true)).isEqualTo(Verdict.PROBE_AGAIN);
        }
        for (int wave = 1; wave < TerminationDetector.QUIET_WAVES; wave++) {
            assertThat(termination.answer(0, wave, false)).isEqualTo(Verdict.PROBE_AGAIN);
        }
        assertThat(termination.answer(0, 0, false)).isEqualTo(Verdict.ENDED);
    }
}
