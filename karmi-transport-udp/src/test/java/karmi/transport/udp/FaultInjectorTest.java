package karmi.transport.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaultInjectorTest {
    private static final int COUNT = 10_000;

    private static int[] survivors(String setting) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        WritableByteChannel channel = FaultInjector.parse(setting).wrap(Channels.newChannel(bytes));
        for (int i = 0; i < COUNT; i++) {
            channel.write(ByteBuffer.allocate(4).putInt(i).flip());
        }
        IntBuffer numbers = ByteBuffer.wrap(bytes.toByteArray()).asIntBuffer();
        return IntStream.range(0, numbers.limit()).map(numbers::get).toArray();
    }

    @Test
    void eachFaultStrikesItsShare() throws IOException {
        assertThat(survivors("loss=0.1,seed=1")).hasSizeBetween(8800, 9200).isSorted();
        assertThat(survivors("duplicate=0.1,seed=1"))
                .hasSizeBetween(10_800, 11_200)
                .isSorted();
        int[] reordered = survivors(" reorder = 0.1 , seed = 1 ");
        assertThat(reordered).hasSizeBetween(COUNT - 1, COUNT);
        assertThat(IntStream.range(1, reordered.length).filter(i -> reordered[i] < reordered[i - 1]))
                .hasSizeBetween(800, 1100);
    }

    @Test
    void seedDecidesWhich() throws IOException {
        assertThat(survivors("loss=0.5,seed=7"))
                .isEqualTo(survivors("loss=0.5,seed=7"))
                .isNotEqualTo(survivors("loss=0.5,seed=8"));
    }

    @Test
    void badSettingIsNamed() {
        assertThat(FaultInjector.parse(" ")).isNull();
        for (String item : List.of("loss", "loss=", "loss=10%", "loss=2", "loss=NaN", "drop=0.1", "seed=0.5", "")) {
            assertThatThrownBy(() -> FaultInjector.parse("reorder=0.1," + item))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("\"" + item + "\" in -Dkarmi.udp.faults");
        }
    }
}
