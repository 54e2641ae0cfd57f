package jp.internal.node;

import java.util.List;
import jp.gen.Calls;
import jp.internal.async.AsyncNode;
import jp.internal.cluster.Job;
import jp.internal.monitors.RemoteMonitors;
import jp.internal.objects.StackTraceCleaner;
import karmi.reference.spi.OpenCalls;
import karmi.reference.spi.PeerControl;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/** Finds a call of this node's that waits for another node, for the launcher's last line. */
final class WaitingCallFinder {
    private static final String CREATION = "new ";

    private WaitingCallFinder() {}

    /** Gives words such as {@code Ledger.add, called at Clerk.java:57}, or none. */
    static List<String> callTo(Job job, int node) {
        for (OpenCalls.Outgoing call : PeerControl.of(job.peer(node)).openCalls()) {
            String words = describe(call);
            if (words != null) {
                return List.of(words);
            }
        }
        String title = AsyncNode.of(job).titleOfCallTo(node);
        return title == null ? List.of() : List.of("an asynchronous call of " + title);
    }

    /** Null for a call of the runtime's own. */
    private static @Nullable String describe(OpenCalls.Outgoing call) {
        StackTraceElement callee = null;
        for (StackTraceElement frame : call.thread().getStackTrace()) {
            String type = frame.getClassName();
            if (type.startsWith("java.") || type.startsWith("jdk.") || type.startsWith("sun.")) {
                continue;
            }
            if (StackTraceCleaner.isMachinery(frame) || frame.isNativeMethod()) {
                continue;
            }
            if (frame.getLineNumber() >= 0 && !ProductClasses.has(type)) {
                return title(callee, call.operation().name()) + ", called at " + frame.getFileName() + ":"
                        + frame.getLineNumber();
            }
            // A smart handle has no line.
            callee = frame;
        }
        return null;
    }

    private static String title(@Nullable StackTraceElement callee, String operation) {
        if (callee != null) {
            return simpleName(callee.getClassName()) + "." + callee.getMethodName();
        }
        String member = operation.substring(operation.indexOf(Calls.SEPARATOR) + 1);
        if (member.startsWith(CREATION)) {
            return CREATION
                    + simpleName(member.substring(CREATION.length(), member.indexOf('('))
                            .replace('/', '.'));
        }
        return operation.startsWith(RemoteMonitors.class.getName()) ? "the use of a monitor" : "a remote access";
    }

    private static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
    }
}
