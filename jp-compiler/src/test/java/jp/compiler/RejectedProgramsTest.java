package jp.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each program in {@code src/test/rejected} gets an error on exactly the lines that say {@code // error: TEXT}. */
class RejectedProgramsTest {
    private static final Pattern MARKER = Pattern.compile("// error: ?(.*)");
    private static final Pattern ERROR = Pattern.compile(".*\\.java:(\\d+): error: (.*)\n(.*)\n *\\^");

    static List<Path> programs() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/rejected"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void reportsAtTheUsersLines(Path program, @TempDir Path folder) throws IOException {
        List<String> lines = Files.readAllLines(program);
        Map<Integer, String> wanted = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher marker = MARKER.matcher(lines.get(i));
            if (marker.find()) {
                wanted.put(i + 1, marker.group(1));
            }
        }
        Workbench bench = new Workbench(folder);

        Workbench.Outcome outcome = bench.jpc(program);

        Map<Integer, String> found = new TreeMap<>();
        for (Matcher error = ERROR.matcher(outcome.err()); error.find(); ) {
            int line = Integer.parseInt(error.group(1));
            found.merge(line, error.group(2), String::concat);
            assertThat(error.group(3)).as("the quoted line").isEqualTo(lines.get(line - 1));
        }
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(1);
        assertThat(found.keySet()).as(outcome.err()).isEqualTo(wanted.keySet());
        wanted.forEach((line, text) -> assertThat(found.get(line)).contains(text));
        assertThat(outcome.err()).doesNotContain("$", "\tat ", "jp.gen", "jp.lang.RemoteClass");
        assertThat(bench.classFiles()).isEmpty();
    }
}
