package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import karmi.serial.CopyException.Kind;
import karmi.serial.SerialSettings.Compression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages on a connection: economy, streaming, and failures that cost only the message. */
@SuppressWarnings("UnusedMethod") // Hooks are reached by reflection.
class MessageTest {
    record First(int value) {}

    record Second(int value) {}

    static final class Unreadable implements Serializable {
        private void readObject(ObjectInputStream in) throws IOException {
            throw new IOException("never");
        }
    }

    static long allocated() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    private static Link link(SerialSettings sender) {
        return new Link(64 * 1024, TestPolicy.INSTANCE, sender, Link.RECEIVER);
    }

    @Test
    void classIsDescribedOnce() {
        Link link = new Link();
        assertThat(link.send(new First(1))).isGreaterThan(30);
        link.receive(1);
        assertThat(link.send(new First(1))).isEqualTo(6);
    }

    @Test
    void primitivesAllocateNothing() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(128);
        class Ends implements ByteSink, ByteSource {
            @Override
            public ByteBuffer open() {
                return buffer;
            }

            @Override
            public ByteBuffer flush(ByteBuffer full) {
                throw new AssertionError();
            }

            @Override
            public ByteBuffer next() {
                throw new AssertionError();
            }
        }
        Ends ends = new Ends();
        Link link = new Link();
        long sum = 0;
        long before = 0;
        for (int i = 0; i < 11_000; i++) {
            before = i == 1000 ? allocated() : before;
            buffer.clear();
            link.encoder.begin(ends);
            link.encoder.writeInt(1);
            link.encoder.writeDouble(2);
            link.encoder.end().flip();
            link.decoder.begin(ends);
            sum += link.decoder.readInt() + (long) link.decoder.readDouble();
            link.decoder.end();
        }
        long bytes = allocated() - before;
        assertThat(sum).isEqualTo(33_000);
        assertThat(bytes).isLessThan(10_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 101, 4096, 1 << 20})
    void anyChunkSizeServes(int chunkSize) {
        Object[] values = {
            "x", new Random(1).doubles(30_000).toArray(), "\u20ac".repeat(40_000), new First(1), new char[999]
        };
        for (Compression mode : Compression.values()) {
            Link link = new Link(chunkSize, TestPolicy.INSTANCE, Link.SENDER.withCompression(mode), Link.RECEIVER);
            assertThat(link.pass(values)).isEqualTo(values);
        }
    }

    @Test
    void receiverDecodesBeforeTheLastChunk() {
        Link link = new Link(1024);
        link.send(new First(1), new long[100_000]);
        int sent = link.chunks.size();
        link.decoder.begin(link.source());
        assertThat(link.decoder.readObject()).isEqualTo(new First(1));
        assertThat(link.chunks.size()).isEqualTo(sent - 1).isGreaterThan(700);
    }

    @Test
    void abortBeforeAnyChunkSendsNothing() {
        Link link = new Link();
        assertThatThrownBy(() -> link.send(new First(1), new byte[2000], Thread.currentThread()))
                .isInstanceOf(CopyException.class);
        assertThat(link.chunks).isEmpty();
        assertThat(link.pass(List.of(new Second(2), new First(1)))).containsExactly(new Second(2), new First(1));
    }

    @Test
    void abortAfterSomeChunksKeepsTheTablesInStep() {
        Link link = new Link(128);
        assertThatThrownBy(() -> link.send(new First(1), new byte[5000], new Second(2), Thread.currentThread()))
                .isInstanceOf(CopyException.class);
        assertThat(catchThrowableOfType(CopyException.class, () -> link.receive(4))
                        .kind())
                .isEqualTo(Kind.ABORTED);
        assertThat(link.decoder.wasAborted()).isTrue();
        assertThat(link.pass(List.of(new Second(2), new First(1)))).containsExactly(new Second(2), new First(1));
    }

    @Test
    void abandonedMessageKeepsTheTablesInStep() {
        Link link = new Link(128);
        link.send(new Unreadable(), new byte[5000], new First(1));
        assertThatThrownBy(() -> link.receive(3)).hasMessageContaining("never");
        link.send(new byte[5000], new Second(1));
        link.receive(0);
        assertThat(link.pass(List.of(new Second(2), new First(1)))).containsExactly(new Second(2), new First(1));
    }

    @Test
    void messageOverTheLimitIsRefusedWithBothSizes() {
        Link link = link(Link.SENDER.withMaxMessageBytes(100_000));
        CopyException failure = catchThrowableOfType(CopyException.class, () -> link.send(new long[1_000_000]));
        assertThat(failure.kind()).isEqualTo(Kind.TOO_LARGE);
        assertThat(failure).hasMessageContainingAll("8000004 bytes", "100000 bytes", "karmi.maxMessageSize");
        assertThat(link.chunks).isEmpty();
        assertThat(link.pass(new byte[99_000])).hasSize(99_000);
    }

    @Test
    void claimedLengthIsNotAllocated() {
        Link link = new Link(4096);
        link.send((Object) new long[50_000]);
        // After the segment's header and the array's tag, the length becomes 2^28 - 1, and its segment a byte longer.
        byte[] first = link.chunks.removeFirst();
        link.chunks.addFirst(Arrays.copyOfRange(first, 5, first.length));
        link.chunks.addFirst(new byte[] {5 << 3 | 1, first[1], -1, -1, -1, 127});
        long before = allocated();
        assertThatThrownBy(() -> link.receive(1)).hasMessageContaining("claims 2147483640 bytes");
        assertThat(allocated() - before).isLessThan(20 << 20);
        assertThat(link.pass(new First(1))).isEqualTo(new First(1));
    }

    @Test
    void splitSegmentWithoutEndIsNotGathered() {
        Link link = new Link();
        // A piece of 2^17 bytes, whose header is the varint 2^20 + 2.
        byte[] piece = Arrays.copyOf(new byte[] {(byte) 0x82, (byte) 0x80, 0x40}, 3 + (1 << 17));
        link.chunks.addAll(Collections.nCopies(1000, piece));
        assertThatThrownBy(() -> link.receive(1)).hasMessageContaining("a split segment has more than");
        assertThat(link.decoder.discard()).isFalse();
    }

    @Test
    void compressionFollowsTheSetting() {
        int[] zeros = new int[1_000_000];
        assertThat(link(Link.SENDER.withCompression(Compression.ON)).send(zeros))
                .isLessThan(100_000);
        assertThat(link(Link.SENDER.withCompression(Compression.OFF)).send(zeros))
                .isGreaterThan(4_000_000);
    }

    @Test
    void badSettingIsNamed() {
        assertThatThrownBy(() -> Link.SENDER.withMaxMessageBytes(0)).hasMessageContaining("karmi.maxMessageSize");
        for (String property : List.of("karmi.maxMessageSize", "karmi.compression")) {
            System.setProperty(property, "lots");
            try {
                assertThatThrownBy(() -> SerialSettings.of("a", "b")).hasMessageContainingAll(property, "lots");
            } finally {
                System.clearProperty(property);
            }
        }
        assertThat(Link.SENDER.maxMessageBytes()).isEqualTo(4L << 30);
    }
}
