package mpitests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpitests.Mpirun.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ranks under the real mpirun. Each run also checks that no file is left. */
@Tag("slow")
class MpirunTest {
    private static final String MEMORY = "--mca btl self,vader";
    private static final String CLASSES = System.getProperty("java.class.path");
    private static final String LIBRARIES = System.getProperty("java.library.path");

    private Mpirun mpirun;

    @BeforeAll
    static void needMpirun() {
        Mpirun.assumeInstalled();
    }

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        mpirun = new Mpirun(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {MEMORY, "--mca btl self,tcp"})
    void linksAreIndependentAndEndWithTheirRank(String options) throws Exception {
        assertThat(mpirun.ranks(2, options, "links")).isEqualTo(new Result(0, "links ok\n"));
    }

    @Test
    void timerServesRanksThatCannotWakeEachOther() throws Exception {
        InetAddress loopback6 = InetAddress.getAllByName("::1")[0];
        assumeTrue(NetworkInterface.getByInetAddress(loopback6) != null, "needs IPv6 on loopback");
        assertThat(mpirun.ranks(2, MEMORY, "timer")).isEqualTo(new Result(0, "links ok\n"));
    }

    @Test
    void callsGoRoundMoreRanksThanCoresAlsoFromAShutdownHook() throws Exception {
        assertThat(mpirun.ranks(3, MEMORY, "calls")).isEqualTo(new Result(0, "calls ok\nhook ok\n"));
    }

    @Test
    void exitStatusIsKept() throws Exception {
        assertThat(mpirun.ranks(2, MEMORY + " --quiet", "status").status()).isEqualTo(3);
    }

    @Test
    void haltedRankEndsTheJob() throws Exception {
        Result result = mpirun.ranks(2, MEMORY, "halt");
        assertThat(result.status()).as(result.output()).isEqualTo(5);
    }

    @Test
    void listenSaysWhatIsMissing() throws Exception {
        assertThat(alone(CLASSES, LIBRARIES)).isEqualTo("this process is not an MPI rank; start it with mpirun\n");
        String withoutJar = Stream.of(CLASSES.split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).endsWith("mpi.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(alone(withoutJar, LIBRARIES)).contains("NoClassDefFoundError", "make mpi");
        assertThat(alone(CLASSES, ".")).contains("UnsatisfiedLinkError", "make mpi");
    }

    private String alone(String classPath, String libraryPath) throws Exception {
        List<String> command = new ArrayList<>(Mpirun.java(classPath, libraryPath));
        command.add(Alone.class.getName());
        Result result = mpirun.run(command);
        assertThat(result.status()).as(result.output()).isZero();
        return result.output();
    }
}
