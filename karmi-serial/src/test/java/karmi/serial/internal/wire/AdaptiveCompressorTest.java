package karmi.serial.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import karmi.serial.SerialSettings.Compression;
import org.junit.jupiter.api.Test;

/** The decision to compress, driven by made-up measurements. */
class AdaptiveCompressorTest {
    private static final int MIB = 1 << 20;

    private final AdaptiveCompressor compressor = new AdaptiveCompressor(Compression.AUTO);

    @Test
    void fastLinkIsNeverCompressed() {
        assertThat(compressor.wanted()).isFalse();
        compressor.linkTook(MIB, MIB);
        assertThat(compressor.wanted()).isFalse();
    }

    @Test
    void slowLinkIsCompressedWhileThatSavesTime() {
        compressor.linkTook(MIB, 8L * MIB);
        assertThat(compressor.wanted()).isTrue();
        compressor.packTook(32_000, 8_000, 3 * 32_000);
        assertThat(compressor.wanted()).isTrue();
        for (int i = 0; i < 20; i++) {
            compressor.packTook(32_000, 31_000, 3 * 32_000);
        }
        assertThat(compressor.wanted()).isFalse();
    }

    @Test
    void slowCompressorIsTriedAgainLater() {
        compressor.linkTook(MIB, 4L * MIB);
        compressor.packTook(32_000, 8_000, 50 * 32_000);
        assertThat(compressor.wanted()).isFalse();
        compressor.linkTook(MIB, 4L * MIB);
        assertThat(compressor.wanted()).isTrue();
    }
}
