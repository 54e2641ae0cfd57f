package jp.compiler.internal.driver;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.OptionChecker;
import org.jspecify.annotations.Nullable;

/** The command line, apart from the options that only print. */
final class CompilerOptions {
    private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
    private static final Set<String> TARGET = Set.of("--release", "-target", "--target");

    /** Companions are nestmates, which older class files cannot declare. */
    private static final int OLDEST_TARGET = 11;

    final List<String> javac = new ArrayList<>();
    final List<Path> files = new ArrayList<>();
    final List<Path> classPath = new ArrayList<>();

    /** Those that {@code --module} names. */
    final List<String> modules = new ArrayList<>();

    @Nullable
    Path generatedSources;

    boolean writesImplicitClasses = true;
    boolean findsProcessors = true;
    boolean aggregates = true;
    boolean explainsAggregation;
    Charset encoding = StandardCharsets.UTF_8;

    CompilerOptions(List<String> arguments, List<OptionChecker> checkers) {
        String path = System.getenv().getOrDefault("CLASSPATH", ".");
        Deque<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty()) {
            String word = rest.pop();
            int equals = word.startsWith("--") ? word.indexOf('=') : -1;
            String name = equals < 0 ? word : word.substring(0, equals);
            if (CLASS_PATH.contains(name)) {
                path = equals < 0 ? valueOf(name, rest) : word.substring(equals + 1);
            } else if (name.equals("--module") || name.equals("-m")) {
                modules.addAll(List.of((equals < 0 ? valueOf(name, rest) : word.substring(equals + 1)).split(",")));
            } else if (word.equals("-genjpsource")) {
                generatedSources = Path.of(valueOf(word, rest));
            } else if (word.equals("-implicit:none")) {
                // The weaver must see every class that the program uses.
                writesImplicitClasses = false;
            } else if (word.equals("--explain-aggregation")) {
                explainsAggregation = true;
            } else if (word.equals("--no-aggregate")) {
                aggregates = false;
            } else if (!word.startsWith("-")) {
                addFile(word);
            } else if (arity(word, checkers) == 0 || (equals < 0 && word.contains(":"))) {
                javac.add(word);
            } else {
                addWithValue(name, equals < 0 ? valueOf(name, rest) : word.substring(equals + 1));
            }
        }
        if (explainsAggregation && !aggregates) {
            throw new UsageError("--explain-aggregation has nothing to explain with --no-aggregate");
        }
        for (String entry : path.split(File.pathSeparator, -1)) {
            addToClassPath(entry);
        }
    }

    private static int arity(String option, List<OptionChecker> checkers) {
        int arity = checkers.stream()
                .mapToInt(checker -> checker.isSupportedOption(option))
                .max()
                .orElseThrow();
        if (arity < 0) {
            throw new UsageError("invalid flag: " + option + " (--help lists the options)");
        }
        return arity;
    }

    private static String valueOf(String option, Deque<String> rest) {
        if (rest.isEmpty()) {
            throw new UsageError(option + " requires an argument");
        }
        return rest.pop();
    }

    private void addWithValue(String name, String value) {
        if (name.equals("-encoding")) {
            try {
                encoding = Charset.forName(value);
            } catch (IllegalArgumentException e) {
                throw new UsageError("unsupported encoding: " + value);
            }
        } else if (TARGET.contains(name) && value.matches("1\\.\\d|\\d|10")) {
            throw new UsageError(
                    name + " " + value + " is too old: remote classes need " + OLDEST_TARGET + " or later");
        } else if (name.equals("-d") && Files.isRegularFile(Path.of(value))) {
            throw new UsageError("not a directory: " + value);
        }
        javac.add(name);
        javac.add(value);
    }

    private void addFile(String name) {
        if (!name.endsWith(".java")) {
            throw new UsageError(name + " is not a source file: its name must end with .java");
        }
        if (!Files.isRegularFile(Path.of(name))) {
            throw new UsageError("file not found: " + name);
        }
        files.add(Path.of(name));
    }

    /** As the JDK's launchers do, takes an empty entry for the current directory and {@code dir/*} for its jars. */
    private void addToClassPath(String entry) {
        if (!entry.equals("*") && !entry.endsWith(File.separator + "*")) {
            classPath.add(Path.of(entry.isEmpty() ? "." : entry));
            return;
        }
        try (Stream<Path> all = Files.list(Path.of(entry.substring(0, entry.length() - 1) + "."))) {
            all.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .forEach(classPath::add);
        } catch (IOException noSuchDirectory) {
            // Like any class path entry that does not exist, it holds no classes.
        }
    }
}
