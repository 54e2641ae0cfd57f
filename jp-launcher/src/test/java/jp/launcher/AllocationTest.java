package jp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.HashMap;
import java.util.Map;
import jp.launcher.internal.LaunchException;
import karmi.transport.spi.host.ProcessRank;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
                .extracting(ProcessRank::number, ProcessRank::count)
                .containsExactly(1, 4);
        assertThat(Main.rankIn(environment(STEP + MPIRUN)))
                .extracting(ProcessRank::number, ProcessRank::count)
                .containsExactly(5, 8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=4",
                STEP + "SLURM_STEP_ID=4294967290",
                "PMI_RANK=0 PMI_SIZE=1"
            })
    void scriptsShellsAndLoneProcessesAreNoRanks(String settings) throws Exception {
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
                .extracting(ProcessRank::number, ProcessRank::count)
                .containsExactly(1, 4);
    }

    @Test
    void loneRankNeverHidesSeveralWhereAncestryDoesNotDecide() throws Exception {
        assertThat(Main.rankIn(environment(STEP + "OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=1 PMIX_RANK=0")))
                .extracting(ProcessRank::number, ProcessRank::count)
                .containsExactly(1, 4);
    }

    @Test
    void childrenOfANodeAreNoRanksUntilALauncherStartsThem() throws Exception {
        Map<String, String> inherited = environment(STEP + MPIRUN + "PMIX_RANK=5 PMIX_NAMESPACE=1 JAVAPARTY_TICKET=00");
        assertThat(Main.rankIn(inherited)).isNotNull();
        ProcessRank.claim(inherited);
        assertThat(Main.rankIn(inherited)).isNull();
        inherited.put("SLURM_STEP_ID", "1");
        assertThat(Main.rankIn(inherited).starter()).isEqualTo("srun");
        inherited.put("PMIX_NAMESPACE", "2");
        assertThat(Main.rankIn(inherited).starter()).isEqualTo("mpirun");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PMI_RANK=0 PMI_SIZE=2 MPI_LOCALNRANKS=2    | MPICH cannot tell its job from others
            PMI_ID=0 MPI_LOCALNRANKS=2                 | PMI_PORT names no host and port
            PMIX_RANK=0 PMIX_NAMESPACE=a               | PMIX_SERVER_URI41 names no host and port
            PALS_RANKID=0 PALS_APID=a                  | neither PALS_APINFO nor PMI_SIZE
            PALS_RANKID=0 PALS_APINFO=/dev/null        | /dev/null is too short
            FLUX_TASK_RANK=2 FLUX_JOB_SIZE=2           | flux run make no sense: they say rank 2 of 2
            PMI_RANK=0 PMI_SIZE=2                      | PMI_RANK is set
            ALPS_APP_PE=0                              | ALPS_APP_PE is set
            MV2_COMM_WORLD_RANK=1                      | MV2_COMM_WORLD_RANK is set
            """)
    void rankThatCannotFindTheOthersIsRefused(String settings, String cause) {
        assertThatExceptionOfType(LaunchException.class)
                .isThrownBy(() -> Main.rankIn(environment(settings)))
                .withMessageContaining(cause);
    }
}
