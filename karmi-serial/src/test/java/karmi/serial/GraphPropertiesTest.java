package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import karmi.serial.SerialSettings.Compression;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class GraphPropertiesTest {
    @Property(tries = 1000, seed = "20240331")
    void copyAndRoundTripEqualJdkSerialization(@ForAll long seed, @ForAll @IntRange(min = 1, max = 150) int size) {
        Object graph = RandomGraph.build(seed, size, false);
        String expected = Outline.of(Jdk.pass(graph), 1);
        assertThat(Outline.of(Route.LOCAL.pass(graph), 1)).isEqualTo(expected);
        assertThat(Outline.of(Route.WIRE.pass(graph), 1)).isEqualTo(expected);
    }

    /** The JDK leaves null where a cycle closes on a record, so here the original is the oracle. */
    @Property(tries = 600, seed = "19970604")
    void anyCycleArrivesAsItWas(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 400) int size,
            @ForAll @IntRange(min = 64, max = 5000) int chunkSize,
            @ForAll Compression compression) {
        Object graph = RandomGraph.build(seed, size, true);
        String expected = Outline.of(graph, 0);
        Link link = new Link(chunkSize, TestPolicy.INSTANCE, Link.SENDER.withCompression(compression), Link.RECEIVER);
        assertThat(Outline.of(Route.LOCAL.pass(graph), 1)).isEqualTo(expected);
        assertThat(Outline.of(link.pass(graph), 1)).isEqualTo(expected);
        assertThat(Outline.of(link.pass(graph), 1)).isEqualTo(expected);
    }
}
