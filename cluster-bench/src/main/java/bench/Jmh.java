package bench;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs JMH benchmarks in turns, each turn in a new JVM, so that a slow minute of the machine hits all alike. */
public final class Jmh {
    private static final int WARM_UPS = 2;

    /** A turn counts as the median of so many slices, so that one stall of the machine does not decide it. */
    private static final int SLICES = 5;

    private Jmh() {}

    /**
     * One {@code @Benchmark} method with its {@code @Param} values.
     *
     * @param warmUp how long it runs before it is measured
     * @param measure how long it is measured in each turn
     */
    public record Case(
            Class<?> type, String method, Map<String, String> parameters, Duration warmUp, Duration measure) {}

    /** Runs all the cases once a round, in order. */
    public static Map<Case, Measurement> takeTurns(List<Case> cases, int rounds) {
        Map<Case, Measurement> measurements = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Case next : cases) {
                RunResult result = run(next);
                Measurement measurement = measurements.computeIfAbsent(next, unused -> new Measurement());
                measurement.nanos().add(median(result.getPrimaryResult()));
                measurement
                        .bytes()
                        .add(median(Objects.requireNonNull(
                                result.getSecondaryResults().get("gc.alloc.rate.norm"))));
                System.err.print('.');
            }
        }
        if (!cases.isEmpty()) {
            System.err.println();
        }
        return measurements;
    }

    private static double median(Result<?> result) {
        return result.getStatistics().getPercentile(50);
    }

    private static RunResult run(Case turn) {
        String name = turn.type().getCanonicalName() + "." + turn.method();
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(name) + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                // A growing heap would charge the contender that allocates fastest for the kernel's page faults.
                .jvmArgsAppend("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch")
                .warmupIterations(WARM_UPS)
                .warmupTime(TimeValue.milliseconds(turn.warmUp().toMillis() / WARM_UPS))
                .measurementIterations(SLICES)
                .measurementTime(TimeValue.milliseconds(turn.measure().toMillis() / SLICES))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        turn.parameters().forEach(options::param);
        try {
            return new Runner(options.build()).runSingle();
        } catch (RunnerException e) {
            throw new IllegalStateException("The benchmark " + name + " failed", e);
        }
    }
}
