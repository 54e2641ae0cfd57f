package jp.internal.shared;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import jp.internal.shared.protocol.ArrayName;
import jp.internal.shared.protocol.Patch;
import jp.internal.shared.protocol.Replica;
import jp.internal.shared.storage.ArrayRescue;
import jp.internal.shared.storage.ArrayTable;
import jp.internal.weight.ValueWeights;
import jp.lang.RemoteObject;
import org.jspecify.annotations.Nullable;

/**
 * What one node knows of a shared array, and the Java array that is its copy here. That is allocated when it is first needed, and
 * held only softly while other nodes have all that is in it. Until the array first leaves the node that made it, it is held weakly,
 * and so is collected like any other. Guarded by {@link #node}, unless a member says otherwise.
 */
public abstract class SharedArray extends Replica {
    /** A block has 2 to this power bytes. Small ones spare bytes where a column is read; a range of them is fetched at once. */
    static final int BLOCK_SHIFT = 11;

    static final ArrayTable<SharedArray> BY_ARRAY = new ArrayTable<>();

    final NodeArrays arrays;
    final Class<?> type;
    final SharingSite site;

    /** What code without checks may do with the Java array. */
    volatile ForeignUse foreign = ForeignUse.NONE;

    /** The array of arrays that it was first taken from here, and its place there. Rows that are used in order are fetched ahead. */
    @Nullable
    ReferenceArray parent;

    int indexInParent;

    /** The block, or for a {@link #parent} the row, that was fetched last; and how many were fetched ahead then. */
    int lastFetched = -1;

    int ahead;

    /** For a {@link #parent}: the distance between the last two rows that were missed. */
    int stride = 1;

    /** References that this node has put in messages, less those that it has taken out of them. */
    long referencesOut;

    /** Grows whenever a new reference to the array appears on this node, or leaves it. */
    long uses;

    volatile @Nullable RemoteObject monitor;

    private @Nullable WeakReference<Object> elements;

    /** The same as {@link #elements} once the program has been given the Java array. Read with no lock. */
    private volatile @Nullable WeakReference<Object> handedOut;

    /** The Java array itself or a soft reference to it, which only serve to keep it. */
    @SuppressWarnings("UnusedVariable")
    private @Nullable Object retainer;

    /** During a probe of a Java array that must stay. */
    private @Nullable ArrayRescue rescue;

    SharedArray(NodeArrays arrays, long id, Class<?> type, int length, boolean blank, SharingSite site) {
        super(
                arrays.node,
                id,
                length,
                BLOCK_SHIFT - Integer.numberOfTrailingZeros(ValueWeights.bytesOf(type.getComponentType())),
                blank);
        this.arrays = arrays;
        this.type = type;
        this.site = site;
    }

    /** @param id zero for an array that is made on this node */
    static SharedArray of(NodeArrays arrays, long id, Class<?> type, int length, boolean blank, SharingSite site) {
        return type.getComponentType().isPrimitive()
                ? new PrimitiveArray(arrays, id, type, length, blank, site)
                : new ReferenceArray(arrays, id, type, length, blank, site);
    }

    final ArrayName name() {
        return new ArrayName(id(), type, length, site.name);
    }

    /** Makes a Java array this node's copy. */
    final void adopt(Object array) {
        WeakReference<Object> reference = new WeakReference<>(array);
        BY_ARRAY.put(array, this);
        elements = reference;
        handedOut = null;
        reviewRetention();
    }

    /** Gives the Java array to the program. The usual case takes no lock. */
    final Object handOut() {
        WeakReference<Object> known = handedOut;
        Object array = known == null ? null : known.get();
        if (array != null) {
            return array;
        }
        synchronized (node) {
            array = elements();
            if (!arrays.checked) {
                arrays.keep(this, ForeignUse.ANYTHING);
            }
            used();
            handedOut = elements;
            return array;
        }
    }

    /** Whether the program may refer to the Java array. */
    final boolean isHandedOut() {
        WeakReference<Object> known = handedOut;
        return known != null && !known.refersTo(null);
    }

    /** The Java array, which is allocated if this node has none. */
    Object elements() {
        Object array = elementsOrNull();
        if (array == null) {
            array = Array.newInstance(type.getComponentType(), length);
            initialize(array);
            adopt(array);
        }
        return array;
    }

    final @Nullable Object elementsOrNull() {
        Object array = elements == null ? null : elements.get();
        if (array == null && rescue != null) {
            array = rescue.take();
            adopt(array);
            rescue = null;
        } else if (array == null && elements != null) {
            // Whoever kept the Java array has let go of it.
            elements = null;
            retainer = null;
            foreign = ForeignUse.NONE;
            elementsCollected();
        }
        return array;
    }

    void elementsCollected() {}

    /** Prepares a new Java array, all zeros, to be this node's copy. */
    abstract void initialize(Object array);

    /** Whether the Java array holds something that exists nowhere else. */
    abstract boolean mustStay();

    /** Starts to serve code without checks, as {@link #foreign} says. All blocks are valid. */
    abstract void serveForeignCode();

    /** Finds what code without checks has written. */
    abstract void compare();

    @Override
    protected void reviewRetention() {
        Object array = elementsOrNull();
        if (array == null || id() == 0) {
            retainer = null;
        } else if (mustStay()) {
            retainer = array;
        } else if (!(retainer instanceof SoftReference<?> soft && soft.get() != null)) {
            // If there is no memory for this, the array merely stays.
            try {
                retainer = new SoftReference<>(array);
            } catch (OutOfMemoryError e) {
                retainer = array;
            }
        }
    }

    /** Leaves the Java array to the program alone until {@link #endProbe}, so that a collection shows whether that refers to it. */
    final void beginProbe() {
        Object array = elementsOrNull();
        rescue = array != null && mustStay() ? new ArrayRescue(array) : null;
        retainer = null;
    }

    final void endProbe() {
        // Held from here on, so that it cannot be collected once the rescue is gone.
        Object array = elementsOrNull();
        try {
            reviewRetention();
            rescue = null;
        } finally {
            Reference.reachabilityFence(array);
        }
    }

    /** Says that a reference to the array has come to this node, or has left it or the program's variables. */
    final void used() {
        uses++;
        endProbe();
    }

    /** Drops all that it holds, since no node refers to it. */
    void free() {
        elements = null;
        retainer = null;
        parent = null;
        rescue = null;
        monitor = null;
        foreign = ForeignUse.NONE;
        elementsCollected();
    }

    final long bytes() {
        return (long) length << (BLOCK_SHIFT - shift);
    }

    @Override
    protected final boolean isKept() {
        return foreign != ForeignUse.NONE;
    }

    @Override
    protected final void refetchSoon() {
        arrays.refetch(this);
    }

    @Override
    protected final void raced(int index, int otherNode) {
        arrays.raced(this, index, otherNode);
    }

    @Override
    protected final void changesLost(int deadNode) {
        // Checks find the block lost. Code without them would go on with values that no other node will see.
        if (isKept()) {
            arrays.failure =
                    "A write to " + site.name + " is lost, since it was kept on node " + deadNode + ", which has died.";
        }
    }

    final void countArrival(Patch patch) {
        long bytes = (long) Array.getLength(patch.values()) << (BLOCK_SHIFT - shift);
        if (patch.mask() == null) {
            site.fetchedBytes += bytes;
        } else {
            site.changedBytes += bytes;
        }
    }
}
