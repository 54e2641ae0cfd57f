package jp.launcher.internal.supervision;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.process.VmLogWatcher;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;
import org.jspecify.annotations.Nullable;

/** Turns the {@code SIGQUIT}s that the job's processes get into thread dumps, which a node takes and this prints. */
public final class DumpRequests {
    private static final int SECONDS_TO_BEGIN = 2;
    private static final int SECONDS_TO_FINISH = 30;
    private static final int MOST_NODES_ASKED = 4;

    private final int nodeCount;
    private final BlockingQueue<ControlMessage> answers = new LinkedBlockingQueue<>();
    private volatile Map<Integer, ControlSender> links = Map.of();

    private final SignalMerger signals = new SignalMerger();
    private long request;

    DumpRequests(int nodeCount) {
        this.nodeCount = nodeCount;
    }

    /** The same for a rank's agent. */
    public static int rankAgentOf(int node) {
        return VmLogWatcher.LAUNCHER - 1 - node;
    }

    void jobStarted(Map<Integer, ControlSender> nodes) {
        links = nodes;
    }

    /** Returns whether the message was about a dump. Any thread may call this. */
    boolean received(ControlMessage message) {
        return (message.kind() == Kind.DUMPING || message.kind() == Kind.DUMPED) && answers.add(message);
    }

    /** Prints a dump, unless this is another process's share of the last signal: Ctrl-\ reaches them all. */
    public synchronized void signalled(int process) throws InterruptedException {
        if (signals.isNew(process)) {
            print(Math.max(0, process));
        }
        signals.handled(process);
    }

    private void print(int firstNode) throws InterruptedException {
        if (links.isEmpty()) {
            LauncherMessages.report("There is no thread dump yet: the job is still starting.");
            return;
        }
        List<Integer> asked = new ArrayList<>();
        while (asked.size() < Math.min(nodeCount, MOST_NODES_ASKED)) {
            int node = (firstNode + asked.size()) % nodeCount;
            asked.add(node);
            Objects.requireNonNull(links.get(node)).send(new ControlMessage(Kind.DUMP, ++request, List.of()));
            ControlMessage dump = await(SECONDS_TO_BEGIN) == null ? null : await(SECONDS_TO_FINISH);
            if (dump != null) {
                System.err.print(String.join("", dump.texts()));
                return;
            }
        }
        LauncherMessages.report("There is no thread dump: no answer from node "
                + asked.stream().map(String::valueOf).collect(Collectors.joining(", ")) + ".");
    }

    /** The next answer to the latest request. A node that was stopped may yet answer an earlier one. */
    private @Nullable ControlMessage await(int seconds) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        ControlMessage answer;
        do {
            answer = answers.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } while (answer != null && answer.number() != request);
        return answer;
    }
}
