package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The standard streams of a node on another host, which the launcher carries in place of mpirun. */
@Tag("slow")
class RelayedStreamsTest {
    @AutoClose
    private static Testbed testbed;

    @TempDir
    Path home;

    @BeforeAll
    static void makeHosts() throws Exception {
        testbed = new Testbed("streams", "mpirun", "script");
    }

    /** In the script, {@code "$@"} is javaparty with its options. */
    private Command shell(String script) throws Exception {
        return testbed.command(home, "sh", "-c", script, "sh")
                .and(Testbed.javaparty())
                .and("--host", "alpha");
    }

    @Test
    void everyByteArrivesThoughItsReaderOnlyStartsAfterTheNodeHasEnded() throws Exception {
        // More than a pipe holds, and less than the buffers on the way.
        byte[] bytes = new byte[120_000];
        new Random(1).nextBytes(bytes);
        Files.write(home.resolve("in"), bytes);
        String late = "{ dd bs=1 count=1 status=none; while pgrep -f 'job[.]Node' >/dev/null; do sleep 0.1; done;"
                + " sleep 2; cat; }";
        shell("\"$@\" Streams copy <in | " + late + " >out").run().assertSuccess();
        assertThat(home.resolve("out")).hasBinaryContent(bytes);
    }

    @Test
    void programLearnsThatItsReaderHasGone() throws Exception {
        assertThat(shell("\"$@\" Streams yes | head -n 1").run())
                .isEqualTo(new Result(0, "y\n", "the reader has gone\n"));
    }

    @Test
    void childThatKeepsTheOutputOpenDoesNotKeepTheJob() throws Exception {
        assertThat(shell("\"$@\" Streams child").run()).isEqualTo(Result.success("left a child\n"));
    }

    @Test
    void jobInTheBackgroundOfATerminalIsNotStoppedForInput() throws Exception {
        Files.writeString(home.resolve("job.sh"), "set -m\n$JOB Echo done &\nwait $!\necho status $?\n");
        try (Running terminal = shell("JOB=\"$*\" exec script --quiet --command 'bash job.sh' /dev/null")
                .start()) {
            assertThat(terminal.awaitOutput("status ")).contains("[done]");
            assertThat(terminal.finish().out()).contains("status 0");
        }
    }
}
