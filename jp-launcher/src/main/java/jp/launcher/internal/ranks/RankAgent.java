package jp.launcher.internal.ranks;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.SignalHandlers;
import jp.launcher.internal.agreement.BuildFingerprint;
import jp.launcher.internal.agreement.JvmDefaults;
import jp.launcher.internal.allocation.NodeShare;
import jp.launcher.internal.hosts.HostDescription;
import jp.launcher.internal.options.DurationText;
import jp.launcher.internal.process.NodeCommand;
import jp.launcher.internal.process.NodeProcess;
import jp.launcher.internal.process.SourceProgram;
import jp.launcher.internal.process.VmLogWatcher;
import jp.launcher.internal.program.JobProgram;
import jp.launcher.internal.streams.NodeStreams;
import jp.launcher.internal.supervision.DumpRequests;
import jp.launcher.internal.supervision.Supervisor;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlUplink;
import jp.spi.control.JobTicket;
import jp.spi.control.Subnet;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.spi.host.ProcessRank;
import org.jspecify.annotations.Nullable;

/**
 * The launcher on one rank. It starts the rank's node as its child, which is the only way to learn how a JVM ended, and
 * tells the {@link Supervisor}. It ends with status 0 whatever the job's is, since {@code mpirun} would otherwise kill
 * the supervisor before that has spoken.
 */
public final class RankAgent {
    private static final int LONGEST_PAUSE_MILLIS = 200;

    /** Less than the supervisor waits for this rank. */
    private static final long RELAY_LINGER_MILLIS = 4000;

    /** A rank that knows that the job must fail waits only this long for someone to tell. */
    private static final Duration PATIENCE_IN_TROUBLE = Duration.ofSeconds(5);

    private final ProcessRank rank;
    private final Duration startTimeout;
    private final long build = BuildFingerprint.OWN;
    private final JvmDefaults defaults = JvmDefaults.own();
    private final VmLogWatcher vmLogs = new VmLogWatcher();
    private final CountDownLatch over = new CountDownLatch(1);
    private @Nullable HostDescription host;
    private String trouble = "";
    private @Nullable Process process;
    private @Nullable NodeStreams streams;
    private boolean relaysStreams;
    private boolean neededAgain;

    public RankAgent(ProcessRank rank, @Nullable String interfaces, Duration startTimeout) {
        this.rank = rank;
        this.startTimeout = startTimeout;
        try {
            host = HostDescription.local(interfaces, rank.mpiCanStart());
        } catch (LaunchException e) {
            trouble = String.valueOf(e.getMessage());
        }
    }

    /** As {@link #join(Ticket, List)}, for a supervisor that has run {@code mpirun}, and so has the job's input and output. */
    public int answer(JobTicket ticket, List<String> gate) throws LaunchException, InterruptedException {
        relaysStreams = Mpirun.isBypassed(ticket);
        return join(ticket, gate);
    }

    /** Serves a supervisor whose gate is open. Returns this process's exit status. */
    int join(JobTicket ticket, List<String> gate) throws LaunchException, InterruptedException {
        try {
            return serve(ticket, enter(ticket, gate));
        } catch (IOException e) {
            throw LaunchException.failure(who() + " could not reach the job's launcher: " + e.getMessage());
        }
    }

    /** Waits for rank 0 to appear, and serves it. Returns this process's exit status. */
    public int join(RendezvousFile rendezvous) throws LaunchException, InterruptedException {
        long begun = System.nanoTime();
        long deadline = begun + (host == null ? PATIENCE_IN_TROUBLE : startTimeout).toNanos();
        String reason = "it is not in " + rendezvous.places() + ". All hosts must share one of them, or the directory"
                + " of --rendezvous";
        for (int pause = 5; deadline - System.nanoTime() > 0; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            for (RendezvousFile.Invitation invitation : rendezvous.look()) {
                try {
                    int status = serve(invitation.ticket(), enter(invitation.ticket(), invitation.gate()));
                    if (status != 0) {
                        rendezvous.withdraw();
                    }
                    return status;
                } catch (IOException e) {
                    reason = e.getMessage() + ". To choose another network, use --interface";
                }
            }
            if (System.nanoTime() - begun > PATIENCE_IN_TROUBLE.toNanos() && !rendezvous.isPossible()) {
                throw LaunchException.failure(who() + " cannot meet rank 0 in " + rendezvous.places()
                        + ". Name a shared directory with --rendezvous.");
            }
            Thread.sleep(pause);
        }
        throw LaunchException.failure(
                host == null
                        ? trouble
                        : who() + " did not find rank 0 within " + DurationText.format(startTimeout) + ": " + reason
                                + ". If it is only slow, raise --start-timeout.");
    }

    /** Whether the job that this has served starts again, and needs a new agent on this rank. */
    public boolean isNeededAgain() {
        return neededAgain;
    }

    private String who() {
        return "Rank " + rank.number() + " (" + ProcFiles.hostName() + ")";
    }

    private ControlUplink enter(JobTicket ticket, List<String> gate) throws IOException {
        List<String> ordered = host == null ? gate : Subnet.nearFirst(gate, host.subnets());
        return new ControlUplink(ticket, rank.number(), ticket.enter(ordered, ~rank.number()));
    }

    private int serve(JobTicket ticket, ControlUplink link) throws InterruptedException {
        boolean dismissed = false;
        try (link) {
            try {
                stayForTheEnd(link);
                List<String> texts = new ArrayList<>(defaults.texts());
                texts.addAll(host == null ? List.of(trouble) : host.texts());
                link.send(new ControlMessage(Kind.JOINED, build, texts));
                ControlMessage order = link.receive();
                for (; order.kind() != Kind.FINISH; order = link.receive()) {
                    switch (order.kind()) {
                        case PATIENCE -> link.expectBeats(order.number());
                        case START -> startNode(order.texts(), ticket, link);
                        case KILL -> Objects.requireNonNull(process).toHandle().destroyForcibly();
                        default -> throw new IllegalStateException(who() + " was sent " + order);
                    }
                }
                dismissed = true;
                neededAgain = order.number() == 1;
                return 0;
            } catch (SocketTimeoutException e) {
                // The report may block, so this comes first.
                endNode();
                // If the supervisor is the one that is frozen or cut off, nobody else says why the job has ended.
                if (rank.number() == Math.min(1, rank.count() - 1)) {
                    LauncherMessages.report(
                            who() + " has not heard from the job's launcher for twice the time-out, and has ended its"
                                    + " node. If that is only slow, raise --node-timeout.");
                }
                return 1;
            } catch (IOException e) {
                // The supervisor was killed, and whatever started it says so.
                return 1;
            } finally {
                endNode();
                vmLogs.finish();
                if (dismissed) {
                    if (streams != null) {
                        streams.connectIfNeeded();
                    }
                    link.outlastChildren(RELAY_LINGER_MILLIS);
                }
            }
        } finally {
            // After the link has closed: the supervisor limits its wait for that, and not its wait for output.
            if (streams != null) {
                streams.close(dismissed);
            }
            over.countDown();
        }
    }

    private void endNode() throws InterruptedException {
        if (process != null) {
            // The handle leaves the pipes open, which may still hold output.
            process.toHandle().destroyForcibly();
            process.waitFor();
        }
    }

    /** A signal to any rank ends the job, after the program's shutdown hooks. */
    private void stayForTheEnd(ControlUplink link) {
        Supervisor.atExit(over, () -> link.send(ControlMessage.of(Kind.STOP)));
    }

    private void startNode(List<String> order, JobTicket ticket, ControlUplink link) throws InterruptedException {
        JvmDefaults ofFirstRank = new JvmDefaults(order.subList(0, JvmDefaults.TEXTS));
        List<String> texts = order.subList(JvmDefaults.TEXTS, order.size());
        int node = rank.number();
        NodeShare share = new NodeShare(Integer.parseInt(texts.get(0)), Integer.parseInt(texts.get(1)), true);
        try {
            JobProgram program = SourceProgram.compile(JobProgram.of(texts.subList(3, texts.size())), false)
                    .result();
            program = program.in(ofFirstRank.imposeOn(defaults, program.jvmOptions()));
            NodeCommand command = new NodeCommand(program, share, Boolean.parseBoolean(texts.get(2)));
            command.checkJvmOptions(startTimeout);
            vmLogs.create(program, node, 1);
            if (relaysStreams) {
                streams = new NodeStreams(link, node == 0);
                System.setOut(streams.standardOutput());
            }
            NodeProcess child = new NodeProcess(command, node, link.address(), ticket, vmLogs, relaysStreams);
            process = child.process;
            if (streams != null) {
                streams.attach(process);
            }
            link.send(ControlMessage.of(Kind.STARTED, child.process.pid()));
            DaemonThreads.start("watch", () -> {
                int status = child.process.waitFor();
                link.send(new ControlMessage(
                        Kind.ENDED, status, child.hostRanOutOfMemory() ? List.of("memory") : List.of()));
            });
            SignalHandlers.handle("USR1", () -> link.send(ControlMessage.of(Kind.CHECKPOINT)));
            vmLogs.follow(signalled ->
                    link.send(ControlMessage.of(Kind.QUIT, signalled == node ? node : DumpRequests.rankAgentOf(node))));
        } catch (LaunchException | IOException e) {
            link.send(new ControlMessage(
                    Kind.FAILED, 0, List.of(who() + " could not start its node: " + e.getMessage())));
        }
    }
}
