import java.io.*;
import java.lang.invoke.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.*;
import jp.lang.*;

/** Each line uses a shared array in a way that has no array instruction here, after another node has written it. */
public class Boundary {
    interface Text extends Function<int[], String>, Serializable {}

    record Holder(int[] values) implements Serializable {}

    public static class Marked implements Serializable {
        @Shared public int[] values = {0, 0, 0};
    }

    static remote class Far {
        @Shared final int[] own = {0, 0, 0};
        int seen;

        int[] own() { return own; }
        void set(int[] values, int value) { values[1] = value; }
        void note(int value) { seen += value; }
        int read(byte[] bytes) { return bytes[0]; }
        int sum(int[] values) { return values[0] + values[1] + values[2]; }
    }

    static final Far FAR = /** @at 1 */ new Far();

    /** A new array, of which this node has an old copy or none. */
    static int[] written(int value) {
        @Shared int[] values = {1, 0, 3};
        FAR.set(values, value);
        return values;
    }

    @SuppressWarnings("unchecked")
    static <T> T serialized(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Throwable {
        Function<int[], String> text = Arrays::toString;
        System.out.println("method reference " + text.apply(written(2)));
        System.out.println("serialized reference " + serialized((Text) Arrays::toString).apply(written(4)));
        Function<int[], java.util.concurrent.atomic.AtomicIntegerArray> made = java.util.concurrent.atomic.AtomicIntegerArray::new;
        System.out.println("constructor reference " + made.apply(written(5)));
        System.out.println("in a graph " + serialized(List.of(new Holder(written(6)))).get(0).values()[1]);

        int[] values = written(7);
        Unwoven.scale(values, 2);
        System.out.println("library " + FAR.sum(values));
        values = written(8);
        try (URLClassLoader isolated = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()}, null)) {
            isolated.loadClass("Unwoven").getMethod("scale", int[].class, int.class).invoke(null, values, 3);
        }
        System.out.println("isolated library " + FAR.sum(values));

        ByteBuffer buffer = ByteBuffer.allocate(4);
        @Shared byte[] bytes = buffer.array();
        FAR.read(bytes);
        buffer.put(0, (byte) 9);
        System.out.println("array of a buffer " + FAR.read(bytes));

        System.arraycopy(written(10), 0, FAR.own, 0, 3);
        System.out.println("copy to a field " + Arrays.toString(FAR.own()));

        Far far = FAR;
        int[] own = far.own();
        far.set(own, 100);
        far.note(own[1]);
        far.set(own, 200);
        far.note(own[1]);
        for (int i = 0; i < 3; i++) {
            far.set(own, i);
            far.note(own[1]);
        }
        System.out.println("aggregated " + far.seen);

        Marked restored = serialized(new Marked()), reflected = new Marked(), assigned = new Marked();
        Marked.class.getField("values").set(reflected, new int[3]);
        Class.forName("Assigner").getMethod("renew", Marked.class).invoke(null, assigned);
        for (Marked marked : List.of(restored, reflected, assigned)) {
            FAR.set(marked.values, 12);
            System.out.println("marked field " + marked.values[1]);
        }

        try {
            MethodHandles.arrayElementVarHandle(int[].class).getAndAdd(written(11), 1, 1);
        } catch (RemoteError e) {
            System.out.println(e.getMessage());
        }
    }
}
