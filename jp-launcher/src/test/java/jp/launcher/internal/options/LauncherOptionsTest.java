package jp.launcher.internal.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.hosts.NetworkOptions;
import jp.launcher.internal.program.DebugOptions;
import jp.launcher.internal.program.JobProgram;
import jp.spi.control.FaultPolicy;
import karmi.transport.spi.host.ProcessRank;
import karmi.transport.tcp.spi.Encryption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherOptionsTest {
    private static JobPlan plan(String line) throws LaunchException {
        return new LauncherOptions(line.split(" ", -1)).plan(null);
    }

    @Test
    void optionsEndAtTheMainClass() throws Exception {
        assertThat(plan("-np 2 -Da=b -cp -Jx -J-Xmx1g --verbose -np=4 --verbose -Dc Main -np 9 --help @file"))
                .isEqualTo(new JobPlan(
                        4,
                        List.of(),
                        new JobProgram(
                                List.of("-Dkarmi.verbose=true", "-Da=b", "-Xmx1g", "-Dc"),
                                "-Jx",
                                "Main",
                                List.of("-np", "9", "--help", "@file"),
                                false,
                                DebugOptions.NONE),
                        new NetworkOptions("auto", null, 0, 0, Encryption.BETWEEN_HOSTS),
                        null,
                        Duration.ofSeconds(60),
                        new FaultPolicy(30_000, false),
                        0,
                        null,
                        false,
                        true));
    }

    @Test
    void placementAndProfileReachTheNodesAsProperties() throws Exception {
        assertThat(plan("--placement fixed Main").program().jvmOptions()).isEmpty();
        assertThat(plan("--placement adaptive --profile target/p.html Main")
                        .program()
                        .jvmOptions())
                .containsExactly("-Djp.placement=adaptive", "-Djp.profile=true");
    }

    @Test
    void debuggedNodesListenOnLoopbackAndMayBeSilent() throws Exception {
        JobPlan plan = plan("-np 4 --debug 2,3:9000,0 --node-timeout 1s Main");
        DebugOptions debugging = JobProgram.of(plan.program().texts()).debugging();

        assertThat(debugging.ports()).isEqualTo(Map.of(2, 5005, 3, 9000, 0, 5007));
        assertThat(debugging.jvmOptions(3)).anyMatch(option -> option.endsWith("address=127.0.0.1:9000"));
        assertThat(debugging.jvmOptions(1)).noneMatch(option -> option.contains("agent"));
        assertThat(plan.faults().timeoutMillis()).isEqualTo(Duration.ofDays(7).toMillis());
    }

    @Test
    void ranksSettleTheNodeCount() throws Exception {
        ProcessRank rank = new ProcessRank(0, 3, true, "srun", "", false);
        assertThat(new LauncherOptions("Main").plan(rank).nodeCount()).isEqualTo(3);
        assertThat(new LauncherOptions("-np", "3", "Main").plan(rank).nodeCount())
                .isEqualTo(3);
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> new LauncherOptions("-np", "2", "Main").plan(rank))
                .withMessageContaining("srun has started 3 ranks");
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> new LauncherOptions("--host", "a", "Main").plan(rank))
                .withMessageContaining("Give the hosts to srun");
    }

    @ParameterizedTest
    @CsvSource({"250ms, 250", "1.5s, 1500", "7, 7000", "2m, 120000", "1h, 3600000"})
    void readsDurations(String text, long millis) throws Exception {
        assertThat(plan("--start-timeout " + text + " Main").startTimeout()).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -np 0 Main                  | -np needs a number
            -np -3 Main                 | '-3'
            -np 99999999999 Main        | '99999999999'
            -np Main                    | 'Main'
            -np                         | -np
            -np 2                       | main class
            -cp --verbose Main          | --verbose
            -jar                        | -jar
            -n 2 Main                   | Unknown option -n.
            -Xmx1g Main                 | write -J-Xmx1g
            -J Main                     | -J needs
            -D=1 Main                   | -D needs
            --transport ftp Main        | no transport 'ftp'
            --transport tls Main        | no transport 'tls'
            --transport tcp,udp Main    | no transport 'tcp,udp'
            --tls --transport unix Main | takes auto, tcp or shm, not 'unix'
            --tls --transport udp Main  | --tls encrypts only TCP, so --transport udp
            --tls --no-tls Main         | --tls or --no-tls, not both
            --transport mpi --tls Main  | --tls encrypts only TCP, so --transport mpi
            -Dkarmi.maxUnproven=0 Main  | -Dkarmi.maxUnproven needs a whole number
            --hostfile h --host a Main  | not both
            --host a,,b Main            | '' is no host name
            --host a:0 Main             | 'a:0' needs a number
            --ports 9-3 Main            | '9-3'
            --ports 1-65536 Main        | '1-65536'
            --ports http Main           | 'http'
            --interface 10.0.0.0/33 M   | '10.0.0.0/33'
            --interface 10.0.0.256 M    | '10.0.0.256'
            --interface fd00:::1/8 M    | 'fd00:::1/8'
            --node-timeout=soon Main    | --node-timeout needs a duration
            --restart Main              | --restart needs the largest number
            --start-timeout 0s Main     | '0s'
            --start-timeout 3weeks Main | '3weeks'
            --placement clever Main     | fixed or adaptive, not 'clever'
            --debug one Main            | --debug needs NODE or NODE:PORT
            --debug *:5005 Main         | '*:5005'
            -np 2 --debug 2 Main        | last node is 1
            --debug 0:65536 Main        | not 65536
            --debug 0,0:7 Main          | node 0 twice
            --profile Main              | ends in .html, not 'Main'
            --profile no/such/p.html M  | no/such/p.html: its directory does not exist
            --profile pom.xml/p.html M  | pom.xml/p.html: Not a directory
            """)
    void usageErrorNamesItsCause(String line, String cause) {
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> plan(line))
                .withMessageContaining(cause)
                .matches(e -> e.status() == 2);
    }
}
