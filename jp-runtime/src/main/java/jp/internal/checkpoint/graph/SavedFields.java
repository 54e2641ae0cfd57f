package jp.internal.checkpoint.graph;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jp.gen.Companion;
import jp.internal.checkpoint.store.PartIndex.SavedClass;
import jp.internal.checkpoint.store.PartIndex.SavedField;
import jp.internal.objects.Handle;
import karmi.serial.spi.FieldWrites;
import karmi.serial.spi.JdkAccess;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/** The fields of a class that a checkpoint keeps, and the rules by which they may change between runs. */
final class SavedFields {
    /** The stored name of the flag that {@code jpc} gives an inner class, for objects that a remote object's own code has made. */
    static final String OWN_CODE = "<own code>";

    interface Getter {
        @Nullable
        Object get(@Nullable Object holder) throws IOException, ReflectiveOperationException;
    }

    interface Setter {
        void set(@Nullable Object holder, @Nullable Object value) throws IOException, ReflectiveOperationException;
    }

    /**
     * A field, or what stands for some of the runtime's.
     *
     * @param setLast whether the setter looks into the value, and so must wait until all objects are complete
     */
    record Slot(SavedField field, String label, Getter getter, Setter setter, boolean setLast) {
        Slot(Class<?> owner, String name, Class<?> type, Getter getter, Setter setter, boolean setLast) {
            this(
                    new SavedField(owner.getName(), name, type.getTypeName()),
                    owner.getName() + "." + name,
                    getter,
                    setter,
                    setLast);
        }
    }

    private static final ClassValue<List<Slot>> OF_CLASS = new ClassValue<>() {
        @Override
        protected List<Slot> computeValue(Class<?> type) {
            if (type == Object.class || type == Handle.class) {
                return List.of();
            }
            List<Slot> slots = new ArrayList<>(get(type.getSuperclass()));
            if (ProductClasses.has(type.getName())) {
                slots.addAll(BuiltInState.slotsOf(type));
            } else {
                Stream.of(type.getDeclaredFields())
                        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                                || isOwnCodeFlag(field))
                        .sorted(Comparator.comparing(Field::getName))
                        .forEach(field -> slots.add(slotFor(field)));
            }
            return slots;
        }
    };

    private static final ClassValue<Constructor<?>> ALLOCATORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            return borrowedConstructor(type, Object.class);
        }
    };

    private SavedFields() {}

    static List<Slot> of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    static Field field(Class<?> owner, String name) {
        try {
            return JdkAccess.open(owner.getDeclaredField(name));
        } catch (NoSuchFieldException e) {
            throw new LinkageError("A checkpoint needs the field " + owner.getName() + "." + name, e);
        }
    }

    private static boolean isOwnCodeFlag(Field field) {
        return field.getName().equals(Companion.MEMBER_PREFIX + "own");
    }

    static Slot slotFor(Field field) {
        JdkAccess.open(field);
        boolean ofRecord = field.getDeclaringClass().isRecord() && !Modifier.isStatic(field.getModifiers());
        return new Slot(
                field.getDeclaringClass(),
                isOwnCodeFlag(field) ? OWN_CODE : field.getName(),
                field.getType(),
                field::get,
                ofRecord ? componentSetter(field) : (holder, value) -> set(field, holder, value),
                false);
    }

    @SuppressWarnings("NullAway") // A static variable has no holder.
    private static void set(Field field, @Nullable Object holder, @Nullable Object value)
            throws IllegalAccessException {
        FieldWrites.set(field, holder, value);
    }

    /** A record comes back as it was. Its constructor could change the values again. */
    private static Setter componentSetter(Field field) {
        try {
            MethodHandle setter = FieldWrites.setter(field);
            return (holder, value) -> {
                try {
                    setter.invoke(holder, value);
                } catch (Throwable e) {
                    throw JdkAccess.unchecked(e);
                }
            };
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs no constructor of the program's. */
    static Object allocate(Class<?> type) throws ReflectiveOperationException {
        return ALLOCATORS.get(type).newInstance();
    }

    /** Makes a {@code type}, running only a constructor of that superclass. */
    static Constructor<?> borrowedConstructor(Class<?> type, Class<?> superclass, Class<?>... parameters) {
        try {
            // By reflection, because javac warns about any use of jdk.unsupported.
            Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
            return (Constructor<?>) Objects.requireNonNull(
                    factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                            .invoke(
                                    factory.getMethod("getReflectionFactory").invoke(null),
                                    type,
                                    superclass.getDeclaredConstructor(parameters)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    /** The {@code serialVersionUID} that a class of the program's declares, or empty. */
    static String versionOf(Class<?> type) {
        try {
            Field version = type.getDeclaredField("serialVersionUID");
            boolean counts = Modifier.isStatic(version.getModifiers())
                    && Modifier.isFinal(version.getModifiers())
                    && !EntryKind.isJdk(type)
                    && !ProductClasses.has(type.getName());
            return counts ? String.valueOf(JdkAccess.open(version).get(null)) : "";
        } catch (ReflectiveOperationException none) {
            return "";
        }
    }

    /** Gives the slot for each saved field, or null for one that a compiler no longer generates. Throws if the class has changed otherwise. */
    static @Nullable Slot[] match(SavedClass saved, Class<?> type) throws IOException {
        if (!saved.version().isEmpty() && !saved.version().equals(versionOf(type))) {
            throw new IOException("the class " + saved.name() + " was saved with the serialVersionUID "
                    + saved.version() + ", and now has " + (versionOf(type).isEmpty() ? "none" : versionOf(type)));
        }
        @Nullable Slot[] slots = new Slot[saved.fields().size()];
        for (int i = 0; i < slots.length; i++) {
            SavedField field = saved.fields().get(i);
            Slot slot = of(type).stream()
                    .filter(own -> own.field.owner().equals(SavedClasses.currentName(field.owner()))
                            && own.field.name().equals(field.name()))
                    .findFirst()
                    .orElse(null);
            if (slot != null || !(field.name().equals(OWN_CODE) || field.name().startsWith("this$"))) {
                requireUnchanged(field, slot == null ? null : slot.field.type());
            }
            slots[i] = slot;
        }
        return slots;
    }

    /** @param typeNow null if the field is gone */
    static void requireUnchanged(SavedField saved, @Nullable String typeNow) throws IOException {
        if (!saved.type().equals(typeNow)) {
            throw new IOException("the field " + saved + " was saved as " + saved.type() + ", but "
                    + (typeNow == null ? "the class no longer keeps it" : "is now " + typeNow)
                    + ". A class may only gain fields between runs.");
        }
    }
}
