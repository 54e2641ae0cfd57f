package karmi.serial.internal.jdkcodec;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.jdk.FieldForm;
import karmi.serial.internal.jdk.ValueForm;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.ClassDescription.Member;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.UncopyableException;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/**
 * JDK values that are rebuilt through their public methods: those that are not Serializable, the immutable collections,
 * whose keys must be complete first, and common ones for which a {@link JdkSerialImage} would be slow.
 */
public final class JdkValueCodec extends CompositeCodec {
    private enum Shape {
        OBJECT,
        CONSTANT,
        OPTIONAL,
        OPTIONAL_INT,
        OPTIONAL_LONG,
        OPTIONAL_DOUBLE,
        LIST,
        SET,
        MAP,
        ENTRY,
        SIMPLE_ENTRY,
        ATOMIC_REFERENCE,
        BIG_INTEGER,
        BIG_DECIMAL,
        ID,
        DATE,
        INSTANT,
        DURATION,
        LOCAL_DATE
    }

    private final Shape shape;

    private JdkValueCodec(Class<?> type, Shape shape) {
        super(type, ValueTag.DESCRIBED, shape == Shape.ATOMIC_REFERENCE ? 0 : CONSTRUCTED);
        this.shape = shape;
    }

    public static @Nullable Codec of(Class<?> type) {
        Shape shape = switch (type.getName()) {
            case "java.lang.Object" -> Shape.OBJECT;
            case "java.util.Collections$EmptyList",
                    "java.util.Collections$EmptySet",
                    "java.util.Collections$EmptyMap" -> Shape.CONSTANT;
            case "java.util.Optional" -> Shape.OPTIONAL;
            case "java.util.OptionalInt" -> Shape.OPTIONAL_INT;
            case "java.util.OptionalLong" -> Shape.OPTIONAL_LONG;
            case "java.util.OptionalDouble" -> Shape.OPTIONAL_DOUBLE;
            case "java.util.ImmutableCollections$List12", "java.util.ImmutableCollections$ListN" -> Shape.LIST;
            case "java.util.ImmutableCollections$Set12", "java.util.ImmutableCollections$SetN" -> Shape.SET;
            case "java.util.ImmutableCollections$Map1", "java.util.ImmutableCollections$MapN" -> Shape.MAP;
            case "java.util.KeyValueHolder" -> Shape.ENTRY;
            case "java.util.AbstractMap$SimpleEntry" -> Shape.SIMPLE_ENTRY;
            case "java.util.concurrent.atomic.AtomicReference" -> Shape.ATOMIC_REFERENCE;
            case "java.math.BigInteger" -> Shape.BIG_INTEGER;
            case "java.math.BigDecimal" -> Shape.BIG_DECIMAL;
            case "java.util.UUID" -> Shape.ID;
            case "java.util.Date" -> Shape.DATE;
            case "java.time.Instant" -> Shape.INSTANT;
            case "java.time.Duration" -> Shape.DURATION;
            case "java.time.LocalDate" -> Shape.LOCAL_DATE;
            default -> null;
        };
        return shape == null ? null : new JdkValueCodec(type, shape);
    }

    @Override
    public @Nullable @SuppressWarnings({"JavaUtilDate", "JavaInstantGetSecondsGetNano", "JavaDurationGetSecondsGetNano"
    }) // Their state.
    Object[] split(Object value) {
        return switch (shape) {
            case OBJECT, CONSTANT -> parts();
            case OPTIONAL -> parts(((Optional<?>) value).orElse(null));
            case OPTIONAL_INT -> value instanceof OptionalInt o && o.isPresent() ? parts(o.getAsInt()) : parts();
            case OPTIONAL_LONG -> value instanceof OptionalLong o && o.isPresent() ? parts(o.getAsLong()) : parts();
            case OPTIONAL_DOUBLE ->
                value instanceof OptionalDouble o && o.isPresent() ? parts(o.getAsDouble()) : parts();
            case LIST -> {
                @Nullable Object[] parts = CollectionCodec.contents(value, 1);
                parts[0] = takesNull((List<?>) value);
                yield parts;
            }
            case SET, MAP -> CollectionCodec.contents(value, 0);
            case ENTRY, SIMPLE_ENTRY -> parts(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
            case ATOMIC_REFERENCE -> parts(((AtomicReference<?>) value).get());
            case BIG_INTEGER -> parts((Object) ((BigInteger) value).toByteArray());
            case BIG_DECIMAL -> parts(((BigDecimal) value).unscaledValue().toByteArray(), ((BigDecimal) value).scale());
            case ID -> parts(((UUID) value).getMostSignificantBits(), ((UUID) value).getLeastSignificantBits());
            case DATE -> parts(((Date) value).getTime());
            case INSTANT -> parts(((Instant) value).getEpochSecond(), (long) ((Instant) value).getNano());
            case DURATION -> parts(((Duration) value).toSeconds(), (long) ((Duration) value).getNano());
            case LOCAL_DATE -> parts(((LocalDate) value).toEpochDay());
        };
    }

    private static @Nullable Object[] parts(@Nullable Object... values) {
        return values;
    }

    /**
     * {@code Stream.toList} and {@code List.of} give the same class, and differ only in whether a search for null
     * throws.
     */
    @SuppressWarnings("ReturnValueIgnored") // Only the exception is of interest.
    private boolean takesNull(List<?> list) {
        if (type.getName().endsWith("12")) {
            return false;
        }
        try {
            list.indexOf(null);
            return true;
        } catch (NullPointerException e) {
            return false;
        }
    }

    @Override
    @SuppressWarnings("JavaUtilDate") // The copy has the original's class.
    public Object create(PartialObject partial) {
        Object[] parts = partial.parts;
        return switch (shape) {
            case OBJECT -> new Object();
            case CONSTANT ->
                List.class.isAssignableFrom(type)
                        ? Collections.emptyList()
                        : Set.class.isAssignableFrom(type) ? Collections.emptySet() : Collections.emptyMap();
            case OPTIONAL -> Optional.ofNullable(parts[0]);
            case OPTIONAL_INT ->
                parts.length == 0 ? OptionalInt.empty() : OptionalInt.of(part(partial, 0, Integer.class));
            case OPTIONAL_LONG -> parts.length == 0 ? OptionalLong.empty() : OptionalLong.of(number(partial, 0));
            case OPTIONAL_DOUBLE ->
                parts.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(part(partial, 0, Double.class));
            case LIST -> {
                Object[] elements = Arrays.copyOfRange(parts, 1, parts.length);
                yield part(partial, 0, Boolean.class) ? Arrays.stream(elements).toList() : List.of(elements);
            }
            case SET -> remember(partial, Set.of(parts));
            case MAP -> {
                Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[parts.length / 2];
                for (int i = 0; i < entries.length; i++) {
                    entries[i] = Map.entry(parts[2 * i], parts[2 * i + 1]);
                }
                yield remember(partial, Map.ofEntries(entries));
            }
            case ENTRY -> Map.entry(parts[0], parts[1]);
            case SIMPLE_ENTRY -> new AbstractMap.SimpleEntry<>(parts[0], parts[1]);
            case ATOMIC_REFERENCE -> new AtomicReference<>();
            case BIG_INTEGER -> new BigInteger(part(partial, 0, byte[].class));
            case BIG_DECIMAL ->
                new BigDecimal(new BigInteger(part(partial, 0, byte[].class)), part(partial, 1, Integer.class));
            case ID -> new UUID(number(partial, 0), number(partial, 1));
            case DATE -> new Date(number(partial, 0));
            case INSTANT -> Instant.ofEpochSecond(number(partial, 0), number(partial, 1));
            case DURATION -> Duration.ofSeconds(number(partial, 0), number(partial, 1));
            case LOCAL_DATE -> LocalDate.ofEpochDay(number(partial, 0));
        };
    }

    private static long number(PartialObject partial, int index) {
        return part(partial, index, Long.class);
    }

    private static Object remember(PartialObject partial, Object hashed) {
        partial.hashed = hashed;
        return hashed;
    }

    @Override
    @SuppressWarnings("unchecked") // The element type is erased.
    public void fill(Object shell, PartialObject partial) {
        ((AtomicReference<@Nullable Object>) shell).set(partial.parts[0]);
    }

    @Override
    public boolean comparesParts(@Nullable Object[] parts) {
        return (shape == Shape.SET || shape == Shape.MAP) && !CollectionCodec.areSimple(parts, 0, step());
    }

    /** An immutable collection cannot be hashed anew, so one that would miss its own keys is refused. */
    @Override
    public boolean repair(PartialObject partial) {
        if (partial.hashed != null && !CollectionCodec.isSearchable(partial.hashed, partial.parts, step())) {
            throw CopyFailures.unbuildableCycle(type);
        }
        return false;
    }

    @Override
    public @Nullable Class<?> arrayType() {
        return shape == Shape.LIST || shape == Shape.SET || shape == Shape.MAP ? Object[].class : null;
    }

    @Override
    public int arrayLength(int count) {
        return shape == Shape.LIST ? Math.max(0, count - 1) : count / step();
    }

    @Override
    public boolean isPrimitivePart(int index) {
        return switch (shape) {
            case OPTIONAL, SET, MAP, ENTRY, SIMPLE_ENTRY, ATOMIC_REFERENCE -> false;
            case LIST -> index == 0;
            default -> true;
        };
    }

    private int step() {
        return shape == Shape.MAP ? 2 : 1;
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        if (value instanceof Map<?, ?> map) {
            CollectionCodec.listEntries(map, finder);
        } else if (value instanceof Collection<?> collection) {
            finder.elements(collection.toArray(), 0);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            finder.child(".getKey()", entry.getKey());
            finder.child(".getValue()", entry.getValue());
        } else if (shape == Shape.OPTIONAL || shape == Shape.ATOMIC_REFERENCE) {
            finder.child(".get()", split(value)[0]);
        }
    }

    /** The values that a {@link ValueForm} takes apart. */
    public static final class ByForm extends CompositeCodec {
        private final ValueForm form;

        public ByForm(ValueForm form) {
            super(
                    form.type(),
                    ValueTag.DESCRIBED,
                    form instanceof FieldForm fields && fields.isFilled() ? 1 : CONSTRUCTED);
            this.form = form;
            immutable = form.passesAsItIs();
        }

        @Override
        public @Nullable Object[] split(Object value) {
            try {
                return form.split(value);
            } catch (ValueForm.Unsupported e) {
                throw new UncopyableException(value, String.valueOf(e.getMessage()));
            } catch (ReflectiveOperationException e) {
                throw new UncopyableException(value, "this JDK does not keep its state where it is expected: " + e);
            }
        }

        @Override
        public Object create(PartialObject partial) throws ReflectiveOperationException {
            return form.create(partial.parts);
        }

        @Override
        public void fill(Object shell, PartialObject partial) {
            ((FieldForm) form).fill(shell, partial.parts);
        }

        @Override
        public ClassDescription describe() {
            List<Member> members = new ArrayList<>();
            for (Field field : form.fields()) {
                members.add(new Member(field.getName(), field.getType().getName()));
            }
            return ClassDescription.of(type, Form.PARTS, List.of(new Level(type.getName(), null, members)));
        }

        @Override
        public void listChildren(Object value, ObjectPathFinder finder) {
            @Nullable Object[] parts = split(value);
            List<Field> fields = form.fields();
            for (int i = 0; i < parts.length; i++) {
                finder.child(
                        i > 0 && i <= fields.size() ? "." + fields.get(i - 1).getName() : "", parts[i]);
            }
        }
    }
}
