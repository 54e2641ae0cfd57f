package jp.launcher.internal.supervision;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.report.JobProfile;
import jp.launcher.internal.report.ReportFile;
import jp.launcher.internal.report.ReportPage;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;
import jp.spi.profile.ProfileSnapshot;

/**
 * Gathers the nodes' counters and writes the report. It asks every second, so that a node which dies takes little with it,
 * and writes now and then, so that a launcher which is killed does too.
 */
final class ProfileCollector {
    private static final int ROUNDS_TO_A_REPORT = 10;

    /** For the last answers. It starts again with each, so that many nodes on few cores get their time. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** Short, because {@code mpirun} kills its ranks a second after a signal. */
    private static final long INTERIM_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final ReportFile file;
    private final String program;
    private final Map<Integer, ControlSender> links;
    private final long began = System.nanoTime();
    private final Semaphore signals = new Semaphore(0);

    /** Held while the file is written, so that no interim report replaces the last. */
    private final Object writing = new Object();

    // Guarded by this.
    private final Map<Integer, ControlMessage> answers = new HashMap<>();
    private final BitSet asked = new BitSet();
    private final BitSet lost = new BitSet();
    private long request;
    private boolean closed;
    private long elapsedNanos;

    /** Takes the links of all nodes, as {@code main} is about to start. */
    ProfileCollector(ReportFile file, String program, Map<Integer, ControlSender> links) {
        this.file = file;
        this.program = program;
        this.links = links;
    }

    void start() {
        DaemonThreads.start("profile", this::poll);
    }

    private void poll() throws InterruptedException {
        for (int round = 1; ; round++) {
            boolean signalled = signals.tryAcquire(1, TimeUnit.SECONDS);
            boolean due = signalled || round % ROUNDS_TO_A_REPORT == 0;
            synchronized (writing) {
                if (!askAgain(due ? INTERIM_PATIENCE_NANOS : 0)) {
                    return;
                }
                try {
                    if (due) {
                        file.write(ReportPage.of(profile("The job was still running when this was written.")));
                    }
                } catch (IOException ignored) {
                    // If the cause lasts, the last report names it.
                }
            }
        }
    }

    /** Returns false once the job is over. A node that is frozen is asked only once, so no buffer fills. */
    private synchronized boolean askAgain(long patienceNanos) throws InterruptedException {
        if (!closed) {
            ask(false);
            awaitFewerThan(1, patienceNanos);
        }
        return !closed;
    }

    private void ask(boolean all) {
        elapsedNanos = System.nanoTime() - began;
        ControlMessage question = ControlMessage.of(Kind.COUNT, ++request);
        links.forEach((node, link) -> {
            if (!lost.get(node) && (all || !asked.get(node))) {
                asked.set(node);
                link.send(question);
            }
        });
    }

    /** A signal has come, and whatever sent it may not leave the job the time to end. */
    void hurry() {
        signals.release();
    }

    synchronized void received(int node, ControlMessage answer) {
        answers.put(node, answer);
        asked.clear(node);
        notifyAll();
    }

    /** No answer is to be expected of this node. */
    synchronized void lost(int node) {
        lost.set(node);
        notifyAll();
    }

    /** Takes the last counters of the nodes that can still give them. A second time, this does nothing. */
    synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        ask(true);
        try {
            for (int left = awaited(); left > 0 && awaitFewerThan(left, PATIENCE_NANOS); ) {
                left = awaited();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean awaitFewerThan(int nodes, long patienceNanos) throws InterruptedException {
        long deadline = System.nanoTime() + patienceNanos;
        while (awaited() >= nodes && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return awaited() < nodes;
    }

    private int awaited() {
        return (int) links.keySet().stream()
                .filter(node -> !lost.get(node) && !hasAnsweredLatest(node))
                .count();
    }

    private boolean hasAnsweredLatest(int node) {
        ControlMessage answer = answers.get(node);
        return answer != null && answer.number() == request;
    }

    /** Follows {@link #close}. Returns false, having said why, if the report could not be written. */
    boolean write(String outcome) {
        try {
            synchronized (writing) {
                file.write(ReportPage.of(profile(outcome)));
            }
            return true;
        } catch (IOException e) {
            LauncherMessages.report(
                    "The profile could not be written to " + file.path() + ": " + ReportFile.describe(e) + ".");
            return false;
        }
    }

    private JobProfile profile(String outcome) {
        Map<Integer, ControlMessage> latest;
        List<Integer> incomplete = new ArrayList<>();
        Duration elapsed;
        // The threads that listen to the nodes must not wait while their answers are parsed.
        synchronized (this) {
            latest = Map.copyOf(answers);
            elapsed = Duration.ofNanos(elapsedNanos);
            for (int node = 0; node < links.size(); node++) {
                if (closed ? !hasAnsweredLatest(node) : lost.get(node)) {
                    incomplete.add(node);
                }
            }
        }
        List<ProfileSnapshot> nodes = new ArrayList<>();
        for (int node = 0; node < links.size(); node++) {
            ControlMessage answer = latest.get(node);
            nodes.add(answer == null ? ProfileSnapshot.EMPTY : ProfileSnapshot.of(answer.texts()));
        }
        return new JobProfile(program, elapsed, outcome, nodes, incomplete);
    }
}
