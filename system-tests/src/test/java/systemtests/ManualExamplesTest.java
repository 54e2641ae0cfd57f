package systemtests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples of the README and the manual, as the Markdown has them. */
@Tag("slow")
@Timeout(300)
@Execution(ExecutionMode.CONCURRENT)
class ManualExamplesTest {
    static Stream<Page> pagesWithCommands() throws IOException {
        return Page.all().stream().filter(page -> !page.blocks("console").isEmpty());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pagesWithCommands")
    void commandsPrintWhatThePageShows(Page page) throws Exception {
        try (Terminal terminal = new Terminal(likeTheCheckout(page.toString()))) {
            terminal.follow(page);
        }
    }

    @Test
    void readmeCommandsGreetFromEveryNode() throws Exception {
        List<String> lines = Page.readme().blocks("sh").stream()
                .flatMap(block -> block.text().lines())
                .filter(line -> line.contains("Hello") && !line.startsWith("srun "))
                .toList();
        assertThat(lines).anyMatch(line -> line.contains("javaparty -np "));
        try (Terminal terminal = new Terminal(likeTheCheckout("hello"))) {
            for (String line : lines) {
                Matcher nodes = Pattern.compile("-np (\\d+)").matcher(line);
                int count = nodes.find() ? Integer.parseInt(nodes.group(1)) : 1;
                String greetings = IntStream.range(0, line.contains("javaparty ") ? count : 0)
                        .mapToObj(node -> "Hello, world, from node " + node + "\n")
                        .collect(joining());
                assertThat(terminal.command(line).run()).as(line).isEqualTo(Result.success(greetings));
            }
        }
    }

    /** Many command lines are about the reader's own program or cluster, and so cannot be run. */
    @ParameterizedTest
    @ValueSource(strings = {"jpc", "javaparty"})
    void commandHasTheOptionsThatThePagesGiveIt(String command) throws Exception {
        String help = Command.of(Command.ROOT.resolve("bin").resolve(command), "--help")
                .run()
                .assertSuccess()
                .out();
        if (command.equals("jpc")) {
            // Its help leaves javac's options to javac's.
            help += Command.of(Command.JDK.resolve("bin/javac"), "--help")
                    .run()
                    .assertSuccess()
                    .out();
        }
        Pattern option = Pattern.compile("(?<![\\w-])--[a-z-]+");
        // What stands before the command is mpirun's, and what follows the class or the file is the program's.
        Pattern use = Pattern.compile("(?m)(?:^|[ /(`])" + command + "((?: (?!\\S*\\.java)[^A-Z\\s`#][^\\s`]*)+)");
        List<String> used = new ArrayList<>();
        for (Page page : Page.all()) {
            use.matcher(Files.readString(page.file()))
                    .results()
                    .flatMap(words -> option.matcher(words.group(1)).results())
                    .forEach(found -> used.add(found.group()));
        }
        assertThat(used)
                .isNotEmpty()
                .isSubsetOf(
                        option.matcher(help).results().map(MatchResult::group).toList());
    }

    private static Path likeTheCheckout(String name) throws IOException {
        Path folder = Programs.emptyFolder("manual-" + name);
        for (String part : List.of("bin", "examples")) {
            Files.createSymbolicLink(folder.resolve(part), Command.ROOT.resolve(part));
        }
        return folder;
    }

    @Test
    void fragmentsDoWhatTheirPagesSay() throws Exception {
        Path folder = Programs.emptyFolder("manual-fragments");
        List<Path> sources = Frames.fill(Frames.ALL.resolve("job"), folder);
        Programs.jpc(folder, sources, "-cp", Programs.libraries());
        List<String> frames = sources.stream()
                .map(source -> source.getFileName().toString().replace(".java", ""))
                .filter(name -> name.endsWith("Page"))
                .toList();
        Result result = Command.job("-np", 3, "-cp", folder, "-Djp.profile=true")
                .and("-Duser.home=" + folder, "-Djava.rmi.server.hostname=127.0.0.1", "manual.Check")
                .and(frames.toArray())
                .run();
        assertThat(result).isEqualTo(Result.success(String.join("\n", frames) + "\n"));
    }
}
