package bench.calls;

import org.apache.fory.Fory;
import org.apache.fory.logging.LoggerFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The yardstick for a call that copies: Fory's copy alone, with identity kept. */
public class ForyCopy extends Arguments {
    static {
        LoggerFactory.disableLogging();
    }

    private final Fory fory = Fory.builder().withXlang(false).withRefCopy(true).build();

    @Setup
    public void register() {
        fory.register(Ints32.class);
    }

    @Benchmark
    public Ints32 mutable() {
        return fory.copy(ints);
    }
}
