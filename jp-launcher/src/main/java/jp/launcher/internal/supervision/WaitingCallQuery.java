package jp.launcher.internal.supervision;

import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlSender;
import org.jspecify.annotations.Nullable;

/** Asks the nodes that are left which call was waiting for a dead one. Such calls wait until the job is over. */
final class WaitingCallQuery {
    /** Another node may be frozen too. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final BlockingQueue<ControlMessage> answers = new LinkedBlockingQueue<>();

    /** Returns whether the message was an answer. Any thread may call this. */
    boolean received(ControlMessage message) {
        return message.kind() == ControlMessage.Kind.WAITING && answers.add(message);
    }

    @Nullable
    String callTo(int node, Collection<? extends ControlSender> survivors) throws InterruptedException {
        for (ControlSender link : survivors) {
            link.send(ControlMessage.of(ControlMessage.Kind.INQUIRE, node));
        }
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        for (int left = survivors.size(); left > 0; left--) {
            ControlMessage answer = answers.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (answer == null || !answer.texts().isEmpty()) {
                return answer == null ? null : answer.texts().get(0);
            }
        }
        return null;
    }
}
