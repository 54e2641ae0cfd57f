package karmi.serial.internal.jdkcodec;

import java.io.IOException;
import java.io.ObjectInputValidation;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.assembly.Placeholder.Pending;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.graph.GraphCopier;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.graph.HeapStack;
import karmi.serial.internal.graph.ObjectPathFinder;
import karmi.serial.internal.graph.WrappedCollections;
import karmi.serial.internal.jdk.SerialReflection;
import karmi.serial.internal.jdkcodec.JdkSerialImage.Validation;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.UncopyableException;
import karmi.serial.internal.wire.ValueTag;
import karmi.serial.spi.ArraySharing;
import org.jspecify.annotations.Nullable;

/**
 * A Serializable class whose fields are out of reach, or a subclass of one. It travels as a {@link JdkSerialImage} and the
 * values of the image's slots. The first part is the image, and the last two are for {@link HashRepair} and
 * {@link SubclassFields}.
 *
 * <p>Normally each slot is read when the JDK asks for it, so its value can refer back to the object. Deep inside other
 * hooks, or if a value is pending, all slots are read first and the object is constructed like a record.
 */
public class OpaqueCodec extends CompositeCodec {
    final List<SerialLevel> levels;
    private final boolean synchronizedWrapper;
    private final @Nullable HashRepair rehashing;
    private final SubclassFields addedFields;

    /** Without {@code sameFields}, the places that the sender gives for its {@link SubclassFields} are of no use. */
    public OpaqueCodec(Class<?> type, boolean sameFields) {
        super(type, ValueTag.DESCRIBED, CONSTRUCTED);
        levels = SerialClass.levelsOf(type);
        synchronizedWrapper = type.getName().startsWith("java.util.Collections$Synchronized");
        rehashing = HashRepair.of(type, levels);
        addedFields = sameFields ? SubclassFields.of(type, levels) : SubclassFields.NONE;
    }

    /** Whether the class is one of the JDK's views of a whole collection, which is then its first slot. */
    public static boolean isWrapper(Class<?> type) {
        String name = type.getName();
        return name.startsWith("java.util.Collections$")
                && WrappedCollections.isCollection(type)
                && !name.contains("Singleton")
                && !name.equals(JdkSerialImage.COPIES_LIST);
    }

    static boolean travelsAsItself(Class<?> type) {
        return SerialReflection.writeReplace(type) == null && SerialReflection.readResolve(type) == null;
    }

    @Override
    public boolean write(GraphWriter writer, Object value) {
        if (synchronizedWrapper && writer.nestedHooks < HeapStack.MAX_NESTED_HOOKS) {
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
        List<@Nullable Object> slots = new ArrayList<>();
        JdkSerialImage image;
        try {
            Object contents = rehashing == null ? null : rehashing.contentsAtRisk(value);
            List<Object> named = ReplaceableChildren.of(value, levels);
            addedFields.addValues(value, named);
            image = JdkSerialImage.of(value, slots, named);
            if (!slots.isEmpty() && WrappedCollections.isReplacement(slots.get(0)) && isWrapper(type)) {
                slots.set(0, writer.wrapped().standInWithin(value, Objects.requireNonNull(slots.get(0))));
            }
            int[] places = addedFields.locate(value, slots);
            slots.add(contents);
            slots.add(places);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new UncopyableException(value, CopyFailures.hookFailed("Serializing", type, e));
        }
        image.write(writer);
        writer.out.writeVarint(slots.size());
        return slots.toArray();
    }

    @Override
    public final Object[] split(Object value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public @Nullable Object copy(GraphCopier copier, Object value) {
        return copier.throughBytes(this, value);
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        JdkSerialImage image = JdkSerialImage.read(reader);
        Object[] parts = new Object[1 + reader.in.readLength(1)];
        parts[0] = image;
        PartialObject partial = new PartialObject(this, parts, reader.assembly, null);
        return reader.nestedHooks >= HeapStack.MAX_NESTED_HOOKS
                ? gather(reader, partial, 1)
                : new Attempt(reader, partial).run(image);
    }

    @Nullable
    Object readSlot(GraphReader reader) {
        Object value = reader.readSettled();
        ArraySharing.handToJdk(value);
        return value;
    }

    /** Gives what takes the object's place when the JDK could not build it. All parts have been read. */
    @Nullable
    Object instead(GraphAssembly assembly, PartialObject partial, Throwable thrown) {
        CopyException failure =
                thrown instanceof CopyException known ? known : CopyFailures.hookFailed("Deserializing", type, thrown);
        return assembly.lose(partial.handle, failure);
    }

    /** Does not wait for the values of {@link SubclassFields}, which may be waiting for this object. */
    @Override
    public @Nullable Object finish(GraphAssembly assembly, PartialObject partial) {
        if (partial.missing == 0 || addedFields == SubclassFields.NONE) {
            return super.finish(assembly, partial);
        }
        assembly.settle(null, partial.mark);
        @Nullable SerialField[] fields = addedFields.byPart(partial);
        for (int i = 1; i < fields.length; i++) {
            if (fields[i] == null && (partial.parts[i] instanceof Pending || assembly.hasGap(partial.parts[i]))) {
                return super.finish(assembly, partial);
            }
        }
        return assemble(assembly, partial);
    }

    @Override
    public @Nullable Object assemble(GraphAssembly assembly, PartialObject partial) {
        @Nullable Object[] parts = partial.parts;
        @Nullable SerialField[] fields = addedFields.byPart(partial);
        for (int i = 1; i < parts.length; i++) {
            ArraySharing.handToJdk(parts[i]);
            // The JDK may copy an array, and would then keep its hole for ever.
            if (fields[i] == null
                    && parts[i] instanceof Object[]
                    && assembly.hasGap(parts[i])
                    && !type.getName().equals("java.util.Arrays$ArrayList")) {
                return instead(assembly, partial, CopyFailures.unbuildableCycle(type));
            }
        }
        Construction construction = new Construction(assembly, parts);
        Object result;
        try {
            result = part(partial, 0, JdkSerialImage.class).build(construction, construction.validations);
        } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError | InternalError e) {
            result = salvage(partial, construction.owner, construction.next, e);
            if (result == null) {
                return instead(assembly, partial, e);
            }
        }
        for (int i = 1; i < parts.length; i++) {
            if (parts[i] instanceof Pending) {
                assembly.setWhenBuilt(Objects.requireNonNull(fields[i]), Objects.requireNonNull(result), parts[i]);
            }
        }
        assembly.define(partial.handle, result);
        leaveWork(assembly, partial, result, construction.validations);
        return result;
    }

    @Override
    public final Object create(PartialObject partial) {
        throw new UnsupportedOperationException();
    }

    /** Gives the unfinished object if it will do although the JDK failed, having taken the parts before an index. */
    @Nullable
    Object salvage(PartialObject partial, @Nullable Object unfinished, int next, Throwable thrown) {
        return null;
    }

    /**
     * Whether validations can wait until the graph is complete. In a value that may be given up they cannot, since a
     * failure would then come too late for that.
     */
    boolean defersValidation(GraphAssembly assembly) {
        return !assembly.isTolerating();
    }

    ObjectInputValidation guard(ObjectInputValidation callback, @Nullable Object result) {
        return callback;
    }

    /** Defers what needs the complete graph. */
    private void leaveWork(
            GraphAssembly assembly,
            PartialObject partial,
            @Nullable Object result,
            @Nullable List<Validation> validations) {
        if (validations != null) {
            for (Validation validation : validations) {
                assembly.deferredWork().addValidation(guard(validation.callback(), result), validation.priority());
            }
        }
        if (rehashing != null
                && result != null
                && result.getClass() == type
                && partial.parts.length > 2
                && partial.parts[partial.parts.length - 2] instanceof Object[] contents) {
            rehashing.schedule(assembly, result, contents, partial.handle);
        }
    }

    @Override
    public ClassDescription describe() {
        return ClassDescription.of(type, Form.OPAQUE, SerialClass.describe(levels));
    }

    @Override
    public Codec bind(ClassDescription remote, VersionCheck check) {
        check.requireForm(describe(), remote);
        return check.isSame(describe(), remote) || addedFields == SubclassFields.NONE
                ? this
                : new OpaqueCodec(type, false);
    }

    @Override
    public void listChildren(Object value, ObjectPathFinder finder) {
        finder.fields(levels, value);
        if (value instanceof Collection<?> collection) {
            finder.elements(collection.toArray(), 0);
        } else if (value instanceof Map<?, ?> map) {
            CollectionCodec.listEntries(map, finder);
        }
    }

    /** Builds one object from parts that have all been read. */
    private final class Construction implements JdkSerialImage.Slots {
        final @Nullable List<Validation> validations;
        private final @Nullable Object[] parts;
        int next = 1;

        @Nullable
        Object owner;

        Construction(GraphAssembly assembly, @Nullable Object[] parts) {
            this.validations = defersValidation(assembly) ? new ArrayList<>() : null;
            this.parts = parts;
        }

        @Override
        public @Nullable Object fill(@Nullable Object shown) throws IOException {
            if (next == parts.length) {
                throw new StreamCorruptedException("no value for this slot");
            }
            owner = shown;
            Object value = parts[next++];
            return value instanceof Pending ? null : value;
        }
    }

    /** Builds one object while its slots are read. */
    private final class Attempt implements JdkSerialImage.Slots {
        private final GraphReader reader;
        private final GraphAssembly assembly;
        private final PartialObject partial;
        private final Pending self;
        private int next = 1;
        private boolean postponed;

        /** A failure from outside the JDK's code, which a hook may catch but which still fails the message. */
        private @Nullable RuntimeException fatal;

        Attempt(GraphReader reader, PartialObject partial) {
            this.reader = reader;
            this.assembly = reader.assembly;
            this.partial = partial;
            this.self = assembly.pendingAt(partial.handle);
        }

        @Nullable
        Object run(JdkSerialImage image) {
            Object result = null;
            Throwable thrown = null;
            List<Validation> validations = defersValidation(assembly) ? new ArrayList<>() : null;
            reader.enterHook();
            try {
                result = image.build(this, validations);
            } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError | InternalError e) {
                result = salvage(partial, self.early, next, e);
                thrown = result == null ? e : null;
            }
            self.early = null;
            if (fatal != null) {
                throw fatal;
            }
            if (postponed) {
                reader.nestedHooks--;
                return resume(reader, partial, null, next - 1, GraphAssembly.current(partial.parts[next - 1]));
            }
            if (thrown == null) {
                assembly.define(partial.handle, result);
            }
            while (next < partial.parts.length) {
                partial.parts[next++] = reader.readOrNull();
            }
            reader.nestedHooks--;
            if (thrown != null) {
                return instead(assembly, partial, thrown);
            }
            leaveWork(assembly, partial, result, validations);
            return result;
        }

        @Override
        public @Nullable Object fill(@Nullable Object owner) throws IOException {
            if (postponed || fatal != null || next == partial.parts.length) {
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
            partial.parts[next++] = value;
            if (postponed) {
                throw new StreamCorruptedException("the value for this slot does not exist yet");
            }
            return value;
        }
    }
}
