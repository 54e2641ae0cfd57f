package jp.internal.node;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import jp.internal.cluster.CheckpointRequest;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobFailure;
import jp.internal.cluster.JobThread;
import jp.internal.defaults.JobDefaults;
import jp.internal.recovery.NodeDeathRecovery;
import jp.internal.values.ProgramClasses;
import jp.spi.JobSettings;
import jp.spi.NodeCommandLine;
import jp.spi.control.ControlLink;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlUplink;
import jp.spi.control.FaultPolicy;
import jp.spi.control.JobTicket;
import jp.spi.control.NetworkConfig;
import jp.spi.coordinator.JobCoordinator;
import jp.spi.coordinator.NodeDeath;
import org.jspecify.annotations.Nullable;

/** The main class of every node's JVM. It joins the job, and then does what the {@link JobCoordinator} says. */
public final class NodeMain {

    private static final int TRIES_WITH_FULL_HEAP = 10;
    private static final long PAUSE_WITH_FULL_HEAP_NANOS = 100_000_000;
    private static final long RELAY_LINGER_MILLIS = 1000;

    private final int node;
    private final JobTicket ticket;
    private final ControlUplink control;
    private final AddressBook addresses;
    private final FinalShutdownHook lastHook;
    private final Semaphore probes = new Semaphore(0);
    private final NodeExceptionHandler uncaught = new NodeExceptionHandler();

    private @Nullable MainThread main;
    private @Nullable OutputGate output;
    private @Nullable NodeDeathRecovery recovery;
    private @Nullable ProfileResponder profile;
    private @Nullable ProgressReporter progress;
    private long orphanMillis;

    private NodeMain(int node, JobTicket ticket, ControlUplink control) {
        this.node = node;
        this.ticket = ticket;
        this.control = control;
        addresses = new AddressBook(control);
        lastHook = new FinalShutdownHook(control);
        JobFailure.reportTo(control);
    }

    public static void main(String[] args) {
        Thread.currentThread().setName("jp-node");
        prepareReadingJars();
        NodeCommandLine line = NodeCommandLine.parse(args);
        JobTicket ticket = JobTicket.parse(System.getenv(JobTicket.VARIABLE));
        try {
            ControlLink link = ticket.enter(List.of(line.launcher()), line.node());
            NodeMain node = new NodeMain(line.node(), ticket, new ControlUplink(ticket, line.node(), link));
            node.live(
                    line.tagOutput(), line.mainClass(), Arrays.copyOfRange(args, NodeCommandLine.LENGTH, args.length));
        } catch (IOException e) {
            haltWithLauncher();
        }
    }

    /**
     * With a class-data archive, the first class may be read from a jar very late, even at the end of a stack. An overflow in
     * the initializers of these two would leave the JVM unable to read any other.
     */
    private static void prepareReadingJars() {
        new CRC32().reset();
        new Inflater().end();
    }

    /** The launcher is gone, as after {@code kill -9}. The whole job goes the same way, without shutdown hooks. */
    private static void haltWithLauncher() {
        Runtime.getRuntime().halt(NodeDeath.STATUS_WITHOUT_LAUNCHER);
    }

    private void live(boolean tagged, String mainClass, String[] arguments) throws IOException {
        ProgramClasses.startAt(mainClass);
        NodeEndpoint network;
        try {
            JobSettings.check();
            if (node == 0 && JobSettings.INPUT_SPENT.orElse(false)) {
                System.setIn(new SpentInput());
            }
            ManifestAgent.start();
            if (node == 0) {
                main = new MainThread(MainTask.of(MainMethod.of(mainClass), arguments));
            }
            network = join(tagged);
        } catch (NodeStartException e) {
            failToStart(e.status, String.valueOf(e.getMessage()));
            return;
        } catch (IOException | UncheckedIOException e) {
            failToStart("Node " + node + " could not start: " + e.getMessage());
            return;
        } catch (IllegalArgumentException e) {
            failToStart("Node " + node + " could not start: " + e.getMessage() + ".");
            return;
        } catch (RuntimeException | LinkageError e) {
            failToStart("Node " + node + " could not start: " + e);
            return;
        }
        new JobThread("jp-control") {
            @Override
            public void run() {
                obey(network);
            }
        }.start();
        answerProbes(new IdleWatcher(network));
    }

    private void failToStart(String reason) throws IOException {
        failToStart(ControlMessage.FAILURE_STATUS, reason);
    }

    /** No other thread reads the link yet, so this one waits there, and notices the launcher's own death at once. */
    private void failToStart(int status, String reason) throws IOException {
        JobFailure.report(status, reason);
        while (true) {
            control.receive();
        }
    }

    private NodeEndpoint join(boolean tagged) throws IOException, NodeStartException {
        ControlMessage welcome = control.receive();
        int nodeCount = (int) welcome.number();
        FaultPolicy faults = FaultPolicy.of(welcome.texts().subList(1, 1 + FaultPolicy.TEXTS));
        NetworkConfig config = NetworkConfig.of(
                welcome.texts().subList(1 + FaultPolicy.TEXTS, welcome.texts().size()));
        // On one host, the launcher's death always closes the link.
        orphanMillis = config.oneHost() ? 0 : faults.orphanMillis();
        byte[] salt = HexFormat.of().parseHex(welcome.texts().get(0));
        NodeEndpoint network = new NodeEndpoint(node, nodeCount, ticket.secretFor(salt), config, faults, control);
        boolean showsProgress = JobSettings.PROGRESS.orElse(false);
        if (nodeCount > 1 || tagged || showsProgress) {
            output = new OutputGate(node, nodeCount, ticket, salt, config, faults.keepGoing(), tagged, control);
        }
        String gate = output == null ? "" : output.address();
        control.send(new ControlMessage(Kind.ADDRESS, 0, List.of(network.address(), gate, network.shortfall())));
        ControlMessage introduction = control.receive();
        List<String> peers = introduction.texts();
        addresses.add(0, peers.subList(2, peers.size()));
        // Whoever has asked to hear of deaths so far is kept.
        Job job = network.meet(addresses, Job.current().deadNodes());
        if (job != null) {
            job.makeCurrent();
        }
        if (output != null) {
            output.install(
                    Job.current(),
                    (int) introduction.number(),
                    network.inOrder(peers.get(0)),
                    network.inOrder(peers.get(1)));
        }
        if (nodeCount > 1 && Thread.getDefaultUncaughtExceptionHandler() == null) {
            Thread.setDefaultUncaughtExceptionHandler(uncaught);
        }
        JobDefaults.install(Job.current());
        if (Job.PROFILED) {
            profile = ProfileResponder.start(Job.current(), control);
        }
        if (showsProgress) {
            progress = new ProgressReporter(Job.current(), control, output);
            progress.start();
        }
        Runtime.getRuntime().addShutdownHook(lastHook);
        control.send(ControlMessage.of(Kind.READY));
        return network;
    }

    /** Never returns: as a non-daemon thread it keeps the JVM from ending by its own count of threads. */
    private void answerProbes(IdleWatcher watch) {
        // Called once now, since looking the class up needs memory.
        LockSupport.parkNanos(0);
        boolean probed = false;
        int failures = 0;
        while (true) {
            try {
                if (!probed) {
                    probes.acquireUninterruptibly();
                    probed = true;
                }
                control.send(watch.awaitIdle());
                probed = false;
                failures = 0;
            } catch (Error e) {
                // The program has filled the heap, and may yet free it. Loading a class wraps that error in others.
                if (++failures == TRIES_WITH_FULL_HEAP) {
                    uncaught.halt(e);
                }
                LockSupport.parkNanos(PAUSE_WITH_FULL_HEAP_NANOS);
            }
        }
    }

    private void obey(NodeEndpoint network) {
        try {
            for (ControlMessage order = control.receive(); order.kind() != Kind.RELEASE; order = control.receive()) {
                switch (order.kind()) {
                    case RUN -> run();
                    case PROBE -> probed();
                    case FOUND -> addresses.add((int) order.number(), order.texts());
                    case INQUIRE ->
                        control.send(new ControlMessage(
                                Kind.WAITING, 0, WaitingCallFinder.callTo(Job.current(), (int) order.number())));
                    case DEAD ->
                        recovery().died((int) order.number(), order.texts().get(0));
                    case WRITE_OFF -> recovery().writeOff((int) order.number());
                    case DUMP -> DumpResponder.start(Job.current(), control, order.number());
                    case COUNT -> Objects.requireNonNull(profile).ask(order.number());
                    case STATUS ->
                        Objects.requireNonNull(progress).show(order.texts().get(0));
                    case CHECKPOINT -> CheckpointRequest.of(Job.current()).received(order.number());
                    case EXIT -> exit();
                    default -> throw new IllegalStateException("Node " + node + " was sent " + order);
                }
            }
            leave(network);
        } catch (IOException e) {
            haltWithLauncher();
        } catch (RuntimeException | Error e) {
            // Without this thread the job could never end.
            uncaught.halt(e);
        }
    }

    /** The first probe says that the job has started, and that beats follow. */
    private void probed() throws IOException {
        closeGate();
        if (orphanMillis > 0) {
            control.expectBeats(orphanMillis);
            orphanMillis = 0;
        }
        probes.release();
    }

    private NodeDeathRecovery recovery() {
        if (recovery == null) {
            recovery = new NodeDeathRecovery(Job.current(), control);
        }
        return recovery;
    }

    private void closeGate() {
        if (output != null) {
            output.jobStarted();
        }
    }

    private void run() {
        closeGate();
        if (main != null) {
            main.start();
        }
    }

    /** On another thread, because {@code exit} blocks. If the shutdown has begun already, that is all it does. */
    private void exit() {
        int status = main != null && main.threw() ? 1 : 0;
        new JobThread("jp-exit") {
            @Override
            public void run() {
                Runtime.getRuntime().exit(status);
            }
        }.start();
    }

    /** Closes every socket: a JVM takes 300 ms longer to end while a thread is blocked in one. */
    private void leave(NodeEndpoint network) {
        try {
            if (progress != null) {
                progress.report();
            }
            if (output != null) {
                output.close();
            }
            if (node == 0) {
                control.send(ControlMessage.of(Kind.SILENT));
            }
            control.outlastChildren(RELAY_LINGER_MILLIS);
            control.close();
            network.close();
        } finally {
            lastHook.release();
        }
    }
}
