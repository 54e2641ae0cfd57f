package systemtests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** The README, or a page of the manual. */
record Page(Path file, Node document) {
    static Page read(Path file) {
        try {
            return new Page(file, Parser.builder().build().parse(Files.readString(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Page readme() {
        return read(Command.ROOT.resolve("README.md"));
    }

    static List<Page> manual() throws IOException {
        try (Stream<Path> files = Files.walk(Command.ROOT.resolve("docs"))) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .map(Page::read)
                    .toList();
        }
    }

    /** No two pages of the manual have the same file name, apart from the table of contents. */
    static Page named(String name) {
        return Stream.of("guide", "reference", "internals")
                .map(part -> Command.ROOT.resolve("docs").resolve(part).resolve(name))
                .filter(Files::exists)
                .map(Page::read)
                .findFirst()
                .orElseThrow(() -> new AssertionError("The manual has no page " + name));
    }

    static List<Page> all() throws IOException {
        return Stream.concat(Stream.of(readme()), manual().stream()).toList();
    }

    /** A fenced block of code. */
    record Block(String page, String language, String text) {
        private static final Pattern FILE_NAME = Pattern.compile("// (\\w+\\.java)\n");

        /** The name under which the reader is to save it. */
        Optional<String> fileName() {
            Matcher name = FILE_NAME.matcher(text);
            return name.lookingAt() ? Optional.of(name.group(1)) : Optional.empty();
        }

        @Override
        public String toString() {
            return page + ": " + text.lines().findFirst().orElse("");
        }
    }

    List<Block> blocks() {
        return within(document, FencedCodeBlock.class)
                .map(block -> new Block(toString(), block.getInfo(), block.getLiteral()))
                .toList();
    }

    List<Block> blocks(String language) {
        return blocks().stream()
                .filter(block -> block.language().equals(language))
                .toList();
    }

    /** Where its links and images lead. */
    List<String> links() {
        return Stream.concat(
                        within(document, Link.class).map(Link::getDestination),
                        within(document, Image.class).map(Image::getDestination))
                .toList();
    }

    /** The headings' anchors, as GitHub makes them. */
    List<String> anchors() {
        Map<String, Integer> seen = new HashMap<>();
        List<String> anchors = new ArrayList<>();
        for (Heading heading : within(document, Heading.class).toList()) {
            StringBuilder title = new StringBuilder();
            for (Node node : within(heading, Node.class).toList()) {
                if (node instanceof Text text) {
                    title.append(text.getLiteral());
                } else if (node instanceof Code code) {
                    title.append(code.getLiteral());
                }
            }
            String anchor = title.toString()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("(?U)[^\\w -]", "")
                    .replace(' ', '-');
            int earlier = seen.merge(anchor, 1, Integer::sum) - 1;
            anchors.add(earlier == 0 ? anchor : anchor + "-" + earlier);
        }
        return anchors;
    }

    private static <T> Stream<T> within(Node parent, Class<T> type) {
        return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
                .flatMap(child ->
                        Stream.concat(Stream.of(child).filter(type::isInstance).map(type::cast), within(child, type)));
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
