package jp.launcher.internal.allocation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.program.DebugOptions;
import jp.launcher.internal.program.JobProgram;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a node gets of a host with 16 cores and 64 GB, whose {@code /proc} and control groups are plain files here. */
class NodeShareTest {
    private static final long MEGABYTE = 1 << 20;

    @TempDir
    Path root;

    @BeforeEach
    void describeHost() throws IOException {
        write("proc/meminfo", "MemTotal:       67108864 kB");
    }

    private void write(String file, Object text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text + "\n");
    }

    private HostAllocation allocation(String settings) {
        Map<String, String> environment = new HashMap<>();
        for (String setting : settings.split(" ", -1)) {
            environment.put(setting.split("=", 2)[0], setting.replaceFirst(".*=", ""));
        }
        return HostAllocation.of(environment, root.resolve("proc/self"));
    }

    private void enterGroupOfVersion2(String group) throws IOException {
        write("proc/self/cgroup", "0::" + group);
        write("proc/self/mountinfo", "35 24 0:30 / " + root + "/groups rw shared:9 - cgroup2 cgroup2 rw,nsdelegate");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | 1 | false | X=1                     | -ea    | ''
            2 | 2 | false | X=1                     | -ea    | ActiveProcessorCount=8
            5 | 5 | false | X=1                     | -ea    | ActiveProcessorCount=3 MaxRAMPercentage=15.0
            1 | 1 | true  | X=1                     | -ea    | MaxRAMPercentage=75.0
            4 | 2 | true  | X=1                     | -Xmx1g | ActiveProcessorCount=8
            4 | 2 | true  | X=1                     | -Xms1g | ActiveProcessorCount=8 MaxRAMPercentage=18.75
            2 | 2 | true  | SLURM_CPUS_ON_NODE=4 SLURM_MEM_PER_CPU=532 | -ea | ActiveProcessorCount=2 -Xmx750m
            1 | 1 | true  | SLURM_MEM_PER_NODE=0    | -ea    | MaxRAMPercentage=75.0
            32 | 32 | true | SLURM_MEM_PER_NODE=9   | -XX:ActiveProcessorCount=4 | -Xmx32m
            2 | 1 | false | SLURM_MEM_PER_NODE=2064 | -ea    | -Xmx750m
            1 | 1 | true  | SLURM_MEM_PER_NODE=1064 | -Xms64m -Xmn32m -XX:InitialRAMPercentage=1 | -Xmx750m
            1 | 1 | true  | SLURM_MEM_PER_NODE=1064 | -Xms900M                      | -Xmx900m
            1 | 1 | true  | SLURM_MEM_PER_NODE=1064 | -XX:InitialHeapSize=900000000 | -Xmx859m
            1 | 1 | true  | SLURM_MEM_PER_NODE=1064 | -Xms2g -Xmx2g                 | ''
            1 | 1 | true  | SLURM_MEM_PER_NODE=1064 | -XX:MaxRAMPercentage=5        | ''
            """)
    void nodeGetsItsShare(int neighbours, int onSameCores, boolean rank, String settings, String given, String expected)
            throws Exception {
        HostAllocation allocation = allocation(settings.startsWith("SLURM") ? "SLURM_JOB_ID=7 " + settings : settings);
        List<String> options = new NodeShare(neighbours, onSameCores, rank).jvmOptions(given, allocation, 16);
        assertThat(String.join(" ", options).replace("-XX:", "")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-DPARAM=1", "-Dchild=-ea -Xmx1g", "-XX:NonNMethodCodeHeapSize=8m", "-javaagent:RAM.jar"})
    void optionThatOnlyLooksLikeAHeapSizeLeavesTheShare(String option) throws Exception {
        String given =
                new JobProgram(List.of(option), ".", "Main", List.of(), false, DebugOptions.NONE).allJvmOptions();
        assertThat(new NodeShare(1, 1, true).jvmOptions(given, allocation("X=1"), 16))
                .containsExactly("-XX:MaxRAMPercentage=75.0");
    }

    @Test
    void initialHeapThatCannotFitIsRefused() {
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> new NodeShare(4, 4, true).jvmOptions("-Xms1g", new HostAllocation(4000, 4, true), 16))
                .withMessageContainingAll("starts at 1024 MB", "has 4000 MB", "leaves a node 936 MB", "-J-Xms");
    }

    @Test
    void localJobLeavesRoomForOthersInItsControlGroup() throws Exception {
        assertThat(new NodeShare(2, 1, false)
                        .jvmOptions("", new HostAllocation(4000, HostAllocation.UNLIMITED, false), 16))
                .containsExactly("-Xmx1000m");
    }

    /** The columns are the variables, and the megabytes of {@code ulimit -m}, of the control group, and of the result. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SLURM_JOB_ID=7 SLURM_MEM_PER_NODE=4000                     | 500   |       | 500
            SLURM_JOB_ID=7 SLURM_MEM_PER_CPU=100 SLURM_CPUS_ON_NODE=1  | 500   |       | 500
            SLURM_JOB_ID=7 SLURM_MEM_PER_NODE=4000                     |       | 600   | 600
            PBS_JOBID=7.server                                         | 500   |       | 500
            PBS_JOBID=7.server                                         | 500   | 2000  | 2000
            PBS_JOBID=7.server                                         | 500   | 99000 | 500
            PBS_JOBID=7.server                                         | 99000 |       |
            LSB_JOBID=7                                                | 500   |       | 500
            LSB_JOBID=7 LSB_CG_MEMLIMIT=0x40000000                     |       |       | 1024
            LSB_JOBID=7 LSB_CG_MEMLIMIT=0x40000000                     |       | 4096  | 4096
            LSB_JOBID=7 LSB_CG_MEMLIMIT=0x0                            |       |       |
            X=1                                                        | 500   |       |
            X=1                                                        |       | 99000 |
            """)
    void memoryIsWhatTheSchedulerGave(String settings, Long resident, Long group, Long expected) throws Exception {
        write(
                "proc/self/limits",
                "Max resident set  %s  %<s  bytes".formatted(resident == null ? "unlimited" : resident * MEGABYTE));
        enterGroupOfVersion2("/job");
        write("groups/job/memory.max", group == null ? "max" : group * MEGABYTE);
        assertThat(allocation(settings).megabytes()).isEqualTo(expected == null ? HostAllocation.UNLIMITED : expected);
    }

    @Test
    void lowestLimitAboveTheProcessCounts() throws Exception {
        enterGroupOfVersion2("/slurm/job:7/step/task");
        write("groups/slurm/memory.max", 9000 * MEGABYTE);
        write("groups/slurm/job:7/memory.max", 700 * MEGABYTE);
        write("groups/slurm/job:7/step/memory.max", 800 * MEGABYTE);
        write("groups/slurm/job:7/step/task/memory.max", "max");
        write("groups/slurm/other/memory.max", MEGABYTE);
        assertThat(allocation("X=1").megabytes()).isEqualTo(700);
    }

    @Test
    void containerFindsItsPartOfAVersion1Tree() throws Exception {
        write("proc/self/cgroup", "5:cpu,cpuacct:/docker/a/small\n4:memory:/docker/a/job/task\n0::/");
        write("proc/self/mountinfo", """
                36 27 0:32 /docker/a %s/cpu rw - cgroup cgroup rw,cpu,cpuacct
                37 27 0:33 /docker/b %<s/foreign rw - cgroup cgroup rw,memory
                38 27 0:33 /docker/a %<s/my\\040memory rw master:3 - cgroup cgroup rw,memory""".formatted(root));
        write("my memory/memory.limit_in_bytes", 600 * MEGABYTE);
        write("my memory/job/task/memory.limit_in_bytes", 9223372036854771712L);
        write("my memory/small/memory.limit_in_bytes", MEGABYTE);
        write("foreign/memory.limit_in_bytes", MEGABYTE);
        assertThat(allocation("X=1").megabytes()).isEqualTo(600);
    }
}
