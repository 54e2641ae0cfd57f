package jp.internal.shared;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import jp.internal.shared.protocol.Patch;
import jp.internal.shared.storage.RawBits;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * A shared array of primitives. The program writes it with plain instructions, so its changes are found by comparing a block with
 * its twin, which holds what the other nodes know.
 *
 * <p>A writer marks its blocks after it has written, and a release unmarks a block before it compares, each with a full fence in
 * between. So one thread can publish while another is in the middle of a loop: what the release misses is marked again.
 */
final class PrimitiveArray extends SharedArray {
    /** A write must first take the slow path. */
    private static final byte FORBIDDEN = 0;

    /** The block has a twin, and a write must be marked. */
    private static final byte CLEAN = 1;

    /** The block is marked already, or no other node has a copy. */
    private static final byte OPEN = 2;

    /** In place of a twin: a writer may be at work, and will need one as soon as another node gets a copy. */
    private static final Object NO_TWIN_YET = new Object();

    /** The twins. Writers hold them while they write, so the JVM frees them once no block is dirty and no write is under way. */
    static final class Twins {
        final PrimitiveArray array;
        private final byte[] states;
        private final @Nullable Object[] ofBlock;

        private Twins(PrimitiveArray array) {
            this.array = array;
            states = new byte[array.blockCount()];
            ofBlock = new Object[states.length];
        }

        /** Whether writes to the blocks from the first to the last need no mark. It takes no lock. */
        boolean areOpen(int first, int last) {
            return areAtLeast(OPEN, first, last);
        }

        private boolean areAtLeast(byte state, int first, int last) {
            for (int block = first; block <= last; block++) {
                if (states[block] < state) {
                    return false;
                }
            }
            return true;
        }
    }

    private static final int MOST_SUMMARIES = 1024;

    private static final WeakReference<Twins> NO_TWINS = new WeakReference<>(null);

    private volatile WeakReference<Twins> twins = NO_TWINS;

    /** Keeps the twins while they are needed with no writer at work. */
    private @Nullable Twins neededTwins;

    private int dirtyBlocks;

    /** What is known of some ranges of elements, by their bounds. Any change of an element drops the map. */
    private volatile @Nullable Map<Long, Long> summaries;

    PrimitiveArray(NodeArrays arrays, long id, Class<?> type, int length, boolean blank, SharingSite site) {
        super(arrays, id, type, length, blank, site);
    }

    /** Gives the twins if the blocks from the first to the last can be written with no more ado. It takes no lock. */
    @Nullable
    Twins ifWritable(int first, int last) {
        Twins current = twins.get();
        if (current == null || !current.areAtLeast(CLEAN, first, last)) {
            return null;
        }
        VarHandle.acquireFence();
        return current;
    }

    /** Prepares blocks for writing, or gives null if one of them is invalid. */
    @Nullable
    Twins prepare(int first, int last) {
        Object array = elements();
        Twins current = currentTwins();
        summaries = null;
        for (int block = first; block <= last; block++) {
            if (!isValid(block)) {
                return null;
            }
            willWrite(block);
            if (isExclusive(block)) {
                current.ofBlock[block] = NO_TWIN_YET;
            } else if (twinOf(block) == null) {
                current.ofBlock[block] = RawBits.copy(array, block << shift, sizeOf(block));
            }
            VarHandle.releaseFence();
            current.states[block] = isExclusive(block) || isDirty(block) ? OPEN : CLEAN;
        }
        return current;
    }

    private Twins currentTwins() {
        Twins current = twins.get();
        if (current == null) {
            current = new Twins(this);
            twins = new WeakReference<>(current);
        }
        return current;
    }

    /** Marks blocks that may have been written. They lack twins if the array was not shared yet when the writes began. */
    void mark(int first, int last) {
        elements();
        Twins current = currentTwins();
        summaries = null;
        for (int block = first; block <= last; block++) {
            if (!isHome(block) && twinOf(block) == null) {
                throw new RemoteError(
                        "This thread began to write " + site.name + " before it was shared, and another node has"
                                + " written it since. Share the array before any thread uses it.");
            }
            if (!isDirty(block) && !isExclusive(block)) {
                node.written(this, block);
                dirtyBlocks++;
                neededTwins = current;
            }
            if (current.states[block] == CLEAN) {
                current.states[block] = OPEN;
            }
        }
    }

    /** See {@link ArrayChecks#summary}. It takes the lock only if it must scan. */
    long summary(int from, int to, LongSupplier scan) {
        Long range = (long) from << Integer.SIZE | to;
        Map<Long, Long> known = summaries;
        Long summary = known == null ? null : known.get(range);
        if (summary != null) {
            return summary;
        }
        synchronized (node) {
            // Every write from here on, also the end of one that is under way, takes a slow path and drops the map.
            for (int block = from >> shift; block <= (to - 1) >> shift; block++) {
                revokeWrites(block);
            }
            known = summaries;
            if (known == null || known.size() > MOST_SUMMARIES) {
                known = new ConcurrentHashMap<>();
                summaries = foreign.writes() ? null : known;
            }
        }
        VarHandle.fullFence();
        summary = scan.getAsLong();
        known.put(range, summary);
        return summary;
    }

    private @Nullable Object twinOf(int block) {
        Twins current = twins.get();
        Object twin = current == null ? null : current.ofBlock[block];
        return twin == NO_TWIN_YET || isExclusive(block) ? null : twin;
    }

    @Override
    protected void revokeWrites(int block) {
        Twins current = twins.get();
        if (current != null) {
            current.states[block] = FORBIDDEN;
            if (current.ofBlock[block] != null && isExclusive(block)) {
                current.ofBlock[block] = NO_TWIN_YET;
            }
        }
    }

    @Override
    protected Patch snapshot(int block) {
        Object twin = twinOf(block);
        if (twin == null) {
            revokeWrites(block);
            VarHandle.fullFence();
            twin = RawBits.copy(elements(), block << shift, sizeOf(block));
            Twins current = twins.get();
            if (current == null || current.ofBlock[block] == null) {
                return new Patch(null, twin);
            }
            current.ofBlock[block] = twin;
        }
        return new Patch(null, RawBits.copy(twin, 0, sizeOf(block)));
    }

    @Override
    protected boolean isWorthClaiming(int block) {
        Object twin = twinOf(block);
        return twin != null && isValid(block) && !RawBits.matches(elements(), block << shift, twin);
    }

    @Override
    protected @Nullable Patch changes(int block) {
        Twins current = Objects.requireNonNull(neededTwins);
        if (current.states[block] == OPEN) {
            current.states[block] = CLEAN;
        }
        VarHandle.fullFence();
        int size = sizeOf(block);
        // Each element is read once, for both the patch and the twin.
        Object now = RawBits.copy(elements(), block << shift, size);
        Object twin = twinOf(block);
        if (twin == null) {
            return new Patch(null, now);
        }
        BitSet places = RawBits.differences(now, twin);
        return places.isEmpty()
                ? null
                : new Patch(places.toLongArray(), places.cardinality() == size ? now : RawBits.gather(now, places));
    }

    private static void store(Patch patch, Object array, int base) {
        long[] mask = patch.mask();
        if (mask == null) {
            System.arraycopy(patch.values(), 0, array, base, Array.getLength(patch.values()));
        } else {
            RawBits.scatter(patch.values(), mask, array, base);
        }
    }

    @Override
    protected void published(int block, @Nullable Patch changes) {
        Object twin = twinOf(block);
        if (twin != null && changes != null) {
            store(changes, twin, 0);
        }
        if (--dirtyBlocks == 0 && !foreign.writes()) {
            neededTwins = null;
        }
    }

    @Override
    protected int merge(int block, Patch patch, @Nullable Patch unapplied) {
        Object array = elements();
        Object twin = twinOf(block);
        int base = block << shift;
        countArrival(patch);
        summaries = null;
        // A thread that is writing an element which the other node has changed is in a race, and either may win.
        boolean keepsNone = twin == null || (patch.mask() != null && !isDirty(block));
        if (!keepsNone || unapplied != null) {
            return mergeEach(block, patch, unapplied, twin);
        }
        store(patch, array, base);
        if (twin != null) {
            store(patch, twin, 0);
        }
        return NO_RACE;
    }

    private int mergeEach(int block, Patch patch, @Nullable Patch unapplied, @Nullable Object twin) {
        Object array = elements();
        int base = block << shift;
        int size = sizeOf(block);
        int race = NO_RACE;
        for (int place = 0, next = 0; place < size; place++) {
            if (!patch.covers(place)) {
                continue;
            }
            long theirs = RawBits.get(patch.values(), next++);
            long mine = RawBits.get(array, base + place);
            if (unapplied != null && unapplied.covers(place)) {
                race = patch.mask() != null && mine != theirs ? base + place : race;
            } else if (twin == null) {
                RawBits.set(array, base + place, theirs);
            } else {
                // A thread may be writing any element that the other node has left alone, so such an element is not
                // stored again.
                long before = RawBits.get(twin, place);
                if (theirs != before && mine == before) {
                    RawBits.set(array, base + place, theirs);
                } else if (theirs != before && mine != theirs) {
                    race = base + place;
                }
                RawBits.set(twin, place, theirs);
            }
        }
        return race;
    }

    @Override
    protected boolean hasElements() {
        return elementsOrNull() != null;
    }

    @Override
    void initialize(Object array) {
        twins = NO_TWINS;
        summaries = null;
        forgetCopies();
    }

    @Override
    boolean mustStay() {
        return isHeld() || foreign.writes();
    }

    @Override
    void serveForeignCode() {
        if (foreign.writes()) {
            neededTwins = prepare(0, blockCount() - 1);
        }
    }

    @Override
    void compare() {
        for (int block = 0; block < blockCount(); block++) {
            if (twinOf(block) != null) {
                site.comparedBytes += (long) sizeOf(block) << (BLOCK_SHIFT - shift);
                mark(block, block);
            }
        }
    }

    @Override
    void elementsCollected() {
        if (dirtyBlocks == 0) {
            neededTwins = null;
        }
    }
}
