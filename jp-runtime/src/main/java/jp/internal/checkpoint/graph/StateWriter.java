package jp.internal.checkpoint.graph;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jp.internal.caching.ObjectCacheState;
import jp.internal.checkpoint.graph.SavedFields.Slot;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import jp.internal.checkpoint.graph.SavedValues.LocalReference;
import jp.internal.checkpoint.store.PartIndex;
import jp.internal.checkpoint.store.PartIndex.Caching;
import jp.internal.checkpoint.store.PartIndex.Identity;
import jp.internal.checkpoint.store.PartIndex.Kind;
import jp.internal.checkpoint.store.PartIndex.Piece;
import jp.internal.checkpoint.store.PartIndex.SavedClass;
import jp.internal.checkpoint.store.PartIndex.SavedField;
import jp.internal.checkpoint.store.PartOutput;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.shared.StoredArray;
import jp.internal.values.CopyPolicy;
import karmi.serial.Copier;
import karmi.serial.spi.ConstantIdentity;
import karmi.serial.spi.ConstantIdentity.Variable;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/** Writes the units of one part. It walks breadth first with a queue of its own, so a graph may have any depth. */
public final class StateWriter {
    /** A longer string is stored once in a part, and a shorter one once in each unit that has it. */
    private static final int SHORT_TEXT = 1024;

    private static final Copier COPIER = new Copier(CopyPolicy.INSTANCE);

    /** Is told what the units refer to, and gives each its id in the checkpoint. */
    public interface Discovery {
        long found(Handle object);

        long found(StoredArray array);
    }

    /** @param where the field through which it was first reached */
    private record Pending(
            Object object, int id, String where, @Nullable Variable constant) {}

    private record ClassKey(Class<?> type, boolean withFields) {}

    private final PartOutput out;
    private final Discovery discovery;
    private final UnitLinks units = new UnitLinks();
    private final List<Piece> pieces = new ArrayList<>();
    private final List<SavedClass> classes = new ArrayList<>();
    private final Map<ClassKey, Integer> classNumbers = new HashMap<>();
    private final Map<Class<?>, long[]> counts = new HashMap<>();

    /** The objects that can change. Two units that reach one must be restored on one node. */
    private final IdentityHashMap<Object, Integer> idsOfPart = new IdentityHashMap<>();

    private IdentityHashMap<Object, Integer> idsOfUnit = new IdentityHashMap<>();
    private final ArrayDeque<Pending> pending = new ArrayDeque<>();
    private final BitSet written = new BitSet();
    private int nextId;
    private boolean inPiece;
    private volatile String where = "";

    public StateWriter(PartOutput out, Discovery discovery) {
        this.out = out;
        this.discovery = discovery;
        ConstantIdentity.refresh();
    }

    /** The field that is being written. Any thread may ask. */
    public String where() {
        return where;
    }

    public void writeRoot(Object root) throws IOException, ReflectiveOperationException {
        begin(Kind.ROOT, classNumber(Object[].class, EntryKind.ARRAY), Identity.NONE);
        writeValues(new Object[] {root}, "the root");
        endUnit();
    }

    public void writeStatics(Class<?> type) throws IOException, ReflectiveOperationException {
        SavedStatics.initialize(type);
        ConstantIdentity.refresh();
        List<Slot> slots = SavedStatics.slotsToSave(type);
        if (!slots.isEmpty()) {
            classes.add(new SavedClass(type.getName(), true, "", fieldsOf(slots)));
            begin(Kind.STATICS, classes.size() - 1, Identity.NONE);
            writeSlots(null, slots);
            endUnit();
        }
    }

    /** Takes an object that is on this node, and stays. */
    public void writeObject(Handle object, long id) throws IOException, ReflectiveOperationException {
        ObjectCacheState cacheState = ObjectCacheState.orNull(object);
        Boolean cached = cacheState == null ? null : cacheState.wanted;
        Caching caching = cached == null ? Caching.UNSET : cached ? Caching.ON : Caching.OFF;
        begin(
                Kind.OBJECT,
                classNumber(object.getClass(), EntryKind.FIELDS),
                new Identity(id, Handles.hashOf(object), BuiltInState.sizeOf(object), caching));
        count(object.getClass());
        writeSlots(object, SavedFields.of(object.getClass()));
        endUnit();
    }

    /** Writes the elements whose home is this node, and gives their number. */
    public long writeArray(StoredArray array, long id) throws IOException, ReflectiveOperationException {
        int type = classNumber(array.type(), EntryKind.of(array.type()));
        long elements = 0;
        for (StoredArray.Range range : array.rangesAtHome()) {
            long offset = out.position();
            Object primitives = range.primitives();
            if (primitives != null) {
                out.writeElements(primitives, range.from(), range.count());
            } else if (!range.blank()) {
                inPiece = true;
                writeValues(array.references(range), array.site());
                writePending();
                inPiece = false;
            }
            long bytes = out.position() - offset;
            pieces.add(new Piece(id, type, array.length(), array.site(), range.from(), range.count(), offset, bytes));
            elements += range.count();
            if (range.from() == 0) {
                count(array.type());
            }
        }
        return elements;
    }

    public PartIndex index() {
        return new PartIndex(classes, units.finish(), pieces);
    }

    /** How many objects of each class it has written. */
    public Map<String, Long> counts() {
        Map<String, Long> byName = new TreeMap<>();
        counts.forEach((type, count) -> byName.put(type.getTypeName(), count[0]));
        return byName;
    }

    private void count(Class<?> type) {
        counts.computeIfAbsent(type, first -> new long[1])[0]++;
    }

    private void begin(Kind kind, int type, Identity identity) {
        units.begin(kind, type, identity, out.position(), nextId);
    }

    private void endUnit() throws IOException, ReflectiveOperationException {
        writePending();
        units.end(out.position());
    }

    private void writePending() throws IOException, ReflectiveOperationException {
        for (Pending next; (next = pending.poll()) != null; ) {
            if (!written.get(next.id)) {
                written.set(next.id);
                where = next.where;
                writeEntry(next);
            }
        }
        out.writeByte(0);
        idsOfUnit = idsOfUnit.isEmpty() ? idsOfUnit : new IdentityHashMap<>();
    }

    private int classNumber(Class<?> type, EntryKind kind) {
        return classNumbers.computeIfAbsent(new ClassKey(type, kind == EntryKind.FIELDS), key -> {
            classes.add(
                    key.withFields
                            ? new SavedClass(
                                    type.getName(), false, SavedFields.versionOf(type), fieldsOf(SavedFields.of(type)))
                            : new SavedClass(type.getName(), false, "", List.of()));
            return classes.size() - 1;
        });
    }

    private static List<SavedField> fieldsOf(List<Slot> slots) {
        return slots.stream().map(Slot::field).toList();
    }

    @SuppressWarnings("EnumOrdinal") // The order is the format.
    private void writeHeader(EntryKind kind, int id, Class<?> type) throws IOException {
        out.writeByte(kind.ordinal());
        out.writeVarint(id);
        out.writeVarint(classNumber(type, kind));
    }

    private void writeEntry(Pending entry) throws IOException, ReflectiveOperationException {
        Object object = entry.object;
        if (entry.constant != null) {
            writeConstant(entry, entry.constant);
            return;
        }
        Class<?> type = object instanceof Enum<?> constant ? constant.getDeclaringClass() : object.getClass();
        EntryKind kind = EntryKind.of(type);
        count(type);
        if (object instanceof Class<?> named && named.isHidden()) {
            throw refusal(object, entry.where);
        }
        writeHeader(kind, entry.id, object instanceof Class<?> named ? named : type);
        switch (kind) {
            case STRING, PATH, CHARSET -> out.writeText(object.toString());
            case ENUM -> out.writeText(((Enum<?>) object).name());
            case PRIMITIVES -> {
                out.writeVarint(Array.getLength(object));
                out.writeElements(object, 0, Array.getLength(object));
            }
            case ARRAY -> writeValues((Object[]) object, entry.where);
            case FIELDS -> writeSlots(object, SavedFields.of(type));
            case COLLECTION -> writeValues(SavedCollections.split(object), entry.where);
            case SERIAL -> writeImage(entry);
            default -> {}
        }
    }

    private void writeConstant(Pending entry, Variable constant) throws IOException {
        Class<?> holder = constant.holder();
        if (holder == null) {
            writeHeader(EntryKind.LITERAL, entry.id, String.class);
            out.writeText((String) entry.object);
            return;
        }
        writeHeader(EntryKind.CONSTANT, entry.id, holder);
        out.writeVarint(3);
        SavedValues.write(out, constant.member());
        SavedValues.write(out, constant.compared());
        if (!SavedConstants.isSavable(entry.object)) {
            SavedValues.write(out, null);
        } else {
            pending.add(new Pending(entry.object, nextId, entry.where, null));
            SavedValues.write(out, new LocalReference(nextId++));
        }
    }

    private void writeImage(Pending entry) throws IOException, ReflectiveOperationException {
        SerialImage image;
        try {
            image = SerialImage.of(entry.object, this::staysOutside, value -> !isValue(value));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new IOException(
                    entry.where + " leads to a " + entry.object.getClass().getTypeName()
                            + ", whose serialization failed with " + e,
                    e);
        }
        out.writeVarint(image.bytes.size());
        out.writeElements(image.bytes.toByteArray(), 0, image.bytes.size());
        out.writeVarint(image.members.size());
        for (Object member : image.members) {
            int id = (inPiece ? idsOfUnit : idsOfPart).computeIfAbsent(member, first -> nextId++);
            written.set(id);
            out.writeVarint(id);
        }
        writeValues(image.children.toArray(), entry.where);
    }

    /**
     * An image refers only to images that have been written, so none waits for another in a ring. A hook of the program's may look
     * into the arrays and collections that it wrote, so those stay with it unless they have an entry.
     */
    private boolean staysOutside(Object value, boolean inJdk) {
        EntryKind kind = EntryKind.of(value.getClass());
        if (!SavedConstants.isSavable(value) || ConstantIdentity.constantOf(value) != null) {
            return true;
        }
        Integer id = (inPiece ? idsOfUnit : idsOfPart).get(value);
        return switch (kind) {
            case STRING, ENUM, CLASS -> false;
            case SERIAL -> id != null && written.get(id);
            case ARRAY -> id != null || StoredArray.of(value) != null;
            case COLLECTION -> id != null || inJdk;
            default -> true;
        };
    }

    private void writeSlots(@Nullable Object holder, List<Slot> slots)
            throws IOException, ReflectiveOperationException {
        out.writeVarint(slots.size());
        boolean ownCode = false;
        for (Slot slot : slots) {
            Object value = slot.getter().get(holder);
            // A static variable has its string in place, since a restore needs it before any entry.
            boolean inPlace = holder == null && value instanceof String && !isCompared(value);
            Object stored = inPlace ? value : stored(value, slot.label());
            SavedValues.write(out, stored);
            ownCode |= slot.field().name().equals(SavedFields.OWN_CODE) && Boolean.TRUE.equals(value);
        }
        if (ownCode) {
            keepWithEnclosingObject(holder, slots);
        }
    }

    private static boolean isCompared(Object textOrBox) {
        return ConstantIdentity.constantOf(textOrBox) != null;
    }

    /** A remote object's own code uses its fields directly. */
    private void keepWithEnclosingObject(@Nullable Object inner, List<Slot> slots)
            throws IOException, ReflectiveOperationException {
        for (Slot slot : slots) {
            if (slot.field().name().startsWith("this$") && slot.getter().get(inner) instanceof Handle outer) {
                units.needs(discovery.found(outer));
            }
        }
    }

    private void writeValues(@Nullable Object[] values, String holder) throws IOException {
        out.writeVarint(values.length);
        for (Object value : values) {
            SavedValues.write(out, stored(value, holder));
        }
    }

    /** Gives what stands for a value in the part, and queues its entry if it needs one. */
    private @Nullable Object stored(@Nullable Object value, String holder) throws IOException {
        if (value == null || (SavedValues.isBox(value) && !isCompared(value))) {
            return value;
        }
        StoredArray array = value instanceof StoredArray row ? row : StoredArray.of(value);
        if (array != null) {
            return new JobReference(true, discovery.found(array));
        }
        boolean savable = SavedConstants.isSavable(value);
        if (savable && value instanceof Handle object) {
            long id = discovery.found(object);
            if (!inPiece
                    && Handles.homeOf(object) == null
                    && !ProductClasses.has(value.getClass().getName())) {
                units.refersTo(id);
            }
            return new JobReference(false, id);
        }
        Integer id = idsOfUnit.get(value);
        if (id == null && !inPiece && (id = idsOfPart.get(value)) != null) {
            units.shares(id);
        }
        if (id == null) {
            Variable constant = savable
                    ? ConstantIdentity.constantOf(value)
                    : SavedConstants.isReplaceable(value) ? ConstantIdentity.variableHolding(value) : null;
            if (!savable && constant == null) {
                throw refusal(value, holder);
            }
            id = nextId++;
            boolean ownCopy = inPiece || !savable || isValue(value) || (constant != null && !constant.compared());
            (ownCopy ? idsOfUnit : idsOfPart).put(value, id);
            pending.add(new Pending(value, id, holder, constant));
        }
        return new LocalReference(id);
    }

    /** Whether each unit may have its own copy, so that having it in common does not tie them to one node. */
    private static boolean isValue(Object value) {
        Class<?> type = value.getClass();
        if (value instanceof String text) {
            return text.length() <= SHORT_TEXT;
        } else if (type.isArray()) {
            return Array.getLength(value) == 0;
        } else if (value instanceof Enum || !EntryKind.isJdk(type)) {
            return value instanceof Enum || (value instanceof Record && COPIER.isImmutable(value));
        }
        return value instanceof Comparator
                || type.getName().startsWith("java.util.ImmutableCollections$")
                || type.getName().startsWith("java.util.Collections$Empty")
                || (EntryKind.of(type) != EntryKind.COLLECTION && COPIER.isImmutable(value));
    }

    private static IOException refusal(Object value, String holder) {
        Class<?> type = value.getClass();
        if (EntryKind.isLambda(type) || value instanceof Class) {
            return new IOException(
                    holder + " leads to a lambda, which has no name that lasts until the next run. Use a"
                            + " class or a record in its place, keep it in a static final variable, or mark the field transient.");
        }
        Class<?> culprit = type;
        while (!EntryKind.isJdk(culprit) && !ProductClasses.has(culprit.getName())) {
            culprit = requireNonNull(culprit.getSuperclass());
        }
        String why = culprit == type ? "" : ", since it is a " + culprit.getName();
        return new IOException(holder + " leads to a " + type.getTypeName() + ", which cannot be saved" + why
                + ". Mark the field transient, and set it again after a restore.");
    }
}
