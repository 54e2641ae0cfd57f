package jp.internal.team;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;
import karmi.reference.Endpoint;
import karmi.reference.spi.OpenCalls;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/**
 * Finds out that no thread of the program can ever run again, and so that none will take a team's missing member. Whatever it does
 * not understand, such as a thread that sleeps or reads, counts as one that can.
 *
 * <p>The nodes are not sampled at one instant. But if all threads wait in each of several samples and none has used the processor
 * in between, they all waited at once; and if each call is being served, no request or reply is on its way.
 */
final class StandstillCheck {
    /** Together longer than the runtime pauses before it sends asynchronous calls again. */
    static final long MILLIS_BETWEEN_SAMPLES = 1500;

    private static final int SAMPLES = 3;

    /** A member in {@code sendReceive} wakes now and then, to look at its partner. */
    private static final long NANOS_FOR_LOOKS = 5_000_000;

    private static final Pattern HOUSEKEEPING = Pattern.compile(
            "Reference Handler|Finalizer|Common-Cleaner|Cleaner-\\d+|VirtualThread-unblocker|jp-node|jp-async-keeper");

    private static final Pattern WAITS_FOR_MESSAGE =
            Pattern.compile("karmi.reference.internal.call.WaitLoop|jp.internal.team.step.LinkWait");

    /** Elsewhere in the runtime, a thread may be waiting for the runtime's own work, as for a checkpoint or a move. */
    private static final Pattern WAITS_FOR_PROGRAM = Pattern.compile(
            WAITS_FOR_MESSAGE + "|jp.lang.RemoteThread.*|jp.(sync|gen|internal.(team|monitors|statics|tasks))[.].*");

    private static final RuntimeOperation SAMPLE = RuntimeOperation.ofStatic(
            StandstillCheck.class, "sample", args -> sample(args.job()).toArray(new ThreadState[0]));

    /**
     * One Java thread.
     *
     * @param name the same in each sample
     * @param logicalThread the same on all nodes
     * @param housekeeping whether the JVM or the runtime has started that logical thread here, for its own ends
     * @param openCalls the calls that it waits for, less those that it serves
     * @param slackNanos how much processor time it may use without getting anywhere
     */
    private record ThreadState(
            String name,
            String logicalThread,
            boolean housekeeping,
            boolean runsProgram,
            boolean waits,
            int openCalls,
            long cpuNanos,
            long slackNanos) {}

    private final Job job;
    private Map<String, Long> cpuNanos = Map.of();
    private int quietSamples;

    StandstillCheck(Job job) {
        this.job = job;
    }

    /** Takes another sample, and returns whether that completes the proof. */
    boolean holds() {
        List<ThreadState> threads;
        try {
            // A busy thread here spares the other nodes the question.
            threads = sample(job).stream().anyMatch(thread -> thread.runsProgram && !thread.waits) ? null : ofProgram();
        } catch (RuntimeException | Error e) {
            // Some node is short of memory, threads or descriptors.
            threads = null;
        }
        if (threads == null
                || !threads.stream().allMatch(ThreadState::waits)
                || threads.stream().mapToInt(ThreadState::openCalls).sum() != 0) {
            quietSamples = 0;
            return false;
        }
        quietSamples = threads.stream().allMatch(this::hasRested) ? quietSamples + 1 : 1;
        cpuNanos = threads.stream().collect(Collectors.toMap(ThreadState::name, ThreadState::cpuNanos));
        return quietSamples >= SAMPLES;
    }

    /** Whether all threads waited in the last sample. */
    boolean isLikely() {
        return quietSamples > 0;
    }

    private boolean hasRested(ThreadState thread) {
        Long before = cpuNanos.get(thread.name);
        return before != null && thread.cpuNanos - before <= thread.slackNanos;
    }

    private List<ThreadState> ofProgram() {
        List<ThreadState> all = new ArrayList<>();
        for (NodeAnswer answer : Broadcast.gather(job, SAMPLE)) {
            if (answer.get() instanceof ThreadState[] ofNode) {
                all.addAll(List.of(ofNode));
            }
        }
        Set<String> ignored = all.stream()
                .filter(ThreadState::housekeeping)
                .map(ThreadState::logicalThread)
                .collect(Collectors.toSet());
        all.stream().filter(ThreadState::runsProgram).forEach(thread -> ignored.remove(thread.logicalThread));
        all.removeIf(thread -> ignored.contains(thread.logicalThread));
        return all;
    }

    private static List<ThreadState> sample(Job job) {
        Map<Thread, StackTraceElement[]> stacks = new HashMap<>(Thread.getAllStackTraces());
        Map<Thread, OpenCalls> calls = new HashMap<>();
        for (OpenCalls open : job.nodeCount() > 1 ? job.endpoint().control().openCalls() : List.<OpenCalls>of()) {
            calls.put(open.thread(), open);
            // The JVM lists no virtual threads. One that runs or sleeps shows in the threads of its scheduler.
            stacks.computeIfAbsent(open.thread(), Thread::getStackTrace);
        }
        stacks.remove(Thread.currentThread());
        Map<Thread, List<MemberStatus>> members = MemberStatus.all(job);
        List<ThreadState> threads = new ArrayList<>();
        stacks.forEach((thread, stack) -> {
            if (stack.length > 0) {
                boolean looks = members.getOrDefault(thread, List.of()).stream().anyMatch(own -> own.partner() >= 0);
                threads.add(activityOf(job, thread, stack, calls.get(thread), looks));
            }
        });
        return threads;
    }

    @SuppressWarnings("deprecation") // threadId() needs JDK 19.
    private static ThreadState activityOf(
            Job job, Thread thread, StackTraceElement[] stack, @Nullable OpenCalls open, boolean looks) {
        String name = job.node() + "/" + thread.getId();
        int openCalls = 0;
        if (open != null) {
            long made = open.levels().stream()
                    .filter(level -> level.callee() != null)
                    .count();
            long answered = Stream.of(stack).filter(OpenCalls::isHolding).count();
            openCalls = (int) (made + answered) - (open.levels().size() - 1);
        }
        boolean runsProgram =
                Stream.of(stack).anyMatch(frame -> !isOfJdk(frame) && !ProductClasses.has(frame.getClassName()))
                        || (openCalls > 0 && thread.getName().startsWith("jp-async-sender"));
        boolean housekeeping = (open == null || open.beganHere())
                && (thread instanceof JobThread
                        || Endpoint.isOwnThread(thread)
                        || HOUSEKEEPING.matcher(thread.getName()).matches());
        boolean virtual = thread.getClass().getName().equals("java.lang.VirtualThread");
        long cpuNanos = virtual ? 0 : ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
        boolean waits = cpuNanos >= 0
                && waits(
                        thread,
                        stack,
                        !runsProgram && (open == null || open.levels().size() == 1));
        return new ThreadState(
                name,
                open == null ? name : open.name(),
                housekeeping,
                runsProgram,
                waits,
                openCalls,
                cpuNanos,
                looks ? NANOS_FOR_LOOKS : 0);
    }

    /**
     * Whether only another thread of the program can make it go on.
     *
     * @param idle whether it neither runs the program's code nor serves a call. It may then have a time-out, after which it only ends.
     */
    private static boolean waits(Thread thread, StackTraceElement[] stack, boolean idle) {
        String caller = Stream.of(stack)
                .filter(frame -> !isOfJdk(frame) && !frame.getClassName().startsWith("karmi.transport."))
                .map(StackTraceElement::getClassName)
                .findFirst()
                .orElse("");
        return switch (thread.getState()) {
            case WAITING, BLOCKED ->
                idle
                        || !ProductClasses.has(caller)
                        || WAITS_FOR_PROGRAM.matcher(caller).matches();
            case TIMED_WAITING ->
                caller.startsWith("jp.internal.team.")
                        || awaitsPool(stack)
                        || (idle && (!caller.isEmpty() || isIdleInJdkPool(stack)));
            default -> WAITS_FOR_MESSAGE.matcher(caller).matches() && isOfJdk(stack[0]) && stack[0].isNativeMethod();
        };
    }

    /** The JDK offers no such wait without a time-out, so programs give it hours or days. */
    private static boolean awaitsPool(StackTraceElement[] stack) {
        return Stream.of(stack)
                .takeWhile(frame -> isOfJdk(frame) || ProductClasses.has(frame.getClassName()))
                .anyMatch(frame -> frame.getMethodName().equals("awaitTermination"));
    }

    private static boolean isIdleInJdkPool(StackTraceElement[] stack) {
        List<String> methods = Stream.of(stack)
                .map(frame -> frame.getClassName().replace("java.util.concurrent.", "") + "." + frame.getMethodName())
                .toList();
        return methods.contains("ForkJoinPool.awaitWork")
                || (methods.contains("ThreadPoolExecutor.getTask")
                        && methods.stream().noneMatch(method -> method.contains("Delay")));
    }

    private static boolean isOfJdk(StackTraceElement frame) {
        String module = frame.getModuleName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }
}
