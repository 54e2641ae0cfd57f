package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the programs in {@code src/test/cached}. {@code -Dseeds=N} checks more histories. */
@Tag("slow")
class CachingTest {
    private static final Path PROGRAMS = Path.of("src/test/cached");

    /** On a slow machine, the default lease can end before the first copy has come. */
    private static final String LONG_LEASE = "-Dkarmi.cache.leaseMillis=600000";

    private static Path classes;

    @BeforeAll
    static void compile() throws Exception {
        classes = Programs.emptyFolder("cached");
        Programs.jpc(
                classes,
                List.of(
                        PROGRAMS.resolve("Places.java"),
                        PROGRAMS.resolve("Histories.java"),
                        PROGRAMS.resolve("Unlike.java"),
                        PROGRAMS.resolve("Changing.java")));
    }

    private static Result places(String size) throws Exception {
        return Command.job(
                        "-np", 3, "--transport", "tcp", "-Djp.cache.log=true", LONG_LEASE, "-Dkarmi.cache.size=" + size)
                .and("-cp", classes, "Places")
                .run();
    }

    @Test
    void readsRunOnCopiesWhileThatPays() throws Exception {
        Result result = places("100k");
        assertThat(result.out()).as(result.err()).isEqualTo(Files.readString(PROGRAMS.resolve("Places.out")));
        assertThat(result.status()).isZero();
        assertThat(result.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("a Marked is not cached", "transient field Forgetful.memo"),
                        line -> assertThat(line).contains("a Threaded is not cached", "worker", "java.lang.Thread"));
    }

    @Test
    void readsThatCouldTellACopyRunAtTheHome() throws Exception {
        Result result = Command.job("-np", 2, "-Djp.cache.log=true", LONG_LEASE, "-cp", classes, "Unlike")
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo(Files.readString(PROGRAMS.resolve("Unlike.out")));
        assertThat(result.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .contains("WithInner is not cached", "inner class Unlike$WithInner$Node"),
                        line -> assertThat(line).contains("WithLambda is not cached", "a lambda"),
                        line -> assertThat(line).contains("WithSentinel is not cached", "Unlike$Tree.NIL"),
                        line -> assertThat(line).contains("WithKey is not cached", "remote Unlike$Key"),
                        line -> assertThat(line).contains("WithRecord is not cached", "would change name"),
                        line -> assertThat(line).contains("WithRemoteLock is not cached", "jp.sync.RemoteLock"));
    }

    @Test
    void objectsThatCanChangeUnnoticedAreNotCached() throws Exception {
        Result result = Command.job("-np", 2, "-Djp.profile=true", LONG_LEASE, "-cp", classes, "Changing")
                .run();
        assertThat(result).isEqualTo(Result.success(Files.readString(PROGRAMS.resolve("Changing.out"))));
    }

    @Test
    void nodeCanDecline() throws Exception {
        try (Running job = Command.job("-np", 3, "-cp", classes, "Places", 0).start()) {
            assertThat(job.awaitOutput("field and element"))
                    .startsWith("first reads: 1000 requests\ngetter: 1000 requests\n");
        }
    }

    @Test
    void malformedSettingIsNamed() throws Exception {
        Result result = places("much");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("karmi.cache.size needs a size such as 0, 512k, 64m or 2g, not 'much'");
    }

    @ParameterizedTest
    @CsvSource({"tcp, STOP", "udp, KILL"})
    @Timeout(300)
    void historiesAreLinearizable(String transport, String signal) throws Exception {
        for (int seed = 1; seed <= Integer.getInteger("seeds", Command.SLOW ? 2 : 1); seed++) {
            Result result = Command.optimizedJob(
                            "-np", 4, "--keep-going", "--transport", transport, "-Dkarmi.cache.leaseMillis=300")
                    .and("-Dkarmi.udp.faults=loss=0.01,duplicate=0.02,reorder=0.02,seed=" + seed)
                    .and("-cp", classes, "Histories", seed, signal)
                    .run();
            assertThat(result.out()).as("seed %d: %s", seed, result.err()).isEqualTo("""
                    violation: null
                    no write lost: true
                    it moved: true
                    a stale read would be found: true
                    """);
            assertThat(result.status()).isZero();
        }
    }
}
