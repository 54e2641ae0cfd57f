package jp.internal.shared;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.internal.objects.Handle;
import jp.internal.shared.protocol.ArrayName;
import jp.internal.shared.protocol.Coherence;
import jp.internal.shared.storage.ArrayTable;
import jp.internal.values.CopyPolicy;
import jp.lang.RemoteError;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;

/** The shared arrays of one node, and which of them code without checks keeps. It makes no calls. Guarded by {@link #node}. */
@SuppressWarnings("ReachabilityFenceUsage") // After a failure, nothing needs the arrays to have stayed.
final class NodeArrays {
    /** Written under the monitor of {@link #KEPT_BEFORE}. */
    static final class EarlierUse {
        volatile ForeignUse use = ForeignUse.NONE;
    }

    /** The arrays that code without checks was given before they were shared. */
    static final ArrayTable<EarlierUse> KEPT_BEFORE = new ArrayTable<>();

    private static final Copier COPIER = new Copier(CopyPolicy.INSTANCE);

    /** About what a {@link SharedArray} itself takes. */
    private static final int DESCRIPTOR_BYTES = 256;

    /** Two nodes wrote one element. */
    record Race(String site, int index, int oneNode, int otherNode) {}

    final Coherence node;
    final SharedMemory memory;

    /** Whether the program's code has checks. */
    final boolean checked;

    final Map<String, SharingSite> sites = new HashMap<>();

    /** The kept arrays that the program must not get back to before they are valid. */
    final Set<SharedArray> unserved = new LinkedHashSet<>();

    final List<Race> races = new ArrayList<>();

    /** Whether there may be something in {@link #unserved} or {@link #races}. */
    volatile boolean unfinished;

    /** Why the job must end. */
    volatile @Nullable String failure;

    /** The bytes of the arrays that other nodes have come to know, since the last collection. */
    volatile long publishedBytes;

    /** Those that code without checks may write. */
    private final Set<SharedArray> compared = new LinkedHashSet<>();

    private volatile boolean comparesAny;
    private volatile boolean comparesRows;
    private int pruneAt = 16;

    NodeArrays(Coherence node, boolean checked, SharedMemory memory) {
        this.memory = memory;
        this.node = node;
        this.checked = checked;
    }

    SharingSite site(String name) {
        SharingSite site = sites.get(name);
        if (site == null) {
            site = new SharingSite(name);
            sites.put(name, site);
        }
        return site;
    }

    /** Throws unless a shared variable can hold this value, which is no array. It needs no lock. */
    static void checkValue(@Nullable Object value, String site) {
        if (value != null && !isShareable(value)) {
            throw new RemoteError(
                    site + " is shared, so it cannot hold a " + value.getClass().getTypeName()
                            + ": each node would get its own copy of that. Store primitives, immutable values, arrays or remote objects.");
        }
    }

    private static boolean isShareable(@Nullable Object value) {
        if (value == null || value instanceof Handle || COPIER.isImmutable(value)) {
            return true;
        }
        // What List.of, Set.of, Map.of and their kin make. A part of such a list arrives as a list that could be
        // changed.
        String type = value.getClass().getName();
        if (!type.startsWith("java.util.ImmutableCollections$") || type.endsWith("SubList")) {
            return false;
        }
        return value instanceof Map<?, ?> map
                ? areShareable(map.keySet()) && areShareable(map.values())
                : value instanceof Collection<?> elements && areShareable(elements);
    }

    private static boolean areShareable(Collection<?> values) {
        return values.stream().allMatch(NodeArrays::isShareable);
    }

    /** Shares an array with all that it reaches, and gives null for any other value that is allowed. */
    @Nullable
    SharedArray share(@Nullable Object value, SharingSite site) {
        if (value == null || !value.getClass().isArray()) {
            checkValue(value, site.name);
            return null;
        }
        SharedArray known = SharedArray.BY_ARRAY.get(value);
        if (known != null) {
            return known;
        }
        ArrayDeque<Object> left = new ArrayDeque<>();
        SharedArray root = shareOne(value, site, left);
        while (!left.isEmpty()) {
            Object row = left.remove();
            if (SharedArray.BY_ARRAY.get(row) == null) {
                shareOne(row, site, left);
            }
        }
        return root;
    }

    private SharedArray shareOne(Object array, SharingSite site, ArrayDeque<Object> rows) {
        if (array instanceof Object[] elements) {
            for (Object element : elements) {
                if (element != null && element.getClass().isArray()) {
                    rows.add(element);
                } else {
                    checkValue(element, site.name);
                }
            }
        }
        SharedArray shared = SharedArray.of(this, 0, array.getClass(), Array.getLength(array), false, site);
        shared.adopt(array);
        shared.handOut();
        EarlierUse before = KEPT_BEFORE.get(array);
        if (before != null) {
            keep(shared, before.use);
        }
        return shared;
    }

    /** Makes an array of arrays, with none of their elements allocated. */
    SharedArray create(Class<?> type, int[] dimensions, SharingSite site) {
        boolean last = dimensions.length == 1;
        SharedArray array = SharedArray.of(this, 0, type, dimensions[0], last, site);
        node.add(array);
        count(array);
        int[] inner = Arrays.copyOfRange(dimensions, 1, dimensions.length);
        for (int index = 0; !last && index < array.length; index++) {
            ((ReferenceArray) array).slots()[index] = create(type.getComponentType(), inner, site);
        }
        return array;
    }

    /** Lets other nodes name an array and all that it reaches. From then on it stays until they are found not to. */
    void publish(SharedArray root) {
        if (root.id() != 0) {
            return;
        }
        ArrayDeque<SharedArray> left = new ArrayDeque<>(List.of(root));
        // Rows leave their Java arrays before they are held by themselves.
        List<Object> reachable = new ArrayList<>();
        while (!left.isEmpty()) {
            SharedArray array = left.remove();
            if (array.id() == 0) {
                if (array instanceof ReferenceArray parent) {
                    reachable.add(((Object[]) parent.elements()).clone());
                    parent.fillSlots();
                    parent.forEachRow(left::add);
                }
                node.add(array);
                array.reviewRetention();
                count(array);
                compareIfWritten(array);
            }
        }
        Reference.reachabilityFence(reachable);
    }

    SharedArray named(ArrayName name) {
        SharedArray array = (SharedArray) node.find(name.id());
        if (array == null) {
            array = SharedArray.of(this, name.id(), name.type(), name.length(), false, site(name.site()));
            node.add(array);
            count(array);
        }
        return array;
    }

    private void count(SharedArray array) {
        publishedBytes = publishedBytes + DESCRIPTOR_BYTES + array.bytes();
    }

    /** Notes what code without checks may do. The array is ready for that once it has left {@link #unserved}. */
    void keep(SharedArray array, ForeignUse use) {
        ForeignUse all = array.foreign.and(use);
        if (all != array.foreign) {
            refetch(array);
            array.foreign = all;
            array.reviewRetention();
            compareIfWritten(array);
        }
    }

    void refetch(SharedArray array) {
        unserved.add(array);
        unfinished = true;
    }

    private void compareIfWritten(SharedArray array) {
        boolean references = array instanceof ReferenceArray;
        if (array.foreign.writes() && (references || array.id() != 0)) {
            compared.add(array);
            comparesAny = true;
            comparesRows |= canHoldRows(array);
            if (compared.size() >= pruneAt) {
                prune();
            }
        }
    }

    /** Shared static variables are left out, since {@code jpc} shares what it stores in them. */
    private static boolean canHoldRows(SharedArray array) {
        Class<?> element = array.type.getComponentType();
        return array instanceof ReferenceArray parent
                && !parent.hasVariables()
                && (element.isArray() || element.isAssignableFrom(int[].class));
    }

    void prune() {
        compared.removeIf(array -> array.elementsOrNull() == null || !array.foreign.writes());
        comparesAny = !compared.isEmpty();
        comparesRows = compared.stream().anyMatch(NodeArrays::canHoldRows);
        pruneAt = 2 * compared.size() + 16;
    }

    /** It needs no lock. */
    boolean comparesAny() {
        return comparesAny;
    }

    /** Whether code without checks may have stored a row, which is shared although nobody knows it yet. It needs no lock. */
    boolean comparesRows() {
        return comparesRows;
    }

    /** Finds what code without checks has written: in all arrays, or only in those that can hold rows. */
    void compare(boolean onlyRows) {
        for (SharedArray array : compared.toArray(new SharedArray[0])) {
            Object elements = array.elementsOrNull();
            if (elements != null && (!onlyRows || canHoldRows(array))) {
                array.compare();
            }
            Reference.reachabilityFence(elements);
        }
    }

    void raced(SharedArray array, int index, int otherNode) {
        if (!array.site.raceSeen) {
            races.add(new Race(array.site.name, index, node.self, otherNode));
            array.site.raceSeen = true;
            unfinished = true;
        }
    }
}
