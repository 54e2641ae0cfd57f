package jp.internal.checkpoint.graph;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jp.internal.checkpoint.graph.SavedFields.Slot;
import jp.internal.checkpoint.store.PartIndex.SavedClass;
import jp.internal.values.CopyPolicy;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/** Finds the classes that a checkpoint names, and puts them to the JVM's serial filter. One thread uses it. */
public final class SavedClasses {
    /** An empty stream of the JDK's. */
    private static final byte[] STREAM_HEADER = {(byte) 0xAC, (byte) 0xED, 0, 5};

    /** Later JDKs have the random generators in {@code java.base}, with the same fields. */
    private static final String GENERATORS =
            ModuleLayer.boot().findModule("jdk.random").isPresent() ? "jdk.random." : "jdk.internal.random.";

    private record Question(
            @Nullable Class<?> serialClass, long arrayLength, long depth, long references, long streamBytes)
            implements ObjectInputFilter.FilterInfo {}

    private final ClassLoader loader = Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
    private final @Nullable ObjectInputFilter filter;
    private final Map<String, Class<?>> byName = new HashMap<>();
    private final Map<SavedClass, @Nullable Slot[]> slots = new HashMap<>();

    public SavedClasses() throws IOException {
        // It enables the registry of constants.
        Objects.requireNonNull(CopyPolicy.INSTANCE);
        String pattern = System.getProperty("jdk.serialFilter");
        if (pattern != null) {
            // JDK 17 only logs a malformed pattern, and then filters nothing. This throws.
            ObjectInputFilter unused = ObjectInputFilter.Config.createFilter(pattern);
        }
        filter = new ObjectInputStream(new ByteArrayInputStream(STREAM_HEADER)).getObjectInputFilter();
        Stream.of(void.class, boolean.class, byte.class, char.class, short.class)
                .forEach(type -> byName.put(type.getName(), type));
        Stream.of(int.class, long.class, float.class, double.class).forEach(type -> byName.put(type.getName(), type));
    }

    /** Gives this JDK's name for a class that another JDK may have saved. */
    static String currentName(String saved) {
        return saved.startsWith("jdk.") ? saved.replaceFirst("^jdk\\.(internal\\.)?random\\.", GENERATORS) : saved;
    }

    /** Does not initialize it, and asks no filter. */
    public Class<?> load(String name) throws IOException {
        Class<?> type = byName.get(name);
        if (type == null) {
            try {
                type = Class.forName(currentName(name), false, loader);
            } catch (ClassNotFoundException e) {
                throw new IOException("the class " + name + " was saved, but is not on the class path", e);
            }
            byName.put(name, type);
        }
        return type;
    }

    /** Throws if the filter rejects a class or a superclass. The runtime's own always pass. */
    public void admit(SavedClass saved) throws IOException {
        Class<?> type = load(saved.name());
        for (Class<?> level = type; level != null && level != Object.class; level = level.getSuperclass()) {
            if (!ProductClasses.has(level.getTypeName()) && (level == type || !EntryKind.isJdk(level))) {
                ask(new Question(level, -1, 1, 0, 0), "the class " + level.getTypeName());
            }
        }
    }

    /** Throws if a class has changed in a way that is not allowed. It may initialize the class. */
    public void requireCompatible(SavedClass saved) throws IOException {
        if (!saved.fields().isEmpty() || !saved.version().isEmpty()) {
            slotsOf(saved);
        }
    }

    /** Comes before an array or a collection is allocated. */
    void checkLength(Class<?> arrayType, int length) throws IOException {
        if (filter != null) {
            Class<?> asked = ProductClasses.has(arrayType.getTypeName()) ? Object[].class : arrayType;
            ask(new Question(asked, length, 1, 0, 0), "a " + arrayType.getTypeName() + " of length " + length);
        }
    }

    /** Takes the size of a unit so far. */
    void checkSize(long objects, long bytes) throws IOException {
        if (filter != null) {
            ask(new Question(null, -1, 1, objects, bytes), objects + " objects of " + bytes + " bytes");
        }
    }

    private void ask(Question question, String what) throws IOException {
        ObjectInputFilter.Status status =
                filter == null ? ObjectInputFilter.Status.ALLOWED : filter.checkInput(question);
        if (status == null || status == ObjectInputFilter.Status.REJECTED) {
            throw new IOException("the serial filter rejects " + what);
        }
    }

    @Nullable
    Slot[] slotsOf(SavedClass saved) throws IOException {
        @Nullable Slot[] known = slots.get(saved);
        if (known == null) {
            Class<?> type = load(saved.name());
            if (!saved.statics() && EntryKind.of(type) != EntryKind.FIELDS) {
                throw new IOException(
                        "the class " + saved.name() + " was saved as its fields, but now has serialization"
                                + " hooks or another superclass. A class may only gain fields between runs.");
            }
            known = saved.statics() ? SavedStatics.matchSlots(saved, type) : SavedFields.match(saved, type);
            slots.put(saved, known);
        }
        return known;
    }
}
