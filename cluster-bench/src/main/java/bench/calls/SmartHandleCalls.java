package bench.calls;

import org.openjdk.jmh.annotations.Benchmark;

/** The smart handle (l3) of a remote class that jpc compiled. */
public class SmartHandleCalls extends Arguments {
    RemoteService service = new RemoteService();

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
