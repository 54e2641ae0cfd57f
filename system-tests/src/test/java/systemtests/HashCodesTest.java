package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The agent gives enum constants and classes the hash codes of their names. */
@Timeout(120)
class HashCodesTest {
    @TempDir
    Path folder;

    private static Path compile(String name, String source) throws Exception {
        Path classes = Programs.emptyFolder(name);
        Programs.jpc(classes, List.of(Path.of(source)));
        return classes.toAbsolutePath();
    }

    @Test
    void ranksOnSeveralHostsAgree() throws Exception {
        Path classes = compile("same-hashes", "src/test/programs/copying/SameHashCodes.java");
        try (Testbed testbed = new Testbed("hashes", "mpirun")) {
            Result result = testbed.command(folder, "mpirun", "-x", "JAVA_HOME", "--bind-to", "none")
                    .and("--host", "alpha,beta,gamma", Command.ROOT.resolve("bin/javaparty"))
                    .and("-cp", classes, "SameHashCodes")
                    .run();
            assertThat(result.assertSuccess().out()).isEqualTo("1 true\n");
        }
    }

    /** The archived part of the heap must not come to refer to the rest. */
    @Test
    void repairingTheTablesLeavesTheHeapSound() throws Exception {
        Path classes = compile("verified-heap", "src/test/hashes/Collects.java");

        Result result = Command.job("-np", 2, "-J-XX:+UseG1GC", "-J-Xmx128m", "-J-XX:+UnlockDiagnosticVMOptions")
                .and("-J-XX:+VerifyBeforeGC", "-J-XX:ErrorFile=" + folder.resolve("crash%p"))
                .and("-cp", classes, "Collects")
                .run();

        assertThat(result).isEqualTo(Result.success("true\n"));
    }

    /** The JDK has filled some tables before the agent runs, and a new JDK can have more. */
    @Test
    void theJdksTablesStillFindTheirKeys() throws Exception {
        Path classes = compile("stale-tables", "src/test/hashes/StaleTables.java");
        Path loaded = folder.resolve("loaded-");

        Result result = Command.job("-np", 2, "-J-Xlog:class+load:file=" + loaded + "%p:none")
                .and("-J--add-opens=java.base/java.lang=ALL-UNNAMED")
                .and("-J--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED")
                .and("-cp", classes, "StaleTables", loaded)
                .run();

        assertThat(result).isEqualTo(Result.success("true true\n"));
    }
}
