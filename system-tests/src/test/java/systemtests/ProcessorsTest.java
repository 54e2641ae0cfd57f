package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Annotation processors and plug-ins, with programs that javac compiles again for their marks. */
@Execution(ExecutionMode.CONCURRENT)
class ProcessorsTest {
    private static final List<String> EXPORTS = Stream.of("api", "parser", "tree", "util")
            .map(name -> "--add-exports=jdk.compiler/com.sun.tools.javac." + name + "=ALL-UNNAMED")
            .toList();

    private static final String PROGRAM = """
            public class Main {
                static remote class Cell { int[] values = {1}; }
                static int next() { return 0; }
                public static void main(String[] args) {
                    Cell cell = /** @at 0 */ new Cell();
                    System.out.println(%s);
                }
            }
            """;

    @TempDir
    static Path tools;

    @TempDir
    Path folder;

    @BeforeAll
    static void compileTools() throws Exception {
        String[] arguments = Stream.concat(
                        EXPORTS.stream(),
                        Stream.of("-proc:none", "-d", tools.toString(), "src/test/processors/Tools.java"))
                .toArray(String[]::new);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        Files.writeString(
                Files.createDirectories(tools.resolve("META-INF/services")).resolve("com.sun.source.util.Plugin"),
                "Tools$AddingPlugin\nTools$ReadingPlugin\n");
    }

    private Result jpc(String source, Object... options) throws Exception {
        // Newer JVMs warn of Lombok's use of Unsafe, under javac too.
        Stream<String> quiet = Stream.of("--sun-misc-unsafe-memory-access=allow")
                .filter(unused -> Runtime.version().feature() >= 24);
        return Command.jpc(Stream.concat(EXPORTS.stream(), quiet)
                        .map(option -> "-J" + option)
                        .toArray())
                .and("-d", "classes", "-processorpath", tools + File.pathSeparator + lombok())
                .and(options)
                .and(Files.writeString(folder.resolve("Main.java"), source).getFileName())
                .in(folder)
                .run();
    }

    private static Path lombok() throws Exception {
        try (Stream<Path> jars = Files.list(Path.of("target/libraries").toAbsolutePath())) {
            return jars.filter(jar -> jar.toString().contains("lombok-"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private String output() throws Exception {
        return Command.job("-cp", folder.resolve("classes"), "Main")
                .run()
                .assertSuccess()
                .out();
    }

    @Test
    void onlyProcessorsThatChangeTreesRunAgainAndNoFileIsWrittenTwice() throws Exception {
        Result compiled = jpc(
                PROGRAM.formatted("added() + Generated.value() + Both.value()"),
                "-processor",
                "Tools$Generator,Tools$Both",
                "-Xplugin:Reading");
        assertThat(compiled).isEqualTo(Result.success("Reading\nGenerator\nBoth\nBoth\n"));
        assertThat(folder.resolve("classes/Both.txt")).hasContent("run 1");
        assertThat(folder.resolve("classes/Both.java")).content().contains("\"run 1\"");
        assertThat(output()).isEqualTo("7run 1run 1\n");
    }

    @Test
    void aPluginThatChangesTreesRunsAgain() throws Exception {
        jpc(PROGRAM.formatted("added()"), "-proc:none", "-Xplugin:Adding").assertSuccess();
        assertThat(output()).isEqualTo("7\n");
    }

    @Test
    void generatedCodeThatNeedsAMarkIsRefused() throws Exception {
        Result compiled =
                jpc(PROGRAM.formatted("0"), "-processor", "Tools$Both", "-Abody=new Cell().values[next()] += next()");
        assertThat(compiled.status()).isOne();
        assertThat(compiled.err()).containsPattern("Main.java:\\d+: error: an annotation processor wrote");
    }

    @Test
    void lombokSeesNoSuperclassOfARemoteClass() throws Exception {
        Files.writeString(folder.resolve("lombok.config"), "lombok.equalsAndHashCode.callSuper = call\n");
        String program = PROGRAM.formatted("cell.equals(new Cell())").replace("remote", "@lombok.Data remote");
        jpc(program, "-cp", lombok(), "-Werror").assertSuccess();
        assertThat(output()).isEqualTo("true\n");
    }

    @Test
    void aMissingProcessorIsNamed() throws Exception {
        assertThat(jpc(PROGRAM.formatted("0"), "-processor", "Absent"))
                .isEqualTo(new Result(2, "", "error: annotation processor 'Absent' not found; check -processorpath\n"));
    }
}
