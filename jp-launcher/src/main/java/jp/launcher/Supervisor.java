package jp.launcher;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import jp.internal.job.Coordinator;
import jp.internal.job.Gate;
import jp.internal.job.Link;
import jp.internal.job.Message;
import jp.internal.job.Ticket;
import org.jspecify.annotations.Nullable;

/**
 * Runs one job on this host: it starts the nodes, and turns what they say and do into the {@link Coordinator}'s events.
 * Other threads only queue events; the thread in {@link #run} handles them all.
 */
final class Supervisor implements Coordinator.Actions {
    private static final Map<Integer, String> SIGNALS =
            Map.of(1, "SIGHUP", 2, "SIGINT", 3, "SIGQUIT", 6, "SIGABRT", 9, "SIGKILL", 11, "SIGSEGV", 15, "SIGTERM");

    /** Ctrl-C reaches the nodes and the launcher at once, but the launcher's hook may be the last to start. */
    private static final long SIGNAL_DELAY_MILLIS = 200;

    private final JobPlan plan;
    private final Coordinator coordinator;
    private final Dumps dumps;
    private final VmLogs vmLogs;
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final List<Process> processes = new ArrayList<>();
    private final Map<Integer, Link> links = new HashMap<>();
    private final CountDownLatch signalled = new CountDownLatch(1);
    private final CountDownLatch over = new CountDownLatch(1);

    private boolean started;
    private @Nullable Gate gate;
    private @Nullable Integer status;
    private @Nullable String death;

    Supervisor(JobPlan plan) {
        this.plan = plan;
        coordinator = new Coordinator(plan.nodeCount(), this);
        dumps = new Dumps(plan.nodeCount());
        vmLogs = new VmLogs(plan.jvmOptions(), dumps);
    }

    /** Returns the job's exit status, once all its processes have ended. */
    int run() throws LaunchException, InterruptedException {
        NodeCommand command = new NodeCommand(plan);
        command.checkJvmOptions(plan.startTimeout());
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "stop"));
        try {
            int jobStatus;
            try {
                startNodes(command);
                jobStatus = handleEvents();
            } finally {
                endNodes();
            }
            if (death != null
                    && !signalled.await(isCatchable(jobStatus) ? SIGNAL_DELAY_MILLIS : 0, TimeUnit.MILLISECONDS)) {
                Main.report(death);
            }
            return jobStatus;
        } finally {
            over.countDown();
        }
    }

    private static boolean isCatchable(int status) {
        return List.of(1, 2, 15).contains(status - Coordinator.SIGNALLED);
    }

    /** The launcher's shutdown hook. Like {@code java}, it waits for the program's hooks however long they take. */
    private void stop() {
        signalled.countDown();
        events.add(coordinator::stop);
        try {
            over.await();
        } catch (InterruptedException e) {
            // The launcher ends now, and the nodes with it.
        }
    }

    private void startNodes(NodeCommand command) throws LaunchException {
        try {
            Ticket ticket = Ticket.random();
            gate = new Gate(ticket, this::listen);
            vmLogs.create(plan.nodeCount());
            for (int node = 0; node < plan.nodeCount(); node++) {
                Process process = command.start(node, gate.port(), ticket, vmLogs.wrapperOf(node));
                processes.add(process);
                watch(node, process);
            }
            vmLogs.start();
        } catch (IOException e) {
            throw LaunchException.failure("Could not start node " + processes.size() + ": " + e.getMessage());
        }
    }

    private void watch(int node, Process process) {
        Thread watcher = new Thread(
                () -> {
                    try {
                        int nodeStatus = process.waitFor();
                        events.add(() -> coordinator.ended(node, nodeStatus));
                    } catch (InterruptedException e) {
                        throw new AssertionError("Nothing interrupts this thread", e);
                    }
                },
                "watch");
        watcher.setDaemon(true);
        watcher.start();
    }

    private void listen(int node, Link link) {
        events.add(() -> {
            links.put(node, link);
            coordinator.connected(node);
        });
        try {
            while (true) {
                Message message = link.receive();
                if (!dumps.received(message)) {
                    events.add(() -> coordinator.received(node, message));
                }
            }
        } catch (IOException e) {
            // A node does not outlive its link, and the end of its process is the event.
            link.close();
        }
    }

    private int handleEvents() throws LaunchException, InterruptedException {
        long begun = System.nanoTime();
        while (status == null) {
            long left = plan.startTimeout().toMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - begun);
            Runnable event = started ? events.take() : events.poll(left, TimeUnit.MILLISECONDS);
            if (event == null) {
                String late =
                        coordinator.awaited().stream().mapToObj(this::describe).collect(Collectors.joining(", "));
                throw LaunchException.failure("The job did not start within " + DurationText.format(plan.startTimeout())
                        + ": no word from node " + late + ". If it is only slow, raise --start-timeout.");
            }
            event.run();
        }
        return status;
    }

    private void endNodes() throws InterruptedException {
        // Node 0 is killed first: it holds the terminal, and must not print what the others' going causes.
        for (Process process : processes) {
            process.destroyForcibly();
        }
        for (Process process : processes) {
            process.waitFor();
        }
        vmLogs.finish();
        closeGate();
    }

    private void closeGate() {
        if (gate != null) {
            gate.close();
        }
    }

    private String describe(int node) {
        return node + " (pid " + processes.get(node).pid() + ")";
    }

    @Override
    public void send(int node, Message message) {
        Link link = links.get(node);
        if (link != null) {
            link.send(message);
        }
    }

    @Override
    public void started(List<String> addresses) {
        started = true;
        dumps.jobStarted(Map.copyOf(links));
        closeGate();
        for (int node = 0; node < addresses.size() && plan.verbose(); node++) {
            String address = addresses.get(node);
            Main.report("node " + describe(node) + (address.isEmpty() ? " is alone" : " listens on " + address));
        }
    }

    @Override
    public void reportFailure(String reason) {
        death = reason;
    }

    @Override
    public void reportDeath(int node, int nodeStatus, boolean whileStarting) {
        int signal = nodeStatus - Coordinator.SIGNALLED;
        String how = SIGNALS.containsKey(signal)
                ? "was ended by signal " + signal + " (" + SIGNALS.get(signal) + ")"
                : "ended with status " + nodeStatus;
        death = "Node " + describe(node) + " " + how + (whileStarting ? " while starting." : ", so the job has ended.");
    }

    @Override
    public void finish(int jobStatus) {
        status = jobStatus;
    }
}
