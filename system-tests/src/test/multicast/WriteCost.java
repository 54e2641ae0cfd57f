import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import jp.internal.caching.MulticastMembership;
import jp.lang.Cached;
import jp.lang.DistributedRuntime;
import karmi.reference.spi.cache.MulticastCounts;

/**
 * Times a write at an object's home while 1, 2, 4 and so on of the other nodes hold copies. They fetch those between the writes,
 * which is not timed. It prints the median and range of the runs' medians, and the share of copies that datagrams invalidated.
 */
public class WriteCost {
    private static final int RUNS = 5;
    private static final long RUN_MILLIS = 600;

    public static void main(String[] args) {
        Setting setting = /** @at 0 */ new Setting();
        List<Viewer> viewers = new ArrayList<>();
        for (int readers = 1; readers < DistributedRuntime.getMachineCnt(); readers *= 2) {
            while (viewers.size() < readers) {
                int node = viewers.size() + 1;
                viewers.add(/** @at node */ new Viewer(setting));
            }
            run(setting, viewers, 3000 + 1000L * Math.min(readers, 8));
            MulticastCounts before = MulticastMembership.of(jp.internal.cluster.Job.current()).counts();
            double[] medians = new double[RUNS];
            long writes = 0;
            for (int i = 0; i < RUNS; i++) {
                long[] nanos = run(setting, viewers, RUN_MILLIS);
                medians[i] = nanos[nanos.length / 2] / 1e3;
                writes += nanos.length;
            }
            Arrays.sort(medians);
            long acknowledged = MulticastMembership.of(jp.internal.cluster.Job.current()).counts().acknowledged() - before.acknowledged();
            System.out.printf(
                    Locale.ROOT,
                    "%7d %10.0f %8.0f to %-6.0f %7d %11.1f%%%n",
                    readers,
                    medians[RUNS / 2],
                    medians[0],
                    medians[RUNS - 1],
                    writes,
                    100.0 * acknowledged / (writes * readers));
        }
    }

    /** Returns the time of each write, in ascending order. */
    private static long[] run(Setting setting, List<Viewer> viewers, long millis) {
        List<Long> times = new ArrayList<>();
        long end = System.nanoTime() + millis * 1_000_000;
        do {
            int value = setting.value();
            for (Viewer viewer : viewers) {
                viewer.expect(value);
            }
            long start = System.nanoTime();
            setting.set(value + 1);
            times.add(System.nanoTime() - start);
        } while (System.nanoTime() < end);
        return times.stream().mapToLong(time -> time).sorted().toArray();
    }
}

@Cached
remote class Setting {
    private int value;

    int value() {
        return value;
    }

    void set(int value) {
        this.value = value;
    }
}

remote class Viewer {
    private final Setting setting;

    Viewer(Setting setting) {
        this.setting = setting;
    }

    /** It reads often enough for a copy to pay, so that every write finds one. */
    void expect(int value) {
        for (int i = 0; i < 200; i++) {
            if (setting.value() != value) {
                throw new AssertionError("Read a stale value in place of " + value);
            }
        }
    }
}
