package jp.internal.checkpoint.graph;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import jp.internal.checkpoint.graph.SavedFields.Slot;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import org.jspecify.annotations.Nullable;

/** A local object during a restore. A <i>shell</i> exists from the start and is filled later; any other is built from its parts. */
final class GraphEntry {
    private static final @Nullable Object[] NO_VALUES = {};

    /** In place of a value that is in its field already. */
    static final Object SET = new Object();

    /** A place in a shell that waits for an entry to be built. */
    record Waiter(GraphEntry shell, int index) {}

    /** It is {@code NONE} for a member of an image, whose only value is that image. */
    EntryKind kind = EntryKind.NONE;

    /** The object; for a constant before it is built, the class that holds it. */
    @Nullable
    Object object;

    /** Each is null, a box, a string, another entry or a reference into the job. */
    @Nullable
    Object[] values = NO_VALUES;

    /** For {@code FIELDS}, the place of each value; for {@code SERIAL}, its image; for a piece of a shared array, where it goes. */
    @Nullable
    Object details;

    boolean exists;

    // The walk that orders the entries.
    boolean entered;
    boolean left;
    int nextValue;

    /** Whether it leads to another node or into a cycle, so that its code must wait until all nodes have filled their shells. */
    boolean late;

    boolean building;
    int awaited;

    @Nullable
    List<Waiter> waiters;

    void addWaiter(GraphEntry shell, int index) {
        if (waiters == null) {
            waiters = new ArrayList<>(1);
        }
        waiters.add(new Waiter(shell, index));
        shell.awaited++;
    }

    /** Sets the fields that need no other object, so that their boxes take no memory until the rest can follow. */
    void setPlainValues() throws IOException, ReflectiveOperationException {
        boolean all = true;
        for (int i = 0; i < values.length; i++) {
            Slot slot = slot(i);
            if (slot != null
                    && !slot.setLast()
                    && !(values[i] instanceof GraphEntry || values[i] instanceof JobReference)) {
                slot.setter().set(object, values[i]);
                values[i] = SET;
            } else {
                all = false;
            }
        }
        values = all ? NO_VALUES : values;
    }

    @Nullable
    Slot slot(int index) {
        return details instanceof Slot[] slots ? slots[index] : null;
    }
}
