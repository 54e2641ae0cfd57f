package jp.internal.node;

import jp.gen.Reads;
import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/** The smart handles of {@link Box}. Each call starts on the node of the instance that it is given. */
public final class Boxes {
    private static final RuntimeOperation GET = RuntimeOperation.of(
                    Boxes.class, Box.class, "get", (box, args) -> box.count)
            .reading();

    private static final RuntimeOperation INCREMENT =
            RuntimeOperation.of(Boxes.class, Box.class, "increment", (box, args) -> {
                synchronized (box) {
                    return ++box.count;
                }
            });

    private Boxes() {}

    public static int increment(Box box) {
        return INCREMENT.ask(box, Integer.class);
    }

    public static int get(Box box) {
        Integer count = getWithoutCall(box);
        return count != null ? count : GET.ask(box, Integer.class);
    }

    /** Reads the object if it is on this node, or else a current copy. Gives null if the read needs a call. */
    public static @Nullable Integer getWithoutCall(Box box) {
        int way = Reads.claim(box);
        if (Reads.enter(way, box) != null) {
            return null;
        }
        try {
            return box.count;
        } finally {
            Reads.leaveHandle(way, box);
        }
    }
}
