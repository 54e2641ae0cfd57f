package jp.launcher.internal.hosts;

import java.io.File;
import java.util.List;
import java.util.Map;
import jp.launcher.internal.InstallationFolder;
import jp.launcher.internal.LaunchException;

/** Open MPI's Java bindings and the technology on them, which are under the {@link InstallationFolder} if anywhere. */
public final class MpiBindings {
    /**
     * KaRMI decides itself when to yield, and nodes end one after another. UCX and PSM would take over the signals by which
     * compiled Java code checks for null.
     */
    private static final Map<String, String> VARIABLES = Map.of(
            "OMPI_MCA_mpi_yield_when_idle",
            "0",
            "OMPI_MCA_async_mpi_finalize",
            "1",
            "UCX_ERROR_SIGNALS",
            "",
            "IPATH_NO_BACKTRACE",
            "1",
            "HFI_NO_BACKTRACE",
            "1");

    private MpiBindings() {}

    private static String technology() {
        return InstallationFolder.folder() + (InstallationFolder.isCheckout() ? "/karmi-transport-mpi/target" : "/lib")
                + "/karmi-transport-mpi.jar";
    }

    public static List<String> jars() {
        return List.of(technology(), InstallationFolder.folder() + "/mpi/mpi.jar");
    }

    /** An empty text if they are there. */
    public static String whyMissing() {
        String home = InstallationFolder.folder();
        if (jars().stream().allMatch(jar -> new File(jar).isFile())) {
            return "";
        }
        if (InstallationFolder.isCheckout()) {
            return "Open MPI's Java bindings are missing; run make mpi in " + home;
        }
        return new File(technology()).isFile()
                ? "Open MPI's Java bindings are missing; run lib/mpi-bindings.sh mpi in " + home
                : "the copy in " + home + " was built without it; run make mpi before make install or make dist";
    }

    public static LaunchException unavailable(String host, String reason) {
        return LaunchException.failure("The transport mpi is unavailable on " + host + ": " + reason + ".");
    }

    /** Keeps the user's library path, or else the JVM's own. */
    public static List<String> jvmOptions(List<String> usersOptions) {
        String option = "-Djava.library.path=";
        String path = option + System.getProperty("java.library.path");
        for (String given : usersOptions) {
            path = given.startsWith(option) ? given : path;
        }
        return List.of(
                "--enable-native-access=ALL-UNNAMED", path + File.pathSeparator + InstallationFolder.folder() + "/mpi");
    }

    public static void prepare(Map<String, String> environment) {
        VARIABLES.forEach(environment::putIfAbsent);
    }
}
