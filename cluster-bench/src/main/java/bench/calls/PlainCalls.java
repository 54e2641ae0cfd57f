package bench.calls;

import org.openjdk.jmh.annotations.Benchmark;

/** Plain Java, which copies nothing. */
public class PlainCalls extends Arguments {
    PlainService service = new PlainService();

    @Benchmark
    public void nothing() {
        service.nothing();
    }

    @Benchmark
    public int result() {
        return service.result();
    }

    @Benchmark
    public void oneInt() {
        service.oneInt(a);
    }

    @Benchmark
    public void twoInts() {
        service.twoInts(a, b);
    }

    @Benchmark
    public void immutable() {
        service.immutable(token);
    }

    @Benchmark
    public void mutable() {
        service.mutable(ints);
    }
}
