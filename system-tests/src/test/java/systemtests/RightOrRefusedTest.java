package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Each seeded random program that jpc accepts prints on 1 and 3 nodes what plain Java prints. The refused ones run too,
 * with the errors suppressed, which shows how many of them were correct. {@code -Dcases=N} tries more, and {@code
 * -Dfirst=N} others.
 */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class RightOrRefusedTest {
    private static final int FIRST = Integer.getInteger("first", 0);
    private static final int CASES = Integer.getInteger("cases", Command.SLOW ? 400 : 100);
    private static final Pattern ADVICE =
            Pattern.compile("Mark (\\w+) at \\w+\\.java:(\\d+)(?: and .*)? with @jp.lang.Shared");
    private static final String SEPARATOR = "next case";

    @Test
    @Timeout(1800)
    void acceptedProgramsMeanWhatPlainJavaMeans() throws Exception {
        Path classes = Programs.emptyFolder("sharing");
        Path plain = Programs.emptyFolder("sharing-erased");
        List<String> names = IntStream.range(FIRST, FIRST + CASES)
                .mapToObj(seed -> "Case" + seed)
                .toList();
        List<String> accepted = new ArrayList<>();
        List<Path> erased = new ArrayList<>();
        List<Path> suppressed = new ArrayList<>();
        for (String name : names) {
            String source = RandomSharing.write(name, FIRST + erased.size());
            erased.add(write(plain, name, source.replace("remote class", "class")));
            Programs.Compiled compiled = Programs.tryJpc(classes, List.of(write(classes, name, source)));
            if (compiled.status() == 0) {
                accepted.add(name);
            } else {
                assertThat(compiled.said().lines().filter(line -> line.contains("error: ")))
                        .isNotEmpty()
                        .allMatch(line -> line.contains("error: [remote]"));
                String anyway = source.replace("public class", "@SuppressWarnings(\"remote\") public class");
                suppressed.add(write(classes.resolve("suppressed"), name, anyway));
            }
        }
        Programs.javac(plain, erased);
        Programs.jpc(classes, suppressed);
        compileDriver(plain, names);
        compileDriver(classes, names);

        List<String> expected = outputs(Command.java("-cp", plain + File.pathSeparator + Programs.libraries(), "All"));
        List<String> onOne = outputs(Command.job("-np", 1, "-cp", classes, "All"));
        List<String> onThree = outputs(Command.job("-np", 3, "-cp", classes, "All"));

        List<String> correct = IntStream.range(0, CASES)
                .filter(i ->
                        onOne.get(i).equals(expected.get(i)) && onThree.get(i).equals(expected.get(i)))
                .mapToObj(names::get)
                .toList();
        List<String> refused =
                correct.stream().filter(name -> !accepted.contains(name)).toList();
        System.out.printf(
                "Of %d programs, %d are correct. jpc refuses %d of these, which is %.1f%%: %s%n",
                CASES, correct.size(), refused.size(), 100.0 * refused.size() / correct.size(), refused);
        assertThat(accepted.stream().filter(name -> !correct.contains(name)))
                .as("accepted and wrong")
                .isEmpty();
        assertThat(correct).hasSizeBetween(CASES / 4, CASES * 9 / 10);
        assertThat(refused).hasSizeLessThan(correct.size() / 4);
    }

    /** A program may still be refused for what no mark can mend, but never again for the same array. */
    @Test
    @Timeout(1800)
    void theMarksThatTheErrorsOfferMakeProgramsRight() throws Exception {
        Path classes = Programs.emptyFolder("advised");
        Path plain = Programs.emptyFolder("advised-erased");
        List<String> mended = new ArrayList<>();
        List<Path> erased = new ArrayList<>();
        for (int seed = FIRST; seed < FIRST + CASES / 10; seed++) {
            String name = "Case" + seed;
            String original = RandomSharing.write(name, seed);
            String source = original;
            Programs.Compiled compiled = Programs.tryJpc(classes, List.of(write(classes, name, source)));
            Matcher advice = ADVICE.matcher(compiled.said());
            while (advice.find()) {
                source = withMark(source, advice.group(1), Integer.parseInt(advice.group(2)));
                compiled = Programs.tryJpc(classes, List.of(write(classes, name, source)));
                advice = ADVICE.matcher(compiled.said());
            }
            if (compiled.status() == 0 && !source.equals(original)) {
                mended.add(name);
                erased.add(write(plain, name, original.replace("remote class", "class")));
            } else if (compiled.status() != 0) {
                assertThat(compiled.said().lines().filter(line -> line.contains("error: ")))
                        .allMatch(line -> line.contains("error: [remote]"));
            }
        }
        assertThat(mended).hasSizeGreaterThan(CASES / 100);
        Programs.javac(plain, erased);
        compileDriver(plain, mended);
        compileDriver(classes, mended);

        assertThat(Command.job("-np", 3, "-cp", classes, "All").run())
                .isEqualTo(Command.java("-cp", plain + File.pathSeparator + Programs.libraries(), "All")
                        .run()
                        .assertSuccess());
    }

    private static String withMark(String source, String variable, int line) {
        List<String> lines = new ArrayList<>(source.lines().toList());
        String declarators = "(\\w+ = (\\{[^}]*}|[^,;{]*), )*";
        String declaration = "(?<!Shared )(?<![\\w.])\\w+(\\[])* " + declarators + variable + "\\b";
        String marked = lines.get(line - 1).replaceFirst(declaration, "@jp.lang.Shared $0");
        assertThat(marked).as("the declaration of " + variable).isNotEqualTo(lines.set(line - 1, marked));
        return String.join("\n", lines);
    }

    @Test
    @Timeout(300)
    void theObjectsOfLibrariesAreJudgedByTheirBytecode() throws Exception {
        String libraries = Stream.of("commons-math3-3.6.1", "gson-2.11.0", "guava-33.2.1-jre")
                .map(name -> "target/libraries/" + name + ".jar")
                .collect(Collectors.joining(File.pathSeparator));

        MarkedErrors.assertRefused(
                Path.of("src/test/libraries/LibraryObjects.java"),
                Programs.emptyFolder("library-objects"),
                "-cp",
                libraries);
    }

    private static Path write(Path folder, String name, String source) throws IOException {
        return Files.writeString(Files.createDirectories(folder).resolve(name + ".java"), source);
    }

    /** One job runs all cases. */
    private static void compileDriver(Path classes, List<String> names) throws Exception {
        String calls = names.stream()
                .map(name ->
                        "try { %s.main(args); } catch (jp.lang.RemoteError e) { System.out.println(e); } System.out.println(\"%s\");"
                                .formatted(name, SEPARATOR))
                .collect(Collectors.joining("\n"));
        String all = "public class All { public static void main(String[] args) throws Exception {\n" + calls + "} }";
        Programs.javac(
                classes, List.of(write(classes, "All", all)), classes + File.pathSeparator + Programs.libraries());
    }

    private static List<String> outputs(Command command) throws Exception {
        List<String> outputs = List.of(command.run().assertSuccess().out().split(SEPARATOR + "\n"));
        assertThat(outputs).hasSize(CASES);
        return outputs;
    }
}
