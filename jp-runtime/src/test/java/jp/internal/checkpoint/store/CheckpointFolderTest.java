package jp.internal.checkpoint.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import jp.spi.checkpoint.CheckpointDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFolderTest {
    @TempDir
    private Path path;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    private static CheckpointManifest write(Path unfinished) throws IOException {
        try (PartOutput out = new PartOutput(CheckpointManifest.partFile(unfinished, 0), PartOutput.newBuffer())) {
            out.writeText("some state");
            return new CheckpointManifest(
                    Instant.parse("2020-06-15T12:00:00Z"),
                    "State",
                    List.of(out.finish(new PartIndex(List.of(), List.of(), List.of()))),
                    new TreeMap<>(Map.of("double[]", 2000L)));
        }
    }

    private static void save(CheckpointFolder folder) throws IOException {
        Path unfinished = folder.begin();
        folder.commit(unfinished, write(unfinished));
    }

    private boolean describe() throws IOException {
        printed.reset();
        return CheckpointDescription.describe(path, new PrintStream(printed, true, UTF_8));
    }

    @Test
    void theLastTwoAreKeptAndNothingElseIsTouched() throws IOException {
        Files.writeString(path.resolve("checkpoint-notes"), "mine");
        CheckpointFolder folder = new CheckpointFolder(path);
        write(folder.begin());
        assertThatThrownBy(this::describe).hasMessage(path + " has no checkpoint, only a save that was cut short");
        for (int i = 0; i < 3; i++) {
            save(folder);
        }
        assertThat(path.toFile().list())
                .containsExactlyInAnyOrder("checkpoint-000002", "checkpoint-000003", "checkpoint-notes", "lock");
        assertThat(describe()).isTrue();
        assertThat(printed.toString(UTF_8))
                .containsSubsequence(
                        "checkpoint-000003: whole", "2020-06-1", "14 bytes, from 1 node", "State", "2,000  double[]")
                .contains("checkpoint-000002: whole");
    }

    @Test
    void everyTruncationAndEveryChangedByteIsFound() throws IOException {
        save(new CheckpointFolder(path));
        for (String name : List.of("manifest", "part-0")) {
            Path file = path.resolve("checkpoint-000001").resolve(name);
            byte[] whole = Files.readAllBytes(file);
            for (int place = 0; place < whole.length; place++) {
                byte[] changed = whole.clone();
                changed[place] ^= (byte) (1 << (place % 8));
                for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, place))) {
                    Files.write(file, damaged);
                    assertThat(describe()).isFalse();
                    assertThat(printed.toString(UTF_8)).containsSubsequence("checkpoint-000001: damaged", name);
                }
            }
            Files.write(file, whole);
        }
    }

    /** Taking the one before in its place would lose the newer release's work. */
    @Test
    void aLaterFormatIsNotTakenForDamage() throws IOException {
        String body = "JavaParty checkpoint format 99\nanything\n";
        CRC32C checksum = new CRC32C();
        checksum.update(body.getBytes(UTF_8));
        Files.writeString(
                path.resolve("manifest"),
                body + "checksum " + HexFormat.of().toHexDigits((int) checksum.getValue()) + "\n");
        assertThatThrownBy(() -> CheckpointManifest.read(path))
                .isNotInstanceOf(DamagedCheckpointException.class)
                .hasMessageContaining("has format 99");
    }

    /** Two views in one process get past the lock, as two jobs do on a file system that has none. */
    @Test
    void withoutLocksTheNumbersShowASecondJob() throws IOException {
        CheckpointFolder one = new CheckpointFolder(path);
        CheckpointFolder other = new CheckpointFolder(path);
        save(one);
        save(other);
        assertThatThrownBy(one::begin).hasMessageContaining("another job has saved there");
        assertThat(one.checkpoints()).hasSize(2);
    }
}
