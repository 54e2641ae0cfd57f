package jp.internal.job;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.internal.job.Message.Kind;
import org.jspecify.annotations.Nullable;

/** Ends the whole job from any thread of a node, for a cause that the program must not be able to catch. */
public final class JobFailure {
    private static final long KILL_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private static volatile @Nullable Link control;

    private JobFailure() {}

    static void reportTo(Link launcher) {
        control = launcher;
    }

    /**
     * Does not return. The launcher prints the reason once, however many nodes give one, and kills them all. In a JVM that is
     * no node, this throws {@link IllegalStateException} with the reason.
     */
    public static void endJob(String reason) {
        Link launcher = control;
        if (launcher == null) {
            throw new IllegalStateException(reason);
        }
        launcher.send(new Message(Kind.FAILED, StartException.FAILURE, List.of(reason)));
        // This may be the thread that would notice the launcher's own death, so it cannot wait without limit.
        long deadline = System.nanoTime() + KILL_TIMEOUT_NANOS;
        while (deadline - System.nanoTime() > 0) {
            Thread.interrupted();
            LockSupport.parkNanos(deadline - System.nanoTime());
        }
        Runtime.getRuntime().halt(StartException.FAILURE);
    }
}
