package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Jobs on hosts of a {@link Testbed} that are made to look like other systems. */
@Tag("slow")
class HostSystemTest extends LeavesNothing {
    @AutoClose
    private static Testbed testbed;

    @BeforeAll
    static void build() throws Exception {
        testbed = new Testbed("host-system", "mpirun");
    }

    /** The words that run a shell's commands with mounts of their own, and then the words that follow. */
    private static Object[] after(String commands) {
        return new Object[] {"unshare", "--mount", "sh", "-ec", commands + "; exec \"$@\"", "sh"};
    }

    /** The JDK needs {@code /proc} to find its own libraries. */
    private static Object[] withoutProc() {
        return after("mount -t tmpfs tmpfs /proc; export LD_LIBRARY_PATH='" + Command.JDK + "/lib'");
    }

    @Test
    void heapsFitALimitAboveTheLaunchersControlGroup() throws Exception {
        Files.createDirectories(home.resolve("groups/job/task"));
        Files.writeString(home.resolve("groups/job/memory.max"), (800 << 20) + "\n");
        Files.writeString(home.resolve("groups/job/task/memory.max"), "max\n");
        Files.writeString(home.resolve("cgroup"), "0::/job/task\n");
        Files.writeString(home.resolve("mountinfo"), "35 24 0:30 / " + home + "/groups rw - cgroup2 cgroup2 rw\n");
        assertThat(testbed.command(home, after("for f in cgroup mountinfo; do mount -n --bind $f /proc/$$/$f; done"))
                        .and(Testbed.javaparty())
                        .and("-np", 2, "Sizes")
                        .run())
                .isEqualTo(Result.success("[-Xmx200m]\n".repeat(2)));
    }

    @Test
    void heapsFitTheLimitThatPbsSets() throws Exception {
        assertThat(testbed.command(home, after("ulimit -m 1089536; export PBS_JOBID=7.server"))
                        .and(Testbed.javaparty())
                        .and("-np", 2, "-J-Xms64m", "Sizes")
                        .run())
                .isEqualTo(Result.success("[-Xmx375m]\n".repeat(2)));
    }

    @Test
    void sourceFileRunsWithoutProc() throws Exception {
        Result result = testbed.command(home, withoutProc())
                .and(Command.ROOT.resolve("bin/javaparty"), "-np", 2, Command.ROOT.resolve("examples/Hello.java"))
                .run();
        assertThat(result.assertSuccess().out().lines())
                .containsExactlyInAnyOrder("Hello, world, from node 0", "Hello, world, from node 1");
    }

    @Test
    void ranksTellTheirHostsApartWithoutProc() throws Exception {
        Result result = testbed.command(home, "mpirun", "-x", "JAVA_HOME", "--bind-to", "none", "--host", "alpha,beta")
                .and(withoutProc())
                .and(Testbed.javaparty())
                .and("--verbose", "Echo", "x")
                .run();
        assertThat(result.out()).as(result.err()).isEqualTo("[x]\n");
        assertThat(result.err()).contains("node 0 (alpha, pid", "node 1 (beta, pid");
    }
}
