package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A login host and three others, in namespaces of their own. {@code src/test/testbed/hosts.sh} describes them. */
final class Testbed implements AutoCloseable {
    static final Path SCRIPTS = Path.of("src/test/testbed").toAbsolutePath();

    private static final String PATH = System.getenv("PATH") + ":/usr/sbin:/sbin";

    private final Running keeper;
    private final long inside;

    /** Needs these programs, beside those for namespaces. */
    Testbed(String name, String... programs) throws Exception {
        this(name, List.of(), programs);
    }

    Testbed(String name, List<String> moreHosts, String... programs) throws Exception {
        Stream.concat(Stream.of("unshare", "nsenter", "ip"), Stream.of(programs))
                .forEach(Testbed::require);
        Command unshare = Command.of("unshare", "--net", "--mount", "--uts", "--ipc", "--pid", "--kill-child");
        require(
                Command.of("unshare", "--net", "--mount", "--pid", "--fork", "true")
                                .run()
                                .status()
                        == 0,
                "only root can make namespaces");
        keeper = unshare.and("--mount-proc", SCRIPTS.resolve("hosts.sh"), Programs.emptyFolder(name))
                .and(moreHosts.toArray())
                .with("PATH", PATH)
                .start();
        keeper.awaitOutput("ready\n");
        inside = ProcessHandle.of(keeper.pid())
                .flatMap(process -> process.children().findFirst())
                .orElseThrow()
                .pid();
    }

    static void require(String program) {
        require(
                Stream.of(PATH.split(":")).anyMatch(folder -> new File(folder, program).canExecute()),
                program + " is not installed");
    }

    /** The folder of a tool that {@code .ci/run} installs from conda-forge. */
    static Path tool(String name) {
        Path folder = Path.of(System.getenv().getOrDefault("JAVAPARTY_TEST_TOOLS", "/opt/javaparty-test-tools"), name);
        require(Files.isDirectory(folder), name + " is not installed in " + folder.getParent());
        return folder;
    }

    static void requireBindings() {
        require(Files.exists(Command.ROOT.resolve("mpi/mpi.jar")), "make mpi has not been run");
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            assertThat(System.getenv("JAVAPARTY_REQUIRE_CLUSTER_TESTS"))
                    .as("A required cluster test cannot run: " + otherwise)
                    .isNull();
            System.out.println("Skipping cluster tests: " + otherwise + ".");
        }
        assumeTrue(condition, otherwise);
    }

    /** Runs on the login host, in a home directory that all hosts share and that also holds their temporary files. */
    Command command(Path home, Object... words) throws IOException {
        return Command.of("nsenter", "--target", inside, "--net", "--mount", "--uts", "--ipc", "--pid", "--wd=" + home)
                .and(words)
                .with("PATH", PATH)
                .with("HOME", home)
                .with("TMPDIR", Files.createDirectories(home.resolve("tmp")))
                .with("SLURM_CONF", "/run/slurm/slurm.conf")
                .with("OMPI_MCA_plm_rsh_agent", SCRIPTS.resolve("login.sh"))
                .with("OMPI_MCA_plm_rsh_no_tree_spawn", 1)
                .with("OMPI_MCA_oob_tcp_if_include", "10.77.0.0/24")
                .with("OMPI_MCA_btl_tcp_if_include", "10.77.0.0/24")
                .with("OMPI_ALLOW_RUN_AS_ROOT", 1)
                .with("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", 1);
    }

    /** Runs a shell's words on the login host. Process ids are those that the jobs see. */
    String shell(Path home, String words) throws Exception {
        return command(home, "sh", "-ec", words).run().assertSuccess().out();
    }

    /** Has the kernel reset the login host's connections that {@code ss} finds with this filter, and counts them. */
    int reset(Path home, String filter) throws Exception {
        // It complains about each socket that has gone meanwhile.
        return (int) shell(home, "ss --kill --tcp --no-header state established '" + filter + "' 2>/dev/null")
                .lines()
                .count();
    }

    /** The words that run a fixture. */
    static Object[] javaparty() throws Exception {
        return new Object[] {Command.ROOT.resolve("bin/javaparty"), "-cp", Fixtures.classes()};
    }

    /** Waits until no process with this home is left, and asserts that no file of a job is. */
    static void assertNothingLeft(Path home) throws IOException {
        Running.await().untilAsserted(() -> assertThat(processesOf(home)).isEmpty());
        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files.map(file -> file.getFileName().toString())).noneMatch(name -> name.contains("javaparty"));
        }
    }

    static List<String> processesOf(Path home) {
        return ProcessHandle.allProcesses()
                .filter(process -> read(process, "environ").contains("HOME=" + home + "\0"))
                .map(process -> read(process, "cmdline"))
                .toList();
    }

    private static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), file), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    /** Ending the namespaces' first process ends all the others. */
    @Override
    public void close() {
        keeper.close();
    }
}
