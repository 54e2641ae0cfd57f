package systemtests;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jp.spi.AgentNeed;

/** The programs in {@code src/test/fixtures}, which tests steer. They are compiled once, through {@code bin/jpc}. */
final class Fixtures {
    private static Path classes;

    private static Path withoutAgent;
    private static final Set<String> NEED_AGENT = new HashSet<>();

    private Fixtures() {}

    static synchronized Path classes() throws Exception {
        if (classes == null) {
            Path folder = Programs.emptyFolder("fixtures");
            try (Stream<Path> sources = Files.list(Path.of("src/test/fixtures"))) {
                Command.jpc("-encoding", "UTF-8", "-d", folder)
                        .and(sources.toArray())
                        .run()
                        .assertSuccess();
            }
            classes = folder;
        }
        return classes;
    }

    /** One class on the class path gives a job the agent, which doubles the cost of its start. These are the other fixtures. */
    private static synchronized Path classesWithoutAgent() throws Exception {
        if (withoutAgent == null) {
            Path all = classes();
            List<String> files;
            try (Stream<Path> found = Files.walk(all)) {
                files = found.filter(Files::isRegularFile)
                        .map(file -> all.relativize(file).toString())
                        .toList();
            }
            for (String file : files) {
                if (AgentNeed.concerns(file)
                        && AgentNeed.of(file, Files.readAllBytes(all.resolve(file))) != AgentNeed.NOTHING) {
                    NEED_AGENT.add(fixtureOf(file));
                }
            }
            Path folder = Programs.emptyFolder("fixtures-without-agent");
            for (String file : files) {
                if (!NEED_AGENT.contains(fixtureOf(file))) {
                    Files.createDirectories(folder.resolve(file).getParent());
                    Files.copy(all.resolve(file), folder.resolve(file));
                }
            }
            withoutAgent = folder;
        }
        return withoutAgent;
    }

    private static String fixtureOf(Object classOrFile) {
        return classOrFile.toString().split("[$.]", 2)[0];
    }

    /** The words are launcher options, a fixture's class, and its arguments. */
    static Command job(int nodes, Object... words) throws Exception {
        Path lean = classesWithoutAgent();
        boolean needsAgent = Stream.of(words).map(Fixtures::fixtureOf).anyMatch(NEED_AGENT::contains);
        return Command.job("-np", nodes, "-cp", needsAgent ? classes() : lean).and(words);
    }

    /** Runs a fixture that has no remote class under plain {@code java}, as the oracle. */
    static Command plain(Object... words) throws Exception {
        return Command.java("-cp", classes()).and(words);
    }
}
