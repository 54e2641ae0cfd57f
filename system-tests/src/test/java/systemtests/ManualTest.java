package systemtests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import systemtests.Page.Block;

/** What can be checked of the manual without running anything. {@link ManualExamplesTest} does the rest. */
class ManualTest {
    /** The blocks that no test can compile. */
    private static List<Block> sketches() {
        return List.of(
                // It shows as Java what the weaver writes as bytecode, with the generated names shortened.
                Frames.find("architecture.md", "Foo$$Jp.stub0"),
                // The same for the agent: a loop, and what becomes of it.
                Frames.find("array-checks.md", "y[j] += f * x[j + 1]"),
                Frames.find("array-checks.md", "finish(pending)"));
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String link : page.links()) {
                URI uri = URI.create(link);
                if (!uri.isAbsolute() && !exists(target(page, uri), uri.getFragment())) {
                    broken.add(page + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static Path target(Page page, URI link) {
        return link.getPath().isEmpty()
                ? page.file()
                : page.file().resolveSibling(link.getPath()).normalize();
    }

    private static boolean exists(Path file, String anchor) {
        return Files.exists(file)
                && (anchor == null || Page.read(file).anchors().contains(anchor));
    }

    @Test
    void tableOfContentsListsEveryPage() throws IOException {
        Path folder = Command.ROOT.resolve("docs");
        Path contents = folder.resolve("README.md");
        List<String> links = Page.read(contents).links();
        assertThat(Page.manual())
                .filteredOn(page -> !page.file().equals(contents)
                        && !links.contains(folder.relativize(page.file()).toString()))
                .isEmpty();
    }

    @Test
    void everyJavaBlockIsChecked() throws IOException {
        List<String> examples = examples();
        List<Block> unchecked = new ArrayList<>();
        for (Page page : Page.all()) {
            for (Block block : page.blocks()) {
                boolean code = List.of("java", "xml", "groovy").contains(block.language());
                if (code && !isCompiled(block, page) && !isExcerpt(block, examples)) {
                    unchecked.add(block);
                }
            }
        }
        unchecked.removeAll(Frames.framedBlocks());
        unchecked.removeAll(sketches());
        assertThat(unchecked)
                .as("blocks that are checked in none of the ways that docs/internals/tests.md lists")
                .isEmpty();
    }

    /** Otherwise a block could escape the test above. */
    @Test
    void everyBlockOfJavaSaysSo() throws IOException {
        assertThat(Page.all().stream().flatMap(page -> page.blocks().stream()))
                .filteredOn(block ->
                        !List.of("java", "groovy", "diff", "console", "sh").contains(block.language()))
                .noneMatch(block ->
                        !block.text().contains(".java:") && block.text().matches("(?s).*[;{]\n.*"));
    }

    private static boolean isCompiled(Block block, Page page) {
        return block.fileName().stream()
                .anyMatch(name -> page.blocks("console").stream()
                        .flatMap(console -> console.text().lines())
                        .anyMatch(line -> line.startsWith("$ ") && line.contains(" " + name)));
    }

    private static boolean isExcerpt(Block block, List<String> examples) {
        String lines = unindented(block.text());
        return examples.stream().anyMatch(example -> example.contains(lines));
    }

    private static List<String> examples() throws IOException {
        List<String> texts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Command.ROOT.resolve("examples"))) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(".java") || file.endsWith("pom.xml") || file.endsWith("build.gradle")) {
                    texts.add(unindented(Files.readString(file)));
                }
            }
        }
        return texts;
    }

    private static String unindented(String text) {
        return text.lines().map(String::strip).collect(joining("\n", "\n", "\n"));
    }
}
