package jp.launcher.internal.ranks;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.InstallationFolder;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.agreement.JvmDefaults;
import jp.launcher.internal.agreement.NodeEnvironment;
import jp.launcher.internal.hosts.HostList;
import jp.launcher.internal.hosts.MpirunHostArguments;
import jp.launcher.internal.options.JobPlan;
import jp.launcher.internal.options.LauncherOptions;
import jp.launcher.internal.process.VmLogWatcher;
import jp.launcher.internal.supervision.Supervisor;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.tcp.spi.Encryption;
import org.jspecify.annotations.Nullable;

/**
 * Starts a {@link RankAgent} for each node through Open MPI's {@code mpirun}. They call back, so the hosts need share no
 * directory, and the program's words never pass through a remote shell.
 */
public final class Mpirun implements RankStarter {
    /** A remote shell would not have these. */
    private static final List<String> FORWARDED =
            List.of(JobTicket.VARIABLE, "JAVA_HOME", "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "TZ");

    /** What a rank of Open MPI 4 is told about its job. An {@code mpirun} that inherits these refuses to run, or crashes. */
    private static final String OF_AN_OUTER_JOB = "OMPI_(UNIVERSE_SIZE|COMM_WORLD_.*)|PMIX_(?!MCA_|INSTALL_).*"
            + "|OMPI_MCA_(ess.*|pmix|orte_(launch|ess_.*|.*_uri|.*_session_dir|num_nodes|precondition_transports))";

    /**
     * Becomes {@code mpirun}, where the system has the tools for this: deaf to the terminal's signals, on which it would
     * kill the nodes before their hooks have run, and told to end if the launcher is killed. A session of its own would
     * also do the first, but would cut it off from the terminal's input.
     */
    private static final String SHELTER = """
            trap '' USR1
            env --block-signal=INT true 2>/dev/null && set -- env --block-signal=HUP,INT,QUIT "$@"
            setpriv --pdeathsig TERM true 2>/dev/null && set -- setpriv --pdeathsig TERM "$@"
            exec "$@"
            """;

    /** Becomes a rank, with the JDK in {@code $0} if its host has that. A remote shell has not loaded the user's modules. */
    private static final String SAME_JDK = "[ -x \"$0/bin/java\" ] && export JAVA_HOME=\"$0\"; exec \"$@\"";

    private static final int SECONDS_TO_ABORT = 5;
    private static final int SECONDS_TO_RESOLVE = 3;

    private final JobPlan plan;
    private final String command;
    private final MpirunHostArguments hostWords;
    private final VmLogWatcher vmLogs = new VmLogWatcher();
    private @Nullable Process process;
    private BooleanSupplier signalled = () -> false;
    private volatile boolean gathered;

    public Mpirun(JobPlan plan) throws LaunchException {
        this.plan = plan;
        command = find();
        hostWords = new MpirunHostArguments(plan.hosts(), command);
    }

    /** By name only: a path would tell it where Open MPI is on the other hosts. */
    private static String find() throws LaunchException {
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            if (new File(folder, "mpirun").canExecute()) {
                // On Debian, the plain name may lead to another MPI.
                return new File(folder, "mpirun.openmpi").canExecute() ? "mpirun.openmpi" : "mpirun";
            }
        }
        throw LaunchException.failure("There is no mpirun on the PATH, and --host, --hostfile and --transport mpi start"
                + " through it. Install Open MPI, or load its module.");
    }

    @Override
    public ListenAddresses gate() throws LaunchException {
        List<String> own = List.of("localhost", "127.0.0.1", ProcFiles.hostName());
        boolean local = plan.hosts().stream().allMatch(host -> own.contains(host.name()));
        return local ? ListenAddresses.LOOPBACK : plan.network().gate();
    }

    /** Whether the job's standard streams go through the gate, since {@code mpirun} would send them unencrypted. */
    static boolean isBypassed(JobTicket ticket) {
        return ticket.encryption() != Encryption.NONE;
    }

    /** The option variables can hold a program's secrets, so they too go through the gate, with all that they have set. */
    @Override
    public JvmDefaults defaults(JvmDefaults ofFirstRank) {
        boolean hasOptions = NodeEnvironment.OPTION_VARIABLES.stream().anyMatch(System.getenv()::containsKey);
        return hasOptions ? JvmDefaults.own() : ofFirstRank;
    }

    @Override
    public void summon(JobTicket ticket, List<String> gate, Supervisor supervisor) throws LaunchException {
        ProcessBuilder builder = new ProcessBuilder().inheritIO();
        if (isBypassed(ticket)) {
            builder.redirectInput(new File("/dev/null"));
        }
        builder.environment().keySet().removeAll(NodeEnvironment.OPTION_VARIABLES);
        if (System.getenv("OMPI_COMM_WORLD_RANK") != null) {
            builder.environment().keySet().removeIf(variable -> variable.matches(OF_AN_OUTER_JOB));
        }
        builder.environment().put(JobTicket.VARIABLE, ticket.text());
        // Otherwise it drops the domain before it calls ssh.
        builder.environment().putIfAbsent("OMPI_MCA_orte_keep_fqdn_hostnames", "1");
        // A node that was killed has not finalized MPI. That is the supervisor's to report.
        builder.environment().putIfAbsent("OMPI_MCA_orte_allowed_exit_without_sync", "1");
        if (plan.hosts().stream().anyMatch(host -> host.name().contains("_"))) {
            // Its usual way to pack the list of hosts refuses such a name, and then hangs.
            builder.environment().putIfAbsent("OMPI_MCA_regx", "naive");
        }
        List<String> words = words(gate, builder.environment());
        if (plan.verbose()) {
            LauncherMessages.report("running " + String.join(" ", words));
        }
        builder.command("/bin/sh", "-c", SHELTER, "javaparty").command().addAll(words);
        signalled = supervisor::isSignalled;
        try {
            Process started = builder.start();
            process = started;
            vmLogs.follow(supervisor.dumps::signalled);
            DaemonThreads.start("mpirun", () -> {
                String ending = "mpirun ended with status " + started.waitFor();
                supervisor.fail(
                        gathered
                                ? ending + ", so the job has ended."
                                : ending + " before the ranks had joined" + unknownHosts() + ".");
            });
        } catch (IOException e) {
            throw LaunchException.failure("Could not start mpirun: " + e.getMessage());
        }
    }

    /** One part for each host, which is what keeps the ranks in the hosts' order. */
    private List<String> words(List<String> gate, Map<String, String> environment) throws LaunchException {
        List<String> words = new ArrayList<>(List.of(command, "--bind-to", "none", "--oversubscribe"));
        if ("root".equals(System.getProperty("user.name"))) {
            words.add("--allow-run-as-root");
        }
        if (plan.faults().keepGoing()) {
            // Otherwise it ends the job when a rank's launcher is killed.
            words.add("--enable-recovery");
        }
        List<String> variables = new ArrayList<>(FORWARDED);
        variables.retainAll(environment.keySet());
        String interfaces = plan.network().interfaces();
        for (HostList.Entry host : plan.hosts()) {
            words.addAll(List.of("-np", Integer.toString(host.nodes())));
            words.addAll(hostWords.of(host));
            variables.forEach(variable -> words.addAll(List.of("-x", variable)));
            words.addAll(List.of("/bin/sh", "-c", SAME_JDK, System.getProperty("java.home")));
            words.addAll(
                    List.of(InstallationFolder.command("javaparty"), LauncherOptions.JOIN, String.join(",", gate)));
            words.addAll(interfaces == null ? List.of() : List.of("--interface", interfaces));
            words.addAll(List.of("--start-timeout", plan.startTimeout().toMillis() / 1000.0 + "s", ":"));
        }
        return words.subList(0, words.size() - 1);
    }

    /** Looked up only after a failure, since ssh may know names that the resolver does not. */
    private String unknownHosts() {
        List<String> names = plan.hosts().stream().map(HostList.Entry::name).toList();
        List<String> unknown = CompletableFuture.supplyAsync(
                        () -> names.stream().filter(Mpirun::isUnknown).toList())
                .completeOnTimeout(List.of(), SECONDS_TO_RESOLVE, TimeUnit.SECONDS)
                .join();
        return unknown.isEmpty() ? " on " + String.join(", ", names) : ": unknown host " + String.join(", ", unknown);
    }

    private static boolean isUnknown(String host) {
        try {
            return InetAddress.getAllByName(host.substring(host.indexOf('@') + 1)).length == 0;
        } catch (UnknownHostException e) {
            return true;
        }
    }

    @Override
    public void gathered() {
        gathered = true;
        hostWords.removeFiles();
    }

    @Override
    public String describeAbsent(List<Integer> ranks) {
        List<String> hosts = new ArrayList<>();
        for (HostList.Entry host : plan.hosts()) {
            for (int i = 0; i < host.nodes(); i++) {
                hosts.add(host.name());
            }
        }
        List<String> absent = ranks.stream().map(hosts::get).distinct().toList();
        return RankNodes.inWords(ranks) + ", on " + String.join(", ", absent)
                + (ranks.size() == hosts.size() ? ". mpirun starts no rank until it has reached every host" : "");
    }

    @Override
    public boolean startsRanks() {
        return true;
    }

    @Override
    public String unbinding() {
        return "Ask for more cores in the allocation";
    }

    @Override
    public void end(boolean orderly) throws InterruptedException {
        hostWords.removeFiles();
        vmLogs.finish();
        if (process == null) {
            return;
        }
        if (orderly) {
            // It may still be passing output to a slow reader, so only a signal limits the wait.
            do {
                if (process.waitFor(SECONDS_TO_ABORT, TimeUnit.SECONDS)) {
                    return;
                }
            } while (!signalled.getAsBoolean());
        }
        List<ProcessHandle> helpers = process.descendants().toList();
        process.destroy();
        if (!process.waitFor(SECONDS_TO_ABORT, TimeUnit.SECONDS)) {
            process.destroyForcibly().waitFor();
        }
        helpers.forEach(ProcessHandle::destroyForcibly);
    }
}
