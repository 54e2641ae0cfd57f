package jp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.HashMap;
import java.util.Map;
import karmi.transport.internal.Rank;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the launcher makes of the variables of mpirun and Slurm. */
class AllocationTest {
    private static final String STEP = "SLURM_JOB_ID=7 SLURM_STEP_ID=0 SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=4 ";
    private static final String MPIRUN = "OMPI_COMM_WORLD_RANK=5 OMPI_COMM_WORLD_SIZE=8 ";

    private static Map<String, String> environment(String settings) {
        Map<String, String> environment = new HashMap<>();
        for (String setting : settings.strip().split(" ", -1)) {
            environment.put(setting.split("=", 2)[0], setting.replaceFirst(".*=", ""));
        }
        return environment;
    }

    @Test
    void mpirunCountsBeforeTheStepThatItsDaemonsAre() throws Exception {
        assertThat(Main.rankIn(environment(STEP)))
                .extracting(Rank::number, Rank::count)
                .containsExactly(1, 4);
        assertThat(Main.rankIn(environment(STEP + MPIRUN)))
                .extracting(Rank::number, Rank::count)
                .containsExactly(5, 8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=4",
                STEP + "SLURM_STEP_ID=4294967290",
                MPIRUN + "JAVAPARTY_TICKET=00"
            })
    void scriptsShellsAndANodesChildrenAreNoRanks(String settings) throws Exception {
        assertThat(Main.rankIn(environment(settings))).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SLURM_JOB_ID=8", "SLURM_STEP_ID=1", "SLURM_RESTART_COUNT=1", "SLURM_CLUSTER_NAME=b"})
    void anotherRunHasAnotherName(String difference) throws Exception {
        assertThat(Main.rankIn(environment(STEP + difference)).job())
                .isNotEqualTo(Main.rankIn(environment(STEP)).job());
    }

    @Test
    void stepThatAnInteractiveShellStartedHasRanks() throws Exception {
        assertThat(Main.rankIn(environment(STEP + "SLURM_PTY_PORT=4711")))
                .extracting(Rank::number, Rank::count)
                .containsExactly(1, 4);
    }

    @Test
    void anotherMpisRanksAreRefused() {
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> Main.rankIn(environment("PMI_RANK=0 PMI_SIZE=2 MPI_LOCALNRANKS=2")))
                .withMessageContaining("MPICH");
    }
}
