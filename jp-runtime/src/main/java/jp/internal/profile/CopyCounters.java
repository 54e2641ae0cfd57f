package jp.internal.profile;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import jp.internal.modules.ProgramModules;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.ProfileSnapshot.Shape;
import jp.spi.profile.SourceLocation;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;

/**
 * Makes and counts the copies of local calls. Finding the line takes a hundred times as long as a small copy, so after an
 * operation's first calls only a random sample is looked at, and stands for the others.
 */
public final class CopyCounters {
    private static final int EXACT = 1000;
    private static final int ONE_IN = 256;

    private record Key(SourceLocation place, String label, Class<?> type) {}

    private static final class Tally {
        private long count;
        private long nanos;
        private boolean estimated;

        synchronized void add(int weight, long time) {
            count += weight;
            nanos += weight * time;
            estimated |= weight > 1;
        }

        synchronized ProfileSnapshot.Copy read(Key key, Shape shape) {
            String type = key.type.isHidden() ? "a lambda" : key.type.getTypeName();
            return new ProfileSnapshot.Copy(
                    key.place, CalleeClassifier.titleOf(key.label), type, shape, count, nanos, estimated);
        }
    }

    private static final Map<String, AtomicInteger> SEEN = new ConcurrentHashMap<>();
    private static final Map<Key, Tally> TALLIES = new ConcurrentHashMap<>();

    private CopyCounters() {}

    static void prepare() {
        Key key = new Key(SourceLocation.UNKNOWN, "", Object.class);
        boolean unused = TALLIES.containsKey(key) || key.equals(new Key(SourceLocation.UNKNOWN, "", String.class));
        ThreadLocalRandom.current();
    }

    /** As {@link Copier#copy}. */
    @SuppressWarnings("ReferenceEquality") // What is immutable or remote is its own copy.
    public static <T extends @Nullable Object> T copy(Copier copier, T value, String label) {
        int weight = weightOf(label);
        if (weight == 0) {
            return copier.copy(value);
        }
        long began = System.nanoTime();
        T copy = copier.copy(value);
        if (value != null && copy != value) {
            note(label, value.getClass(), weight, System.nanoTime() - began);
        }
        return copy;
    }

    /** As {@link Copier#copyAll}. The values that were copied share the time equally. */
    @SuppressWarnings("ReferenceEquality") // As above.
    public static void copyAll(Copier copier, @Nullable Object[] values, String label) {
        int weight = weightOf(label);
        if (weight == 0) {
            copier.copyAll(values);
            return;
        }
        @Nullable Object[] originals = values.clone();
        long began = System.nanoTime();
        copier.copyAll(values);
        long nanos = System.nanoTime() - began;
        int copied = 0;
        for (int i = 0; i < values.length; i++) {
            copied += values[i] != originals[i] ? 1 : 0;
        }
        for (int i = 0; i < values.length; i++) {
            Object original = originals[i];
            if (original != null && values[i] != original) {
                note(label, original.getClass(), weight, nanos / copied);
            }
        }
    }

    /** How many copies the next one stands for. */
    private static int weightOf(String label) {
        // The labels of the runtime's own operations have no parameters.
        if (label.indexOf(':') < 0) {
            return 0;
        }
        AtomicInteger seen = SEEN.get(label);
        seen = seen != null ? seen : NodeCounters.first(SEEN, label, new AtomicInteger());
        if (seen.get() < EXACT) {
            seen.incrementAndGet();
            return 1;
        }
        return ThreadLocalRandom.current().nextInt(ONE_IN) == 0 ? ONE_IN : 0;
    }

    private static void note(String label, Class<?> type, int weight, long nanos) {
        try {
            Key key = new Key(CallerLocator.ofCaller(label), label, type);
            Tally tally = TALLIES.get(key);
            (tally != null ? tally : NodeCounters.first(TALLIES, key, new Tally())).add(weight, nanos);
        } catch (VirtualMachineError | LinkageError ignored) {
            // The copy has been made, and only its count is lost.
        }
    }

    static List<ProfileSnapshot.Copy> read() {
        return TALLIES.entrySet().stream()
                .map(entry -> entry.getValue().read(entry.getKey(), shapeOf(entry.getKey().type)))
                .toList();
    }

    private static Shape shapeOf(Class<?> type) {
        if (type.isArray() || type.isHidden() || ProgramModules.isJdk(type.getModule())) {
            return Shape.FOREIGN;
        }
        try {
            for (Class<?> level = type; level != null; level = level.getSuperclass()) {
                for (Field field : level.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0 && !field.isSynthetic()) {
                        return Shape.MUTABLE;
                    }
                }
            }
            return Shape.FINAL_FIELDS;
        } catch (LinkageError missingFieldType) {
            return Shape.MUTABLE;
        }
    }
}
