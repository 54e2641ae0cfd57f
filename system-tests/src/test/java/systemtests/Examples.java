package systemtests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Commands for the programs of {@code examples}, which are compiled once. Any warning is an error. */
final class Examples {
    static final Path FOLDER = Command.ROOT.resolve("examples");
    static final String CHECKED = "This equals the sequential answer.\n";

    private static Path remote;
    private static Path plain;

    private Examples() {}

    static synchronized Command onNodes(int nodes, String main, Object... arguments) throws IOException {
        if (remote == null) {
            Path classes = Programs.emptyFolder("examples");
            Programs.jpc(classes, sources(""), "-Werror", "-sourcepath", FOLDER.toString());
            remote = classes;
        }
        return Command.optimizedJob("-np", nodes, "-cp", remote, main).and(arguments);
    }

    /** A form with threads or RMI, which sees none of the project's libraries. */
    static synchronized Command plain(String main, Object... arguments) throws IOException {
        if (plain == null) {
            Path classes = Programs.emptyFolder("plain-examples");
            Programs.javac(classes, sources("kernel", "threads", "rmi"), classes.toString());
            plain = classes;
        }
        return Command.java("-cp", plain, main).and(arguments);
    }

    private static List<Path> sources(String... folders) throws IOException {
        List<Path> parents = Stream.of(folders).map(FOLDER::resolve).toList();
        try (Stream<Path> files = Files.walk(FOLDER, 2)) {
            return files.filter(file -> parents.contains(file.getParent())
                            && file.toString().endsWith(".java"))
                    .toList();
        }
    }
}
