package jp.internal.dump;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The text of a dump. The deadlocks come last, where a terminal still shows them. */
final class DumpFormatter {
    private final StringBuilder text = new StringBuilder();
    private final Map<String, LogicalThreadSample> threads;

    private DumpFormatter(Map<String, LogicalThreadSample> threads) {
        this.threads = threads;
    }

    /** @param gaps a sentence for each node that is missing */
    static String of(
            String heading, Map<String, LogicalThreadSample> threads, List<List<String>> rings, List<String> gaps) {
        DumpFormatter report = new DumpFormatter(threads);
        report.line(heading);
        Set<String> blockers = new HashSet<>();
        for (LogicalThreadSample thread : threads.values()) {
            ThreadWait wait = thread.awaited();
            if (wait != null && wait.blocker() != null && thread.isOfInterest()) {
                blockers.add(wait.blocker());
            }
        }
        threads.forEach((name, thread) -> {
            // With all nodes present, a thread without an origin began or ended between their samples.
            boolean passing = thread.origin == null && gaps.isEmpty();
            if ((thread.isOfInterest() && !passing) || blockers.contains(name)) {
                report.thread(thread);
            }
        });
        rings.forEach(report::deadlock);
        report.line("");
        gaps.forEach(report::line);
        report.line("End of the thread dump: " + (rings.isEmpty() ? "no deadlock" : count(rings.size(), "deadlock"))
                + " found.");
        return report.text.toString();
    }

    static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private void thread(LogicalThreadSample thread) {
        line("");
        line(thread.title() + traits(thread) + ": " + state(thread));
        ThreadWait wait = thread.awaited();
        if (wait != null) {
            line("    - waiting " + describe(wait));
        }
        int deeper = -1;
        for (StackPart part : thread.parts) {
            if (deeper > part.depth() + 1 && part.callee() != null && !isAt(thread, deeper, part.callee())) {
                line("  on " + part.callee());
                line("    (unknown)");
            }
            deeper = part.depth();
            if (!part.frames().isEmpty()) {
                line("  on node " + part.node());
            }
            for (DumpFrame frame : part.frames()) {
                line("    at " + frame);
                frame.locked().forEach(lock -> line("    - locked " + lock));
            }
        }
        thread.held.stream().distinct().forEach(lock -> line("  holds " + lock));
    }

    /** A call that a serialization hook makes skips a depth too, with no part missing. */
    private static boolean isAt(LogicalThreadSample thread, int depth, String node) {
        return thread.parts.stream().anyMatch(part -> part.depth() == depth && node.equals("node " + part.node()));
    }

    private static String traits(LogicalThreadSample thread) {
        ThreadSample origin = thread.origin;
        return origin == null
                ? ""
                : origin.kind() == ThreadSample.Kind.VIRTUAL ? ", virtual" : origin.daemon() ? ", daemon" : "";
    }

    private static String state(LogicalThreadSample thread) {
        if (thread.isSeen()) {
            return thread.innermost.state() + " on node " + thread.innermost.node();
        }
        if (thread.parts.isEmpty()) {
            return "place unknown";
        }
        return "in a call to " + Objects.requireNonNullElse(thread.parts.get(0).callee(), "another node");
    }

    private String describe(ThreadWait wait) {
        String what = wait.kind().beforeWhat + wait.what();
        if (wait.blocker() == null) {
            return what;
        }
        LogicalThreadSample blocker = threads.get(wait.blocker());
        return what + wait.kind().beforeBlocker + (blocker == null ? "a thread that is not listed" : blocker.title());
    }

    private void deadlock(List<String> ring) {
        line("");
        line("Deadlock of " + count(ring.size(), "thread") + ":");
        for (String name : ring) {
            LogicalThreadSample thread = Objects.requireNonNull(threads.get(name));
            line("  " + thread.title() + " waits " + describe(Objects.requireNonNull(thread.awaited())));
            thread.parts.stream()
                    .flatMap(part -> part.frames().stream()
                            .filter(DumpFrame::isSource)
                            .map(frame -> "    at " + frame + " on node " + part.node()))
                    .findFirst()
                    .ifPresent(this::line);
        }
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
