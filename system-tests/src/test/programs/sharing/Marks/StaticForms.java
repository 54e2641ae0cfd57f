import java.util.Arrays;
import jp.lang.*;

/** Shared static variables of every kind, and the monitors of their classes. */
public class StaticForms {
    enum Colour { RED, GREEN }
    record Point(int x, int y) {}
    static remote class Counter { int count; }

    @Shared
    static class Plain {
        static boolean z; static byte b; static char c = 'a'; static short s; static float f; static long j; static double d;
        static String text = "initial";
        static Colour colour;
        static Point point;
        static Object anything;
        static final long STARTED = System.nanoTime();
        static final int[] CELLS = {1, 2};
        static final double[][] GRID = new double[3][2];
        static final Counter COUNTER = new Counter();
        static int sum, waiting;
        static { CELLS[1] += 3; }

        static synchronized long add(int value) {
            if (value < 0) throw new IllegalArgumentException();
            if (value == 0) return 0;
            try {
                return sum += value;
            } finally {
                GRID[0][0]++;
            }
        }

        static synchronized void meet(int parties) throws InterruptedException {
            waiting++;
            Plain.class.notifyAll();
            while (waiting < parties) Plain.class.wait();
        }

        static String show() {
            return z + " " + b + " " + c + " " + s + " " + f + " " + j + " " + d + " " + text + " " + colour + " " + point;
        }
    }

    interface Constants { @Shared int[] CELLS = new int[1]; }

    @Shared
    enum Mode {
        SLOW, FAST;
        static Mode current = SLOW;
    }

    static class FirstUsedElsewhere { @Shared static int value = 4; }

    static class Broken {
        @Shared static int value = Integer.parseInt("x");
    }

    static remote class Remote {
        @Shared static int made, size = 3;
        @Shared static final int[] CELLS = new int[size];
        @Shared static long[] later;
        static final Remote FIRST = /** @at 1 */ new Remote();
        static { size = made + 10; }

        Remote() { made += size; }
    }

    static void on(int node, Runnable code) throws InterruptedException {
        RemoteThread thread = /** @at node */ new RemoteThread(code);
        thread.start();
        thread.join();
    }

    @SuppressWarnings("remote")
    static void reflect() {
        try {
            Plain.class.getDeclaredField("text").set(null, "by reflection");
            Remote.class.getDeclaredField("size").setInt(null, Remote.size + 1);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void useBroken() {
        try {
            System.out.println(Broken.value);
        } catch (LinkageError e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) throws Exception {
        Plain.text = "set before";
        long started = Plain.STARTED;
        on(1, () -> {
            System.out.println(Plain.show() + " " + (Plain.STARTED == started));
            Plain.z = true; Plain.b--; Plain.c++; Plain.s = 300; Plain.f = -0f; Plain.j = 1L << 40; Plain.d = Double.NaN;
            Plain.text += "!"; Plain.colour = Colour.GREEN; Plain.point = new Point(1, 2);
            Plain.anything = new int[] {5};
            Plain.CELLS[0] += 10; Plain.GRID[2][1] = 1.5; Plain.COUNTER.count++;
            Constants.CELLS[0]++;
            Mode.current = Mode.FAST;
            FirstUsedElsewhere.value++;
        });
        on(2, () -> { System.out.println(Plain.show()); ((int[]) Plain.anything)[0]++; Plain.COUNTER.count++; });
        System.out.println(Plain.show());
        System.out.println(((int[]) Plain.anything)[0] + " " + Arrays.toString(Plain.CELLS) + Arrays.deepToString(Plain.GRID)
                + " " + Plain.COUNTER.count + " " + Constants.CELLS[0] + " " + Mode.current + " " + FirstUsedElsewhere.value);

        on(2, () -> { Remote.CELLS[2] = Remote.size; Remote.later = new long[] {Remote.made++}; });
        on(1, () -> Remote.later[0] *= Remote.made);
        System.out.println(Remote.made + " " + Remote.size + " " + Arrays.toString(Remote.CELLS) + " " + Remote.later[0]);

        on(2, StaticForms::reflect);
        on(1, () -> System.out.println(Plain.text + " " + Remote.size));

        on(1, StaticForms::useBroken);
        on(2, StaticForms::useBroken);

        RemoteThread[] adders = new RemoteThread[6];
        for (int i = 0; i < adders.length; i++) {
            adders[i] = /** @at i */ new RemoteThread(() -> {
                try {
                    Plain.meet(6);
                    for (int k = 0; k < 30; k++) {
                        Plain.add(k);
                        synchronized (Plain.class) { Plain.sum++; }
                    }
                    Plain.add(-1);
                } catch (InterruptedException | IllegalArgumentException e) {
                    Plain.add(Thread.holdsLock(Plain.class) ? 0 : 1000);
                }
            });
            adders[i].start();
        }
        for (RemoteThread adder : adders) adder.join();
        System.out.println(Plain.sum + " " + Plain.GRID[0][0]);
    }
}
