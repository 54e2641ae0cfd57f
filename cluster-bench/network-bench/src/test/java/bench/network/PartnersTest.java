package bench.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartnersTest {
    private static List<Integer> chosen(int nodeCount, IntFunction<String> hostOf, int most, long nanos) {
        return Partners.choose(nodeCount, hostOf.apply(0), hostOf, most, nanos).stream()
                .map(Partners.Partner::node)
                .toList();
    }

    @Test
    void smallJobHasAllItsNodesMeasured() {
        for (int count = 2; count <= 11; count++) {
            assertThat(chosen(count, node -> "host" + node / 3, 10, 0))
                    .isEqualTo(IntStream.range(1, count).boxed().toList());
        }
    }

    @Test
    void bothKindsOfPairAreFoundHoweverRanksAreMapped() {
        assertThat(chosen(1000, node -> "host" + node / 32, 2, 0)).containsExactly(1, 999);
        assertThat(chosen(1000, node -> "host" + node % 32, 2, Long.MAX_VALUE)).containsExactly(1, 32);
    }

    @Test
    void largeJobIsSampledWithoutAskingEveryNode() {
        AtomicInteger asked = new AtomicInteger();
        assertThat(chosen(1000, node -> "host" + asked.incrementAndGet(), 4, -1))
                .containsExactly(1, 333, 666, 999);
        assertThat(asked).hasValueLessThan(20);
    }
}
