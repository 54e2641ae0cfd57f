package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles in the tests' own JVM, which is many times faster than a process for each program. */
final class Programs {
    private static String libraries;

    private Programs() {}

    static synchronized String libraries() throws Exception {
        if (libraries == null) {
            libraries = Command.javaparty("--print-classpath")
                    .run()
                    .assertSuccess()
                    .out()
                    .strip();
        }
        return libraries;
    }

    /** A folder under {@code target}, where it can be looked at after a failure. */
    static Path emptyFolder(String name) throws IOException {
        Path folder = Path.of("target", "work", name).toAbsolutePath();
        if (Files.exists(folder)) {
            try (Stream<Path> old = Files.walk(folder)) {
                for (Path path : old.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
        return Files.createDirectories(folder);
    }

    static void jpc(Path classes, List<Path> sources, String... options) {
        Compiled compiled = tryJpc(classes, sources, options);
        assertThat(compiled.status()).as(compiled.said()).isZero();
    }

    record Compiled(int status, String said) {}

    static Compiled tryJpc(Path classes, List<Path> sources, String... options) {
        StringWriter said = new StringWriter();
        PrintWriter writer = new PrintWriter(said);
        int status = jp.compiler.Main.run(writer, writer, arguments(classes, sources, options));
        return new Compiled(status, said.toString());
    }

    /** For an annotation processor that opens javac's packages in the JVM where it runs. */
    static Compiled jpcProcess(Path classes, List<Path> sources, String... options) throws Exception {
        Result result =
                Command.jpc((Object[]) arguments(classes, sources, options)).run();
        return new Compiled(result.status(), result.out() + result.err());
    }

    static void javac(Path classes, List<Path> sources) throws Exception {
        javac(classes, sources, libraries());
    }

    static void javac(Path classes, List<Path> sources, String classPath) {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, said, said, arguments(classes, sources, "-proc:none", "-cp", classPath));
        assertThat(status).as(said.toString(StandardCharsets.UTF_8)).isZero();
    }

    private static String[] arguments(Path classes, List<Path> sources, String... options) {
        List<String> words = new ArrayList<>(List.of("-encoding", "UTF-8", "-d", classes.toString()));
        words.addAll(List.of(options));
        sources.forEach(source -> words.add(source.toString()));
        return words.toArray(new String[0]);
    }
}
