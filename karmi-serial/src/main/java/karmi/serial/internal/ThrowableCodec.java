package karmi.serial.internal;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputValidation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.ForeignException;
import karmi.serial.internal.ClassDescription.Form;
import org.jspecify.annotations.Nullable;

/**
 * Exceptions, which must arrive whatever they hold. A slot that cannot be written or read becomes null. After the slots
 * come the message, stack trace, cause and suppressed exceptions, mostly as references to slots, from which a receiver
 * that cannot build the exception makes a {@link ForeignException}.
 */
final class ThrowableCodec extends OpaqueCodec {
    private static final int TRAILER = 4;

    private final String className;

    ThrowableCodec(Class<?> type) {
        this(type, type.getName());
    }

    private ThrowableCodec(Class<?> type, String className) {
        super(type, false);
        this.className = className;
    }

    /** Reads the exceptions of a class that this node lacks. Their images name it, and so fail. */
    static Codec foreign(String className) {
        return new ThrowableCodec(Throwable.class, className);
    }

    @Override
    boolean write(GraphWriter writer, Object value) {
        return writer.purpose == GraphWriter.Purpose.TRIAL || super.write(writer, value);
    }

    @Override
    @Nullable
    Object[] writeImage(GraphWriter writer, Object value) {
        Throwable thrown = (Throwable) value;
        List<@Nullable Object> slots = new ArrayList<>();
        JdkImage image = imageOf(() -> withFixedMessage(thrown), slots);
        if (image == null) {
            image = imageOf(() -> withoutRefusingFields(writer, thrown), slots);
        }
        if (image == null) {
            image = JdkImage.empty();
        }
        image.write(writer);
        @Nullable Object[] values = new Object[slots.size() + TRAILER];
        Object trace = null;
        for (int i = 0; i < slots.size(); i++) {
            Object slot = slots.get(i);
            boolean isTrace = slot instanceof StackTraceElement[];
            trace = isTrace && trace == null ? slot : trace;
            values[i] = slot == null || isTrace || slot instanceof String || writer.canWrite(slot) ? slot : null;
        }
        int at = slots.size();
        values[at + 1] = trace != null ? trace : thrown.getStackTrace();
        values[at + 3] = thrown.getSuppressed();
        try {
            values[at + 2] = thrown.getCause();
            values[at] = thrown.getMessage();
        } catch (RuntimeException e) {
            values[at] = "(its message could not be had: " + e.getClass().getName() + ")";
        }
        writer.out.writeVarint(values.length);
        return values;
    }

    private @Nullable JdkImage imageOf(Supplier<@Nullable Throwable> source, List<@Nullable Object> slots) {
        try {
            Throwable thrown = source.get();
            return thrown == null ? null : JdkImage.of(thrown, slots, ReplaceableChildren.of(thrown, levels));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            slots.clear();
            return null;
        }
    }

    /**
     * The JDK calls the {@code writeReplace} of a field's value itself, so one that throws cannot become null in its slot.
     * This gives a twin that lacks such values, or null if there are none or a JDK superclass has state of its own.
     */
    private @Nullable Throwable withoutRefusingFields(GraphWriter writer, Throwable thrown) {
        if (levels.isEmpty()) {
            return null;
        }
        Class<?> closed = levels.get(0).type.getSuperclass();
        for (; closed != Throwable.class; closed = closed.getSuperclass()) {
            if (!instanceFields(closed).isEmpty()) {
                return null;
            }
        }
        Throwable twin;
        try {
            twin = (Throwable) SerialReflection.borrowedConstructor(type, Throwable.class, String.class)
                    .newInstance(new Inherited(type, levels, "getMessage", String.class).call(thrown));
        } catch (ReflectiveOperationException e) {
            return null;
        }
        boolean dropped = false;
        for (SerialLevel level : levels) {
            for (Field own : instanceFields(level.type)) {
                SerialField field = new SerialField(own.getName(), own.getType(), own, false);
                Object value = field.get(thrown);
                if (value != null && ReplaceableChildren.isReplaceable(value) && !writer.canWrite(value)) {
                    dropped = true;
                } else {
                    field.set(twin, value);
                }
            }
        }
        Object cause = new Inherited(type, levels, "getCause", Throwable.class).call(thrown);
        return dropped ? furnish(twin, thrown.getStackTrace(), cause, thrown.getSuppressed()) : null;
    }

    private static List<Field> instanceFields(Class<?> level) {
        return Arrays.stream(level.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
    }

    /**
     * A {@code readObject} may reject the null that stands for a value that was given up. The exception will do without
     * the rest of that hook if all its fields are set.
     */
    @Override
    @Nullable
    Object salvage(Build build, @Nullable Object unfinished, int next) {
        if (next != build.parts.length - TRAILER
                || !type.isInstance(unfinished)
                || !Arrays.asList(build.parts).subList(1, next).contains(null)) {
            return null;
        }
        boolean hooked = false;
        for (SerialLevel level : levels) {
            if (hooked && (level.readObject != null || !level.fields.isEmpty())) {
                return null;
            }
            hooked |= level.readObject != null;
        }
        return hooked ? unfinished : null;
    }

    @Override
    boolean defersValidation(Assembly assembly) {
        return true;
    }

    /** The exception is part of the graph by then, and must arrive, so it carries the failure of its validation. */
    @Override
    ObjectInputValidation guard(ObjectInputValidation callback, @Nullable Object result) {
        if (!(result instanceof Throwable thrown)) {
            return callback;
        }
        return () -> {
            try {
                callback.validateObject();
            } catch (InvalidObjectException | RuntimeException e) {
                thrown.addSuppressed(Failures.hookFailed("Validating", type, e));
            }
        };
    }

    /** The JVM works out a helpful message on demand, from state that is not serialized. */
    private static Throwable withFixedMessage(Throwable thrown) {
        if (thrown.getClass() != NullPointerException.class || thrown.getMessage() == null) {
            return thrown;
        }
        Throwable fixed = new NullPointerException(thrown.getMessage());
        return furnish(fixed, thrown.getStackTrace(), thrown.getCause(), thrown.getSuppressed());
    }

    @Override
    @Nullable
    Object readSlot(GraphReader reader) {
        return reader.readOrNull();
    }

    @Override
    @Nullable
    Object instead(Assembly assembly, Build build, Throwable thrown) {
        Object[] parts = build.parts;
        int at = parts.length - TRAILER;
        if (at < 1 || (thrown instanceof CopyException failure && failure.kind() == Kind.VERSION_MISMATCH)) {
            return super.instead(assembly, build, thrown);
        }
        Throwable foreign = new ForeignException(className, parts[at] instanceof String message ? message : null);
        return assembly.define(build.handle, furnish(foreign, parts[at + 1], parts[at + 2], parts[at + 3]));
    }

    private static Throwable furnish(
            Throwable thrown, @Nullable Object trace, @Nullable Object cause, @Nullable Object suppressed) {
        if (trace instanceof StackTraceElement[] frames
                && !Arrays.asList(frames).contains(null)) {
            thrown.setStackTrace(frames);
        }
        if (cause instanceof Throwable known) {
            thrown.initCause(known);
        }
        if (suppressed instanceof Throwable[] others) {
            for (Throwable other : others) {
                if (other != null) {
                    thrown.addSuppressed(other);
                }
            }
        }
        return thrown;
    }

    @Override
    ClassDescription describe() {
        return ClassDescription.of(type, Form.THROWABLE, SerialClass.describe(levels));
    }
}
