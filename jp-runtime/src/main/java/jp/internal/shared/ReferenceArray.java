package jp.internal.shared;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jp.internal.shared.packing.PackedValue;
import jp.internal.shared.packing.ValueUnpacker;
import jp.internal.shared.protocol.ArrayName;
import jp.internal.shared.protocol.Patch;
import karmi.reference.spi.analysis.InertGraphs;
import org.jspecify.annotations.Nullable;

/**
 * A shared array of references. Once it has left its node, its elements are in slots, where a row is a {@link SharedArray}. The Java
 * array then has null in place of each row, so that rows exist only where they are used, unless code without checks keeps it. Every
 * store is reported, so it needs no twins.
 */
final class ReferenceArray extends SharedArray implements ValueUnpacker.Holder {
    private final BitSet changed = new BitSet(0);

    /** Null until they are first needed. Elements are read with no lock. */
    private volatile @Nullable Object @Nullable [] slots;

    /** While code without checks is served: what the Java array held when it was last compared. */
    private volatile @Nullable Object @Nullable [] shown;

    /** What the program uses in place of the Java array, which is then kept here. */
    private @Nullable Mirror variables;

    @SuppressWarnings("UnusedVariable")
    private @Nullable Object arrayOfVariables;

    /** Whether a slot may hold a {@link PackedValue}. The Java array then still has the element before it. */
    volatile boolean hasPacked;

    ReferenceArray(NodeArrays arrays, long id, Class<?> type, int length, boolean blank, SharingSite site) {
        super(arrays, id, type, length, blank, site);
    }

    @Nullable
    Object[] slots() {
        @Nullable Object[] known = slots;
        if (known == null) {
            known = slots = new Object[length];
        }
        return known;
    }

    /** Gives the element that the program should have loaded. The usual case takes no lock. */
    @Nullable
    Object element(int index, @Nullable Object loaded) {
        @Nullable Object[] known = slots;
        if (known == null) {
            return loaded;
        }
        if (shown != null && foreign.writes()) {
            synchronized (node) {
                return view(index);
            }
        }
        Object slot = known[index];
        if (!(slot instanceof SharedArray row)) {
            return slot instanceof PackedValue ? loaded : slot;
        }
        if (row.parent == null) {
            // Racing threads can only spoil a guess.
            row.indexInParent = index;
            row.parent = this;
        }
        return row.handOut();
    }

    /** Takes a value that the program has stored, and that is shared if it is an array. */
    void store(int index, @Nullable Object value) {
        if (id() == 0) {
            return;
        }
        change(index, value);
        show(index);
    }

    private void change(int index, @Nullable Object value) {
        Object slot = slotFor(value);
        int block = index >> shift;
        willWrite(block);
        node.written(this, block);
        changed.set(index, isDirty(block));
        slots()[index] = slot;
    }

    /** Takes back a store that was refused. */
    void restore(int index) {
        if (id() == 0) {
            ((Object[]) elements())[index] = null;
        } else {
            show(index);
        }
    }

    private @Nullable Object slotFor(@Nullable Object value) {
        SharedArray row = BY_ARRAY.get(value);
        if (row == null) {
            return value;
        }
        arrays.publish(row);
        row.used();
        return row;
    }

    /** Moves the elements to slots, as the array is about to leave its node. Its rows are shared. */
    void fillSlots() {
        @Nullable Object[] array = (Object[]) elements();
        @Nullable Object[] values = new Object[length];
        @Nullable Object[] filled = new Object[length];
        for (int index = 0; index < length; index++) {
            values[index] = view(index);
            SharedArray row = arrays.share(values[index], site);
            filled[index] = row != null ? row : values[index];
        }
        shown = isKept() ? values : null;
        slots = filled;
        for (int index = 0; index < length && !isKept(); index++) {
            if (filled[index] instanceof SharedArray) {
                array[index] = null;
            }
        }
    }

    void forEachRow(Consumer<SharedArray> action) {
        @Nullable Object[] known = slots;
        for (int index = 0; known != null && index < length; index++) {
            if (known[index] instanceof SharedArray row) {
                action.accept(row);
            }
        }
    }

    private @Nullable Object view(int index) {
        return variables != null ? variables.get(index) : ((Object[]) elements())[index];
    }

    /** Makes the Java array agree with a slot. */
    private void show(int index) {
        @Nullable Object[] array = (Object[]) elementsOrNull();
        if (array != null) {
            show(array, index, isKept() ? shown : null);
        }
    }

    private void show(@Nullable Object[] array, int index, @Nullable Object @Nullable [] served) {
        Object value = slots()[index];
        if (value instanceof PackedValue) {
            hasPacked = true;
            arrays.memory.unpacker.add(this);
            return;
        }
        if (value instanceof SharedArray row) {
            value = served == null ? null : row.handOut();
            if (served != null && foreign.isDeep()) {
                arrays.keep(row, foreign);
            }
        }
        if (served != null) {
            served[index] = value;
        }
        array[index] = value;
        if (variables != null) {
            variables.set(index, value);
        }
    }

    @Override
    public void unpack() {
        while (hasPacked) {
            for (int index = 0; index < length; index++) {
                PackedValue packed = packedAt(index);
                if (packed != null) {
                    replace(index, packed, arrays.memory.unpacker.valueOf(packed, site.name));
                }
            }
            synchronized (node) {
                if (IntStream.range(0, length).allMatch(index -> packedAt(index) == null)) {
                    hasPacked = false;
                    arrays.memory.unpacker.remove(this);
                }
            }
        }
    }

    private @Nullable PackedValue packedAt(int index) {
        @Nullable Object[] known = slots;
        return known != null && known[index] instanceof PackedValue packed ? packed : null;
    }

    /** Does nothing if the element has been written again meanwhile. */
    @SuppressWarnings("ReferenceEquality")
    private void replace(int index, PackedValue packed, Object value) {
        synchronized (node) {
            if (packedAt(index) == packed) {
                slots()[index] = value;
                if (!isChangedByForeignCode(index)) {
                    show(index);
                }
            }
        }
    }

    @Override
    void initialize(Object array) {
        // So a load can tell that the Java array lacks the rows.
        slots();
        for (int index = 0; index < length; index++) {
            show((Object[]) array, index, null);
        }
    }

    @Override
    void serveForeignCode() {
        @Nullable Object[] array = (Object[]) elements();
        if (id() != 0 && shown == null) {
            @Nullable Object[] served = Arrays.copyOf(array, length, Object[].class);
            for (int index = 0; index < length; index++) {
                show(array, index, served);
            }
            shown = served;
        }
        for (int index = 0; index < length && foreign.isDeep(); index++) {
            SharedArray row = BY_ARRAY.get(array[index]);
            if (row != null) {
                arrays.keep(row, foreign);
            }
        }
    }

    /** From now on, the program uses these variables in place of the Java array, which code without checks is served. */
    void mirrorIn(Mirror mirror) {
        @Nullable Object[] array = (Object[]) elements();
        compare();
        for (int index = 0; index < length; index++) {
            mirror.set(index, array[index]);
        }
        variables = mirror;
        arrayOfVariables = array;
    }

    boolean hasVariables() {
        return variables != null;
    }

    @Override
    void compare() {
        for (int index = 0; index < length; index++) {
            if (id() == 0 ? BY_ARRAY.get(view(index)) == null : isChangedByForeignCode(index)) {
                takeOver(index);
            }
        }
    }

    /** Unlike {@link #store}, it leaves the Java array alone, where a thread may be storing the next value. */
    private void takeOver(int index) {
        Object value = view(index);
        SharedArray row = arrays.share(value, site);
        if (row != null && foreign.isDeep()) {
            arrays.keep(row, foreign);
        }
        @Nullable Object[] served = shown;
        if (served != null) {
            change(index, value);
            served[index] = value;
        }
    }

    private boolean isChangedByForeignCode(int index) {
        @Nullable Object[] served = shown;
        return served != null && foreign.writes() && !areSame(view(index), served[index]);
    }

    /** A variable of a primitive type comes in a new box each time. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean areSame(@Nullable Object one, @Nullable Object other) {
        return one == other || (one != null && InertGraphs.isValue(one) && one.equals(other));
    }

    @Override
    protected Patch snapshot(int block) {
        @Nullable Object[] values = new Object[sizeOf(block)];
        for (int place = 0; place < values.length; place++) {
            values[place] = travelling((block << shift) + place);
        }
        return new Patch(null, values);
    }

    @Override
    protected @Nullable Patch changes(int block) {
        int base = block << shift;
        BitSet places = changed.get(base, base + sizeOf(block));
        List<@Nullable Object> values = new ArrayList<>();
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            values.add(travelling(base + place));
        }
        return values.isEmpty() ? null : new Patch(places.toLongArray(), values.toArray());
    }

    private @Nullable Object travelling(int index) {
        Object slot = slots()[index];
        return slot instanceof SharedArray row ? row.name() : PackedValue.pack(slot);
    }

    @Override
    protected void published(int block, @Nullable Patch changes) {
        changed.clear(block << shift, (block << shift) + sizeOf(block));
    }

    @Override
    protected int merge(int block, Patch patch, @Nullable Patch unapplied) {
        @Nullable Object[] values = (Object[]) patch.values();
        int race = NO_RACE;
        countArrival(patch);
        for (int place = 0, next = 0; place < sizeOf(block); place++) {
            if (!patch.covers(place)) {
                continue;
            }
            int index = (block << shift) + place;
            Object theirs = values[next++];
            if (theirs instanceof ArrayName name) {
                theirs = arrays.named(name);
                ((SharedArray) theirs).used();
            }
            if (isChangedByForeignCode(index) || changed.get(index) || (unapplied != null && unapplied.covers(place))) {
                boolean differs =
                        !areSame(theirs, slots()[index]) && !areSame(theirs, shown == null ? null : view(index));
                race = patch.mask() != null && differs ? index : race;
            } else if (!areSame(theirs, slots()[index])) {
                Object before = slots()[index];
                slots()[index] = theirs;
                try {
                    show(index);
                } catch (OutOfMemoryError e) {
                    // The message comes again.
                    slots()[index] = before;
                    throw e;
                }
            }
        }
        return race;
    }

    @Override
    protected void revokeWrites(int block) {}

    @Override
    protected boolean hasElements() {
        return true;
    }

    @Override
    boolean mustStay() {
        return foreign.writes();
    }

    @Override
    void free() {
        super.free();
        slots = null;
    }

    @Override
    void elementsCollected() {
        shown = null;
    }
}
