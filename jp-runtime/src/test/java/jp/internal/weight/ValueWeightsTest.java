package jp.internal.weight;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import karmi.Immutable;
import org.junit.jupiter.api.Test;

// The values are chosen for their shapes, and read only by reflection.
@SuppressWarnings({"UnusedVariable", "ArrayRecordComponent", "JdkObsolete", "UnnecessaryStringBuilder"})
class ValueWeightsTest {
    private static final int MEGABYTE = 1 << 20;
    private static final String TEXT = "x".repeat(MEGABYTE);

    private record Box(Object content) {}

    private record Table(byte[] cells) implements Immutable {}

    private static final class Names extends ArrayList<String> {
        private static final long serialVersionUID = 1L;

        Names() {
            add(TEXT);
        }
    }

    private static final class Hooked implements Serializable {
        private static final long serialVersionUID = 1L;
        private final transient String text = TEXT;

        private void writeObject(ObjectOutputStream out) throws IOException {
            throw new AssertionError("Weighing has run a hook for " + text.length() + " characters");
        }
    }

    private static final class Link {
        Link next;
        transient Object cache = TEXT;
    }

    /** Without a count of allocation, as on a virtual thread. */
    private static long weightOf(Object value) {
        return ValueWeights.after(new Object[] {value}, -1);
    }

    @Test
    void megabyteIsFoundWhereverItIs() {
        String text = TEXT;
        Supplier<String> lambda = () -> text;
        BigInteger number = BigInteger.ONE.shiftLeft(8 * MEGABYTE);
        BitSet bits = new BitSet();
        bits.set(8 * MEGABYTE);
        Stream.of(
                        "\u20ac".repeat(MEGABYTE / 2),
                        new String[] {TEXT},
                        new int[][] {new int[MEGABYTE / 4]},
                        IntStream.range(0, MEGABYTE / 20).boxed().toList(),
                        new LinkedList<>(List.of(TEXT)),
                        Collections.unmodifiableList(new ArrayList<>(List.of(TEXT))),
                        Collections.singletonMap(1, TEXT),
                        Map.of(TEXT, 1),
                        Map.entry(1, TEXT),
                        Optional.of(TEXT),
                        new AtomicReference<>(TEXT),
                        new StringBuilder(TEXT),
                        new File(TEXT),
                        URI.create(TEXT),
                        ByteBuffer.allocate(MEGABYTE),
                        new IllegalStateException("outer", new IOException(TEXT)),
                        number,
                        new BigDecimal(number),
                        bits,
                        lambda,
                        new Names(),
                        new Hooked(),
                        new Table(new byte[MEGABYTE]))
                .forEach(value -> assertThat(List.of(weightOf(value), weightOf(new Box(value))))
                        .as(value.getClass().getName())
                        .allMatch(weight -> weight >= MEGABYTE && weight < 3 * MEGABYTE));
    }

    @Test
    void sharedValueCountsOnce() {
        assertThat(weightOf(List.of(TEXT, new Box(TEXT), new Box(TEXT)))).isLessThan(weightOf(TEXT) + 1000);
    }

    @Test
    void longRingCountsWithoutWhatDoesNotTravel() {
        Link first = new Link();
        Link last = first;
        for (int i = 1; i < 20_000; i++) {
            last.next = new Link();
            last = last.next;
        }
        last.next = first;
        assertThat(weightOf(first)).isBetween(20_000L * 24, 20_000L * 48);
    }
}
