package systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import karmi.transport.spi.host.ProcFiles;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two ranks of the real {@code mpirun} whose environments differ, as those of two hosts can. */
class AgreementTest {
    private static final String FILTER = "JAVA_TOOL_OPTIONS=-Djdk.serialFilter=maxdepth=99";

    @TempDir
    Path folder;

    @BeforeAll
    static void needMpirun() {
        Testbed.require("mpirun");
    }

    @BeforeEach
    void writeText() throws Exception {
        Files.writeString(folder.resolve("text"), "größe");
    }

    /** Each list is a rank's variables. The shell spells a letter, which this JVM's own locale may lack. */
    private Result run(List<String> first, List<String> second, Path secondsHome, Object... options) throws Exception {
        String spell = """
                o=$(printf '\\303\\266'); cp text "t$o"; ln -s "$0" "c$o"; trap 'rm "c$o"' EXIT
                for word do shift; set -- "$@" "$(printf %s "$word" | sed "s/{o}/$o/")"; done
                "$@"
                """;
        Command mpirun = Command.of(
                        "sh", "-c", spell, Fixtures.classes(), "mpirun", "--allow-run-as-root", "--oversubscribe")
                .and("--bind-to", "none");
        rank(mpirun, first, Command.ROOT, options).and(":");
        return rank(mpirun, second, secondsHome, options).in(folder).run();
    }

    private static Command rank(Command mpirun, List<String> variables, Path home, Object... options) throws Exception {
        return mpirun.and("-np", 1, "env", "-u", "LC_ALL", "-u", "LANG", "-u", "TZ")
                .and(variables.toArray())
                .and(home.resolve("bin/javaparty"), "-cp", Fixtures.classes(), "-Dfile=text")
                .and(options)
                .and("HostDefaults");
    }

    private static String assertAgree(Result result) {
        assertThat(result.status()).as(result.err()).isZero();
        List<String> lines = List.of(result.out().split("\n"));
        assertThat(lines).as(result.err()).hasSize(2).containsOnly(lines.get(0));
        return lines.get(0) + "\n";
    }

    @Test
    void bareHostTakesTheCharsetZoneAndOptionsOfRankZero() throws Exception {
        Result result = run(
                List.of("LANG=C.UTF-8", "TZ=Asia/Tokyo", FILTER, "JDK_JAVA_OPTIONS=-Dword={o}l -Duser.language=tr"),
                List.of("LC_ALL=C", "TZ=America/Lima"),
                Command.ROOT,
                "-Dfile=t{o}",
                "--class-path=c{o}");
        assertThat(assertAgree(result))
                .isEqualTo(Result.success("UTF-8 5:größe agent tr tr Asia/Tokyo maxdepth=99 öl\n")
                        .out());
    }

    @Test
    @Tag("slow")
    void whatRankZeroLacksTheOthersLose() throws Exception {
        Result result = run(
                List.of("LC_ALL=C", "TZ=UTC"),
                List.of("LANG=C.UTF-8", "TZ=Asia/Tokyo", FILTER, "_JAVA_OPTIONS=-Dword=x -Duser.variant=x"),
                Command.ROOT);
        assertThat(assertAgree(result)).endsWith(" UTC null null\n");
    }

    @Test
    @Tag("slow")
    void localeThatAHostLacksHoldsThereOrIsNamed() throws Exception {
        // It comes with the locales' sources.
        Testbed.require("locale-gen");
        // With a slash, the name is a folder and not an entry in the system's archive.
        Command.of("localedef", "-i", "de_DE", "-f", "UTF-8", folder.resolve("de_DE.UTF-8"))
                .run()
                .assertSuccess();
        Command.of("localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder.resolve("de_DE"))
                .run()
                .assertSuccess();
        String installed = "LOCPATH=" + folder;
        List<String> mixed = List.of(installed, "LC_CTYPE=de_DE.UTF-8", "LC_MESSAGES=C");
        assertThat(assertAgree(run(mixed, List.of("LANG=de_DE.UTF-8"), Command.ROOT)))
                .startsWith("UTF-8 5:")
                .contains(" de_DE ");
        assertThat(assertAgree(run(mixed, List.of(), Command.ROOT, "-Duser.language=fr", "-Duser.timezone=CET")))
                .contains(" fr_DE CET ");

        List<String> latin = List.of(installed, "LANG=de_DE");
        assertThat(assertAgree(run(latin, List.of(installed), Command.ROOT))).contains(" de_DE de_DE ");
        assertRefused(run(latin, List.of(), Command.ROOT), "Rank 1 .* lacks the locale de_DE, .*ISO-8859-1");
    }

    @Test
    @Tag("slow")
    void anotherJdkEndsTheStart() throws Exception {
        Optional<Path> other;
        try (Stream<Path> jdks = Files.list(Command.JDK.getParent())) {
            other = jdks.filter(AgreementTest::isAnotherSupportedJdk).findFirst();
        }
        assumeTrue(other.isPresent(), "no JDK of another version is installed");
        assertRefused(
                run(List.of(), List.of("JAVA_HOME=" + other.get()), Command.ROOT),
                "Rank 1 .* has JDK [0-9]+, but rank 0 .* has JDK "
                        + Runtime.version().feature());
    }

    private static boolean isAnotherSupportedJdk(Path home) {
        String version =
                ProcFiles.firstLine(home + "/release", "JAVA_VERSION=\"").split("[^0-9]", -1)[0];
        return !version.isEmpty()
                && Integer.parseInt(version) >= 17
                && Integer.parseInt(version) != Runtime.version().feature();
    }

    @Test
    @Tag("slow")
    void copyOfTheBuildJoinsAndAnotherBuildEndsTheStart() throws Exception {
        Path copy = folder.resolve("copy");
        Path target = Files.createDirectories(copy.resolve("jp-launcher/target"));
        Path built = Command.ROOT.resolve("jp-launcher/target");
        Command.of("cp", "-R", Command.ROOT.resolve("bin"), copy).run().assertSuccess();
        Command.of("cp", "-R", built.resolve("lib"), built.resolve("jp-launcher.jar"), target)
                .run()
                .assertSuccess();
        assertAgree(run(List.of(), List.of(), copy));

        try (FileSystem jar = FileSystems.newFileSystem(target.resolve("lib/jp-runtime.jar"))) {
            Files.copy(Fixtures.classes().resolve("Echo.class"), jar.getPath("Echo.class"));
        }
        assertRefused(run(List.of(), List.of(), copy), "Rank 1 .*has another build of JavaParty");
    }

    private static void assertRefused(Result result, String pattern) {
        assertThat(Running.count(result.err(), "javaparty: ")).as(result.err()).isOne();
        assertThat(result.err()).containsPattern("javaparty: " + pattern);
        assertThat(result.out()).isEmpty();
        assertThat(result.status()).isOne();
    }
}
