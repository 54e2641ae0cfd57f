import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.net.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.*;
import jp.lang.*;

/** Each line uses a shared array in a way that has no array instruction here, after another node has written it. */
public class Boundary {
    interface Text extends Function<int[], String>, Serializable {}

    record Holder(int[] values) implements Serializable {}

    public static class Marked implements Serializable {
        @Shared public volatile int[] values = {0, 0, 0};
        @Shared public static int count;
    }

    interface Store { void into(Marked marked, int[] values) throws Throwable; }

    interface Sink { void write(byte[] bytes, int from, int count); }

    static class Collected extends ByteArrayOutputStream implements Sink {}

    interface Source extends java.util.random.RandomGenerator {}

    static int stored(Store store) throws Throwable {
        Marked marked = new Marked();
        store.into(marked, new int[3]);
        FAR.set(marked.values, 13);
        return marked.values[1];
    }

    static void storesThroughHandles() throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Field field = Marked.class.getField("values"), instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) instance.get(null);
        VarHandle handle = lookup.unreflectVarHandle(field);
        for (Store store : List.<Store>of(
                (marked, values) -> handle.set(marked, values),
                (marked, values) -> handle.compareAndSet(marked, marked.values, values),
                (marked, values) -> handle.toMethodHandle(VarHandle.AccessMode.SET_RELEASE).invoke(marked, values),
                (marked, values) -> lookup.findSetter(Marked.class, "values", int[].class).invoke(marked, values),
                (marked, values) -> lookup.unreflectSetter(field).invoke(marked, values),
                AtomicReferenceFieldUpdater.newUpdater(Marked.class, int[].class, "values")::getAndSet,
                (marked, values) -> unsafe.putObject(marked, unsafe.objectFieldOffset(field), values),
                (marked, values) -> Field.class.getMethod("set", Object.class, Object.class).invoke(field, marked, values))) {
            System.out.print(stored(store) + " ");
        }
        System.out.println("through handles");
        for (Store refused : List.<Store>of(
                (marked, values) -> lookup.unreflectVarHandle(Marked.class.getField("count")),
                (marked, values) -> MethodHandles.Lookup.class.getMethod("unreflectSetter", Field.class).invoke(lookup, field))) {
            try {
                stored(refused);
            } catch (RemoteError e) {
                System.out.println(e.getMessage().replaceFirst("\\. .*", ""));
            }
        }
    }

    static void inheritedFromTheJdk() {
        @Shared byte[] bytes = new byte[1];
        FAR.set(bytes);
        Sink sink = new Collected();
        sink.write(bytes, 0, 1);
        @Shared byte[] drawn = new byte[1];
        FAR.read(drawn);
        ((Source) () -> 7).nextBytes(drawn);
        System.out.println("inherited " + sink + " " + FAR.read(drawn));
    }

    static remote class Far {
        @Shared final int[] own = {0, 0, 0};
        int seen;

        int[] own() { return own; }
        void set(int[] values, int value) { values[1] = value; }
        void note(int value) { seen += value; }
        void set(byte[] bytes) { bytes[0] = 'x'; }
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

        storesThroughHandles();
        inheritedFromTheJdk();

        values = written(14);
        try (InputStream file = Boundary.class.getResourceAsStream("Unwoven.class")) {
            Class<?> hidden = MethodHandles.lookup().defineHiddenClass(file.readAllBytes(), true).lookupClass();
            hidden.getMethod("scale", int[].class, int.class).invoke(null, values, 2);
        }
        System.out.println("hidden class " + FAR.sum(values));

        try {
            MethodHandles.arrayElementVarHandle(int[].class).getAndAdd(written(11), 1, 1);
        } catch (RemoteError e) {
            System.out.println(e.getMessage());
        }
    }
}
