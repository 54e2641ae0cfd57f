package jp.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder in which a test writes sources, runs jpc in this JVM, and calls the result as a job of one node. */
record Workbench(Path folder) {
    record Outcome(int status, String out, String err) {}

    Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    Path classes() {
        return folder.resolve("classes");
    }

    static Outcome run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Outcome(status, out.toString(), err.toString());
    }

    Outcome jpc(Object... arguments) {
        return run(
                Stream.concat(Stream.of("-d", classes()), Stream.of(arguments)).toArray());
    }

    void compile(Object... arguments) {
        assertThat(jpc(arguments)).isEqualTo(new Outcome(0, "", ""));
    }

    /** Calls {@code public static Object result()} of a class. */
    Object resultOf(String className, Path... libraries) throws Exception {
        URL[] path = new URL[libraries.length + 1];
        for (int i = 0; i < path.length; i++) {
            path[i] = (i == 0 ? classes() : libraries[i - 1]).toUri().toURL();
        }
        try (URLClassLoader loader = new URLClassLoader(path)) {
            return loader.loadClass(className).getMethod("result").invoke(null);
        }
    }

    List<String> classFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".class"))
                    .map(file -> classes().relativize(file).toString())
                    .toList();
        }
    }
}
