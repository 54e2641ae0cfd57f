// libraries: com.google.code.gson:gson:2.11.0
import com.google.gson.Gson;
import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;
import java.util.concurrent.atomic.*;
import jp.lang.DistributedRuntime;

/** An object uses its class's static updaters, handles and serializer on itself and its parts, before and after it moves. */
public class OwnAccessors {
    static class Link {
        volatile int uses;
        final Link below;

        Link(Link below) { this.below = below; }
    }

    static remote class Stack {
        private static final Gson GSON = new Gson();
        private static final AtomicIntegerFieldUpdater<Stack> SIZE = AtomicIntegerFieldUpdater.newUpdater(Stack.class, "size");
        private static final AtomicReferenceFieldUpdater<Stack, Link> TOP = AtomicReferenceFieldUpdater.newUpdater(Stack.class, Link.class, "top");
        private static final AtomicIntegerFieldUpdater<Link> USES = AtomicIntegerFieldUpdater.newUpdater(Link.class, "uses");
        private static final VarHandle CELLS = MethodHandles.arrayElementVarHandle(int[].class);
        private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
        private static final VarHandle NAME;

        static {
            try {
                NAME = MethodHandles.lookup().findVarHandle(Stack.class, "name", String.class);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        private volatile int size;
        private volatile Link top;
        private String name = "s";
        private final int[] cells = {0};
        private final byte[] bytes = {0, 0};
        private final List<Integer> log = new ArrayList<>();

        synchronized String push() {
            Link old = top;
            boolean pushed = TOP.compareAndSet(this, old, new Link(old)) && NAME.compareAndSet(this, name, name + "+");
            USES.incrementAndGet(top);
            CELLS.getAndAdd(cells, 0, 5);
            SHORTS.set(bytes, 0, (short) SIZE.incrementAndGet(this));
            log.add(size);
            return pushed + " " + GSON.toJson(this) + " " + new Gson().toJson(this).length();
        }
    }

    public static void main(String[] args) {
        Stack stack = /** @at 1 */ new Stack();
        for (int node = 2; node < 5; node++) {
            System.out.println(stack.push());
            DistributedRuntime.migrate(stack, node % DistributedRuntime.getMachineCnt());
        }
    }
}
