package jp.internal.placement.adaptive;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import jp.internal.objects.ObjectEntry;
import karmi.reference.spi.GuardedTarget;
import org.jspecify.annotations.Nullable;

/** Takes the processor time of a call that is served in a window. Unlike the clock's, a busy host does not stretch it. */
public final class CallCpuTimer implements GuardedTarget {
    static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final ObjectEntry target;
    private final int weight;
    private long start;

    /** @param weight how many calls this one stands for */
    CallCpuTimer(ObjectEntry target, int weight) {
        this.target = target;
        this.weight = weight;
    }

    public void start() {
        start = THREADS.getCurrentThreadCpuTime();
    }

    public void stop() {
        CallSampling.worked(target, weight * (THREADS.getCurrentThreadCpuTime() - start));
    }

    @Override
    public Object enter() {
        start();
        return target.enter();
    }

    @Override
    public void leave() {
        target.leave();
        stop();
    }

    @Override
    public @Nullable GuardedTarget forReading() {
        return target.forReading();
    }
}
