package karmi.reference.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The exported objects, by number. */
public final class ObjectTable {
    private static final int RECENT = 256;

    private record Entry(long number, Object target) {}

    private final AtomicLong lastNumber = new AtomicLong();
    private final Map<Long, Entry> entries = new ConcurrentHashMap<>();

    /** The entries that were last asked for, so that a call does not box its object number. */
    private final AtomicReferenceArray<@Nullable Entry> recent = new AtomicReferenceArray<>(RECENT);

    public long add(Object target) {
        long number = lastNumber.incrementAndGet();
        put(number, target);
        return number;
    }

    public void put(long number, Object target) {
        entries.put(number, new Entry(number, target));
    }

    public @Nullable Object find(long number) {
        Entry entry = recent.get(slot(number));
        return entry != null && entry.number == number ? entry.target : findAndRemember(number);
    }

    private synchronized @Nullable Object findAndRemember(long number) {
        Entry entry = entries.get(number);
        if (entry == null) {
            return null;
        }
        recent.set(slot(number), entry);
        return entry.target;
    }

    public synchronized boolean remove(long number) {
        recent.set(slot(number), null);
        return entries.remove(number) != null;
    }

    private static int slot(long number) {
        return (int) number & (RECENT - 1);
    }
}
