package jp.internal.checkpoint.graph;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import jp.internal.checkpoint.graph.SavedFields.Slot;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.RuntimeOperation;
import karmi.serial.spi.ConstantIdentity;
import org.jspecify.annotations.Nullable;

/** The objects that static final variables hold. One that the program compares with {@code ==} must come back as that same object. */
final class SavedConstants {
    /** A remote class's constant comes to another node as it would in any call. */
    private static final RuntimeOperation FETCH = RuntimeOperation.ofStatic(
            SavedConstants.class, "fetch", args -> find(args.job(), (Class<?>) args.get(0), (String) args.get(1)));

    /** The JDK's comparators that wrap another, with the field that holds it. */
    private static final Map<String, String> WRAPPED_COMPARATORS =
            Map.of("java.util.Collections$ReverseComparator2", "cmp", "java.util.Comparators$NullComparator", "real");

    private SavedConstants() {}

    /** Whether an object that cannot be saved holds none of a computation's state, so that a new run's own will do. */
    static boolean isReplaceable(Object value) {
        String name = value.getClass().getName();
        return EntryKind.isLambda(value.getClass())
                || wrapsLambda(value)
                || value instanceof Executor
                || value instanceof AutoCloseable
                || value instanceof ThreadLocal
                || value instanceof MethodHandle
                || value instanceof VarHandle
                || value instanceof DateTimeFormatter
                || value instanceof System.Logger
                || name.startsWith("java.util.logging.")
                || value instanceof AtomicIntegerFieldUpdater
                || value instanceof AtomicLongFieldUpdater
                || value instanceof AtomicReferenceFieldUpdater;
    }

    /** Whether its contents can be saved, and not only the name of a variable that holds it. */
    static boolean isSavable(Object value) {
        return EntryKind.of(value.getClass()) != EntryKind.NONE
                && !(wrapsLambda(value) && ConstantIdentity.variableHolding(value) != null);
    }

    /** Whether it is what {@code reversed} or {@code nullsFirst} has made of a lambda. */
    private static boolean wrapsLambda(Object value) {
        if (!(value instanceof Comparator)) {
            return false;
        }
        String field = WRAPPED_COMPARATORS.get(value.getClass().getName());
        try {
            Object inner = field == null
                    ? null
                    : SavedFields.field(value.getClass(), field).get(value);
            return inner != null && (EntryKind.isLambda(inner.getClass()) || wrapsLambda(inner));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static @Nullable Object find(Job job, Class<?> holder, String member) throws ClassNotFoundException {
        if (job.node() != 0 && Handle.class.isAssignableFrom(holder)) {
            return FETCH.callNode(job, 0, holder, member);
        }
        SavedStatics.initialize(holder);
        return ConstantIdentity.valueOf(holder, member);
    }

    /** Gives this run's constant the contents of the saved one. */
    static void overwrite(String name, Object own, Object saved) throws IOException, ReflectiveOperationException {
        if (ConstantIdentity.haveSameContents(own, saved)) {
            return;
        }
        EntryKind kind = own.getClass() == saved.getClass() ? EntryKind.of(own.getClass()) : EntryKind.NONE;
        if (kind == EntryKind.FIELDS && !(own instanceof Record)) {
            for (Slot slot : SavedFields.of(own.getClass())) {
                slot.setter().set(own, slot.getter().get(saved));
            }
        } else if (kind == EntryKind.COLLECTION) {
            SavedCollections.fill(own, SavedCollections.split(saved));
        } else if ((kind == EntryKind.ARRAY || kind == EntryKind.PRIMITIVES)
                && Array.getLength(own) == Array.getLength(saved)) {
            System.arraycopy(saved, 0, own, 0, Array.getLength(own));
        } else {
            throw new IOException(
                    "the program compares " + name + " with ==, and its value differs from the saved one");
        }
    }
}
