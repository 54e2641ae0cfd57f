package jp.internal.checkpoint.graph;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import jp.internal.caching.ObjectCacheState;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import jp.internal.checkpoint.graph.SavedValues.LocalReference;
import jp.internal.checkpoint.store.PartIndex;
import jp.internal.checkpoint.store.PartIndex.Caching;
import jp.internal.checkpoint.store.PartIndex.Piece;
import jp.internal.checkpoint.store.PartIndex.SavedClass;
import jp.internal.checkpoint.store.PartIndex.Unit;
import jp.internal.checkpoint.store.PartInput;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.shared.StoredArray;
import org.jspecify.annotations.Nullable;

/** Reads units of one part into a {@link StateAssembly}. Of the program's code it runs only static initializers. */
public final class StateReader {
    private static final EntryKind[] KINDS = EntryKind.values();
    private static final int PAGE = 256;

    private final Job job;
    private final PartInput in;
    private final PartIndex index;
    private final SavedClasses classes;
    private final StateAssembly assembly;
    /** By id, in pages, since this node may read only a stretch of the part. */
    private final Map<Integer, @Nullable GraphEntry[]> entries = new HashMap<>();

    /** By class number, what {@link SavedClasses#slotsOf} gave. */
    private final @Nullable Object[] slots;

    public StateReader(Job job, PartInput in, PartIndex index, SavedClasses classes, StateAssembly assembly) {
        this.job = job;
        this.in = in;
        this.index = index;
        this.classes = classes;
        this.assembly = assembly;
        slots = new Object[index.classes().size()];
    }

    public Class<?> type(int number) throws IOException {
        return classes.load(index.classes().get(number).name());
    }

    private Object slotsOf(int number) throws IOException {
        if (slots[number] == null) {
            slots[number] = classes.slotsOf(index.classes().get(number));
        }
        return requireNonNull(slots[number]);
    }

    /** Notes the values that a class's final variables must get. */
    public void previewStatics(Unit unit, SavedStatics statics) throws IOException {
        in.seek(unit.offset());
        statics.add(index.classes().get(unit.type()), type(unit.type()), SavedValues.readAll(in));
    }

    public void readStatics(Unit unit) throws IOException, ReflectiveOperationException {
        readUnit(unit.offset(), EntryKind.FIELDS, null, slotsOf(unit.type()));
    }

    /** Gives an array that will hold the root. */
    public @Nullable Object[] readRoot(Unit unit) throws IOException, ReflectiveOperationException {
        @Nullable Object[] holder = new Object[1];
        readUnit(unit.offset(), EntryKind.ARRAY, holder, null);
        return holder;
    }

    /** Makes a remote object, unless a final variable holds one on this node that is to get the contents. */
    public Handle readObject(Unit unit, @Nullable Handle existing) throws IOException, ReflectiveOperationException {
        Class<?> type = type(unit.type());
        Handle object = existing;
        if (object == null) {
            SavedStatics.initialize(type);
            object = BuiltInState.create(type, unit.identity().size());
            RemoteObjectTable.of(job).entryOf(object, unit.identity().hash());
        } else if (object.getClass() != type
                || !BuiltInState.resize(object, unit.identity().size())) {
            throw new IOException("a static final variable was saved with a " + type.getName()
                    + ", and now holds an object of another class or size. Remove final to get the saved one.");
        }
        if (ObjectGuard.CACHING && unit.identity().caching() != Caching.UNSET) {
            ObjectCacheState.of(object).wanted = unit.identity().caching() == Caching.ON;
        }
        readUnit(unit.offset(), EntryKind.FIELDS, object, slotsOf(unit.type()));
        return object;
    }

    /** Gives the class of a piece's array, if the serial filter allows the array. */
    public Class<?> checkArray(Piece piece) throws IOException {
        classes.checkLength(type(piece.type()), piece.length());
        return type(piece.type());
    }

    public void readPrimitives(Piece piece, Object array) throws IOException {
        in.seek(piece.offset());
        in.readElements(array, piece.from(), piece.count());
    }

    public void readReferences(Piece piece, StoredArray array) throws IOException, ReflectiveOperationException {
        readUnit(piece.offset(), EntryKind.ARRAY, array, piece);
    }

    private void readUnit(long offset, EntryKind kind, @Nullable Object target, @Nullable Object details)
            throws IOException, ReflectiveOperationException {
        in.seek(offset);
        GraphEntry head = new GraphEntry();
        head.kind = kind;
        head.object = target;
        head.exists = true;
        head.details = details;
        head.values = readValues();
        for (int count = 1, next; (next = in.below(in.readByte(), KINDS.length)) != 0; count++) {
            GraphEntry entry = entryWith(in.readNumber());
            entry.kind = KINDS[next];
            readEntry(entry, in.below(in.readVarint(), slots.length));
            classes.checkSize(count, in.position() - offset);
        }
        assembly.add(head);
    }

    private GraphEntry entryWith(int id) {
        @Nullable GraphEntry[] page = entries.computeIfAbsent(id / PAGE, first -> new GraphEntry[PAGE]);
        if (page[id % PAGE] == null) {
            page[id % PAGE] = new GraphEntry();
        }
        return requireNonNull(page[id % PAGE]);
    }

    private @Nullable Object[] readValues() throws IOException {
        @Nullable Object[] values = SavedValues.readAll(in);
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof LocalReference local) {
                values[i] = entryWith(local.id());
            } else if (values[i] instanceof JobReference far) {
                assembly.wanted.add(far);
            }
        }
        return values;
    }

    private void readEntry(GraphEntry entry, int typeNumber) throws IOException, ReflectiveOperationException {
        Class<?> type = type(typeNumber);
        entry.exists = entry.kind != EntryKind.SERIAL && entry.kind != EntryKind.CONSTANT;
        switch (entry.kind) {
            case STRING -> entry.object = in.readText();
            case LITERAL -> entry.object = in.readText().intern();
            case PATH -> entry.object = Path.of(in.readText());
            case CHARSET -> entry.object = Charset.forName(in.readText());
            case ENUM -> entry.object = constantOf(type, in.readText());
            case CLASS -> entry.object = type;
            case PRIMITIVES -> {
                entry.object = newArray(type, in.readCount());
                in.readElements(entry.object, 0, Array.getLength(entry.object));
            }
            case ARRAY -> {
                entry.values = readValues();
                entry.object = newArray(type, entry.values.length);
            }
            case FIELDS -> {
                entry.details = slotsOf(typeNumber);
                entry.values = readValues();
                entry.object = SavedFields.allocate(type);
                entry.setPlainValues();
            }
            case COLLECTION -> {
                entry.values = readValues();
                int each = Map.class.isAssignableFrom(type) ? 2 : 1;
                classes.checkLength(Object[].class, (entry.values.length - SavedCollections.HEADER) / each);
                entry.object = SavedCollections.create(type, entry.values);
            }
            case SERIAL -> readImage(entry, index.classes().get(typeNumber));
            default -> {
                entry.values = readValues();
                entry.object = type;
            }
        }
    }

    private Object newArray(Class<?> type, int length) throws IOException {
        classes.checkLength(type, length);
        return Array.newInstance(type.getComponentType(), length);
    }

    private static Object constantOf(Class<?> type, String name) throws IOException {
        return Stream.of(type.isEnum() ? type.getEnumConstants() : new Object[0])
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IOException(
                        "the enum constant " + type.getName() + "." + name + " was saved, but no longer exists"));
    }

    private void readImage(GraphEntry entry, SavedClass type) throws IOException {
        byte[] bytes = new byte[in.readCount()];
        in.readElements(bytes, 0, bytes.length);
        GraphEntry[] members = new GraphEntry[in.readCount()];
        for (int i = 0; i < members.length; i++) {
            members[i] = entryWith(in.readNumber());
            members[i].values = new Object[] {entry};
        }
        entry.details = new StateAssembly.Image(type.name(), bytes, members);
        entry.values = readValues();
    }
}
