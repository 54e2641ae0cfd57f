package karmi.reference.internal.call;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import karmi.reference.spi.StackReserve;

/** Gives an exception from another node the stack trace that it would have had in one JVM. */
public final class RemoteStackTraces {
    /** The JVM's own limit. Without one, an error that unwinds a deep recursion would grow at every step. */
    private static final int MOST_FRAMES = 1024;

    private static final String SERVER_CALL = ServerCall.class.getName();

    private RemoteStackTraces() {}

    /** Replaces the server's frames below the method by the caller's, in the exception and all that it refers to. */
    public static Throwable joinToCaller(Throwable thrown) {
        StackReserve.beforeTrace();
        List<StackTraceElement> caller = Arrays.asList(new Throwable().getStackTrace());
        int start = 0;
        while (start < caller.size() && isMachinery(caller.get(start))) {
            start++;
        }
        caller = caller.subList(start, caller.size());

        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Throwable> open = new ArrayDeque<>();
        open.add(thrown);
        while (!open.isEmpty()) {
            Throwable next = open.remove();
            if (seen.add(next)) {
                join(next, caller);
                Collections.addAll(open, next.getSuppressed());
                if (next.getCause() != null) {
                    open.add(next.getCause());
                }
            }
        }
        return thrown;
    }

    private static void join(Throwable thrown, List<StackTraceElement> caller) {
        StackTraceElement[] server = thrown.getStackTrace();
        int end = 0;
        while (end < server.length && !isStartOfCall(server[end])) {
            end++;
        }
        if (end == server.length) {
            // It was made on another thread or before the call, or its trace is cut short already.
            return;
        }
        while (end > 0 && isMachinery(server[end - 1])) {
            end--;
        }
        List<StackTraceElement> frames = new ArrayList<>(Arrays.asList(server).subList(0, end));
        frames.addAll(caller.subList(0, Math.max(0, Math.min(caller.size(), MOST_FRAMES - end))));
        thrown.setStackTrace(frames.toArray(new StackTraceElement[0]));
    }

    public static boolean isStartOfCall(StackTraceElement frame) {
        return frame.getClassName().equals(SERVER_CALL) && frame.getMethodName().equals("serve");
    }

    private static boolean isMachinery(StackTraceElement frame) {
        return frame.getClassName().startsWith("karmi.");
    }
}
