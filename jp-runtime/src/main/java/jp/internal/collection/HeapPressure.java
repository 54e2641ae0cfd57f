package jp.internal.collection;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides when this node is short of memory. It goes by the old generation, since short-lived garbage fills the rest of
 * any heap. Each round raises the bar, so a heap that is full of live objects causes few.
 */
final class HeapPressure {
    private static final double LOWEST_BAR = 0.4;

    /** The share of the free space that may fill before the next round. */
    private static final double STEP = 0.3;

    /** Above this, the level says little: a collection may free much and promote as much. So each one counts. */
    private static final double NEARLY_FULL = 0.8;

    /** While it stays so and nothing new is exported, rounds take one part in so many of the time. */
    private static final int REST_FACTOR = 50;

    /** Below this share of the whole heap, no old generation has reached the lowest bar. */
    private static final double WORTH_A_LOOK = 0.25;

    private static final long CALM_MILLIS = 250;
    private static final long ALERT_MILLIS = 10;

    /** Apart, since loading them takes longer than a small job runs. */
    private static final class Beans {
        static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();
        static final List<MemoryPoolMXBean> OLD = new ArrayList<>();

        static {
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                // The JVM offers no threshold for the young spaces.
                if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()) {
                    OLD.add(pool);
                }
            }
        }
    }

    private final Runtime runtime = Runtime.getRuntime();
    private final long capacity = runtime.maxMemory();
    private double bar = LOWEST_BAR;
    private long collections;
    private long restUntil = System.nanoTime();
    private long lastUsed;

    synchronized boolean isShort(boolean exporting) {
        if (used() < WORTH_A_LOOK * capacity) {
            bar = LOWEST_BAR;
            return false;
        }
        double level = level();
        bar = Math.min(bar, barAbove(level));
        return level > bar
                || (level > NEARLY_FULL
                        && collections() != collections
                        && (exporting || System.nanoTime() - restUntil > 0));
    }

    synchronized void relieved(long nanos) {
        bar = barAbove(level());
        collections = collections();
        restUntil = System.nanoTime() + REST_FACTOR * nanos;
    }

    /** How long to wait before the next look. */
    synchronized long pauseMillis() {
        long before = lastUsed;
        lastUsed = used();
        return lastUsed != before && lastUsed >= WORTH_A_LOOK * capacity ? ALERT_MILLIS : CALM_MILLIS;
    }

    private static double barAbove(double level) {
        return Math.max(LOWEST_BAR, level + STEP * (1 - level));
    }

    private long used() {
        return runtime.totalMemory() - runtime.freeMemory();
    }

    private double level() {
        double level = 0;
        for (MemoryPoolMXBean pool : Beans.OLD) {
            MemoryUsage usage = pool.getUsage();
            level = Math.max(level, (double) usage.getUsed() / (usage.getMax() > 0 ? usage.getMax() : capacity));
        }
        return level;
    }

    private static long collections() {
        long count = 0;
        for (GarbageCollectorMXBean collector : Beans.COLLECTORS) {
            count += collector.getCollectionCount();
        }
        return count;
    }
}
