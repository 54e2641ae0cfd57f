package jp.internal.checkpoint.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/**
 * The text file that says what a checkpoint consists of.
 *
 * @param root the name of the root's class
 * @param classes by name, how many objects were saved; only for people to read
 */
public record CheckpointManifest(Instant time, String root, List<Part> parts, SortedMap<String, Long> classes) {
    /** The format that this release writes. It reads this one and all before it. */
    static final int FORMAT = 1;

    static final String FILE = "manifest";
    private static final String TITLE = "JavaParty checkpoint format ";
    private static final int MOST_BYTES = 4 << 20;
    private static final int MOST_CLASSES = 1000;

    /** One node's file. */
    public record Part(long length, int checksum, long indexOffset) {}

    public static Path partFile(Path checkpoint, int part) {
        return checkpoint.resolve("part-" + part);
    }

    public long bytes() {
        return parts.stream().mapToLong(Part::length).sum();
    }

    /** Such as {@code 12.3 MB}. */
    public static String size(long bytes) {
        if (bytes < 1000) {
            return bytes + " bytes";
        }
        int power = bytes < 1_000_000 ? 1 : bytes < 1_000_000_000 ? 2 : 3;
        return String.format(Locale.ROOT, "%.1f %cB", bytes / Math.pow(1000, power), " kMG".charAt(power));
    }

    /** Throws {@link DamagedCheckpointException} unless a part's file is as it was written. */
    public void verify(Path checkpoint, int part, LongConsumer progress) throws IOException {
        try (PartInput in = new PartInput(partFile(checkpoint, part), progress)) {
            in.verify(parts.get(part));
        } catch (NoSuchFileException e) {
            throw new DamagedCheckpointException("part-" + part + " is missing");
        }
    }

    void write(Path checkpoint) throws IOException {
        StringBuilder text = new StringBuilder(TITLE + FORMAT + "\ntime " + time + "\nroot " + root + "\n");
        for (Part part : parts) {
            text.append("part " + part.length + " " + hex(part.checksum) + " " + part.indexOffset + "\n");
        }
        classes.entrySet().stream()
                .limit(MOST_CLASSES)
                .forEach(count -> text.append("class " + count.getValue() + " " + count.getKey() + "\n"));
        byte[] body = text.toString().getBytes(UTF_8);
        ByteBuffer whole = UTF_8.encode(text + lastLine(body, body.length));
        try (FileChannel file = CheckpointFolder.createPrivateFile(checkpoint.resolve(FILE))) {
            while (whole.hasRemaining()) {
                file.write(whole);
            }
            file.force(true);
        }
    }

    private static String lastLine(byte[] body, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(body, 0, length);
        return "checksum " + hex((int) checksum.getValue()) + "\n";
    }

    private static String hex(int checksum) {
        return HexFormat.of().toHexDigits(checksum);
    }

    public static CheckpointManifest read(Path checkpoint) throws IOException {
        Path file = checkpoint.resolve(FILE);
        byte[] bytes;
        try {
            bytes = Files.size(file) > MOST_BYTES ? new byte[0] : Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            throw new DamagedCheckpointException("the manifest is missing");
        }
        int length = Math.max(0, bytes.length - lastLine(bytes, 0).length());
        if (!new String(bytes, length, bytes.length - length, UTF_8).equals(lastLine(bytes, length))) {
            throw new DamagedCheckpointException("the manifest does not match its checksum");
        }
        List<String> lines = new String(bytes, 0, length, UTF_8).lines().toList();
        try {
            int format = Integer.parseInt(after(TITLE, lines.get(0)));
            if (format > FORMAT) {
                throw new IOException(checkpoint + " has format " + format + ", and this release of JavaParty reads"
                        + " formats up to " + FORMAT + ". Use the release that wrote it, or a later one.");
            }
            return parse(lines);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeParseException e) {
            throw new DamagedCheckpointException("the manifest is malformed: " + e.getMessage());
        }
    }

    private static CheckpointManifest parse(List<String> lines) {
        List<Part> parts = new ArrayList<>();
        SortedMap<String, Long> classes = new TreeMap<>();
        for (String line : lines.subList(3, lines.size())) {
            if (line.startsWith("part ")) {
                String[] words = line.split(" ", -1);
                parts.add(new Part(
                        Long.parseLong(words[1]), HexFormat.fromHexDigits(words[2]), Long.parseLong(words[3])));
            } else {
                String[] words = after("class ", line).split(" ", 2);
                classes.put(words[1], Long.parseLong(words[0]));
            }
        }
        return new CheckpointManifest(
                Instant.parse(after("time ", lines.get(1))), after("root ", lines.get(2)), parts, classes);
    }

    private static String after(String start, String line) {
        if (!line.startsWith(start)) {
            throw new IllegalArgumentException("a line should start with \"" + start + "\"");
        }
        return line.substring(start.length());
    }
}
