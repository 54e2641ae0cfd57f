package bench.calls;

import org.openjdk.jmh.annotations.CompilerControl;

/** The body of every measured method: one call that is not inlined, so that the compiler cannot remove the method. */
public final class Work {
    private Work() {}

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public static int on(int value) {
        return value;
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    public static void on(Object value) {}
}
