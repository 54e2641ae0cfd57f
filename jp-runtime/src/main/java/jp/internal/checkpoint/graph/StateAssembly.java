package jp.internal.checkpoint.graph;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jp.internal.checkpoint.graph.GraphEntry.Waiter;
import jp.internal.checkpoint.graph.SavedFields.Slot;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import jp.internal.checkpoint.store.PartIndex.Piece;
import jp.internal.cluster.Job;
import jp.internal.reflect.MarkedFields;
import jp.internal.shared.StoredArray;
import karmi.serial.spi.ConstantIdentity;
import org.jspecify.annotations.Nullable;

/**
 * Puts one node's entries together, in three steps that all nodes take in turn. Filling a hash table or running a hook may call
 * {@code hashCode} on any node, so what leads to another node waits for the second step.
 */
public final class StateAssembly {
    @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
    record Image(String type, byte[] bytes, GraphEntry[] members) {}

    private interface Step {
        void run() throws IOException, ReflectiveOperationException;
    }

    /** The remote objects and shared arrays that the entries refer to. */
    public final Set<JobReference> wanted = new HashSet<>();

    private final Job job;
    private final SavedClasses classes;
    private final List<GraphEntry> heads = new ArrayList<>();
    private final List<GraphEntry> late = new ArrayList<>();
    private final List<Step> lastSteps = new ArrayList<>();
    private final List<Object> withFields = new ArrayList<>();
    private Function<JobReference, Object> references = reference -> reference;

    public StateAssembly(Job job, SavedClasses classes) {
        this.job = job;
        this.classes = classes;
    }

    void add(GraphEntry head) {
        heads.add(head);
    }

    /**
     * The first step. It fills the shells, and builds all that stays on this node, children first.
     *
     * @param found gives a remote object or a {@link StoredArray} for each that is {@link #wanted}
     */
    public void link(Function<JobReference, Object> found) throws IOException, ReflectiveOperationException {
        references = found;
        ArrayDeque<GraphEntry> path = new ArrayDeque<>();
        for (GraphEntry head : heads) {
            for (path.push(head); !path.isEmpty(); ) {
                GraphEntry entry = path.element();
                entry.entered = true;
                if (entry.nextValue == entry.values.length) {
                    leave(path.pop());
                } else if (entry.values[entry.nextValue++] instanceof GraphEntry child && !child.entered) {
                    path.push(child);
                }
            }
        }
        heads.clear();
    }

    private void leave(GraphEntry entry) throws IOException, ReflectiveOperationException {
        for (Object value : entry.values) {
            entry.late |= value instanceof GraphEntry child ? child.late || !child.left : value instanceof JobReference;
        }
        entry.left = true;
        if (entry.exists && !isKeyed(entry)) {
            fillShell(entry);
        } else if (entry.late) {
            late.add(entry);
        } else {
            complete(entry);
        }
    }

    private static boolean isKeyed(GraphEntry entry) {
        return entry.kind == EntryKind.COLLECTION
                && SavedCollections.isKeyed(requireNonNull(entry.object).getClass());
    }

    /** The second step. */
    public void completeLate() throws IOException, ReflectiveOperationException {
        for (GraphEntry entry : late) {
            try {
                complete(entry);
            } catch (RuntimeException e) {
                // A key may be incomplete as yet. If that was not the reason, the last step throws it again.
                if (!isKeyed(entry)) {
                    throw e;
                }
            }
        }
    }

    /** The last step. */
    public void finish() throws IOException, ReflectiveOperationException {
        for (GraphEntry entry : late) {
            if (isKeyed(entry) && !SavedCollections.isSound(requireNonNull(entry.object), partsOf(entry))) {
                complete(entry);
            }
        }
        for (Step step : lastSteps) {
            step.run();
        }
        // A field may have gained its mark since the save.
        for (Object object : withFields) {
            MarkedFields.deserialized(object);
        }
    }

    @SuppressWarnings("ReferenceEquality") // It is a marker.
    private void fillShell(GraphEntry shell) throws IOException, ReflectiveOperationException {
        if (shell.kind == EntryKind.FIELDS && shell.object != null && shell.values.length > 0) {
            withFields.add(shell.object);
        }
        for (int i = 0; i < shell.values.length; i++) {
            if (shell.values[i] instanceof GraphEntry child && !child.exists) {
                child.addWaiter(shell, i);
            } else if (shell.values[i] != GraphEntry.SET) {
                place(shell, i);
            }
        }
        if (shell.kind == EntryKind.COLLECTION && shell.awaited == 0) {
            complete(shell);
        }
    }

    /** A list is filled as a whole instead. */
    private void place(GraphEntry shell, int index) throws IOException, ReflectiveOperationException {
        Object value = shell.values[index];
        Slot slot = shell.slot(index);
        if (slot != null && slot.setLast()) {
            lastSteps.add(() -> slot.setter().set(shell.object, objectFor(value)));
        } else if (slot != null) {
            slot.setter().set(shell.object, objectFor(value));
        } else if (shell.details instanceof Piece piece) {
            // A row is stored by its name, so that it exists only where it is used.
            ((StoredArray) requireNonNull(shell.object))
                    .store(
                            piece.from() + index,
                            value instanceof JobReference far ? references.apply(far) : objectFor(value));
        } else if (shell.kind == EntryKind.ARRAY) {
            ((Object[]) requireNonNull(shell.object))[index] = objectFor(value);
        }
    }

    private @Nullable Object objectFor(@Nullable Object value) {
        if (value instanceof JobReference far) {
            Object found = references.apply(far);
            return found instanceof StoredArray array ? array.handOut() : found;
        }
        return value instanceof GraphEntry entry ? entry.object : value;
    }

    private @Nullable Object[] partsOf(GraphEntry entry) throws IOException, ReflectiveOperationException {
        @Nullable Object[] parts = new Object[entry.values.length];
        for (int i = 0; i < parts.length; i++) {
            if (entry.values[i] instanceof GraphEntry child && !child.exists) {
                complete(child);
            }
            parts[i] = objectFor(entry.values[i]);
        }
        return parts;
    }

    /** Fills a collection, or builds an entry that is no shell unless it exists. */
    private void complete(GraphEntry entry) throws IOException, ReflectiveOperationException {
        if (entry.kind == EntryKind.COLLECTION) {
            SavedCollections.fill(requireNonNull(entry.object), partsOf(entry));
        } else if (!entry.exists) {
            if (entry.building) {
                throw new IOException("a constant that has serialization hooks is part of a cycle");
            }
            entry.building = true;
            @Nullable Object[] parts = partsOf(entry);
            if (entry.details instanceof Image image) {
                buildImage(entry, image, parts);
            } else if (entry.kind == EntryKind.CONSTANT) {
                built(entry, constant((Class<?>) requireNonNull(entry.object), parts));
            }
        }
    }

    private void buildImage(GraphEntry entry, Image image, @Nullable Object[] children)
            throws IOException, ReflectiveOperationException {
        @Nullable Object[] objects;
        try {
            objects = SerialImage.read(image.bytes, image.members.length, index -> children[index], classes);
        } catch (IOException | RuntimeException e) {
            throw new IOException("reading a " + image.type + " failed with " + e, e);
        }
        entry.details = null;
        for (int i = 0; i < image.members.length; i++) {
            image.members[i].object = objects[i + 1];
            image.members[i].exists = true;
        }
        built(entry, objects[0]);
        for (GraphEntry member : image.members) {
            built(member, member.object);
        }
    }

    /** @param parts the variable's name, whether the program compares it, and the saved object if it could be saved */
    private Object constant(Class<?> holder, @Nullable Object[] parts)
            throws IOException, ReflectiveOperationException {
        String name = holder.getName() + "." + parts[0];
        Object own = SavedConstants.find(job, holder, (String) requireNonNull(parts[0]));
        Object saved = parts[2];
        if (saved == null || own == null) {
            if (saved == null && own == null) {
                throw new IOException("the object in " + name + " was saved by that name, which no longer exists");
            }
            return own != null ? own : requireNonNull(saved);
        } else if (Boolean.TRUE.equals(parts[1])) {
            lastSteps.add(() -> SavedConstants.overwrite(name, own, saved));
            return own;
        }
        return ConstantIdentity.haveSameContents(own, saved) ? own : saved;
    }

    private void built(GraphEntry entry, @Nullable Object object) throws IOException, ReflectiveOperationException {
        entry.object = object;
        entry.exists = true;
        List<Waiter> waiters = entry.waiters;
        entry.waiters = null;
        for (Waiter waiter : waiters == null ? List.<Waiter>of() : waiters) {
            place(waiter.shell(), waiter.index());
            if (--waiter.shell().awaited == 0 && waiter.shell().kind == EntryKind.COLLECTION) {
                complete(waiter.shell());
            }
        }
    }
}
