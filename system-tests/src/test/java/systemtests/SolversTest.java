package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each program in {@code src/test/solvers} was written for threads, and has {@code remote} added. jpc must refuse exactly the
 * lines that say {@code // error: TEXT}. The fixes that its messages give remove the lines with {@code //-} and add those with
 * {@code //+}. Then the program must print what the plain one does.
 */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class SolversTest {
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
        MarkedErrors.assertRefused(file, classes);

        Programs.jpc(
                classes,
                List.of(Files.writeString(copy, source.replaceAll(".*//-.*", "").replace("//+ ", ""))));
        for (int nodes : new int[] {1, 3}) {
            assertThat(Command.job("-np", nodes, "-cp", classes, name).run()).isEqualTo(expected);
        }
    }
}
