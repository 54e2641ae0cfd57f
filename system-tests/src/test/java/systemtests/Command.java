package systemtests;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A command line to run as a real process, on the JDK that runs the tests. */
final class Command {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final Path JDK = Path.of(System.getProperty("java.home"));

    /** Whether this is {@code make test-all}. */
    static final boolean SLOW = Boolean.getBoolean("slow");

    private final ProcessBuilder builder;

    private Command(Object program, Object... words) {
        builder = new ProcessBuilder(new ArrayList<>(List.of(program.toString())));
        builder.environment()
                .keySet()
                .removeAll(List.of("CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        with("JAVA_HOME", JDK).with("LC_ALL", "C.UTF-8").and(words);
    }

    static Command of(Object program, Object... words) {
        return new Command(program, words);
    }

    static Command jpc(Object... words) {
        return of(ROOT.resolve("bin/jpc"), words);
    }

    static Command javaparty(Object... words) {
        return of(ROOT.resolve("bin/javaparty"), words);
    }

    /** A job whose nodes go without the optimizing compiler, which takes much of a short job's time and speeds up little. */
    static Command job(Object... words) {
        return javaparty("-J-XX:TieredStopAtLevel=1").and(words);
    }

    /** For races and lifetimes that optimized code could change: in the slow run, the nodes have that compiler. */
    static Command optimizedJob(Object... words) {
        return SLOW ? javaparty(words) : job(words);
    }

    static Command java(Object... words) {
        return of(JDK.resolve("bin/java"), words);
    }

    Command and(Object... words) {
        for (Object word : words) {
            builder.command().add(word.toString());
        }
        return this;
    }

    Command with(String variable, Object value) {
        builder.environment().put(variable, value.toString());
        return this;
    }

    Command in(Path directory) {
        builder.directory(directory.toFile());
        return this;
    }

    /** Sends standard error into standard output's pipe, as {@code 2>&1} does. */
    Command merged() {
        builder.redirectErrorStream(true);
        return this;
    }

    Running start() throws IOException {
        return new Running(builder.start());
    }

    Result run() throws Exception {
        return run("");
    }

    Result run(String input) throws Exception {
        try (Running running = start()) {
            running.type(input);
            return running.finish();
        }
    }
}
