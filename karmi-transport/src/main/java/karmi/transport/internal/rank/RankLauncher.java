package karmi.transport.internal.rank;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.spi.host.ProcessRank;
import org.jspecify.annotations.Nullable;

/**
 * The programs that start ranks, and how each tells a rank its number, the job's size and a key for the job. Many set a
 * later one's variables too, as Open MPI does those of PMIx, so where ancestry does not decide, the first counts.
 */
public enum RankLauncher {
    OPEN_MPI("mpirun", "", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_FILE_LOCATION"),
    /** Of MPICH, Intel MPI and their relatives. */
    HYDRA("mpiexec", "hydra_pmi_proxy", "MPI_LOCALNRANKS", "PMI_RANK", "PMI_ID", "PMI_SIZE", "PMI_PORT"),
    FLUX("flux run", "flux-shell", "FLUX_TASK_RANK", "FLUX_JOB_ID"),
    PALS("mpiexec", "palsd", "PALS_RANKID", "PALS_APID"),
    SLURM("srun", "slurmstepd", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID", "SLURM_JOB_ID", "SLURM_STEP_ID"),
    PMIX("prterun", "", "PMIX_RANK", "PMIX_NAMESPACE"),
    /** Any of these variables shows a rank: of a PMI launcher, MVAPICH's mpirun_rsh, Cray ALPS, IBM's jsrun or poe. */
    UNSUPPORTED(
            "",
            "",
            "PMI_RANK",
            "PMI_ID",
            "MV2_COMM_WORLD_RANK",
            "MPIRUN_RANK",
            "ALPS_APP_PE",
            "JSM_NAMESPACE_RANK",
            "MP_CHILD");

    /** Slurm numbers its batch, interactive and external steps from here on. */
    private static final long SPECIAL_STEPS = 0xFFFF_FFF0L;

    /** Where {@code npes} is in the header of the file {@code PALS_APINFO}, in its versions 1 to 5. */
    private static final int APINFO_SIZE_OFFSET = 80;

    private final String command;
    private final String daemon;

    @SuppressWarnings("ImmutableEnumChecker") // It is of List.of.
    private final List<String> variables;

    /** The first variable shows that this launcher was at work, and all together tell one of its ranks from another. */
    RankLauncher(String command, String daemon, String... variables) {
        this.command = command;
        this.daemon = daemon;
        this.variables = List.of(variables);
    }

    public static List<RankLauncher> mentionedIn(Map<String, String> environment) {
        List<RankLauncher> launchers = new ArrayList<>();
        for (RankLauncher launcher : values()) {
            if (!launcher.signIn(environment).isEmpty()) {
                launchers.add(launcher);
            }
        }
        return launchers;
    }

    public static @Nullable RankLauncher withDaemon(String name) {
        for (RankLauncher launcher : values()) {
            if (!name.isEmpty() && launcher.daemon.equals(name)) {
                return launcher;
            }
        }
        return null;
    }

    /** The variable that shows this launcher, or an empty text. */
    private String signIn(Map<String, String> environment) {
        for (String variable : this == UNSUPPORTED ? variables : variables.subList(0, 1)) {
            if (environment.containsKey(variable)) {
                return variable;
            }
        }
        return "";
    }

    /** Whether its variables usually come with another launcher's, and then say nothing new. */
    public boolean isSetByOthers() {
        return this == PMIX || this == UNSUPPORTED;
    }

    public boolean hasChanged(Map<String, String> before, Map<String, String> after) {
        return !valuesOf(before, variables).equals(valuesOf(after, variables));
    }

    /** The same for a rank and its children, and another for each other rank. */
    public String identity(Map<String, String> environment) {
        // Two jobs of Intel MPI can have the same variables.
        AncestorProcess proxy = this == HYDRA ? AncestorProcess.nearest(daemon) : null;
        return List.of(name(), valuesOf(environment, variables), key(environment), proxy == null ? "" : proxy.pid())
                .toString();
    }

    private String key(Map<String, String> environment) {
        return switch (this) {
            // In Open MPI 4 the first is unique on mpirun's host only, and the second is random.
            case OPEN_MPI -> valuesOf(environment, List.of("PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports"));
            case HYDRA -> hydraKey(environment);
            case FLUX -> fluxKey(environment);
            case PALS -> valuesOf(environment, List.of("PALS_APID"));
            case SLURM ->
                valuesOf(
                        environment,
                        List.of("SLURM_CLUSTER_NAME", "SLURM_JOB_ID", "SLURM_RESTART_COUNT", "SLURM_STEP_ID"));
            case PMIX -> valuesOf(environment, List.of("PMIX_NAMESPACE"));
            case UNSUPPORTED -> "";
        };
    }

    /** MPICH has no variable for it, but all its proxies are told the host and the port of their {@code mpiexec}. */
    private String hydraKey(Map<String, String> environment) {
        String mpiexec = optionOfDaemon("--control-port");
        // Intel's mpiexec keeps a UUID that it has inherited, which the scheduler's job then tells apart.
        return mpiexec.isEmpty() && environment.containsKey("I_MPI_HYDRA_UUID")
                ? valuesOf(environment, List.of("I_MPI_HYDRA_UUID", "SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID"))
                : mpiexec;
    }

    /** An id is the time since its instance began, so instances that Slurm starts side by side can give out the same. */
    private static String fluxKey(Map<String, String> environment) {
        AncestorProcess broker = AncestorProcess.nearest("flux-broker");
        return valuesOf(environment, List.of("FLUX_JOB_ID", "FLUX_JOB_ID_PATH"))
                .concat(SLURM.key(broker == null ? Map.of() : broker.environment()));
    }

    private String optionOfDaemon(String option) {
        AncestorProcess found = AncestorProcess.nearest(daemon);
        return found == null ? "" : found.valueOf(option);
    }

    /** Gives null if the variables are those of a script or a shell. */
    public @Nullable ProcessRank read(Map<String, String> environment) {
        try {
            return switch (this) {
                case OPEN_MPI -> readOpenMpi(environment);
                case HYDRA -> readHydra(environment);
                case FLUX -> readFlux(environment);
                case PALS -> readPals(environment);
                case SLURM -> readSlurm(environment);
                case PMIX -> readPmix(environment);
                case UNSUPPORTED -> readUnsupported(environment);
            };
        } catch (IOException e) {
            throw new IllegalStateException(
                    "This rank of " + command + " cannot learn the size of its job: " + e.getMessage() + ".", e);
        }
    }

    private ProcessRank readOpenMpi(Map<String, String> environment) {
        long count = number(environment, "OMPI_COMM_WORLD_SIZE");
        boolean oneHost = number(environment, "OMPI_COMM_WORLD_LOCAL_SIZE") == count;
        return checked(number(environment, "OMPI_COMM_WORLD_RANK"), count, oneHost, key(environment), true);
    }

    private ProcessRank readHydra(Map<String, String> environment) throws IOException {
        boolean byPort = !environment.containsKey("PMI_RANK")
                || optionOfDaemon("--pmi-port").equals("1");
        long number = number(environment, byPort ? "PMI_ID" : "PMI_RANK");
        long count = byPort
                ? PmiClient.jobSize(environment.getOrDefault("PMI_PORT", ""), number)
                : number(environment, "PMI_SIZE");
        String key = key(environment);
        if (key.isEmpty() && count > 1) {
            throw new IllegalStateException("This rank of MPICH cannot tell its job from others, since it does not see"
                    + " the hydra_pmi_proxy that started it. In a container, share the host's process ids.");
        }
        return checked(number, count, number(environment, "MPI_LOCALNRANKS") == count, key, false);
    }

    private ProcessRank readFlux(Map<String, String> environment) {
        return checked(
                number(environment, "FLUX_TASK_RANK"),
                number(environment, "FLUX_JOB_SIZE"),
                number(environment, "FLUX_JOB_NNODES") == 1,
                key(environment),
                false);
    }

    /** With {@code --pmi=pmix}, no variable has the size. */
    private ProcessRank readPals(Map<String, String> environment) throws IOException {
        long count = number(environment, "PMI_SIZE");
        String file = environment.get("PALS_APINFO");
        if (file != null) {
            try (InputStream in = new FileInputStream(file)) {
                ByteBuffer header = ByteBuffer.wrap(in.readNBytes(APINFO_SIZE_OFFSET + Integer.BYTES));
                if (header.limit() < APINFO_SIZE_OFFSET + Integer.BYTES) {
                    throw new IOException(file + " is too short");
                }
                count = header.order(ByteOrder.nativeOrder()).getInt(APINFO_SIZE_OFFSET);
            }
        } else if (count < 0) {
            throw new IOException("it has PALS_RANKID, but neither PALS_APINFO nor PMI_SIZE");
        }
        boolean oneHost = number(environment, "PALS_LOCAL_SIZE") == count;
        return checked(number(environment, "PALS_RANKID"), count, oneHost, key(environment), false);
    }

    /** A batch script has {@code SLURM_PROCID} and {@code SLURM_NTASKS} too, and a shell under {@code --pty} has all. */
    private @Nullable ProcessRank readSlurm(Map<String, String> environment) {
        if (number(environment, "SLURM_STEP_ID") >= SPECIAL_STEPS
                || isBatchScript(environment)
                || isTypedInAShell(environment)) {
            return null;
        }
        // Those of another launcher are inherited, and lead to no server.
        boolean pmix = environment.getOrDefault("PMIX_NAMESPACE", "").startsWith("slurm.");
        boolean pmi = environment.containsKey("PMI_RANK") && !environment.containsKey("MPI_LOCALNRANKS");
        return checked(
                number(environment, "SLURM_PROCID"),
                number(environment, "SLURM_STEP_NUM_TASKS"),
                number(environment, "SLURM_STEP_NUM_NODES") == 1,
                key(environment),
                pmix || pmi);
    }

    /** One that was submitted from within a step inherits that step's variables. Its parent's title tells. */
    private static boolean isBatchScript(Map<String, String> environment) {
        String parent = AncestorProcess.parentOf(Long.toString(number(environment, "SLURM_TASK_PID")));
        return !parent.isEmpty()
                && ProcFiles.firstLine("/proc/" + parent + "/cmdline", "slurmstepd:")
                        .contains(".batch]");
    }

    /** Every step that such a shell starts or submits inherits {@code SLURM_PTY_PORT}, but its tasks read no terminal. */
    private static boolean isTypedInAShell(Map<String, String> environment) {
        long task = number(environment, "SLURM_TASK_PID");
        return environment.containsKey("SLURM_PTY_PORT")
                && task != ProcessHandle.current().pid()
                && ProcFiles.targetOf("/proc/" + task + "/fd/0").startsWith("/dev/pts/");
    }

    private ProcessRank readPmix(Map<String, String> environment) throws IOException {
        long number = number(environment, "PMIX_RANK");
        PmixClient.Sizes sizes = PmixClient.ask(environment, (int) number);
        return checked(number, sizes.job(), sizes.local() == sizes.job(), key(environment), false);
    }

    private @Nullable ProcessRank readUnsupported(Map<String, String> environment) {
        String variable = signIn(environment);
        if (variable.equals("PMI_RANK") && number(environment, "PMI_SIZE") == 1) {
            return null;
        }
        throw new IllegalStateException(variable + " is set, so this is a rank of a launcher that is not supported, and"
                + " each rank would run the whole program. Use the mpirun of Open MPI, MPICH, Intel MPI or Cray PALS,"
                + " or prterun, srun or flux run.");
    }

    private ProcessRank checked(long number, long count, boolean oneHost, String job, boolean mpiCanStart) {
        if (number < 0 || number >= count || count > Integer.MAX_VALUE) {
            throw new IllegalStateException(
                    "The variables of " + command + " make no sense: they say rank " + number + " of " + count + ".");
        }
        return new ProcessRank((int) number, (int) count, oneHost, command, job, mpiCanStart);
    }

    /** Keeps ASCII only. A Flux id starts with another letter, which each rank would decode by its own locale. */
    private static String valuesOf(Map<String, String> environment, List<String> variables) {
        StringJoiner values = new StringJoiner(" ");
        for (String variable : variables) {
            values.add(environment.getOrDefault(variable, ""));
        }
        return values.toString().replaceAll("\\P{ASCII}", "");
    }

    private static long number(Map<String, String> environment, String variable) {
        String text = environment.getOrDefault(variable, "");
        return text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
    }
}
