package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Runs Maven with the user's settings, but with a local repository of its own. MVN and MAVEN_FLAGS count as in make. */
final class MavenHome implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    /** Gives all test classes one home, after {@code make maven}, and removes it at the end of the run. */
    static final class Published implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == MavenHome.class;
        }

        @Override
        public MavenHome resolveParameter(ParameterContext parameter, ExtensionContext context) {
            ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
            MavenHome home = store.getOrComputeIfAbsent(MavenHome.class);
            assertThatCode(home::publish).doesNotThrowAnyException();
            return home;
        }
    }

    final Path folder = Files.createTempDirectory("builds").toRealPath();
    final Path repository = folder.resolve("repository");

    private boolean published;

    MavenHome() throws IOException {
        // Surefire names the repository of the running build. Maven never rewrites a release, so links only spare
        // downloads.
        Path users =
                Path.of(System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository"));
        if (Files.isDirectory(users)) {
            mirror(users.toRealPath(), repository, Set.of("javaparty"), (from, to) -> {
                if (from.toString().matches(".*\\.(jar|pom)")
                        && !from.toString().contains("-SNAPSHOT")) {
                    Files.createSymbolicLink(to, from);
                }
            });
        }
    }

    /** Runs {@code make maven} in a copy of the checkout, which is deleted afterwards. */
    private synchronized void publish() throws Exception {
        if (published) {
            return;
        }
        Path checkout = copy(Command.ROOT, "checkout");
        Result result =
                run(Command.of("make", "maven", "MAVEN_FLAGS=" + flags()).with("MAKEFLAGS", ""), checkout);
        assertThat(result.status()).as(result.out()).isZero();
        Command.of("rm", "-r", checkout).run().assertSuccess();
        published = true;
    }

    @Override
    public void close() throws Exception {
        Command.of("rm", "-rf", folder).run().assertSuccess();
    }

    /** The Maven that runs the tests. */
    Maven installed() {
        return new Maven(System.getenv().getOrDefault("MVN", "mvn"));
    }

    /** Unpacks that release of Maven, from the repository that has all other artifacts. */
    synchronized Maven release(String version) throws Exception {
        Path mvn = folder.resolve("apache-maven-" + version + "/bin/mvn");
        if (!Files.exists(mvn)) {
            installed()
                    .build(
                            folder,
                            "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack",
                            "-Dartifact=org.apache.maven:apache-maven:" + version + ":tar.gz:bin",
                            "-DoutputDirectory=" + folder);
        }
        // Maven 4 would ask each repository that any library's pom names for a list of its groups.
        return new Maven("'" + mvn + "' -Daether.remoteRepositoryFilter.prefixes=false");
    }

    Path copy(Path project, String name) throws IOException {
        Path copy = folder.resolve(name);
        mirror(project, copy, Set.of("target", ".git", "build", ".gradle"), Files::copy);
        return copy;
    }

    /** One release of Maven, with this home's repository. */
    final class Maven {
        private final String command;

        private Maven(String command) {
            this.command = command;
        }

        /** Returns the log of a build that must succeed. */
        String build(Path project, Object... words) throws Exception {
            Result result = mvn(project, words);
            assertThat(result.status()).as(result.out()).isZero();
            return result.out();
        }

        /** Returns the log of a build that must fail. */
        String fail(Path project, Object... words) throws Exception {
            Result result = mvn(project, words);
            assertThat(result.status()).as(result.out()).isOne();
            return result.out();
        }

        private Result mvn(Path project, Object... words) throws Exception {
            return run(
                    Command.of("sh", "-c", "exec " + command + " -B -ntp " + flags() + " \"$@\"", "sh")
                            .and(words),
                    project);
        }
    }

    private String flags() {
        String users = System.getenv().getOrDefault("MAVEN_FLAGS", "");
        return users.replaceAll("-Dmaven\\.repo\\.local=\\S+", "") + " '-Dmaven.repo.local=" + repository + "'";
    }

    private static Result run(Command command, Path directory) throws Exception {
        String options = System.getenv().getOrDefault("MAVEN_OPTS", "") + " -XX:TieredStopAtLevel=1";
        try (Running running =
                command.with("MAVEN_OPTS", options).in(directory).merged().start()) {
            return running.awaitEnd(PATIENCE);
        }
    }

    private interface Transfer {
        void apply(Path from, Path to) throws IOException;
    }

    private static void mirror(Path source, Path target, Set<String> skipped, Transfer transfer) throws IOException {
        Files.walkFileTree(source, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) throws IOException {
                if (!directory.equals(source)
                        && skipped.contains(directory.getFileName().toString())) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                Files.createDirectories(target.resolve(source.relativize(directory)));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes unused) throws IOException {
                transfer.apply(file, target.resolve(source.relativize(file)));
                return FileVisitResult.CONTINUE;
            }

            /** Another build may have just renamed its download. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                return Files.exists(file) ? super.visitFileFailed(file, failure) : FileVisitResult.CONTINUE;
            }
        });
    }
}
