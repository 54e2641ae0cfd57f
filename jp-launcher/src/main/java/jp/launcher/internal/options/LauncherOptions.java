package jp.launcher.internal.options;

import java.io.File;
import java.lang.module.FindException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.hosts.HostList;
import jp.launcher.internal.hosts.MpiBindings;
import jp.launcher.internal.hosts.NetworkOptions;
import jp.launcher.internal.program.DebugOptions;
import jp.launcher.internal.program.JobProgram;
import jp.launcher.internal.program.ModulePath;
import jp.launcher.internal.program.ProgramJar;
import jp.launcher.internal.ranks.RankAgent;
import jp.launcher.internal.report.ReportFile;
import jp.spi.JobSettings;
import jp.spi.control.FaultPolicy;
import karmi.settings.KarmiSettings;
import karmi.settings.Setting;
import karmi.transport.spi.TechnologyProviders;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.spi.host.ProcessRank;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The command line. It is declared through picocli's model, which starts faster than its annotations. */
public final class LauncherOptions {
    /** Not for users: it makes this process a {@link RankAgent} of the launcher at these addresses. */
    public static final String JOIN = "--join";

    private static final List<Setting<Long>> GATE_LIMITS =
            List.of(KarmiSettings.MAX_UNPROVEN, KarmiSettings.HANDSHAKE_MILLIS);

    private static final int MOST_NODES = 1 << 20;

    private final CommandSpec spec = describe();
    private final List<String> jvmOptions = new ArrayList<>();
    private final List<String> program;
    private final ParseResult parsed;

    public LauncherOptions(String... words) throws LaunchException {
        // As with java, the options end at the main class, jar or module. The program's words never reach picocli.
        List<String> own = new ArrayList<>();
        int next = 0;
        boolean more = true;
        while (more && next < words.length && words[next].startsWith("-")) {
            String word = words[next++];
            if (word.equals("--")) {
                more = false;
            } else if (word.startsWith("-J") || word.startsWith("-D")) {
                jvmOptions.add(jvmOption(word));
            } else {
                OptionSpec option = optionOf(word);
                own.add(word);
                if (option.arity().max() > 0 && !word.contains("=") && next < words.length) {
                    own.add(words[next++]);
                }
                more = !option.longestName().equals("-jar")
                        && !option.longestName().equals("--module");
            }
        }
        program = List.of(words).subList(next, words.length);
        try {
            parsed = new CommandLine(spec).parseArgs(own.toArray(new String[0]));
        } catch (ParameterException e) {
            throw LaunchException.usage(String.valueOf(e.getMessage()));
        }
    }

    private static CommandSpec describe() {
        CommandSpec spec = CommandSpec.create().name("javaparty");
        spec.parser().expandAtFiles(false).overwrittenOptionsAllowed(true).toggleBooleanFlags(false);
        spec.usageMessage()
                .customSynopsis(
                        "javaparty [options] (MAIN_CLASS | FILE.java | -jar APP.jar) [argument...]",
                        "       javaparty [options] -p PATH -m MODULE[/MAIN_CLASS] [argument...]")
                .description("Runs a JavaParty program on several JVMs. Under mpirun or srun, each rank is one node.")
                .sortOptions(false);
        value(spec, "N", "Nodes to start. Default: 1, or the hosts' slots.", "-np");
        value(
                spec,
                "PATH",
                "The program's class path. Default: CLASSPATH, or the current directory.",
                "-cp",
                "-classpath",
                "--class-path");
        value(spec, "APP.jar", "Runs the jar's Main-Class.", "-jar");
        value(spec, "PATH", "The program's module path.", "-p", "--module-path");
        value(spec, "MODULE[/CLASS]", "Runs that class of the module, or its main class.", "-m", "--module");
        spec.addOption(OptionSpec.builder("--add-modules")
                .type(String[].class)
                .paramLabel("A,B")
                .description("Modules to resolve beside those that the main module requires.")
                .build());
        flag(spec, "Passes OPTION to every node's JVM, as in -J-Xmx2g.", "-JOPTION");
        flag(spec, "Sets a system property on every node.", "-Dname=value");
        value(
                spec,
                String.join("|", TechnologyProviders.BUILT_IN),
                "Default: auto, the fastest for each pair of nodes. Also takes the scheme of a technology on the"
                        + " class path.",
                "--transport");
        value(spec, "FILE", "Hosts in Open MPI's syntax, started through mpirun.", "--hostfile");
        value(spec, "A,B:2", "The same, without a file.", "--host");
        value(spec, "NAME|CIDR", "The interfaces that nodes listen on.", "--interface");
        value(spec, "A-B", "The ports that they listen on.", "--ports");
        flag(spec, "Leaves TCP between hosts unencrypted, and lets auto choose MPI.", "--no-tls");
        flag(spec, "Encrypts TCP within a host too, and refuses transports without TLS.", "--tls");
        value(spec, "DIR", "A shared directory where the ranks of mpirun or srun meet.", "--rendezvous");
        value(spec, "DURATION", "How long to wait for all nodes to join. Default: 60s.", "--start-timeout");
        value(spec, "DURATION", "Silence after which a node counts as dead. Default: 30s.", "--node-timeout");
        flag(spec, "A dead node fails the calls to it, not the job.", "--keep-going");
        value(spec, "N", "Starts the job again after a node's death, at most N times.", "--restart");
        value(spec, "fixed|adaptive", "adaptive moves objects toward their callers. Default: fixed.", "--placement");
        value(spec, "FILE.html", "Writes a report of who called whom, from which source lines.", "--profile");
        flag(spec, "Shows tasks done, their rate, the time left and the busy cores.", "--progress");
        value(spec, "NODE[:PORT]", "That node waits for a debugger. Default port: 5005.", "--debug");
        flag(spec, "Prefixes each line with its node.", "--tag-output");
        flag(spec, "Shows nodes, addresses and transports.", "--verbose");
        flag(spec, "Prints the class path of the libraries, for plain javac and java.", "--print-classpath");
        value(spec, "DIR", "Prints the time, size, classes and health of its checkpoints.", "--describe-checkpoint");
        flag(spec, "Prints which rank this command is, as in 1 of 4, or none.", "--print-rank");
        flag(spec, "Prints this help.", "-h", "--help");
        flag(spec, "Prints the version.", "-version", "--version");
        spec.addOption(OptionSpec.builder(JOIN).type(String.class).hidden(true).build());
        return spec;
    }

    private static void value(CommandSpec spec, String label, String description, String... names) {
        spec.addOption(OptionSpec.builder(names)
                .type(String.class)
                .paramLabel(label)
                .description(description)
                .build());
    }

    private static void flag(CommandSpec spec, String description, String... names) {
        spec.addOption(OptionSpec.builder(names)
                .type(boolean.class)
                .description(description)
                .build());
    }

    private OptionSpec optionOf(String word) throws LaunchException {
        String name = word.split("=", 2)[0];
        OptionSpec option = spec.optionsMap().get(name);
        if (option != null) {
            return option;
        }
        boolean forJvm = name.startsWith("-X") || name.equals("-ea") || name.equals("--enable-preview");
        throw LaunchException.usage(
                "Unknown option " + word + (forJvm ? ". For the JVMs, write -J" + word : ". See javaparty --help."));
    }

    private static String jvmOption(String word) throws LaunchException {
        if (word.equals("-J")) {
            throw LaunchException.usage("-J needs a JVM option joined to it, as in -J-Xmx2g.");
        }
        if (word.equals("-D") || word.startsWith("-D=")) {
            throw LaunchException.usage("-D needs a property joined to it, as in -Dname=value.");
        }
        return word.startsWith("-J") ? word.substring(2) : word;
    }

    public boolean wantsHelp() {
        return parsed.hasMatchedOption("--help");
    }

    public boolean wantsVersion() {
        return parsed.hasMatchedOption("--version");
    }

    public boolean wantsClassPath() {
        return parsed.hasMatchedOption("--print-classpath");
    }

    public boolean wantsRank() {
        return parsed.hasMatchedOption("--print-rank");
    }

    public @Nullable String checkpointsToDescribe() {
        return value("--describe-checkpoint");
    }

    public boolean placesNodes() {
        return value("-np") != null || value("--host") != null || value("--hostfile") != null;
    }

    public String help() {
        return spec.commandLine().setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    public @Nullable List<String> gateToJoin() {
        String gate = value(JOIN);
        return gate == null ? null : List.of(gate.split(",", -1));
    }

    public NetworkOptions network() throws LaunchException {
        return NetworkOptions.parse(
                valueOr("--transport", "auto"),
                value("--interface"),
                value("--ports"),
                parsed.hasMatchedOption("--tls"),
                parsed.hasMatchedOption("--no-tls"));
    }

    public Duration startTimeout() throws LaunchException {
        return DurationText.parse("--start-timeout", valueOr("--start-timeout", "60s"));
    }

    private FaultPolicy faults() throws LaunchException {
        Duration timeout = DurationText.parse("--node-timeout", valueOr("--node-timeout", "30s"));
        if (value("--debug") != null) {
            // A node at a breakpoint is silent.
            timeout = DebugOptions.PATIENCE;
        }
        return new FaultPolicy(timeout.toMillis(), parsed.hasMatchedOption("--keep-going"));
    }

    private int restarts() throws LaunchException {
        String text = valueOr("--restart", "0");
        if (!text.matches("[0-9]{1,9}")) {
            throw LaunchException.usage(
                    "--restart needs the largest number of restarts, as in --restart 3, not '" + text + "'.");
        }
        return Integer.parseInt(text);
    }

    public JobPlan plan(@Nullable ProcessRank rank) throws LaunchException {
        NetworkOptions network = network();
        HostList hosts = hosts(rank);
        int nodeCount = nodeCount(rank, hosts);
        Duration startTimeout = startTimeout();
        int restarts = restarts();
        ReportFile profile = profile(rank);
        JobProgram job = program(nodeCount);
        adoptGateLimits();
        if (rank == null && hosts == null) {
            // Other hosts need not see the same files.
            network.checkTransport(job);
        }
        if (rank == null && hosts == null && network.transport().equals("mpi")) {
            if (!MpiBindings.whyMissing().isEmpty()) {
                throw MpiBindings.unavailable(ProcFiles.hostName(), MpiBindings.whyMissing());
            }
            hosts = HostList.ofOption("localhost");
        }
        return new JobPlan(
                nodeCount,
                hosts == null ? List.of() : hosts.place(nodeCount),
                job,
                network,
                value("--rendezvous"),
                startTimeout,
                faults(),
                restarts,
                profile,
                parsed.hasMatchedOption("--progress"),
                parsed.hasMatchedOption("--verbose"));
    }

    /** Ranks need not see the same files, and only the first writes this one. It looks once all can be told the outcome. */
    private @Nullable ReportFile profile(@Nullable ProcessRank rank) throws LaunchException {
        String name = value("--profile");
        if (name == null) {
            return null;
        }
        ReportFile file = ReportFile.named(name);
        if (rank == null) {
            file.check();
        }
        return file;
    }

    private boolean placesAdaptively() throws LaunchException {
        String placement = valueOr("--placement", "fixed");
        if (!placement.equals("fixed") && !placement.equals("adaptive")) {
            throw LaunchException.usage("--placement needs fixed or adaptive, not '" + placement + "'.");
        }
        return placement.equals("adaptive");
    }

    /** The job's {@code -D} options are for its nodes, but these two also bound the launcher's own gate. */
    private void adoptGateLimits() throws LaunchException {
        for (String option : jvmOptions) {
            String[] parts = option.split("=", 2);
            for (Setting<Long> limit : GATE_LIMITS) {
                if (parts[0].equals(limit.toString())) {
                    try {
                        long value = limit.parse(parts.length == 2 ? parts[1] : "");
                        System.setProperty(limit.name(), Long.toString(value));
                    } catch (IllegalArgumentException e) {
                        throw LaunchException.usage(e.getMessage() + ".");
                    }
                }
            }
        }
    }

    private @Nullable HostList hosts(@Nullable ProcessRank rank) throws LaunchException {
        String file = value("--hostfile");
        String names = value("--host");
        if (file != null && names != null) {
            throw LaunchException.usage("Give --host or --hostfile, not both.");
        }
        if (rank != null && (file != null || names != null)) {
            throw LaunchException.usage("--host and --hostfile start mpirun, but " + rank.starter()
                    + " has placed these ranks already. Give the hosts to " + rank.starter() + ".");
        }
        return file != null ? HostList.ofFile(file) : names != null ? HostList.ofOption(names) : null;
    }

    private JobProgram program(int nodeCount) throws LaunchException {
        String jar = value("-jar");
        String classPath = value("-cp");
        String module = value("--module");
        List<String> options = new ArrayList<>(jvmOptions);
        options.addAll(moduleOptions());
        String mainClass;
        List<String> arguments = program;
        if (module != null) {
            mainClass = mainClassOf(module, ModulePath.in(options));
            options.add(ModulePath.ROOTS_OPTION + module.split("/", 2)[0]);
            classPath =
                    classPath == null ? System.getenv().getOrDefault("CLASSPATH", JobProgram.NO_CLASS_PATH) : classPath;
        } else if (jar != null) {
            ProgramJar manifest = new ProgramJar(jar);
            mainClass = manifest.mainClass();
            options.addAll(0, manifest.jvmOptions(jvmOptions, Runtime.version().feature()));
            classPath = classPath == null ? jar : jar + File.pathSeparator + classPath;
        } else {
            mainClass = mainClass();
            arguments = program.subList(1, program.size());
            classPath = classPath == null ? System.getenv().getOrDefault("CLASSPATH", ".") : classPath;
        }
        if (parsed.hasMatchedOption("--verbose")) {
            options.add(0, KarmiSettings.VERBOSE.option(true));
        }
        if (placesAdaptively()) {
            options.add(JobSettings.PLACEMENT.option("adaptive"));
        }
        if (value("--profile") != null) {
            options.add(JobSettings.PROFILE.option(true));
        }
        if (parsed.hasMatchedOption("--progress")) {
            options.add(JobSettings.PROGRESS.option(true));
        }
        String debugged = value("--debug");
        return new JobProgram(
                options,
                classPath,
                mainClass,
                arguments,
                parsed.hasMatchedOption("--tag-output"),
                debugged == null ? DebugOptions.NONE : DebugOptions.parse(debugged, nodeCount));
    }

    private List<String> moduleOptions() {
        List<String> options = new ArrayList<>();
        if (value("--module-path") != null) {
            options.add(ModulePath.OPTION + value("--module-path"));
        }
        for (String roots : parsed.matchedOptionValue("--add-modules", new String[0])) {
            options.add(ModulePath.ROOTS_OPTION + roots);
        }
        return options;
    }

    private static String mainClassOf(String module, ModulePath path) throws LaunchException {
        try {
            return path.mainClassOf(module);
        } catch (FindException e) {
            throw LaunchException.failure(e.getMessage()
                    + (e.getCause() == null ? "" : ": " + e.getCause().getMessage()));
        }
    }

    private String mainClass() throws LaunchException {
        if (program.isEmpty() || program.get(0).isBlank()) {
            throw LaunchException.usage(
                    "Name a main class or a source file, or give -jar APP.jar. See javaparty --help.");
        }
        String name = program.get(0);
        if (name.endsWith(".JAVA") && new File(name).isFile()) {
            throw LaunchException.usage("A source file's name must end with .java, in small letters: " + name);
        }
        if (name.endsWith(".jar") && new File(name).isFile()) {
            throw LaunchException.usage("To run a jar, write -jar " + name);
        }
        return name;
    }

    private int nodeCount(@Nullable ProcessRank rank, @Nullable HostList hosts) throws LaunchException {
        String text = value("-np");
        if (text == null) {
            return rank != null ? rank.count() : hosts != null ? hosts.slots() : 1;
        }
        int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
        int most = rank == null && hosts == null ? HostList.MOST_NODES_ON_A_HOST : MOST_NODES;
        if (count < 1 || count > most) {
            throw LaunchException.usage("-np needs a number from 1 to " + most + ", not '" + text + "'.");
        }
        if (rank != null && count != rank.count()) {
            throw LaunchException.usage("-np is " + count + ", but " + rank.starter() + " has started " + rank.count()
                    + " ranks, each of which is one node. Leave -np out.");
        }
        return count;
    }

    private @Nullable String value(String option) {
        return parsed.hasMatchedOption(option) ? valueOr(option, "") : null;
    }

    private String valueOr(String option, String fallback) {
        return parsed.matchedOptionValue(option, fallback);
    }
}
