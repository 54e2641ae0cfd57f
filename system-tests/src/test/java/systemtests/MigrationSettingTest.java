package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Only a job that can move objects pays for it, and one that cannot says how to change that. */
class MigrationSettingTest {
    private static final String MOVER = """
            package app.core;

            import java.util.function.BiPredicate;
            import jp.lang.DistributedRuntime;

            public remote class Mover {
                public static void main(String[] args) {
                    BiPredicate<Object, Integer> migrate = DistributedRuntime::migrate;
                    System.out.println(migrate.test(/** @at 0 */ new Mover(), 1));
                }
            }
            """;

    @Test
    void markerLiesAtTheClassPathsRootAndTheSettingOverridesIt() throws Exception {
        Path root = Programs.emptyFolder("migration-setting");
        Path source = Files.createDirectories(root.resolve("app/core")).resolve("Mover.java");
        Command.jpc(Files.writeString(source, MOVER)).run().assertSuccess();
        assertThat(run(root, "-Dother=1")).isEqualTo(Result.success("true\n"));
        assertRefused(run(root, "-Djp.migration=false"));

        Files.delete(root.resolve("jp/uses/no-package/Migration.class"));
        assertRefused(run(root, "-Dother=1"));
        assertThat(run(root, "-Djp.migration=true")).isEqualTo(Result.success("true\n"));
    }

    private static Result run(Path classes, String option) throws Exception {
        return Command.javaparty("-np", 2, option, "-cp", classes, "app.core.Mover")
                .run();
    }

    private static void assertRefused(Result result) {
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("RemoteError", "-Djp.migration=true");
    }
}
