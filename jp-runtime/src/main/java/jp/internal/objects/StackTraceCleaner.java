package jp.internal.objects;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import jp.gen.Companion;
import karmi.reference.spi.StackReserve;
import karmi.serial.spi.ProductClasses;

/** Takes the machinery out of stack traces, so that they read as the plain program's would. */
public final class StackTraceCleaner {
    private StackTraceCleaner() {}

    /** Cleans an exception, its causes and what they suppressed. */
    public static void clean(Throwable thrown) {
        StackReserve.beforeTrace();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
        Deque<Throwable> open = new ArrayDeque<>(List.of(thrown));
        while (!open.isEmpty()) {
            Throwable next = open.pop();
            if (seen.add(next)) {
                next.setStackTrace(clean(next.getStackTrace()));
                Collections.addAll(open, next.getSuppressed());
                Throwable cause = next.getCause();
                if (cause != null) {
                    open.push(cause);
                }
            }
        }
    }

    private static StackTraceElement[] clean(StackTraceElement[] frames) {
        List<StackTraceElement> kept = new ArrayList<>(frames.length);
        boolean serving = false;
        for (StackTraceElement frame : frames) {
            // From where this node began to serve a call, the reference layer puts the caller's frames in their place.
            serving |= frame.getClassName().startsWith("karmi.")
                    && frame.getMethodName().equals("serve");
            if (serving) {
                kept.add(frame);
            } else if (!isMachinery(frame) && (kept.isEmpty() || !isHandleOf(frame, kept.get(kept.size() - 1)))) {
                kept.add(frame.getMethodName().equals(Companion.INITIALIZER) ? asInitializer(frame) : frame);
            }
        }
        return kept.toArray(new StackTraceElement[0]);
    }

    public static boolean isMachinery(StackTraceElement frame) {
        String type = frame.getClassName();
        return ProductClasses.isRuntime(type)
                || type.endsWith(Companion.SUFFIX)
                || frame.getMethodName().startsWith(Companion.MEMBER_PREFIX);
    }

    /** A smart handle has its body's name, and no line. */
    private static boolean isHandleOf(StackTraceElement frame, StackTraceElement callee) {
        return frame.getLineNumber() == -1
                && frame.getMethodName().equals(callee.getMethodName())
                && frame.getClassName().equals(callee.getClassName());
    }

    private static StackTraceElement asInitializer(StackTraceElement frame) {
        return new StackTraceElement(frame.getClassName(), "<clinit>", frame.getFileName(), frame.getLineNumber());
    }
}
