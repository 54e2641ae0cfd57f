package jp.internal.checkpoint.pause;

import java.lang.management.ThreadInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import jp.internal.cluster.JobThread;
import karmi.reference.Endpoint;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/** What one Java thread is doing, as its stack shows. */
final class ThreadActivity {
    /** A thread that waits in these is in the middle of a protocol, and may hold a lock that the save needs. */
    private static final List<String> IN_TRANSIT = List.of(
            "java.lang.ClassLoader",
            "jp.internal.caching.",
            "jp.internal.collection.",
            "jp.internal.migration.",
            "jp.internal.objects.ObjectEntry",
            "jp.internal.output.",
            "jp.internal.shared",
            "karmi.reference.internal.cache.",
            "karmi.reference.internal.call.ConnectionPool",
            "karmi.reference.internal.session.",
            "karmi.serial.");

    private static final String AWAITS_REPLY = "karmi.reference.internal.call.WaitLoop";

    /** The JDK's native methods that wait for the world outside. */
    private static final Pattern NATIVE_WAIT =
            Pattern.compile("(epoll|socket)?([wW]ait|[pP]oll|[aA]ccept|[rR]ead|[rR]eceive|kevent).*");

    private static final Pattern SYNCHRONIZERS =
            Pattern.compile("jp\\.sync\\.(QueueState|RemoteLatch|RemoteLock|RemoteCondition)(\\$.*)?");

    private static final Set<String> JVM_GROUPS = Set.of("system", "InnocuousThreadGroup");

    final Thread thread;
    final ThreadInfo info;
    private final List<StackTraceElement> stack;

    /** The innermost frame of the program's, or -1. */
    private final int programFrame;

    /** The frames inside that, or all if there is none. */
    private final List<StackTraceElement> inner;

    ThreadActivity(Thread thread, ThreadInfo info) {
        this.thread = thread;
        this.info = info;
        stack = List.of(info.getStackTrace());
        int depth = 0;
        while (depth < stack.size() && (isJdk(stack.get(depth)) || isProduct(stack.get(depth)))) {
            depth++;
        }
        programFrame = depth < stack.size() ? depth : -1;
        inner = stack.subList(0, depth);
    }

    private static boolean isJdk(StackTraceElement frame) {
        String module = Objects.requireNonNullElse(frame.getModuleName(), "");
        return module.startsWith("java.")
                || module.startsWith("jdk.")
                || frame.getClassName().startsWith("jdk.");
    }

    private static boolean isProduct(StackTraceElement frame) {
        return ProductClasses.has(frame.getClassName());
    }

    private static boolean has(List<StackTraceElement> frames, Predicate<String> className) {
        return frames.stream().map(StackTraceElement::getClassName).anyMatch(className);
    }

    /** Whether it may change the program's state when it goes on: it is in the program's code, or is of a pool or timer of the JDK's. */
    boolean isOfProgram() {
        if (programFrame >= 0 || has(stack, name -> name.startsWith("jp.lang.") || name.startsWith("jp.sync."))) {
            return true;
        }
        ThreadGroup group = thread.getThreadGroup();
        boolean ofRuntime = thread instanceof JobThread
                || Endpoint.isOwnThread(thread)
                || thread.getName().matches("(jp|karmi)-.*")
                || stack.stream().anyMatch(ThreadActivity::isProduct);
        // The runtime's threads are in the JVM's group, and so is a pool's if a static initializer or a hook has
        // started it there.
        boolean ofJvm = group == null
                || (JVM_GROUPS.contains(group.getName()) && !has(stack, name -> name.startsWith("java.util.")));
        return !ofRuntime && !ofJvm && !stack.isEmpty();
    }

    /** Whether it runs, delivers or completes asynchronous calls or tasks. */
    boolean isAsynchronous() {
        return has(stack, name -> name.startsWith("jp.internal.async.") || name.startsWith("jp.internal.tasks."));
    }

    /** Whether it moves an object, for which it may run hooks and {@code hashCode}. */
    boolean isHousekeeping() {
        return has(
                stack, name -> name.startsWith("jp.internal.migration.") || name.startsWith("jp.internal.placement."));
    }

    /** Whether it waits for the reply to a call, or for the next call that it is to serve. */
    boolean awaitsMessage() {
        for (StackTraceElement frame : inner) {
            if (!isJdk(frame) && !frame.getClassName().startsWith("karmi.transport.")) {
                return frame.getClassName().equals(AWAITS_REPLY);
            }
        }
        return false;
    }

    boolean isCalling() {
        return awaitsMessage() && has(stack, name -> name.equals("karmi.reference.internal.call.ClientCall"));
    }

    /** Leaves out whether a lock that it waits for is about to be free. */
    boolean isWaiting() {
        if (stack.isEmpty()
                || has(inner, name -> IN_TRANSIT.stream().anyMatch(name::startsWith))
                || stack.stream().anyMatch(ThreadActivity::isNoPlaceToStop)) {
            return false;
        }
        StackTraceElement top = stack.get(0);
        return switch (info.getThreadState()) {
            case BLOCKED, WAITING -> true;
            // Other calls or tasks may be queued behind one that only takes its time.
            case TIMED_WAITING -> !(isAsynchronous() && waitsByItself());
            default -> isNativeWait(top);
        };
    }

    static boolean isNativeWait(StackTraceElement top) {
        return top.isNativeMethod()
                && isJdk(top)
                && NATIVE_WAIT.matcher(top.getMethodName()).matches()
                && !top.getClassName().matches(".*(RandomAccessFile|FileDispatcher).*");
    }

    /** In an initializer it keeps others from using the class. The carrier of a virtual thread shows nothing of what that does. */
    private static boolean isNoPlaceToStop(StackTraceElement frame) {
        return frame.getMethodName().equals("<clinit>")
                || frame.getMethodName().equals("$clinit")
                || frame.getClassName().equals("jdk.internal.vm.Continuation");
    }

    private boolean waitsByItself() {
        return programFrame >= 0 && !has(inner, ProductClasses::isRuntime);
    }

    /** An idle carrier does not count: a virtual thread in the middle of a call may need it. */
    boolean isInTimedWait() {
        return info.getThreadState() == Thread.State.TIMED_WAITING
                && (!has(inner, ProductClasses::isRuntime) || waitsInSynchronizer())
                && !thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
    }

    /** Whether it waits in a remote queue, latch, lock or condition, where any time-out is the program's. */
    private boolean waitsInSynchronizer() {
        return inner.stream()
                .filter(frame -> !isJdk(frame))
                .limit(1)
                .anyMatch(frame -> SYNCHRONIZERS.matcher(frame.getClassName()).matches());
    }

    boolean isSleeping() {
        return isInTimedWait() && stack.get(0).getMethodName().startsWith("sleep");
    }

    /** Such as {@code Solver.run(Solver.java:12)}. Generated code has no lines, and says less than its caller. */
    @Nullable
    String place() {
        StackTraceElement frame = stack.stream()
                .filter(one -> !isJdk(one) && !isProduct(one))
                .min(Comparator.comparing(one -> one.getLineNumber() < 0))
                .orElse(null);
        return frame == null
                ? null
                : frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                        + frame.getLineNumber() + ")";
    }
}
