package jp.launcher.internal.ranks;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.InstallationFolder;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.agreement.BuildFingerprint;
import jp.launcher.internal.agreement.JvmDefaults;
import jp.launcher.internal.hosts.HostDescription;
import jp.launcher.internal.hosts.NetworkLayout;
import jp.launcher.internal.options.JobPlan;
import jp.launcher.internal.process.SourceProgram;
import jp.launcher.internal.supervision.NodeProcesses;
import jp.launcher.internal.supervision.Supervisor;
import jp.spi.control.ControlHub;
import jp.spi.control.ControlLink;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import jp.spi.coordinator.NodeDeath;
import karmi.transport.spi.host.ProcFiles;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that are the children of {@link RankAgent agents}, one on each rank. None starts until all rank agents have described
 * their hosts, so that the job's {@link NetworkLayout} can be settled, and so that all of them hear of a failure.
 */
public final class RankNodes implements NodeProcesses {
    private static final int SECONDS_TO_LEAVE = 5;
    private static final int MOST_NAMED = 8;

    private final JobPlan plan;
    private final SourceProgram source;
    private final RankStarter starter;

    // Guarded by this, and by rank.
    private final Map<Integer, ControlHub.Channel> links = new HashMap<>();
    private final Map<Integer, HostDescription> hosts = new TreeMap<>();
    private final Map<Integer, JvmDefaults> defaults = new TreeMap<>();
    private final Map<Integer, String> troubles = new TreeMap<>();
    private final Map<Integer, Long> pids = new HashMap<>();
    private final BitSet joined = new BitSet();
    private final BitSet nodeEnded = new BitSet();
    private @Nullable ControlHub hub;
    private @Nullable NetworkLayout layout;
    private boolean ending;
    private boolean rejoin;

    /** Whether a rank agent has gone before it was told to. Its host may be down, and {@code mpirun} waiting for it. */
    private boolean deserted;

    public RankNodes(JobPlan plan, SourceProgram source, RankStarter starter) {
        this.plan = plan;
        this.source = source;
        this.starter = starter;
    }

    @Override
    public ListenAddresses gate() throws LaunchException {
        return starter.gate();
    }

    @Override
    public synchronized void start(JobTicket ticket, List<String> gate, Supervisor supervisor) throws LaunchException {
        hub = supervisor.newHub(new AgentListener(supervisor));
        supervisor.useRelays(hub, ticket, gate());
        starter.summon(ticket, gate, supervisor);
        DaemonThreads.start("beats", this::beat);
    }

    /** Lets the rank agents know that they are not cut off. One that is frozen gets no second beat, so no buffer fills. */
    private void beat() throws InterruptedException {
        while (true) {
            Thread.sleep(plan.faults().beatMillis());
            synchronized (this) {
                links.values().stream().filter(ControlHub.Channel::wasHeard).forEach(ControlHub.Channel::beat);
            }
        }
    }

    @Override
    public void serveRankAgent(int rank, ControlLink link) {
        ControlHub open;
        synchronized (this) {
            open = ending ? null : hub;
        }
        if (open == null) {
            link.close();
        } else {
            open.serve(rank, link);
        }
    }

    private final class AgentListener implements ControlHub.Listener {
        private final Supervisor job;

        AgentListener(Supervisor job) {
            this.job = job;
        }

        @Override
        public void joined(int rank, ControlHub.Channel channel) {
            admit(rank, channel);
        }

        @Override
        public void received(int rank, ControlMessage message) {
            int number = (int) message.number();
            switch (message.kind()) {
                case JOINED -> described(rank, message, job);
                case STARTED -> started(rank, message.number());
                case FAILED -> job.fail(message.texts().get(0));
                case QUIT -> DaemonThreads.start("dump", () -> job.dumps.signalled(number));
                case CHECKPOINT -> job.requestCheckpoint(rank);
                case STOP -> job.requestStop(rank);
                case ENDED ->
                    ended(NodeDeath.ofProcess(rank, number, !message.texts().isEmpty()), job);
                default -> throw new IllegalArgumentException("Rank " + rank + " sent " + message);
            }
        }

        @Override
        public void left(int rank) {
            ended(NodeDeath.of(rank, NodeDeath.Cause.LOST_RANK_AGENT), job);
            gone(rank);
        }
    }

    private synchronized void admit(int rank, ControlHub.Channel channel) {
        if (ending) {
            channel.close();
        } else {
            links.put(rank, channel);
            channel.send(ControlMessage.of(Kind.PATIENCE, plan.faults().orphanMillis()));
        }
    }

    /** The number is the rank agent's build. After its JVM's defaults comes its host, or one text on why it cannot look at that. */
    private synchronized void described(int rank, ControlMessage message, Supervisor job) {
        joined.set(rank);
        List<String> texts = message.texts();
        if (message.number() != BuildFingerprint.OWN) {
            // Its texts may mean something else.
            troubles.put(
                    rank,
                    "Rank " + rank + " has another build of JavaParty than " + InstallationFolder.folder() + " on "
                            + ProcFiles.hostName() + ". All hosts must run copies of one build.");
        } else if (texts.size() == JvmDefaults.TEXTS + 1) {
            troubles.put(rank, texts.get(JvmDefaults.TEXTS));
        } else {
            defaults.put(rank, new JvmDefaults(texts.subList(0, JvmDefaults.TEXTS)));
            hosts.put(rank, HostDescription.of(texts.subList(JvmDefaults.TEXTS, texts.size())));
        }
        if (joined.cardinality() < plan.nodeCount() || ending) {
            return;
        }
        starter.gathered();
        if (!troubles.isEmpty()) {
            job.fail(troubles.values().iterator().next());
            return;
        }
        try {
            source.check();
            if (plan.profile() != null) {
                plan.profile().check();
            }
        } catch (LaunchException e) {
            job.refuse(e);
            return;
        }
        try {
            startNodes(List.copyOf(hosts.values()));
        } catch (LaunchException e) {
            job.fail(String.valueOf(e.getMessage()));
        }
    }

    /** JDKs differ in the fields of their classes, in their locale data and in their default charset. */
    private JvmDefaults commonDefaults() throws LaunchException {
        List<JvmDefaults> all = List.copyOf(defaults.values());
        JvmDefaults first = all.get(0);
        for (int rank = 1; rank < all.size(); rank++) {
            String version = all.get(rank).version();
            if (!version.equals(first.version())) {
                throw LaunchException.failure("Rank " + describe(rank) + " has JDK " + version + ", but rank "
                        + describe(0) + " has JDK " + first.version() + ". Set JAVA_HOME to one version on all hosts.");
            }
        }
        return starter.defaults(first);
    }

    private void startNodes(List<HostDescription> all) throws LaunchException {
        JvmDefaults common = commonDefaults();
        NetworkLayout settled = NetworkLayout.of(plan.network(), all);
        if (settled.usesMpi() && plan.restarts() > 0 && !starter.startsRanks()) {
            throw LaunchException.failure(
                    "--restart cannot go with the transport mpi here, since a rank can start MPI only"
                            + " once. Give --transport tcp, or let javaparty start the ranks with --host.");
        }
        layout = settled;
        if (settled.forgoesRdma()) {
            LauncherMessages.report("Calls between hosts are encrypted, and so go over TCP. With --no-tls they would go"
                    + " unencrypted over MPI, which can use these hosts' RDMA adapters.");
        }
        if (all.stream().anyMatch(HostDescription::confined)) {
            LauncherMessages.report(
                    "Ranks are bound to a single core, so a node's threads cannot run at the same time. "
                            + starter.unbinding() + ".");
        }
        Map<String, Long> onHost =
                all.stream().collect(Collectors.groupingBy(HostDescription::id, Collectors.counting()));
        Map<String, Long> onCores =
                all.stream().collect(Collectors.groupingBy(host -> host.id() + host.cores(), Collectors.counting()));
        links.forEach((rank, link) -> {
            HostDescription host = all.get(rank);
            List<String> texts = new ArrayList<>(common.texts());
            texts.addAll(List.of(
                    String.valueOf(onHost.get(host.id())),
                    String.valueOf(onCores.get(host.id() + host.cores())),
                    Boolean.toString(settled.usesMpi())));
            texts.addAll(plan.program().texts());
            link.send(new ControlMessage(Kind.START, 0, texts));
        });
    }

    private synchronized void started(int rank, long pid) {
        pids.put(rank, pid);
    }

    private synchronized void ended(NodeDeath end, Supervisor job) {
        if (!nodeEnded.get(end.node())) {
            nodeEnded.set(end.node());
            job.nodeEnded(end);
        }
    }

    private synchronized void gone(int rank) {
        links.remove(rank);
        deserted |= !ending;
        notifyAll();
    }

    @Override
    public synchronized NetworkLayout layout() {
        return Objects.requireNonNull(layout);
    }

    @Override
    public synchronized boolean hasProcess(int node) {
        return pids.containsKey(node);
    }

    @Override
    public synchronized String describe(int node) {
        HostDescription host = hosts.get(node);
        Long pid = pids.get(node);
        return node + (host == null ? "" : " (" + host.name() + (pid == null ? "" : ", pid " + pid) + ")");
    }

    @Override
    public synchronized String describeLate(BitSet nodes) {
        List<Integer> absent = IntStream.range(0, plan.nodeCount())
                .filter(rank -> !joined.get(rank))
                .boxed()
                .toList();
        return absent.isEmpty()
                ? "node " + nodes.stream().mapToObj(this::describe).collect(Collectors.joining(", "))
                : starter.describeAbsent(absent);
    }

    static String inWords(List<Integer> ranks) {
        return "rank "
                + ranks.stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                + (ranks.size() > MOST_NAMED ? " and " + (ranks.size() - MOST_NAMED) + " more" : "");
    }

    @Override
    public synchronized void kill(int node) {
        ControlHub.Channel link = links.get(node);
        if (link != null) {
            link.send(ControlMessage.of(Kind.KILL));
        }
    }

    @Override
    public synchronized boolean prepareRestart(NodeDeath death) {
        boolean allRanks = links.size() == plan.nodeCount() && death.cause() != NodeDeath.Cause.LOST_RANK_AGENT;
        rejoin = allRanks && !starter.startsRanks();
        return rejoin || starter.startsRanks();
    }

    @Override
    public void end() throws InterruptedException {
        starter.end(dismiss());
    }

    /** Returns whether all ranks had come, and have now gone. */
    private synchronized boolean dismiss() throws InterruptedException {
        ending = true;
        dismiss(List.of(0));
        dismiss(List.copyOf(links.keySet()));
        boolean orderly = links.isEmpty() && !deserted && joined.cardinality() == plan.nodeCount();
        List.copyOf(links.values()).forEach(ControlHub.Channel::close);
        return orderly;
    }

    private void dismiss(List<Integer> ranks) throws InterruptedException {
        for (int rank : ranks) {
            ControlHub.Channel link = links.get(rank);
            if (link != null) {
                link.send(ControlMessage.of(Kind.FINISH, rejoin ? 1 : 0));
            }
        }
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS_TO_LEAVE);
        while (ranks.stream().anyMatch(links::containsKey) && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }
}
