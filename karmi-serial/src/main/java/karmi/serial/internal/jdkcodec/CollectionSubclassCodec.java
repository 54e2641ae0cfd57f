package karmi.serial.internal.jdkcodec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.assembly.Placeholder;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.jdk.SerialReflection;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.ClassDescription.Member;
import karmi.serial.internal.wire.CopyFailures;
import org.jspecify.annotations.Nullable;

/**
 * A subclass of an everyday collection that only adds fields and methods. It gets the collection's own handling of depth
 * and cycles, with the fields as parts before the elements. Any other subclass is left to {@link OpaqueCodec}.
 */
public final class CollectionSubclassCodec extends CollectionCodec {
    private static final Set<String> HARMLESS = Set.of("equals", "hashCode", "toString");
    private static final Set<String> HOOKS =
            Set.of("writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve", "writeExternal");

    private final List<SerialLevel> levels;
    private final Constructor<?> constructor;

    /** The fields in the sender's order, with null for one that this node lacks. */
    private final List<@Nullable SerialField> fields;

    private CollectionSubclassCodec(
            Class<?> type, Class<?> base, Order order, List<SerialLevel> levels, List<@Nullable SerialField> fields) {
        super(type, base, order, fields.size());
        this.levels = levels;
        this.fields = fields;
        if (base == LinkedHashMap.class) {
            constructor = SerialReflection.borrowedConstructor(type, base, int.class, float.class, boolean.class);
        } else if (order == Order.SORT) {
            constructor = SerialReflection.borrowedConstructor(type, base, Comparator.class);
        } else {
            constructor = SerialReflection.borrowedConstructor(type, base);
        }
    }

    public static @Nullable Codec ofSubclass(Class<?> type, Class<?> base) {
        Order order = orderOf(base);
        if (order == null) {
            return null;
        }
        Set<String> forbidden = new HashSet<>(HOOKS);
        for (Class<?> level = base; level != null; level = level.getSuperclass()) {
            for (Method method : level.getDeclaredMethods()) {
                if (!Modifier.isPrivate(method.getModifiers()) && !HARMLESS.contains(method.getName())) {
                    forbidden.add(method.getName());
                }
            }
        }
        List<SerialLevel> levels = SerialClass.levelsOf(type);
        for (SerialLevel level : levels) {
            if (level.hasHooks()
                    || Arrays.stream(level.type.getDeclaredMethods()).anyMatch(m -> forbidden.contains(m.getName()))) {
                return null;
            }
        }
        return new CollectionSubclassCodec(type, base, order, levels, match(levels, SerialClass.describe(levels)));
    }

    private static List<@Nullable SerialField> match(List<SerialLevel> levels, List<Level> sent) {
        List<@Nullable SerialField> fields = new ArrayList<>();
        for (Level theirs : sent) {
            SerialLevel ours = SerialLevel.named(levels, theirs.name());
            for (Member field : theirs.fields()) {
                fields.add(ours == null ? null : ours.field(field.name()));
            }
        }
        return fields;
    }

    @Override
    public @Nullable Object[] split(Object value) {
        @Nullable Object[] parts = super.split(value);
        for (int i = head; i < first; i++) {
            parts[i] = Objects.requireNonNull(fields.get(i - head)).get(value);
        }
        return parts;
    }

    @Override
    public Object create(PartialObject partial) throws ReflectiveOperationException {
        if (base == LinkedHashMap.class) {
            return constructor.newInstance(capacityFor(0), 0.75f, partial.parts[0]);
        }
        return constructor.newInstance(Arrays.copyOf(partial.parts, head));
    }

    /** The object's own hash may need its fields before it is filled. */
    @Override
    public @Nullable Object finish(GraphAssembly assembly, PartialObject partial) {
        if (partial.parts.length < first) {
            throw CopyFailures.cutShort();
        }
        if (partial.shell != null) {
            setFields(partial.shell, partial);
        }
        return super.finish(assembly, partial);
    }

    @Override
    public void fill(Object shell, PartialObject partial) {
        setFields(shell, partial);
        super.fill(shell, partial);
    }

    private void setFields(Object shell, PartialObject partial) {
        for (int i = head; i < first; i++) {
            SerialField field = fields.get(i - head);
            if (field != null && !(partial.parts[i] instanceof Placeholder)) {
                field.set(shell, partial.parts[i]);
            }
        }
    }

    @Override
    public boolean isPrimitivePart(int index) {
        if (index < head || index >= first) {
            return super.isPrimitivePart(index);
        }
        SerialField field = fields.get(index - head);
        return field == null || field.primitive != null;
    }

    @Override
    public ClassDescription describe() {
        return new ClassDescription(
                type.getName(), Form.PARTS, SerialClass.describe(levels), List.of(base.getName()), new byte[0]);
    }

    @Override
    public Codec bind(ClassDescription remote, VersionCheck check) {
        ClassDescription local = describe();
        if (remote.form() == Form.OPAQUE && VersionCheck.mayEvolve(local, remote)) {
            return new OpaqueCodec(type, false).bind(remote, check);
        }
        check.requireForm(local, remote);
        if (!remote.constants().equals(local.constants())) {
            throw check.mismatch(type.getName(), "it extends " + base.getName() + " on only one of them");
        }
        return check.isSame(local, remote)
                ? this
                : new CollectionSubclassCodec(type, base, order, levels, match(levels, remote.levels()));
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.fields(levels, value);
        super.listChildren(value, finder);
    }
}
