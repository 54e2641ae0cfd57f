package bench.calls;

import jp.internal.objects.ObjectGuard;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;

/** The smart handle in a job that moves objects, where it counts the threads inside. */
@Fork(jvmArgsPrepend = "-Djp.migration=true")
public class MovableCalls extends SmartHandleCalls {
    @Setup
    public void requireGuards() {
        if (!ObjectGuard.ENABLED) {
            throw new IllegalStateException("The guards are off, so this would measure the plain smart handle");
        }
    }
}
