package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Values that the JDK serializes, with arrays far larger than their own bytes. */
class LargeJdkValueTest {
    private static final int SIZE = 100_000;

    static final class Failure extends RuntimeException {
        final byte[] data = new byte[SIZE];
    }

    @ParameterizedTest
    @EnumSource
    void keepTheirContents(Route route) {
        List<Integer> numbers = Arrays.asList(IntStream.range(0, SIZE).boxed().toArray(Integer[]::new));
        assertThat(route.pass(numbers)).isEqualTo(numbers);
        assertThat(route.pass(new PriorityBlockingQueue<>(numbers))).hasSize(SIZE);
        String text = "x".repeat(SIZE);
        assertThat(route.pass(new StringBuilder(text)).toString()).isEqualTo(text);
        BitSet bits = new BitSet();
        bits.set(100 * SIZE);
        assertThat(route.pass(bits)).isEqualTo(bits);
        assertThat(route.pass(new AtomicIntegerArray(SIZE)).length()).isEqualTo(SIZE);
        assertThat(route.pass(new ArrayBlockingQueue<String>(SIZE)).remainingCapacity())
                .isEqualTo(SIZE);
    }

    @ParameterizedTest
    @EnumSource
    void exceptionKeepsALargeField(Route route) {
        Failure thrown = new Failure();
        thrown.data[SIZE - 1] = 7;
        assertThat(route.pass(thrown).data).isEqualTo(thrown.data);
    }
}
