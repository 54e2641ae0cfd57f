package jp.gen;

import java.lang.ref.Reference;
import jp.internal.cluster.Job;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.objects.StackTraceCleaner;
import jp.internal.placement.InitialPlacement;
import jp.internal.placement.adaptive.CallSampling;
import jp.internal.profile.ProfileHooks;
import jp.internal.recovery.OrphanedCalls;
import jp.lang.RemoteError;
import jp.lang.RemoteObject;
import karmi.reference.RemoteReference;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a call runs, and does the parts of a remote call that are the same for every signature. A null home means
 * this node. A label is the operation's name for messages, then a colon and its object parameters, such as
 * {@code Post.send:job,copy}.
 */
public final class Calls {
    /** Stands between the class and the member in an operation's name. */
    public static final char SEPARATOR = '#';

    private Calls() {}

    /** A null target counts as local, so that the access itself fails, with the JVM's own message. */
    public static @Nullable RemoteReference homeOf(@Nullable RemoteObject object) {
        RemoteReference home = object == null ? null : Handles.homeOf(object);
        return Job.PROFILED ? ProfileHooks.routed(home) : home;
    }

    public static @Nullable RemoteReference homeOfStatics() {
        return wayTo(0);
    }

    /** Places a new object, given the value of its {@code @at} comment, or without one a name for the expression, or null. */
    public static @Nullable RemoteReference homeOfNew(@Nullable Object at, Class<?> type) {
        return wayTo(InitialPlacement.of(Job.current()).choose(at, type));
    }

    private static @Nullable RemoteReference wayTo(int node) {
        RemoteReference home = Job.current().wayTo(node);
        return Job.PROFILED ? ProfileHooks.routed(home) : home;
    }

    /** Keeps a stand-in reachable until its call has ended, so that its release cannot overtake the call. */
    @SuppressWarnings("ReachabilityFenceUsage") // A call that throws has ended at its target too.
    public static void keep(Object standIn) {
        Reference.reachabilityFence(standIn);
    }

    /** The first phase. */
    public static InvocationContext open(RemoteReference home, Operation operation, String label) {
        if (CallSampling.ON) {
            CallSampling.opens(home);
        }
        try {
            InvocationContext call = home.getContext(operation);
            if (Job.PROFILED) {
                ProfileHooks.opened(home, call, operation, label);
            }
            return call;
        } catch (CallException e) {
            if (ObjectGuard.ENABLED) {
                ObjectLocator.checkEscaped(Job.owning(home.peer()), home);
            }
            throw lost(e, label);
        }
    }

    /** Ends the third phase of a call that threw. */
    public static Throwable thrown(InvocationContext call) {
        Throwable thrown = call.readException();
        call.closeReceiveResult();
        return thrown;
    }

    /** Gives the exception that {@link #thrown} read the stack trace that the program should see. */
    public static Throwable arrived(Throwable thrown) {
        StackTraceCleaner.clean(thrown);
        return thrown;
    }

    /** Gives up a call whose second or third phase failed, and gives what to throw. */
    public static Throwable failed(Throwable failure, InvocationContext call, boolean sent, String label) {
        call.abandon();
        if (failure instanceof CopyException copy) {
            return sent ? Copies.badResult(copy, label) : Copies.badArgument(copy, label);
        }
        if (!(failure instanceof CallException broken)) {
            return failure;
        }
        if (broken.mayHaveRun()) {
            OrphanedCalls.afterFailure(call);
        }
        return lost(broken, label);
    }

    private static RemoteError lost(CallException failure, String label) {
        return error(
                "The call of " + nameIn(label) + " failed: " + failure.getMessage(),
                failure.getCause(),
                failure.mayHaveRun());
    }

    static RemoteError error(String message, @Nullable Throwable cause, boolean mayHaveRun) {
        RemoteError error = new RemoteError(message, cause, mayHaveRun);
        StackTraceCleaner.clean(error);
        return error;
    }

    static String nameIn(String label) {
        int colon = label.indexOf(':');
        return colon < 0 ? label : label.substring(0, colon);
    }
}
