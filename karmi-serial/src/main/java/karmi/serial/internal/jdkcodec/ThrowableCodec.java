package karmi.serial.internal.jdkcodec;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputValidation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import karmi.serial.ForeignException;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.jdk.SerialReflection;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.model.InheritedMethod;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.CopyFailures;
import org.jspecify.annotations.Nullable;

/**
 * Exceptions, which must arrive whatever they hold. A slot that cannot be written or read becomes null. After the slots
 * come the message, stack trace, cause and suppressed exceptions, mostly as references to slots, from which a receiver
 * builds the exception if its hooks fail, or a {@link ForeignException} if it lacks the class.
 */
public final class ThrowableCodec extends OpaqueCodec {
    private static final int MESSAGE = 0;
    private static final int DETAIL = 1;
    private static final int TRACE = 2;
    private static final int CAUSE = 3;
    private static final int SUPPRESSED = 4;
    private static final int TRAILER = 5;

    private final String className;
    private final boolean foreign;

    /** Whether the program's own code takes part in serializing it. */
    private final boolean hooked;

    public ThrowableCodec(Class<?> type) {
        this(type, type.getName());
    }

    private ThrowableCodec(Class<?> type, String className) {
        super(type, false);
        this.className = className;
        this.foreign = !className.equals(type.getName());
        boolean hooks = !levels.isEmpty() && !travelsAsItself(type);
        for (SerialLevel level : levels) {
            hooks |= level.hasHooks();
        }
        this.hooked = hooks;
    }

    /** Reads the exceptions of a class that this node lacks. Their images name it, and so fail. */
    public static Codec foreign(String className) {
        return new ThrowableCodec(Throwable.class, className);
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        return resumeWrite(writer, writeImage(writer, value), 0);
    }

    @Override
    public boolean resumeWrite(GraphWriter writer, Object holder, int index) {
        Object[] values = (Object[]) holder;
        for (int i = index; i < values.length; i++) {
            Object value = values[i];
            boolean safe = value == null
                    || !writer.codecs.policy.salvagesExceptions()
                    || value instanceof String
                    || value instanceof Throwable
                    || value instanceof StackTraceElement[];
            if (!(safe ? writer.write(value) : writer.writeOrNull(value))) {
                return i + 1 < values.length && writer.suspend(this, values, i + 1);
            }
        }
        return true;
    }

    @Override
    @Nullable
    Object[] writeImage(GraphWriter writer, Object value) {
        Throwable thrown = (Throwable) value;
        List<@Nullable Object> slots = new ArrayList<>();
        JdkSerialImage image = imageOf(() -> withFixedMessage(thrown), slots);
        if (image == null) {
            image = imageOf(() -> withoutRefusingFields(writer, thrown), slots);
        }
        if (image == null) {
            image = JdkSerialImage.empty();
            fieldsByName().forEach((name, field) -> Collections.addAll(slots, name, field.get(thrown)));
        }
        image.write(writer);
        int at = slots.size();
        @Nullable Object[] values = Arrays.copyOf(slots.toArray(), at + TRAILER);
        for (Object slot : slots) {
            if (values[at + TRACE] == null && slot instanceof StackTraceElement[] && !image.isEmpty()) {
                values[at + TRACE] = slot;
            }
        }
        if (values[at + TRACE] == null) {
            values[at + TRACE] = thrown.getStackTrace();
        }
        values[at + SUPPRESSED] = thrown.getSuppressed();
        try {
            values[at + CAUSE] = thrown.getCause();
            values[at + MESSAGE] = thrown.getMessage();
        } catch (RuntimeException e) {
            values[at + MESSAGE] =
                    "(its message could not be had: " + e.getClass().getName() + ")";
        }
        values[at + DETAIL] =
                hooked || (image.isEmpty() && !levels.isEmpty()) ? detailOf(thrown) : values[at + MESSAGE];
        writer.out.writeVarint(values.length);
        return values;
    }

    /** The message before the program's own {@code getMessage} adds to it. */
    private @Nullable Object detailOf(Throwable thrown) {
        return new InheritedMethod(type, levels, "getMessage", String.class).call(thrown);
    }

    private Map<String, SerialField> fieldsByName() {
        Map<String, SerialField> fields = new LinkedHashMap<>();
        for (SerialLevel level : levels) {
            for (SerialField field : level.fields) {
                fields.put(level.type.getName() + "." + field.name, field);
            }
        }
        return fields;
    }

    /** Makes an exception of this class without running any of its constructors. */
    private Throwable bare(@Nullable Object detail) throws ReflectiveOperationException {
        return (Throwable) SerialReflection.borrowedConstructor(type, Throwable.class, String.class)
                .newInstance(detail);
    }

    private @Nullable JdkSerialImage imageOf(Supplier<@Nullable Throwable> source, List<@Nullable Object> slots) {
        try {
            Throwable thrown = source.get();
            return thrown == null ? null : JdkSerialImage.of(thrown, slots, ReplaceableChildren.of(thrown, levels));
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
            twin = bare(detailOf(thrown));
        } catch (ReflectiveOperationException e) {
            return null;
        }
        boolean dropped = false;
        for (SerialLevel level : levels) {
            for (Field own : instanceFields(level.type)) {
                SerialField field = new SerialField(own.getName(), own.getType(), own, false);
                Object value = field.get(thrown);
                if (value != null && ClassTraits.isReplaceable(value) && !writer.canWrite(value)) {
                    dropped = true;
                } else {
                    field.set(twin, value);
                }
            }
        }
        Object cause = new InheritedMethod(type, levels, "getCause", Throwable.class).call(thrown);
        return dropped ? withDetails(twin, thrown.getStackTrace(), cause, thrown.getSuppressed()) : null;
    }

    private static List<Field> instanceFields(Class<?> level) {
        return Arrays.stream(level.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
    }

    /**
     * The exception does without the rest of a {@code readObject} that fails, and carries the failure. That is no news if
     * the hook has only rejected the null of a value that was given up, and all fields are set.
     */
    @Override
    @Nullable
    Object salvage(PartialObject partial, @Nullable Object unfinished, int next, Throwable thrown) {
        if (!hooked || !(unfinished instanceof Throwable salvaged) || salvaged.getClass() != type) {
            return null;
        }
        boolean expected = next == partial.parts.length - TRAILER
                && Arrays.asList(partial.parts).subList(1, next).contains(null);
        boolean belowHook = false;
        for (SerialLevel level : levels) {
            expected &= !belowHook || (level.readObject == null && level.fields.isEmpty());
            belowHook |= level.readObject != null;
        }
        if (!expected) {
            salvaged.addSuppressed(CopyFailures.hookFailed("Deserializing", type, thrown));
        }
        return salvaged;
    }

    @Override
    boolean defersValidation(GraphAssembly assembly) {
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
                thrown.addSuppressed(CopyFailures.hookFailed("Validating", type, e));
            }
        };
    }

    /** The JVM works out a helpful message on demand, from state that is not serialized. */
    private static Throwable withFixedMessage(Throwable thrown) {
        if (thrown.getClass() != NullPointerException.class || thrown.getMessage() == null) {
            return thrown;
        }
        Throwable fixed = new NullPointerException(thrown.getMessage());
        return withDetails(fixed, thrown.getStackTrace(), thrown.getCause(), thrown.getSuppressed());
    }

    @Override
    @Nullable
    Object readSlot(GraphReader reader) {
        return reader.codecs.policy.salvagesExceptions() ? reader.readOrNull() : super.readSlot(reader);
    }

    @Override
    @Nullable
    Object instead(GraphAssembly assembly, PartialObject partial, Throwable thrown) {
        Object[] parts = partial.parts;
        int at = parts.length - TRAILER;
        if (at < 1 || (thrown instanceof CopyException failure && failure.kind() == Kind.VERSION_MISMATCH)) {
            return super.instead(assembly, partial, thrown);
        }
        Throwable result = foreign ? null : withoutHooks(parts, at);
        boolean rebuilt = result != null;
        if (result == null) {
            result = new ForeignException(className, parts[at + MESSAGE] instanceof String text ? text : null);
        }
        withDetails(result, parts[at + TRACE], parts[at + CAUSE], parts[at + SUPPRESSED]);
        if (rebuilt) {
            result.addSuppressed(
                    part(partial, 0, JdkSerialImage.class).isEmpty()
                            ? new CopyException(
                                    Kind.HOOK_FAILED,
                                    "Serializing " + className + " failed, so its fields were copied without its hooks",
                                    null)
                            : CopyFailures.hookFailed("Deserializing", type, thrown));
        }
        return assembly.define(partial.handle, result);
    }

    /** Builds the exception from the trailer, and from its fields if the sender gave those in place of an image. */
    private @Nullable Throwable withoutHooks(@Nullable Object[] parts, int trailer) {
        try {
            Throwable thrown = bare(parts[trailer + DETAIL] instanceof String text ? text : null);
            if (parts[0] instanceof JdkSerialImage image && image.isEmpty()) {
                Map<String, SerialField> fields = fieldsByName();
                for (int i = 1; i + 1 < trailer; i += 2) {
                    SerialField field = parts[i] instanceof String name ? fields.get(name) : null;
                    if (field != null && !(parts[i + 1] instanceof Placeholder)) {
                        field.set(thrown, parts[i + 1]);
                    }
                }
            }
            return thrown;
        } catch (ReflectiveOperationException | ClassCastException e) {
            return null;
        }
    }

    private static Throwable withDetails(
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
    public ClassDescription describe() {
        return ClassDescription.of(type, Form.THROWABLE, SerialClass.describe(levels));
    }
}
