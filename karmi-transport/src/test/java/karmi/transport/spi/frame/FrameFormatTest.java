package karmi.transport.spi.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import karmi.transport.spi.MemoryLink;
import org.junit.jupiter.api.Test;

class FrameFormatTest {
    private final MemoryLink link = new MemoryLink();
    private final FrameReader reader = new FrameReader(link.otherEnd());

    @Test
    void framesSurviveBeingSplitAndJoinedAnywhere() throws IOException {
        Random random = new Random(7);
        MemoryLink recorder = new MemoryLink();
        FrameWriter writer = new FrameWriter(recorder);
        ByteBuffer stream = ByteBuffer.allocate(8 << 20);
        List<byte[]> payloads = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            byte[] payload =
                    new byte[i == 250 ? FrameFormat.LARGEST - FrameFormat.HEADER : random.nextInt(1 << (i % 15))];
            random.nextBytes(payload);
            payloads.add(payload);
            writer.open(payload.length).put(payload);
            writer.seal(i % 32, 65_535 - i);
            assertThat(writer.push()).isTrue();
            recorder.otherEnd().read(stream);
        }
        stream.flip();
        while (stream.hasRemaining()) {
            int count = Math.min(stream.remaining(), 1 + random.nextInt(1 << random.nextInt(15)));
            link.write(stream.slice(stream.position(), count));
            stream.position(stream.position() + count);
        }
        link.close();
        for (int i = 0; i < payloads.size(); i++) {
            boolean whole = false;
            while (!whole) {
                whole = reader.poll();
            }
            assertThat(reader.flags()).isEqualTo(i % 32);
            assertThat(reader.interrupts()).isEqualTo(65_535 - i);
            assertThat(reader.take()).isEqualTo(ByteBuffer.wrap(payloads.get(i)));
        }
        assertThatThrownBy(reader::poll).isInstanceOf(EOFException.class);
    }

    @Test
    void impossibleLengthIsRefused() throws IOException {
        for (int length : new int[] {-1, Integer.MIN_VALUE, FrameFormat.LARGEST, Integer.MAX_VALUE}) {
            FrameReader fresh = new FrameReader(link.otherEnd());
            link.write(ByteBuffer.allocate(20).putInt(0, length));
            assertThat(fresh.poll()).isFalse();
            assertThatThrownBy(fresh::poll).hasMessageContaining("claims " + length + " bytes");
        }
    }
}
