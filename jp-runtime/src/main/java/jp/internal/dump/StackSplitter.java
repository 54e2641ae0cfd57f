package jp.internal.dump;

import java.lang.management.MonitorInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.gen.Companion;
import jp.internal.dump.DumpFrame.Owner;
import jp.internal.dump.StackPart.Role;
import karmi.reference.spi.OpenCalls;
import karmi.reference.spi.OpenCalls.Level;
import karmi.serial.spi.ProductClasses;

/** Cuts one Java stack into {@link StackPart}s, and takes the machinery out of them. */
final class StackSplitter {
    private static final List<String> NODE_MACHINERY = List.of(
            "karmi.",
            "jp.spi.",
            "jp.internal.cluster.",
            "jp.internal.node.",
            "jp.internal.output.",
            "jp.internal.team.",
            "jp.internal.dump.");
    /** The class of {@code System.out}, which the program calls and can lock like one of the JDK's. */
    private static final String PRINT_STREAM = "jp.internal.output.NodePrintStream";

    private final int node;
    private final StackTraceElement[] stack;
    private final Map<Integer, List<DumpLock>> lockedAt = new HashMap<>();

    private StackSplitter(int node, StackTraceElement[] stack, MonitorInfo[] monitors) {
        this.node = node;
        this.stack = stack;
        for (MonitorInfo monitor : monitors) {
            DumpLock lock = DumpLock.of(monitor, node);
            if (lock.isPlaceholder() || !isMachinery(lock.type())) {
                lockedAt.computeIfAbsent(monitor.getLockedStackDepth(), depth -> new ArrayList<>())
                        .add(lock);
            }
        }
    }

    /** Outermost first. A thread that has moved since its stack was taken can have too few levels, and loses parts. */
    static List<StackPart> cut(int node, StackTraceElement[] stack, MonitorInfo[] monitors, List<Level> levels) {
        StackSplitter stacks = new StackSplitter(node, stack, monitors);
        List<StackPart> parts = new ArrayList<>();
        int end = stack.length;
        for (int i = end - 1; i >= -1 && parts.size() < levels.size(); i--) {
            if (i < 0 || OpenCalls.startsLevel(stack[i])) {
                parts.add(stacks.part(i + 1, end, levels.get(parts.size())));
                end = i + 1;
            }
        }
        return parts;
    }

    private StackPart part(int start, int end, Level level) {
        Role role = start == 0 ? Role.RUNNING : Role.CALLING;
        for (int i = start; i < end; i++) {
            if (OpenCalls.isHolding(stack[i])) {
                // The caller of the outermost such frame has the synchronized block.
                return new StackPart(node, level.depth(), Role.HOLDING, null, List.of(), locks(i + 1));
            }
        }
        for (int i = start; i < end && (isMachinery(stack[i]) || ownerOf(stack[i]) == Owner.JDK); i++) {
            role = OpenCalls.isCalling(stack[i]) ? Role.CALLING : role;
        }
        return new StackPart(node, level.depth(), role, level.callee(), frames(start, end), List.of());
    }

    private List<DumpFrame> frames(int start, int end) {
        List<DumpFrame> frames = new ArrayList<>();
        List<DumpLock> locks = new ArrayList<>();
        boolean plumbing = false;
        for (int i = end - 1; i >= start; i--) {
            StackTraceElement element = stack[i];
            Owner owner = ownerOf(element);
            if (isMachinery(element)) {
                plumbing = isPlumbing(element.getClassName());
                // Generated code can lock for the frame that it calls.
                locks.addAll(plumbing ? List.of() : locks(i));
            } else if (owner != Owner.JDK || !(plumbing || isHidden(element))) {
                plumbing = false;
                if (!isHidden(element)) {
                    locks.addAll(0, locks(i));
                    String method = element.getMethodName();
                    frames.add(new DumpFrame(
                            element.getClassName(),
                            method.equals(Companion.INITIALIZER) ? "<clinit>" : method,
                            element.getFileName(),
                            element.getLineNumber(),
                            owner,
                            locks));
                    locks = new ArrayList<>();
                }
            }
        }
        Collections.reverse(frames);
        return frames;
    }

    private List<DumpLock> locks(int depth) {
        return lockedAt.getOrDefault(depth, List.of());
    }

    static boolean isMachinery(String type) {
        return (ProductClasses.isRuntime(type) && !type.equals(PRINT_STREAM)) || type.endsWith(Companion.SUFFIX);
    }

    private static boolean isMachinery(StackTraceElement element) {
        String type = element.getClassName();
        String method = element.getMethodName();
        return isMachinery(type)
                || method.startsWith(Companion.MEMBER_PREFIX)
                || (ownerOf(element) == Owner.LIBRARY && (method.equals("perform") || method.startsWith("lambda$")));
    }

    /** Whether the JDK's frames above this class are its own business, and not done for the program. */
    private static boolean isPlumbing(String type) {
        return NODE_MACHINERY.stream().anyMatch(type::startsWith);
    }

    /** The frames of lambda classes and method handles, which a stack trace leaves out too. */
    private static boolean isHidden(StackTraceElement element) {
        String type = element.getClassName();
        return type.indexOf('/') >= 0
                || (type.startsWith("java.lang.invoke.") && type.endsWith("$Holder"))
                || (type.equals("java.lang.Thread") && element.getMethodName().equals("runWith"));
    }

    private static Owner ownerOf(StackTraceElement element) {
        String module = element.getModuleName();
        if (module != null && (module.startsWith("java.") || module.startsWith("jdk."))) {
            return Owner.JDK;
        }
        String type = element.getClassName();
        if (type.equals(PRINT_STREAM)) {
            return Owner.JDK;
        }
        return type.startsWith("jp.lang.") || type.startsWith("jp.sync.") ? Owner.LIBRARY : Owner.PROGRAM;
    }
}
