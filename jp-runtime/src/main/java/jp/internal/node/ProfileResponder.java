package jp.internal.node;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.profile.NodeCounters;
import jp.internal.profile.ProfileHooks;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;

/** Answers {@link Kind#COUNT}, on a thread of its own so that the node goes on obeying. */
final class ProfileResponder extends JobThread {
    private final Job job;
    private final ControlSender control;

    /** The latest request, or 0 if that has been taken. Its answer does for all earlier ones. */
    private final AtomicLong request = new AtomicLong();

    private ProfileResponder(Job job, ControlSender control) {
        super("jp-profile");
        this.job = job;
        this.control = control;
    }

    static ProfileResponder start(Job job, ControlSender control) {
        ProfileHooks.prepare(job);
        ProfileResponder answers = new ProfileResponder(job, control);
        answers.start();
        return answers;
    }

    void ask(long number) {
        request.set(number);
        LockSupport.unpark(this);
    }

    @Override
    public void run() {
        while (true) {
            // A program that interrupts every thread does not mean this one.
            Thread.interrupted();
            long number = request.getAndSet(0);
            if (number == 0) {
                LockSupport.park();
            } else {
                answer(number);
            }
        }
    }

    private void answer(long number) {
        try {
            control.send(new ControlMessage(
                    Kind.COUNTED, number, NodeCounters.of(job).read().texts()));
        } catch (Error e) {
            // The heap is full, which loading a class wraps in other errors. The launcher keeps the last answer.
        }
    }
}
