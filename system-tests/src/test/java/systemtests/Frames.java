package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import systemtests.Page.Block;

/**
 * The sources in {@code src/test/manual}, which make programs of the manual's fragments. A line {@code //> page.md: text}
 * stands for the one Java block of that page that holds the text.
 */
final class Frames {
    static final Path ALL = Path.of("src/test/manual");

    private static final Pattern GAP = Pattern.compile("//> (\\S+): (.+)");

    private Frames() {}

    /** Writes the frames of one folder into another, with their gaps filled. */
    static List<Path> fill(Path frames, Path folder) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Path frame : in(frames)) {
            String source = GAP.matcher(Files.readString(frame))
                    .replaceAll(gap -> Matcher.quoteReplacement(
                            find(gap.group(1), gap.group(2)).text()));
            sources.add(Files.writeString(folder.resolve(frame.getFileName()), source));
        }
        return sources;
    }

    static List<Block> framedBlocks() throws IOException {
        List<Block> blocks = new ArrayList<>();
        for (Path frame : in(ALL)) {
            GAP.matcher(Files.readString(frame)).results().forEach(gap -> blocks.add(find(gap.group(1), gap.group(2))));
        }
        return blocks;
    }

    static Block find(String page, String text) {
        List<Block> found = Page.named(page).blocks("java").stream()
                .filter(block -> block.text().contains(text))
                .toList();
        assertThat(found).as("the Java blocks of %s with %s", page, text).hasSize(1);
        return found.get(0);
    }

    private static List<Path> in(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
