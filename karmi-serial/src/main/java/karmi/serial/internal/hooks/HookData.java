package karmi.serial.internal.hooks;

import java.util.List;
import java.util.function.Function;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.HookToken;
import karmi.serial.internal.jdk.ImmutableJdkClasses;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** The values and {@link HookToken}s of one object with hooks, in order. */
public abstract class HookData {
    final GraphAssembly assembly;

    /** A failure from outside the hook. The hook may catch it, but it still fails the message. */
    @Nullable
    RuntimeException fatal;

    HookData(GraphAssembly assembly) {
        this.assembly = assembly;
    }

    /**
     * The indices of a level's fields in the order in which they travel. Those that can lead nowhere come first, so that
     * an object has its name or number by the time that a cycle uses it as a key.
     */
    public static <F> int[] fieldOrder(List<F> fields, Function<F, String> typeName) {
        int[] order = new int[fields.size()];
        int leaves = 0;
        for (int i = 0; i < order.length; i++) {
            String type = typeName.apply(fields.get(i));
            if (PrimitiveKind.named(type) != null || ImmutableJdkClasses.contains(type)) {
                System.arraycopy(order, leaves, order, leaves + 1, i - leaves);
                order[leaves++] = i;
            } else {
                order[i] = i;
            }
        }
        return order;
    }

    /** The next item if it is a token, or null if it is a value. */
    public abstract @Nullable HookToken peek();

    /** Consumes the next item. It may be pending. One that is not wanted may be of a class that is missing. */
    public abstract @Nullable Object next(boolean wanted);

    /** Consumes the value of a field of this type. */
    public @Nullable Object nextField(String type, boolean wanted) {
        return next(wanted);
    }

    /** Consumes an item that no hook has asked for, and that may be a field of any type. */
    public final void skip(boolean wanted) {
        nextField("int", wanted);
    }

    /** Reads each item from the message when it is asked for. */
    public static final class Streamed extends HookData {
        private final GraphReader reader;
        private @Nullable HookToken peeked;

        public Streamed(GraphReader reader) {
            super(reader.assembly);
            this.reader = reader;
        }

        @Override
        public @Nullable HookToken peek() {
            if (peeked != null) {
                return peeked;
            }
            try {
                if (reader.in.peek() == ValueTag.TOKEN) {
                    peeked = (HookToken) next(true);
                }
                return peeked;
            } catch (RuntimeException e) {
                fatal = e;
                throw e;
            }
        }

        @Override
        public @Nullable Object nextField(String type, boolean wanted) {
            if (peeked == null && assembly.messageFilter != null && PrimitiveKind.named(type) != null) {
                reader.expectPrimitive();
            }
            return next(wanted);
        }

        @Override
        public @Nullable Object next(boolean wanted) {
            if (fatal != null) {
                throw fatal;
            }
            HookToken token = peeked;
            peeked = null;
            try {
                return token != null ? token : wanted ? reader.whole(null) : reader.readOrNull();
            } catch (RuntimeException e) {
                fatal = e;
                throw e;
            }
        }
    }

    /** Replays items that have all been read. */
    static final class Gathered extends HookData {
        private final List<@Nullable Object> items;
        private int position;

        Gathered(GraphAssembly assembly, List<@Nullable Object> items) {
            super(assembly);
            this.items = items;
        }

        @Override
        public @Nullable HookToken peek() {
            return item() instanceof HookToken token ? token : null;
        }

        @Override
        public @Nullable Object next(boolean wanted) {
            Object item = item();
            position++;
            return item;
        }

        private @Nullable Object item() {
            if (position == items.size()) {
                fatal = CopyFailures.cutShort();
                throw fatal;
            }
            return items.get(position);
        }
    }
}
