package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each program in {@code src/test/solvers} was written for threads, and has {@code remote} added. jpc must refuse exactly the
 * lines that say {@code // error: TEXT}. The fixes that its messages give remove the lines with {@code //-} and add those with
 * {@code //+}. Then the program must print what the plain one does.
 */
class SolversTest {
    private static final Pattern ERROR = Pattern.compile("(?s)\\.java:(\\d+): error: (.*?@SuppressWarnings)");

    @ParameterizedTest
    @ValueSource(strings = {"ConjugateGradient", "ReactionDiffusion", "PhotonTransport"})
    @Timeout(300)
    void isRefusedAndThenRight(String name) throws Exception {
        Path file = Path.of("src/test/solvers", name + ".java");
        String source = Files.readString(file);
        Path plain = Programs.emptyFolder(name + "-erased");
        Programs.javac(
                plain,
                List.of(Files.writeString(plain.resolve(name + ".java"), source.replace("remote class", "class"))));
        Result expected = Command.java("-cp", plain, name).run().assertSuccess();

        Path classes = Programs.emptyFolder(name);
        Path copy = classes.resolve(name + ".java");
        // A message quotes its line, so a marker would be found in it.
        assertRefused(
                source.lines().toList(),
                Programs.tryJpc(classes, List.of(Files.writeString(copy, source.replaceAll("// error.*", "")))));

        Programs.jpc(
                classes,
                List.of(Files.writeString(copy, source.replaceAll(".*//-.*", "").replace("//+ ", ""))));
        for (int nodes : new int[] {1, 3}) {
            assertThat(Command.job("-np", nodes, "-cp", classes, name).run()).isEqualTo(expected);
        }
    }

    private static void assertRefused(List<String> lines, Programs.Compiled compiled) {
        Map<Integer, String> errors = new TreeMap<>();
        for (Matcher error = ERROR.matcher(compiled.said()); error.find(); ) {
            errors.put(Integer.parseInt(error.group(1)), error.group(2));
        }
        assertThat(compiled.status()).isEqualTo(1);
        for (int i = 0; i < lines.size(); i++) {
            String[] parts = lines.get(i).split("// error: ", -1);
            if (parts.length > 1) {
                assertThat(errors.remove(i + 1))
                        .as("line %d in %s", i + 1, compiled.said())
                        .contains(parts[1]);
            }
        }
        assertThat(errors).isEmpty();
    }
}
