package jp.internal.recovery;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jp.internal.cluster.Job;
import karmi.reference.spi.CallChains;
import org.jspecify.annotations.Nullable;

/**
 * What a logical thread holds on this node between its calls, and for which node's code. If that node dies, the {@code
 * finally} block that was to give it back dies too. Only a job that keeps going records any.
 */
public final class HeldResources {
    /** @param trail where it was taken, if the thread can go on holding it after that call has returned */
    @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
    private record Item(Object thing, int node, long @Nullable [] trail, Runnable release) {
        boolean isLostWith(Job job, long[] call) {
            return trail != null && job.isDead(node) && CallChains.isWithin(trail, call, job::isDead);
        }
    }

    private static final ThreadLocal<List<Item>> HELD = ThreadLocal.withInitial(ArrayList::new);

    private HeldResources() {}

    /** What code that takes or gives back a lock must send along; null if nothing is recorded. */
    public static long @Nullable [] trail(Job job) {
        return job.keepsGoing() ? job.endpoint().cluster().callChain() : null;
    }

    /** The thread has taken a thing that only this node's code can use, and can give it back with this code. */
    public static void add(Job job, Object thing, int node, Runnable release) {
        HELD.get().add(new Item(thing, node, null, release));
        reviewIfAnyDied(job);
    }

    /** The thread has taken a lock, which is its own wherever it goes. */
    public static void addLock(Job job, Object lock, long[] trail, Runnable release) {
        HELD.get().add(new Item(lock, CallChains.memberOf(trail), trail, release));
        reviewIfAnyDied(job);
    }

    /** The thread may be an orphan of a death that is past. */
    private static void reviewIfAnyDied(Job job) {
        if (job.deadNodes().any()) {
            job.endpoint().cluster().reviewWhenIdle();
        }
    }

    /** The thing has been given back once: the latest time that this node's code took it, or else that any did. */
    public static void remove(Job job, Object thing, int node) {
        if (!job.keepsGoing()) {
            return;
        }
        List<Item> held = HELD.get();
        int found = -1;
        for (int i = 0; i < held.size(); i++) {
            Item item = held.get(i);
            if (item.thing == thing && (found < 0 || item.node == node || held.get(found).node != node)) {
                found = i;
            }
        }
        if (found >= 0) {
            held.remove(found);
        }
    }

    /** Gives back what only dead nodes could use, and returns whether this thread holds more. */
    public static boolean tidy(Job job) {
        release(item -> item.trail == null && job.isDead(item.node));
        return !HELD.get().isEmpty();
    }

    /** Whether a dead node's code has locked anything here within this call. */
    static boolean anyLostWith(Job job, long[] call) {
        return HELD.get().stream().anyMatch(item -> item.isLostWith(job, call));
    }

    static void releaseLostWith(Job job, long[] call) {
        release(item -> item.isLostWith(job, call));
    }

    static void releaseAll() {
        release(item -> true);
    }

    private static void release(Predicate<Item> isDue) {
        Map<Boolean, List<Item>> parts = HELD.get().stream().collect(Collectors.partitioningBy(isDue));
        HELD.set(new ArrayList<>(parts.getOrDefault(false, List.of())));
        parts.getOrDefault(true, List.of()).forEach(item -> item.release.run());
    }
}
