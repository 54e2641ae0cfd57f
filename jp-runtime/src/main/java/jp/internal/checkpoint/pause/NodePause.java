package jp.internal.checkpoint.pause;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jp.internal.async.AsyncNode;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.cluster.NodeLocal;
import karmi.reference.spi.OpenCalls;
import org.jspecify.annotations.Nullable;

/** One node's part in a {@link JobPause}. It suspends only threads that are waiting, and at once resumes one that has gone on. */
final class NodePause {
    /** A thread that has used more since the last look has done more than wake and wait again. */
    private static final long IDLE_CPU_NANOS = 300_000;

    /** Linux keeps so many bytes of a thread's name. */
    private static final int NAME_LENGTH = 15;

    static final NodeLocal<NodePause> OF_NODE = new NodeLocal<>() {
        @Override
        protected NodePause create(Job job) {
            return new NodePause(job);
        }
    };

    /** Which threads a look suspends. Each includes those before. */
    enum Hold {
        /** Nothing but their time can wake them, so nobody is kept waiting. */
        SLEEPERS,
        TIMED_WAITERS,
        /** Only if none on the node is running. */
        ALL
    }

    /**
     * A thread that is running, or waits for a reply.
     *
     * @param logical the name of its logical thread
     * @param place its innermost frame of the program's, if any
     */
    record Busy(
            String logical,
            String name,
            int node,
            boolean beganHere,
            boolean running,
            @Nullable String place) {}

    /**
     * @param blocked the logical threads that wait for something other than a reply
     * @param unfinished the weight of the asynchronous calls and tasks that were started here
     * @param holdsAsynchronous whether a waiting thread of the program's is in such a call or task
     */
    record Report(List<Busy> busy, Set<String> blocked, long unfinished, boolean holdsAsynchronous) {}

    /**
     * A suspended thread.
     *
     * @param stays whether it stays so until the pause ends
     */
    private record Held(boolean stays, boolean timed, long cpuNanos) {}

    private final Job job;
    private final ThreadMXBean jvm = ManagementFactory.getThreadMXBean();

    private final Map<Thread, Held> held = new HashMap<>();

    /** Those that an earlier look has suspended. Their waits may have ended since. */
    private final Set<Thread> settled = new HashSet<>();

    private Map<Thread, Long> cpuAtLastLook = new HashMap<>();

    private NodePause(Job job) {
        this.job = job;
    }

    @SuppressWarnings("deprecation") // threadId() needs JDK 19.
    private static long idOf(Thread thread) {
        return thread.getId();
    }

    private List<ThreadActivity> sample(Thread[] threads) {
        ThreadInfo[] infos =
                jvm.getThreadInfo(Stream.of(threads).mapToLong(NodePause::idOf).toArray(), Integer.MAX_VALUE);
        List<ThreadActivity> all = new ArrayList<>();
        for (int i = 0; i < threads.length; i++) {
            if (infos[i] != null && !threads[i].equals(Thread.currentThread())) {
                all.add(new ThreadActivity(threads[i], infos[i]));
            }
        }
        return all;
    }

    synchronized Report look(Hold hold) {
        // Setting it up takes time, and locks that a suspended thread might have.
        boolean unused = ThreadSuspension.isAvailable();
        Set<String> ready = namesOfReadyThreads();
        Thread[] threads = JobThread.all();
        List<ThreadActivity> all = sample(threads);
        Set<Thread> running = running(all);
        Map<Thread, Long> cpu = new HashMap<>();
        for (ThreadActivity one : all) {
            if (!held.containsKey(one.thread) && !staysHeld(one, hold) && (one.isOfProgram() || one.isAsynchronous())) {
                long now = jvm.getThreadCpuTime(idOf(one.thread));
                cpu.put(one.thread, now);
                boolean worked = hold == Hold.ALL && now - cpuAtLastLook.getOrDefault(one.thread, 0L) > IDLE_CPU_NANOS;
                if (worked || ready.contains(nativeName(one.thread.getName()))) {
                    running.add(one.thread);
                }
            }
        }
        cpuAtLastLook = cpu;
        boolean holdAll =
                hold == Hold.ALL && all.stream().noneMatch(one -> matters(one) && running.contains(one.thread));
        List<Thread> fresh = new ArrayList<>();
        for (ThreadActivity one : all) {
            boolean wanted = holdAll || (staysHeld(one, hold) && !running.contains(one.thread));
            if (wanted && one.isOfProgram() && !held.containsKey(one.thread)) {
                ThreadSuspension.setSuspended(one.thread, true);
                held.put(
                        one.thread,
                        new Held(staysHeld(one, hold), one.isInTimedWait(), jvm.getThreadCpuTime(idOf(one.thread))));
                fresh.add(one.thread);
            }
        }
        if (!fresh.isEmpty()) {
            all = sample(threads);
            running.addAll(running(all));
            for (ThreadActivity one : all) {
                if (fresh.contains(one.thread)
                        && (running.contains(one.thread) || !(holdAll || staysHeld(one, hold)))) {
                    ThreadSuspension.setSuspended(one.thread, false);
                    held.remove(one.thread);
                } else if (holdAll && one.isOfProgram() && !held.containsKey(one.thread)) {
                    running.add(one.thread);
                }
            }
        }
        return report(all, running);
    }

    private List<OpenCalls> openCalls() {
        return job.nodeCount() > 1 ? job.endpoint().control().openCalls() : List.of();
    }

    private static boolean isVirtual(Thread thread) {
        return thread.getClass().getName().equals("java.lang.VirtualThread");
    }

    private static boolean matters(ThreadActivity one) {
        return one.isOfProgram() || one.isAsynchronous();
    }

    private static boolean staysHeld(ThreadActivity one, Hold hold) {
        return hold == Hold.TIMED_WAITERS ? one.isInTimedWait() : one.isSleeping();
    }

    /** A thread that waits for a monitor is only blocked if the program has that. A held one stays where it was found. */
    private Set<Thread> running(List<ThreadActivity> all) {
        Set<Long> ofProgram = new HashSet<>();
        all.stream().filter(ThreadActivity::isOfProgram).forEach(one -> ofProgram.add(idOf(one.thread)));
        Set<Thread> running = new HashSet<>();
        for (ThreadActivity one : all) {
            boolean entering = one.info.getThreadState() == Thread.State.BLOCKED;
            if (!one.isWaiting()
                    || (entering && !ofProgram.contains(one.info.getLockOwnerId()) && !holdsForOthers(all, one))) {
                running.add(one.thread);
            }
        }
        for (OpenCalls open : openCalls()) {
            // A virtual thread that waits for a reply may keep its carrier, whose name ends its own text.
            StackTraceElement[] stack =
                    isVirtual(open.thread()) ? open.thread().getStackTrace() : new StackTraceElement[0];
            if (stack.length > 0 && ThreadActivity.isNativeWait(stack[0])) {
                String text = open.thread().toString();
                running.removeIf(carrier -> text.endsWith("@" + carrier.getName()));
            }
        }
        running.removeAll(settled);
        return running;
    }

    /** Whether the monitor's owner stands for a thread on another node that is in a {@code synchronized} block. */
    private static boolean holdsForOthers(List<ThreadActivity> all, ThreadActivity waiter) {
        return all.stream().anyMatch(one -> idOf(one.thread) == waiter.info.getLockOwnerId() && one.awaitsMessage());
    }

    private Report report(List<ThreadActivity> all, Set<Thread> running) {
        settled.addAll(held.keySet());
        Map<Thread, OpenCalls> calls = new HashMap<>();
        openCalls().forEach(open -> calls.put(open.thread(), open));
        List<Busy> busy = new ArrayList<>();
        Set<String> blocked = new HashSet<>();
        boolean holdsAsynchronous = false;
        for (ThreadActivity one : all) {
            OpenCalls open = calls.get(one.thread);
            String logical = open != null ? open.name() : job.node() + "/" + idOf(one.thread);
            boolean runs = running.contains(one.thread);
            if (matters(one) && (runs || one.isCalling())) {
                boolean beganHere = open == null || open.beganHere();
                busy.add(new Busy(logical, one.thread.getName(), job.node(), beganHere, runs, one.place()));
            } else if (open != null && !runs && !one.awaitsMessage()) {
                blocked.add(logical);
            }
            holdsAsynchronous |= one.isOfProgram() && one.isAsynchronous();
        }
        for (OpenCalls open : calls.values()) {
            // The JVM lists no virtual threads. One that runs shows in its carrier, and one that calls shows here.
            boolean calling = open.levels().get(open.levels().size() - 1).callee() != null;
            if (calling && isVirtual(open.thread())) {
                busy.add(new Busy(open.name(), open.thread().toString(), job.node(), true, false, null));
            }
        }
        return new Report(busy, blocked, AsyncNode.of(job).unfinishedWeight(), holdsAsynchronous);
    }

    /** Reports the threads that have come to the program's code since all were held. */
    synchronized Report check() {
        List<ThreadActivity> all = sample(JobThread.all());
        Set<Thread> running = new HashSet<>();
        for (ThreadActivity one : all) {
            Held hold = held.get(one.thread);
            boolean escaped = hold != null
                    && !ThreadSuspension.isAvailable()
                    && (hold.timed ? jvm.getThreadCpuTime(idOf(one.thread)) != hold.cpuNanos : !one.isWaiting());
            if (escaped || (hold == null && one.place() != null && !one.isHousekeeping())) {
                running.add(one.thread);
            }
        }
        // Only a thread that was not really suspended can have ended.
        Report report = report(all, running);
        held.keySet().stream()
                .filter(thread -> !thread.isAlive())
                .forEach(thread -> report.busy.add(new Busy("", thread.getName(), job.node(), false, true, null)));
        return report;
    }

    /** @param all whether the pause ends; otherwise those in timed waits stay */
    synchronized void release(boolean all) {
        held.entrySet().removeIf(entry -> {
            boolean goes = all || !entry.getValue().stays;
            if (goes) {
                ThreadSuspension.setSuspended(entry.getKey(), false);
            }
            return goes;
        });
        settled.retainAll(held.keySet());
        if (all) {
            cpuAtLastLook.clear();
        }
    }

    private static String nativeName(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return new String(bytes, 0, Math.min(bytes.length, NAME_LENGTH), UTF_8);
    }

    /** To the JVM, a thread that has been woken is waiting until it gets a processor. Linux knows better. */
    private static Set<String> namesOfReadyThreads() {
        Set<String> names = new HashSet<>();
        try (Stream<Path> tasks = Files.list(Path.of("/proc/self/task"))) {
            Path own = Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName();
            for (Path task : tasks.filter(other -> !other.endsWith(own)).toList()) {
                String status = statusOf(task);
                int end = status.lastIndexOf(')');
                if (end > 0 && status.startsWith(") R", end)) {
                    names.add(status.substring(status.indexOf('(') + 1, end));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // Other systems rely on the time between two looks.
        }
        return names;
    }

    private static String statusOf(Path task) {
        try {
            return new String(Files.readAllBytes(task.resolve("stat")), UTF_8);
        } catch (IOException ended) {
            return "";
        }
    }
}
