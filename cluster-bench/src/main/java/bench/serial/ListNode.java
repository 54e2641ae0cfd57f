package bench.serial;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A node of a doubly linked list. */
public final class ListNode implements Serializable {
    private static final long serialVersionUID = 1;

    public int value;
    public @Nullable ListNode next;
    public @Nullable ListNode previous;
}
