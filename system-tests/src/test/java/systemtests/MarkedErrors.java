package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks that jpc refuses exactly the lines that say {@code // error: TEXT}, with that text in the message or its fix. */
final class MarkedErrors {
    private static final Pattern ERROR = Pattern.compile("(?s)\\.java:(\\d+): error: (.*?@SuppressWarnings)");

    private MarkedErrors() {}

    static void assertRefused(Path file, Path folder, String... options) throws IOException {
        // A message quotes its line, so a marker would be found in it.
        String unmarked = Files.readString(file).replaceAll("// error.*", "");
        Path copy = Files.writeString(folder.resolve(file.getFileName()), unmarked);
        Programs.Compiled compiled = Programs.tryJpc(folder, List.of(copy), options);

        Map<Integer, String> errors = new TreeMap<>();
        for (Matcher error = ERROR.matcher(compiled.said()); error.find(); ) {
            errors.put(Integer.parseInt(error.group(1)), error.group(2));
        }
        assertThat(compiled.status()).isEqualTo(1);
        List<String> lines = Files.readAllLines(file);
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
