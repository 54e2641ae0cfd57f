package karmi.serial.internal;

import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import karmi.serial.CopyException;
import karmi.serial.internal.ClassDescription.Form;
import karmi.serial.internal.Marker.Pending;
import org.jspecify.annotations.Nullable;

/**
 * A Serializable class whose fields are out of reach, or a subclass of one. It travels as a {@link JdkImage} and the
 * values of the image's slots. The first part of a build is the image.
 *
 * <p>Normally each slot is read when the JDK asks for it, so its value can refer back to the object. Deep inside other
 * hooks, or if a value is pending, all slots are read first and the object is constructed like a record.
 */
class OpaqueCodec extends CompositeCodec {
    private static final ClassValue<Boolean> HAS_WRITE_REPLACE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !type.isArray() && SerialReflection.writeReplace(type) != null;
        }
    };

    final List<SerialLevel> levels;
    private final boolean wrapper;
    private final boolean synchronizedWrapper;

    OpaqueCodec(Class<?> type) {
        super(type, Tag.DESCRIBED, CONSTRUCTED);
        levels = SerialClass.levelsOf(type);
        String name = type.getName();
        synchronizedWrapper = name.startsWith("java.util.Collections$Synchronized");
        wrapper = name.startsWith("java.util.") && name.contains("$") && !name.contains("Singleton");
    }

    @Override
    boolean write(GraphWriter writer, Object value) {
        if (synchronizedWrapper && writer.nestedHooks < Frames.MAX_NESTED_HOOKS) {
            writer.nestedHooks++;
            synchronized (value) {
                for (Object slot : writeImage(writer, value)) {
                    writer.writeWhole(slot);
                }
            }
            writer.nestedHooks--;
            return true;
        }
        return writer.writeAll(this, writeImage(writer, value), 0);
    }

    /** Writes the image and the number of values that follow, and gives those. */
    @Nullable
    Object[] writeImage(GraphWriter writer, Object value) {
        List<Object> slots = new ArrayList<>();
        JdkImage image;
        try {
            image = JdkImage.of(value, slots, replaceable(value));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new Refusal(value, Failures.hookFailed("Serializing", type, e));
        }
        image.write(writer);
        writer.out.writeVarint(slots.size());
        return slots.toArray();
    }

    /** The children that can be seen from outside and that the JDK would replace before it shows them. */
    final List<Object> replaceable(Object value) {
        List<Object> found = new ArrayList<>();
        Consumer<@Nullable Object> consider = child -> {
            if (child != null && child != value && HAS_WRITE_REPLACE.get(child.getClass())) {
                found.add(child);
            }
        };
        for (SerialLevel level : levels) {
            if (level.writeObject == null) {
                level.fields.forEach(field -> consider.accept(field.get(value)));
            }
        }
        if (levels.isEmpty() && !wrapper && value instanceof Collection<?> collection) {
            Arrays.asList(collection.toArray()).forEach(consider);
        } else if (levels.isEmpty() && !wrapper && value instanceof Map<?, ?> map) {
            Arrays.asList(map.keySet().toArray()).forEach(consider);
            Arrays.asList(map.values().toArray()).forEach(consider);
        }
        return found;
    }

    @Override
    final Object[] split(Object value) {
        throw new UnsupportedOperationException();
    }

    @Override
    @Nullable
    Object copy(GraphCopier copier, Object value) {
        return copier.throughBytes(this, value);
    }

    @Override
    @Nullable
    Object read(GraphReader reader) {
        JdkImage image = JdkImage.read(reader);
        Object[] parts = new Object[1 + reader.in.readLength(1)];
        parts[0] = image;
        Build build = new Build(this, parts, reader.assembly, null);
        return reader.nestedHooks >= Frames.MAX_NESTED_HOOKS
                ? gather(reader, build, 1)
                : new Attempt(reader, build).run(image);
    }

    @Nullable
    Object readSlot(GraphReader reader) {
        return reader.readSettled();
    }

    /** Gives what takes the object's place when the JDK could not build it. All parts have been read. */
    @Nullable
    Object instead(Assembly assembly, Build build, Throwable thrown) {
        CopyException failure =
                thrown instanceof CopyException known ? known : Failures.hookFailed("Deserializing", type, thrown);
        return assembly.lose(build.handle, failure);
    }

    @Override
    @Nullable
    Object assemble(Assembly assembly, Build build) {
        for (Object part : build.parts) {
            // The JDK may copy an array, and would then keep its hole for ever.
            if (part instanceof Object[]
                    && assembly.hasGap(part)
                    && !type.getName().equals("java.util.Arrays$ArrayList")) {
                return instead(assembly, build, Failures.unbuildableCycle(type));
            }
        }
        try {
            return assembly.define(build.handle, create(build));
        } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError | InternalError e) {
            return instead(assembly, build, e);
        }
    }

    @Override
    @Nullable
    Object create(Build build) throws IOException, ClassNotFoundException {
        Iterator<@Nullable Object> slots = Arrays.asList(build.parts).listIterator(1);
        return part(build, 0, JdkImage.class).build(owner -> slots.next());
    }

    @Override
    ClassDescription describe() {
        return ClassDescription.of(type, Form.OPAQUE, SerialClass.describe(levels));
    }

    @Override
    Codec bind(ClassDescription remote, VersionCheck check) {
        check.requireForm(describe(), remote);
        check.isSame(describe(), remote);
        return this;
    }

    @Override
    void listChildren(Object value, PathFinder finder) {
        SerialClass.listFields(levels, value, finder);
        if (value instanceof Collection<?> collection) {
            finder.elements(collection.toArray(), 0);
        } else if (value instanceof Map<?, ?> map) {
            CollectionCodec.listEntries(map, finder);
        }
    }

    /** Builds one object while its slots are read. */
    private final class Attempt implements JdkImage.Slots {
        private final GraphReader reader;
        private final Assembly assembly;
        private final Build build;
        private final Pending self;
        private int next = 1;
        private boolean postponed;

        /** A failure from outside the JDK's code, which a hook may catch but which still fails the message. */
        private @Nullable RuntimeException fatal;

        Attempt(GraphReader reader, Build build) {
            this.reader = reader;
            this.assembly = reader.assembly;
            this.build = build;
            this.self = assembly.pendingAt(build.handle);
        }

        @Nullable
        Object run(JdkImage image) {
            Object result = null;
            Throwable thrown = null;
            reader.enterHook();
            try {
                result = image.build(this);
            } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError | InternalError e) {
                thrown = e;
            }
            self.early = null;
            if (fatal != null) {
                throw fatal;
            }
            if (postponed) {
                reader.nestedHooks--;
                return resume(reader, build, null, next - 1, Assembly.current(build.parts[next - 1]));
            }
            if (thrown == null) {
                assembly.define(build.handle, result);
            }
            while (next < build.parts.length) {
                build.parts[next++] = reader.readOrNull();
            }
            reader.nestedHooks--;
            return thrown == null ? result : instead(assembly, build, thrown);
        }

        @Override
        public @Nullable Object fill(@Nullable Object owner) throws IOException {
            if (postponed || fatal != null || next == build.parts.length) {
                throw new StreamCorruptedException("no value for this slot");
            }
            self.early = owner;
            Object value;
            try {
                value = readSlot(reader);
                postponed = value instanceof Pending || (value instanceof Object[] && assembly.hasGap(value));
                if (postponed && self.earlyWasUsed) {
                    postponed = false;
                    value = assembly.demand(value, type);
                }
            } catch (RuntimeException e) {
                fatal = e;
                throw e;
            }
            build.parts[next++] = value;
            if (postponed) {
                throw new StreamCorruptedException("the value for this slot does not exist yet");
            }
            return value;
        }
    }
}
