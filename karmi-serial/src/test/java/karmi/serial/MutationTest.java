package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import karmi.serial.SerialSettings.Compression;
import org.junit.jupiter.api.Test;

/** Damaged messages are refused cleanly, or give some value; they never crash, hang or allocate what they claim. */
class MutationTest {
    private static final int ROUNDS = 6000;

    @Test
    void damageGivesOnlyCleanRefusals() {
        Random random = new Random(7);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Object graph = RandomGraph.build(round / 10, 30, true);
            Compression mode = round % 5 == 0 ? Compression.ON : Compression.OFF;
            Link link = new Link(
                    round % 3 == 0 ? 300 : 65536,
                    TestPolicy.INSTANCE,
                    Link.SENDER.withCompression(mode),
                    Link.RECEIVER);
            Object[] message = {graph, new int[mode == Compression.ON ? 3000 : 0]};
            boolean described = round % 2 == 0;
            if (described) {
                link.pass(message);
            }
            link.send((Object) message);
            damage(link.chunks, random);
            long before = MessageTest.allocated();
            try {
                link.receive(1);
            } catch (CopyException | Link.NoMoreChunks e) {
                refused++;
            } catch (RuntimeException | Error e) {
                throw new AssertionError("round " + round, e);
            }
            assertThat(MessageTest.allocated() - before).as("round %d", round).isLessThan(32 << 20);
            if (described && link.chunks.isEmpty() && link.decoder.discard()) {
                assertThat(Outline.of(link.pass(graph), 1))
                        .as("round %d", round)
                        .isEqualTo(Outline.of(graph, 0));
            }
        }
        assertThat(refused).isBetween(ROUNDS / 4, ROUNDS - 1);
    }

    private static void damage(Deque<byte[]> chunks, Random random) {
        List<byte[]> all = new ArrayList<>(chunks);
        for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
            int index = random.nextInt(all.size());
            byte[] chunk = all.get(index);
            int at = random.nextInt(chunk.length);
            switch (random.nextInt(8)) {
                case 0 -> all.set(index, Arrays.copyOf(chunk, at + 1));
                case 1 -> Arrays.fill(chunk, at, Math.min(chunk.length, at + 4), (byte) -1);
                case 2, 3 -> chunk[at] = (byte) random.nextInt(48);
                case 4 -> chunk[at] = (byte) random.nextInt();
                default -> chunk[at] ^= (byte) (1 << random.nextInt(8));
            }
        }
        chunks.clear();
        chunks.addAll(all);
    }
}
