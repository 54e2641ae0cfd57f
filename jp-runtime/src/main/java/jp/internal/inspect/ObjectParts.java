package jp.internal.inspect;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import jp.internal.objects.Handle;
import jp.internal.values.CopiedClasses;
import jp.internal.weight.ValueWeights;
import karmi.reference.spi.cache.CollectionContents;
import karmi.serial.spi.ArraySharing;
import org.jspecify.annotations.Nullable;

/** The local objects that some values lead to, other than strings, boxes and enum constants, and their weight. */
final class ObjectParts {
    /** What a comparator of the JDK can be made of. */
    static final List<Class<?>> ORDERS = List.of(
            Comparator.class, Function.class, ToIntFunction.class, ToLongFunction.class, ToDoubleFunction.class);

    /** About as many bytes of an array take as long to send as one object. */
    private static final int OBJECT_BYTES = 64;

    /** Breadth first, so a copy's are in the same order if its collections are. */
    final List<Object> all = new ArrayList<>();

    /** With those of remote objects and enum constants, and those that the JDK's wrappers may hide. */
    final Set<Class<?>> classes = new LinkedHashSet<>();

    final long mostBytes;
    long bytes;

    /** Such an array passes by reference, and so is no part. */
    boolean hasSharedArray;

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    /** It stops once they weigh more than that. */
    ObjectParts(@Nullable Object[] values, long mostBytes) {
        this.mostBytes = mostBytes;
        addAll(Arrays.asList(values));
        for (int i = 0; i < all.size() && bytes <= mostBytes; i++) {
            open(all.get(i));
        }
        for (Class<?> type : List.copyOf(classes)) {
            classes.addAll(CopiedClasses.subtypesOf(PartClass.of(type).hiddenTypes));
        }
    }

    ObjectParts(@Nullable Object[] values) {
        this(values, Long.MAX_VALUE);
    }

    /** The classes of the objects that can change. */
    List<Class<?>> mutableClasses() {
        return classes.stream().filter(type -> PartClass.of(type).mutable).toList();
    }

    /** An object that can change, and is among the others too. */
    @Nullable
    Object sharedWith(ObjectParts others) {
        return all.stream()
                .filter(part -> others.seen.contains(part)
                        && PartClass.of(part.getClass()).mutable
                        && !(part.getClass().isArray() && Array.getLength(part) == 0))
                .findFirst()
                .orElse(null);
    }

    private void add(@Nullable Object value) {
        bytes += Long.BYTES;
        if (value instanceof String text) {
            bytes += text.length();
        } else if (value instanceof Handle) {
            bytes += OBJECT_BYTES;
            classes.add(value.getClass());
        } else if (value != null && ArraySharing.isShared(value)) {
            bytes += OBJECT_BYTES;
            hasSharedArray = true;
        } else if (value instanceof Enum<?>) {
            classes.add(value.getClass());
        } else if (value != null && !PartClass.of(value.getClass()).isBox && seen.add(value)) {
            bytes += OBJECT_BYTES;
            classes.add(value.getClass());
            all.add(value);
        }
    }

    private void open(Object value) {
        PartClass type = PartClass.of(value.getClass());
        if (value instanceof Object[] array) {
            addAll(Arrays.asList(array));
        } else if (value.getClass().isArray()) {
            bytes += (long) Array.getLength(value)
                    * ValueWeights.bytesOf(value.getClass().getComponentType());
        } else if (type.hasJdkState) {
            openJdk(value);
        }
        for (Field field : type.fields) {
            add(field.getType().isPrimitive() ? null : read(field, value));
        }
    }

    /** For a field that is accessible. */
    static @Nullable Object read(Field field, @Nullable Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private void openJdk(Object value) {
        if (CollectionContents.iterationRunsProgram(value)) {
            addAll(CollectionContents.byFields(value));
            return;
        }
        if (value instanceof Collection<?> collection) {
            addAll(collection);
        } else if (value instanceof Map<?, ?> map) {
            addAll(map.keySet());
            addAll(map.values());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            add(entry.getKey());
            add(entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            add(optional.orElse(null));
        } else if (value instanceof AtomicReference<?> reference) {
            add(reference.get());
        } else if (value instanceof AtomicReferenceArray<?> references) {
            for (int i = 0; i < references.length(); i++) {
                add(references.get(i));
            }
        } else if (value instanceof CharSequence text) {
            bytes += text.length();
        } else if (value instanceof BitSet bits) {
            bytes += bits.length() / Byte.SIZE;
        } else if (value instanceof BigInteger number) {
            bytes += number.bitLength() / Byte.SIZE;
        }
        if (value instanceof SortedMap<?, ?> map) {
            add(map.comparator());
        } else if (value instanceof SortedSet<?> set) {
            add(set.comparator());
        } else if (value instanceof PriorityQueue<?> queue) {
            add(queue.comparator());
        }
    }

    private void addAll(Collection<?> values) {
        for (Object value : values) {
            if (bytes > mostBytes) {
                return;
            }
            add(value);
        }
    }
}
