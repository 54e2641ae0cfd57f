package jp.launcher.internal.supervision;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.SignalHandlers;
import jp.launcher.internal.options.DurationText;
import jp.launcher.internal.options.JobPlan;
import jp.launcher.internal.process.VmLogWatcher;
import jp.launcher.internal.progress.ProgressDisplay;
import jp.launcher.internal.progress.TaskProgress;
import jp.launcher.internal.streams.LauncherStreams;
import jp.spi.control.ControlAcceptor;
import jp.spi.control.ControlHub;
import jp.spi.control.ControlLink;
import jp.spi.control.ControlMessage;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import jp.spi.control.TaskTally;
import jp.spi.coordinator.JobCoordinator;
import jp.spi.coordinator.NodeDeath;
import org.jspecify.annotations.Nullable;

/**
 * Runs one job: it has the nodes started, and turns what they say and do into the {@link JobCoordinator}'s events.
 * Other threads only queue events; the thread in {@link #run} handles them all.
 */
public final class Supervisor implements JobCoordinator.Actions {
    private static final long LONGEST_TICK_MILLIS = 500;

    /** Ctrl-C reaches the nodes and the launcher at once, but the launcher's hook may be the last to start. */
    private static final long SIGNAL_DELAY_MILLIS = 200;

    public final DumpRequests dumps;

    private final JobPlan plan;
    private final JobCoordinator coordinator;
    private final NodeProcesses nodes;
    private final LauncherStreams streams = new LauncherStreams();
    private final SignalMerger checkpointSignals = new SignalMerger();
    private final WaitingCallQuery inquest = new WaitingCallQuery();
    private final MessagePrinter bulletins = new MessagePrinter();
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final Map<Integer, ControlHub.Channel> links = new HashMap<>();
    private final List<ControlHub> hubs = new ArrayList<>();
    private final Set<Integer> gone = new HashSet<>();
    private final CountDownLatch signalled = new CountDownLatch(1);
    private final CountDownLatch over = new CountDownLatch(1);

    private boolean started;
    private boolean restarting;
    private long checkpointRequests;
    private @Nullable ControlAcceptor gate;
    private @Nullable Integer status;
    private @Nullable String lastLine;
    private @Nullable NodeDeath death;

    /** Set when a job with {@code --profile} has started. */
    private volatile @Nullable ProfileCollector profiler;

    // With --progress. The display is set when the job has started.
    private final @Nullable TaskProgress tasks;
    private @Nullable ProgressDisplay display;

    public Supervisor(JobPlan plan, NodeProcesses nodes) {
        this.nodes = nodes;
        this.plan = plan;
        coordinator = new JobCoordinator(plan.nodeCount(), plan.faults(), this);
        dumps = new DumpRequests(plan.nodeCount());
        tasks = plan.progress() ? new TaskProgress(System::nanoTime) : null;
    }

    /** Returns the job's exit status, once all its processes have ended. */
    public int run() throws LaunchException, InterruptedException {
        atExit(over, () -> {
            signalled.countDown();
            requestStop();
        });
        try {
            int jobStatus;
            try {
                startNodes();
                jobStatus = handleEvents();
                if (death != null) {
                    lastLine = explain(death);
                    restarting = canRestart(death, jobStatus);
                }
                lastCall();
            } finally {
                endNodes();
                bulletins.drain();
                if (display != null && tasks != null) {
                    display.end(tasks.summary());
                }
            }
            if (lastLine != null && !isSignalledWith(jobStatus)) {
                LauncherMessages.report(lastLine);
            }
            return writeProfile(jobStatus) || jobStatus != 0 ? jobStatus : 1;
        } finally {
            over.countDown();
        }
    }

    /** A node that cannot even start would die again. */
    private boolean canRestart(NodeDeath end, int jobStatus) throws InterruptedException {
        if (plan.restarts() == 0 || !started || isSignalledWith(jobStatus)) {
            return false;
        }
        if (nodes.prepareRestart(end)) {
            return true;
        }
        lastLine += " It cannot start again, since one of its ranks is gone.";
        return false;
    }

    /** Whether a node's death has ended the job, and {@code --restart} is to start it again. */
    public boolean wantsRestart() {
        return restarting && !isSignalled();
    }

    private boolean isSignalledWith(int jobStatus) throws InterruptedException {
        return signalled.await(isCatchable(jobStatus) ? SIGNAL_DELAY_MILLIS : 0, TimeUnit.MILLISECONDS);
    }

    /** Returns false if that was wanted, and has failed. */
    private boolean writeProfile(int jobStatus) {
        if (profiler == null) {
            return true;
        }
        return profiler.write(
                isSignalled()
                        ? "A signal ended the job."
                        : lastLine != null ? lastLine : "The job ended with status " + jobStatus + ".");
    }

    private static boolean isCatchable(int status) {
        return List.of(1, 2, 15).contains(status - NodeDeath.SIGNALLED);
    }

    /** Adds a shutdown hook that asks for the job's end. Like {@code java}, it waits for the program's hooks without limit. */
    public static void atExit(CountDownLatch over, Runnable stop) {
        Thread hook = DaemonThreads.create("stop", () -> {
            stop.run();
            over.await();
        });
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The signal has come already.
            stop.run();
        }
    }

    public boolean isSignalled() {
        return signalled.getCount() == 0;
    }

    void requestStop() {
        hurryProfile();
        events.add(() -> coordinator.stop());
    }

    public void requestStop(int rank) {
        hurryProfile();
        events.add(() -> coordinator.stop(rank));
    }

    /** Reports a {@code SIGUSR1} at that rank, or at {@link VmLogWatcher#LAUNCHER}. */
    public void requestCheckpoint(int process) {
        events.add(() -> {
            if (checkpointSignals.isNew(process)) {
                checkpointRequests++;
                announceCheckpointRequests();
            }
            checkpointSignals.handled(process);
        });
    }

    private void announceCheckpointRequests() {
        for (int node = 0; node < plan.nodeCount() && started && checkpointRequests > 0; node++) {
            send(node, ControlMessage.of(ControlMessage.Kind.CHECKPOINT, checkpointRequests));
        }
    }

    private void hurryProfile() {
        if (profiler != null) {
            profiler.hurry();
        }
    }

    private void excuseFromProfile(int node) {
        if (profiler != null) {
            profiler.lost(node);
        }
    }

    public void nodeEnded(NodeDeath end) {
        events.add(() -> {
            gone.add(end.node());
            coordinator.ended(end);
        });
    }

    public void fail(String reason) {
        events.add(() -> coordinator.failed(reason));
    }

    /** Ends a job of which no node has started, with the refusal's own status. */
    public void refuse(LaunchException refusal) {
        events.add(() -> {
            reportFailure(String.valueOf(refusal.getMessage()));
            finish(refusal.status());
        });
    }

    private void startNodes() throws LaunchException, InterruptedException {
        ListenAddresses where = nodes.gate();
        JobTicket ticket = plan.network().newTicket(where);
        try {
            ControlHub hub = newHub(new NodeListener());
            gate = new ControlAcceptor(ticket, where, (client, link) -> listen(hub, client, link));
            useRelays(hub, ticket, where);
        } catch (IOException e) {
            throw LaunchException.failure("The launcher cannot listen on " + e.getMessage() + ".");
        }
        nodes.start(ticket, gate.addresses(), this);
        SignalHandlers.handle("USR1", () -> requestCheckpoint(VmLogWatcher.LAUNCHER));
    }

    /** For the rank agents' connections. It closes with the job. */
    public ControlHub newHub(ControlHub.Listener listener) {
        ControlHub hub = new ControlHub(plan.nodeCount(), plan.faults(), listener);
        hubs.add(hub);
        return hub;
    }

    /** Not in a job with a debugger, whose breakpoints would hold up the nodes below. */
    public void useRelays(ControlHub hub, JobTicket ticket, ListenAddresses where) {
        if (plan.program().debugging().ports().isEmpty()) {
            hub.useRelays(ticket, where, streams::serve);
        }
    }

    /** A rank agent enters under its rank's complement. */
    private void listen(ControlHub hub, int node, ControlLink link) {
        if (streams.serve(node, link)) {
            return;
        }
        if (node < 0) {
            nodes.serveRankAgent(~node, link);
        } else {
            hub.serve(node, link);
        }
    }

    private final class NodeListener implements ControlHub.Listener {
        @Override
        public void joined(int node, ControlHub.Channel channel) {
            events.add(() -> {
                links.put(node, channel);
                coordinator.connected(node, nodes.layout().wirings().get(node));
            });
        }

        @Override
        public void received(int node, ControlMessage message) {
            if (message.kind() == ControlMessage.Kind.COUNTED) {
                Objects.requireNonNull(profiler).received(node, message);
            } else if (message.kind() == ControlMessage.Kind.TALLY) {
                if (tasks != null) {
                    tasks.received(node, TaskTally.of(message.texts()));
                }
            } else if (!dumps.received(message) && !inquest.received(message)) {
                events.add(() -> coordinator.received(node, message));
            }
        }

        /** A node does not outlive its link, and the end of its process is the event. */
        @Override
        public void left(int node) {
            excuseFromProfile(node);
        }

        @Override
        public void silent(int node) {
            events.add(() -> coordinator.silent(node));
        }
    }

    private int handleEvents() throws LaunchException, InterruptedException {
        long begun = System.nanoTime();
        while (status == null && !started) {
            long left = plan.startTimeout().toMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - begun);
            Runnable event = events.poll(left, TimeUnit.MILLISECONDS);
            if (awaitsDebugger()) {
                begun = System.nanoTime();
            } else if (event == null) {
                throw LaunchException.failure("The job did not start within " + DurationText.format(plan.startTimeout())
                        + ": no word from " + nodes.describeLate(coordinator.awaited())
                        + ". If it is only slow, raise --start-timeout.");
            }
            if (event != null) {
                event.run();
            }
        }
        long tick = TimeUnit.MILLISECONDS.toNanos(
                Math.min(LONGEST_TICK_MILLIS, plan.faults().beatMillis()));
        for (long last = System.nanoTime(); status == null; ) {
            Runnable event = events.poll(last + tick - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (event != null) {
                event.run();
            }
            long now = System.nanoTime();
            if (now - last >= tick) {
                // A longer gap is this process's own pause, as under Ctrl-Z, and the nodes are not to blame for it.
                coordinator.tick(TimeUnit.NANOSECONDS.toMillis(Math.min(now - last, 2 * tick)));
                last = now;
            }
        }
        return status;
    }

    /** The start's time-out begins anew until each node of {@code --debug} has been let run. */
    private boolean awaitsDebugger() {
        for (int node : plan.program().debugging().ports().keySet()) {
            if (nodes.hasProcess(node) && !links.containsKey(node)) {
                return true;
            }
        }
        return false;
    }

    private String explain(NodeDeath end) throws InterruptedException {
        DeathMessage obituary = DeathMessage.of(end, plan, nodes);
        if (!started) {
            return obituary.fact() + " while starting." + obituary.advice();
        }
        Map<Integer, ControlHub.Channel> survivors = new HashMap<>(links);
        survivors.keySet().removeAll(gone);
        survivors.remove(end.node());
        String call = inquest.callTo(end.node(), survivors.values());
        return obituary.fact() + (call == null ? "" : " during " + call) + ", so the job has ended."
                + obituary.advice();
    }

    private void endNodes() throws InterruptedException {
        nodes.end();
        streams.close(this::isSignalled);
        closeGate();
        hubs.forEach(ControlHub::close);
    }

    private void closeGate() {
        if (gate != null) {
            gate.close();
        }
    }

    @Override
    public void send(int node, ControlMessage message) {
        ControlHub.Channel link = links.get(node);
        if (link != null) {
            link.send(message);
        }
    }

    @Override
    public boolean wasHeard(int node) {
        ControlHub.Channel link = links.get(node);
        return link != null && link.wasHeard();
    }

    @Override
    public void beat(int node) {
        Objects.requireNonNull(links.get(node)).beat();
    }

    @Override
    public boolean isRelayedBy(int node, int relay) {
        return Objects.requireNonNull(links.get(node)).isRelayedBy(relay);
    }

    @Override
    public void started(List<String> addresses) {
        started = true;
        announceCheckpointRequests();
        dumps.jobStarted(Map.copyOf(links));
        if (plan.profile() != null) {
            profiler = new ProfileCollector(plan.profile(), plan.program().mainClass(), Map.copyOf(links));
            profiler.start();
        }
        if (tasks != null) {
            display = new ProgressDisplay(
                    tasks::line,
                    line -> events.add(
                            () -> send(0, new ControlMessage(ControlMessage.Kind.STATUS, 0, List.of(line)))));
        }
        closeGate();
        for (int node = 0; node < addresses.size() && plan.verbose(); node++) {
            String address = addresses.get(node);
            LauncherMessages.report(
                    "node " + nodes.describe(node) + (address.isEmpty() ? " is alone" : " listens on " + address));
        }
        if (plan.verbose() && addresses.size() > 1) {
            LauncherMessages.report("calls go by " + nodes.layout().reason());
        }
    }

    @Override
    public void reportNoSharedMemory(int node, String reason) {
        if (plan.verbose() || plan.network().transport().equals("shm")) {
            LauncherMessages.report("Node " + nodes.describe(node) + " falls back from shm to tcp: " + reason + ".");
        }
    }

    @Override
    public void reportFailure(String reason) {
        lastLine = reason;
    }

    @Override
    public void reportDeath(NodeDeath end) {
        death = end;
        excuseFromProfile(end.node());
    }

    @Override
    public String removeDeadNode(NodeDeath end) {
        gone.add(end.node());
        nodes.kill(end.node());
        if (tasks != null) {
            tasks.lost(end.node());
        }
        Objects.requireNonNull(links.get(end.node())).close();
        DeathMessage obituary = DeathMessage.of(end, plan, nodes);
        bulletins.post(obituary.fact() + ". The job goes on without it." + obituary.advice());
        return obituary.fact();
    }

    @Override
    public void lastCall() {
        if (profiler != null) {
            profiler.close();
        }
    }

    @Override
    public void finish(int jobStatus) {
        status = jobStatus;
    }
}
