package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Seeded random programs with shared arrays and no race print the same bits as plain Java, both with checks in their code and
 * when every array is compared. One job runs them all. {@code -Dcases=N} tries more, and {@code -Dfirst=N} others.
 */
@Tag("slow")
class SharingDifferentialTest {
    private static final int FIRST = Integer.getInteger("first", 0);
    private static final int CASES = Integer.getInteger("cases", 4);

    @Test
    @Timeout(900)
    void sharedArraysMeanWhatPlainArraysMean() throws Exception {
        Map<String, String> sources = new LinkedHashMap<>();
        StringBuilder calls = new StringBuilder();
        for (int seed = FIRST; seed < FIRST + CASES; seed++) {
            sources.put("Case" + seed, RandomSolver.write("Case" + seed, seed));
            calls.append("Case" + seed + ".main(args);\n");
        }
        sources.put("Meetings", Files.readString(Path.of("src/test/sharing/Meetings.java")));
        sources.put("All", "class All { public static void main(String[] args) throws Exception {\n" + calls + "} }");
        Path plain = Programs.emptyFolder("random-solvers-erased");
        Programs.javac(plain, write(plain, sources, SharingDifferentialTest::erase));
        List<String> expected = linesOf(Command.java("-cp", plain + File.pathSeparator + Programs.libraries(), "All"));
        assertThat(expected).hasSize(CASES).doesNotHaveDuplicates();

        Path classes = Programs.emptyFolder("random-solvers");
        Programs.jpc(classes, write(classes, sources, UnaryOperator.identity()));

        for (String protocol : List.of("checks", "compare")) {
            List<String> printed = linesOf(Command.job("-np", 3, "-Djp.sharing=" + protocol, "-cp", classes, "All"));
            assertThat(printed).hasSize(CASES);
            for (int i = 0; i < CASES; i++) {
                assertThat(printed.get(i))
                        .as("seed %d with jp.sharing=%s", FIRST + i, protocol)
                        .isEqualTo(expected.get(i));
            }
        }
    }

    /** An asynchronous call needs a remote object, so it becomes a task. */
    private static String erase(String source) {
        return source.replace("remote class", "class")
                .replace("Async.run(helper, h -> h.", "java.util.concurrent.CompletableFuture.runAsync(() -> helper.");
    }

    private static List<Path> write(Path folder, Map<String, String> sources, UnaryOperator<String> edit)
            throws IOException {
        List<Path> files = new ArrayList<>();
        for (Map.Entry<String, String> source : sources.entrySet()) {
            files.add(Files.writeString(folder.resolve(source.getKey() + ".java"), edit.apply(source.getValue())));
        }
        return files;
    }

    /** A report of a race would be on standard error. */
    private static List<String> linesOf(Command command) throws Exception {
        Result result = command.run().assertSuccess();
        assertThat(result.err()).isEmpty();
        return result.out().lines().toList();
    }
}
