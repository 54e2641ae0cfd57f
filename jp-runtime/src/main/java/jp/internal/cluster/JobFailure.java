package jp.internal.cluster;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;
import org.jspecify.annotations.Nullable;

/** Ends the whole job from any thread of a node, for a cause that the program must not be able to catch. */
public final class JobFailure {
    private static final long KILL_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private static volatile @Nullable ControlSender control;

    private JobFailure() {}

    public static void reportTo(ControlSender launcher) {
        control = launcher;
    }

    /** The first half of {@link #endJob}. The caller must then wait to be killed, so that the reason arrives before its end. */
    public static void report(int status, String reason) {
        ControlSender launcher = control;
        if (launcher == null) {
            throw new IllegalStateException(reason);
        }
        launcher.send(new ControlMessage(Kind.FAILED, status, List.of(reason)));
    }

    /**
     * Does not return. The launcher prints the reason once, however many nodes give one, and kills them all. In a JVM that is
     * no node, this throws {@link IllegalStateException} with the reason.
     */
    public static void endJob(String reason) {
        report(ControlMessage.FAILURE_STATUS, reason);
        // This may be the thread that would notice the launcher's own death, so it cannot wait without limit.
        long deadline = System.nanoTime() + KILL_TIMEOUT_NANOS;
        while (deadline - System.nanoTime() > 0) {
            Thread.interrupted();
            LockSupport.parkNanos(deadline - System.nanoTime());
        }
        Runtime.getRuntime().halt(ControlMessage.FAILURE_STATUS);
    }
}
