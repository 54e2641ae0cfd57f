import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.Array;
import java.nio.*;
import java.util.*;

/** Each method that gives an Object is a case of CheckInserterTest. The arrays in the fields are shared, and sync synchronizes. */
public class Shapes {
    /** The most look-ups of arrays, elements fetched, and arrays kept. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Costs { int finds(); int fetched(); int keeps() default 0; }

    static final int N = 40;
    static double[] table;

    public Runnable sync;
    double[] a = new double[N * N], b = new double[N * N], big = new double[64_000];
    int[] k = new int[N * N], starts = new int[201];
    byte[] bytes = new byte[2000];
    char[] text = "shared arrays".toCharArray();
    long[] longs = {1, 2, 3};
    float[] floats = {1, 2, 3};
    short[] shorts = {1, 2, 3};
    double[][] m = new double[N][N];
    double[][][] cube = new double[3][4][5];
    String[] words = {"b", "c", "a"};
    int width = 10, stride = 2;
    volatile int flag;

    public Shapes() {
        for (int i = 0; i < N * N; i++) { a[i] = i % 13; b[i] = i % 7; k[i] = i * 7 % 23; m[i / N][i % N] = i % 11; }
        for (int i = 0; i < starts.length; i++) starts[i] = 8 * i;
        for (int i = 0; i < big.length; i++) big[i] = i % 5;
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) (i % 90);
        table = b;
    }

    public Object[] arrays() { return new Object[] {a, b, big, k, starts, bytes, text, longs, floats, shorts, m, cube, words}; }

    int at(int i, int j) { return i * width + j; }
    void widen() { width = 13; }
    void set(int i, double value) { a[i] = value; }
    private static int cell(int x, int y, int z) { return (x * N + y) * N + z; }
    static void axpy(double[] y, double f, double[] x, int from) { for (int j = from; j < y.length; j++) y[j] += f * x[j]; }

    static class Layout { int at(int i) { return i; } }
    static class Reversed extends Layout { @Override int at(int i) { return 1599 - i; } }
    static class Late { static int offset = Order.next(); }
    static class Order { static int count; static int next() { return ++count * 700; } }
    static class Sink extends ByteArrayOutputStream {}
    static class Filled extends IOException {
        Filled(byte[] data, InputStream in) throws IOException { super("" + in.read(data, 0, 2)); in.read(data, 5, 1); }
    }

    @Costs(finds = 2, fetched = 3200)
    public Object simple() { for (int i = 0; i < a.length; i++) a[i] += b[i]; return a.length; }

    @Costs(finds = 1, fetched = 1600)
    public Object forEach() { double s = 0; for (double v : a) s += v; return s; }

    @Costs(finds = 1, fetched = 1000)
    public Object downward() { for (int i = 2999; i >= 2002; i -= 3) big[i] = big[i - 1] + big[i - 2]; return 0; }

    @Costs(finds = 2, fetched = 200)
    public Object inStatic() { for (int i = 0; i < 100; i++) table[i] = a[2 * 50 - i]; return 0; }

    @Costs(finds = 1, fetched = 16_000)
    public Object flatStencil() {
        for (int x = 11; x < 19; x++) for (int y = 1; y < N - 1; y++) for (int z = 1; z < N - 1; z++) {
            int c = cell(x, y, z);
            big[c] = big[c - 1] + big[c + 1] + big[c - N] + big[c + N] + big[c - N * N] + big[cell(x + 1, y, z)];
        }
        return 0;
    }

    @Costs(finds = 200, fetched = 10_200)
    public Object tileOfFlatMatrix() {
        for (int i = 0; i < 100; i++) for (int j = 100; j < 200; j++) big[i * 640 + j] += big[i * 640 + j + 1];
        return 0;
    }

    @Costs(finds = 40, fetched = 6400)
    public Object cyclicRows() { for (int i = 1; i < 40; i += 4) for (int j = 0; j < 640; j++) big[i * 640 + j]++; return 0; }

    @Costs(finds = 80, fetched = 6400)
    public Object ownRows() { for (int i = 0; i < 40; i++) if (i % 4 == 1) for (int j = 0; j < 640; j++) big[i * 640 + j]++; return 0; }

    @Costs(finds = 1, fetched = 8002)
    public Object ring() {
        int n = big.length;
        for (int i = 56_000; i < n; i++) big[i] = big[(i + 1) % n] + big[i == 0 ? n - 1 : i - 1];
        return 0;
    }

    @Costs(finds = 1, fetched = 7680)
    public Object torus() {
        for (int i = 0; i < 10; i++) for (int j = 0; j < 640; j++) big[i * 640 + j] += big[Math.floorMod(i - 1, 100) * 640 + (j + 1) % 640];
        return 0;
    }

    @Costs(finds = 60, fetched = 480)
    public Object redBlack() {
        for (int i = 5; i < 15; i++) for (int j = 1 + i % 2; j < N - 1; j += 2) m[i][j] = m[i - 1][j] + m[i + 1][j] + m[i][j - 1];
        return 0;
    }

    @Costs(finds = 300, fetched = 1601)
    public Object columnWalk() {
        for (int i = 0; i < 5; i++) for (int j = 0; j < N; j++) { double s = 0; for (int c = 0; c < N; c++) s += m[i][c] * m[c][j]; a[0] = s; }
        return 0;
    }

    @Costs(finds = 800, fetched = 120)
    public Object pairs() {
        for (int i = 1; i < N; i += 2) for (int j = i + 1; j < N; j++) for (int d = 0; d < 3; d++) { m[i][d] += m[j][d]; m[j][d] -= 1; }
        return 0;
    }

    @Costs(finds = 10, fetched = 1824)
    public Object sparse() {
        for (int i = 100; i < 200; i++) { double s = 0; for (int c = starts[i]; c < starts[i + 1]; c++) s += a[c] * b[k[c]]; big[i] = s; }
        return 0;
    }

    @Costs(finds = 4, fetched = 123)
    public Object histogram() { for (int i = 0; i < 100; i++) a[k[i]]++; return 0; }

    @Costs(finds = 20, fetched = 20)
    public Object fewIndirect() { double s = 0; for (int i = 0; i < 3; i++) s += big[k[i] * 1000]; return s; }

    @Costs(finds = 10, fetched = 10)
    public Object search() { for (int i = 0; i < big.length; i++) if (big[i] == 4) return i; return -1; }

    @Costs(finds = 4200, fetched = 64_000)
    public Object longSearch() { int i = 0; while (big[i] >= 0 && i < 63_000) i++; return i; }

    @Costs(finds = 200, fetched = 100)
    public Object flatColumn() { double s = 0; for (int i = 0; i < 100; i++) s += big[i * 640 + 3]; return s; }

    @Costs(finds = 1, fetched = 2000)
    public Object secondCounter() { for (int i = 0, p = 5000; i < 1000; i++) { big[p++] = i; big[p++] = -i; } return 0; }

    @Costs(finds = 40, fetched = 400)
    public Object elimination() { for (int i = 1; i < 10; i++) axpy(m[i], 2, m[0], 1); return 0; }

    @Costs(finds = 1, fetched = 1000)
    public Object virtualHelper() { for (int i = 0; i < 100; i++) for (int j = 0; j < width; j++) big[at(i, j)]++; return 0; }

    @Costs(finds = 1, fetched = 1600)
    public Object randomFill() { Random random = new Random(1); for (int i = 0; i < a.length; i++) a[i] = Math.sqrt(random.nextDouble()); return 0; }

    @Costs(finds = 4, fetched = 900)
    public Object boundsInArray() { for (int i = starts[0]; i < starts[100]; i++) k[i] = 1; return 0; }

    public Object overridden() { Layout layout = new Reversed(); for (int i = 0; i < 9; i++) a[layout.at(i)]++; return 0; }
    public Object boundChanges() { int[] own = k; for (int i = 0; i < k[1]; i++) { own[1] = 30; a[i]++; } return 0; }
    public Object fieldChanges() { for (int i = 0; i < width; i++) { a[at(i, 0)]++; widen(); } return 0; }
    public Object arrayChanges() { double[] keep = a; for (int i = 0; i < 5; i++) { a[i]++; a = b; } a = keep; return 0; }
    public Object rowsSwapped() { for (int i = 0; i < 9; i++) { double[] t = m[0]; m[0] = m[i]; m[i] = t; m[0][i]++; } return 0; }
    public Object rowsCopied() { for (int i = 0; i < 9; i++) { m[0][i]++; System.arraycopy(m, i + 1, m, 0, 1); } return 0; }
    public Object synchronizes() { for (int i = 0; i < 5; i++) { a[i] += a[i + 1]; sync.run(); } return 0; }
    public Object locks() { synchronized (this) { for (int i = 0; i < 5; i++) { a[i]++; flag++; } for (int i = 0; i < 5; i++) b[i]++; } return 0; }
    public Object unusedClass() { for (int i = 0; i < 5; i++) if (a[i] > 99) a[Late.offset]++; return Order.count; }
    public Object usedClass() { for (int i = 0; i < 50; i++) a[Late.offset + i]++; return Late.offset; }
    public Object overflows() { for (int i = Integer.MAX_VALUE - 3; i > 0; i += 2) a[i & 1023]++; return 0; }
    public Object wrapsAround() { int n = 0; for (int i = Integer.MAX_VALUE - 5; i < Integer.MAX_VALUE; i += 4) { a[i >>> 22]++; if (++n == 5) break; } return n; }
    public Object labelled() { outer: for (int i = 0; i < 9; i++) for (int j = 0; j < 9; j++) { if (j > i) continue outer; if (i == 7) break outer; a[i * 9 + j]++; } return 0; }
    public Object nestedWhile() { int i = 0, j = 0; while (i < 9) { i++; while (j < 3 * i) a[j++]++; } return j; }
    public Object doWhile() { int i = 0; do { for (int j = 0; j < 4; j++) a[i * 4 + j]++; } while (++i < 5); return i; }
    public Object inExpression() { return 1 + switch (width) { default -> { for (int i = 0; i < 3; i++) a[i]++; yield 2; } }; }
    public Object allTypes() { for (int i = 0; i < 3; i++) { longs[i]++; floats[i]++; shorts[i]++; text[i]++; bytes[i]++; words[i] += i; } return words[2]; }
    public Object threeLevels() { for (double[][] plane : cube) for (int j = 0; j < 4; j++) for (int c = 0; c < 5; c++) plane[j][c] += cube[1][j][c] + c; return 0; }
    public Object mixedTypes() { Object[] any = width > 5 ? m : words; return ((double[]) any[2])[3]; }
    public Object asObjects() { Object[] any = m; return ((double[]) any[2])[3]; }

    public Object pastTheEnd() { for (int i = 1590; i <= a.length; i++) a[i] = b[i - 1]; return 0; }
    public Object beforeTheStart() { for (int i = 3; i > -3; i--) m[i][0]++; return 0; }
    public Object nullArray() { double[] none = width > 5 ? null : a; for (int i = 0; i < 3; i++) { a[i]++; double[] alias = none; alias[i]++; } return 0; }
    public Object nullOwner() { Shapes none = width > 5 ? null : this; for (int i = 0; i < 3; i++) { a[i]++; none.a[i]++; } return 0; }
    public Object divides() { for (int i = 0; i < 3; i++) { a[i]++; a[i / (width - 10)]++; } return 0; }
    public Object caught() { long kept = 5; try { for (int i = 0; ; i++) a[i]++; } catch (RuntimeException e) { sync.run(); return kept + a[3]; } }
    public Object thrown() { try { for (int i = 0; i < 9; i++) if (++a[i] > 4) throw new IllegalStateException("at " + i); } finally { b[0]++; } return 0; }
    public Object wrongElement() { Object[] any = words; any[0] = 1; return 0; }

    @Costs(finds = 2, fetched = 20)
    public Object copies() { System.arraycopy(big, 100, big, 5000, 10); return 0; }

    @Costs(finds = 11, fetched = 120)
    public Object ranges() throws IOException {
        Arrays.fill(big, 10, 30, 2);
        Arrays.sort(a, 5, 25);
        Sink sink = new Sink();
        sink.write(bytes, 100, 10);
        new ByteArrayInputStream(sink.toByteArray()).read(bytes, 300, 10);
        DoubleBuffer.allocate(10).put(b, 4, 10).flip().get(big, 900, 10);
        return Arrays.toString(Arrays.copyOfRange(big, 29, 33)) + Arrays.toString(Arrays.copyOf(b, 3)) + new String(text, 1, 4);
    }

    @Costs(finds = 9, fetched = 5300)
    public Object wholes() { new Random(1).nextBytes(bytes); Arrays.setAll(a, i -> i); "ab".getChars(0, 2, text, 3); return k.clone()[5] + String.valueOf(text); }

    public Object kept() { DoubleBuffer view = DoubleBuffer.wrap(a); sync.run(); view.put(1, 9); sync.run(); return view.get(2) + Arrays.stream(b).sum(); }
    public Object keptRows() { List<double[]> rows = Arrays.asList(m); Collections.reverse(rows); return rows.get(0)[1]; }
    public Object deep() { return Arrays.deepToString(cube) + Objects.deepEquals(a, b.clone()) + Objects.deepEquals(m, m.clone()); }
    public Object references() { Arrays.sort(words); return String.join("", words) + m.clone()[1][1] + List.of(words); }
    public Object failingCall() { try { Arrays.setAll(k, i -> 9 / (5 - i)); } catch (ArithmeticException e) { sync.run(); } return k[4]; }
    public Object badRange() { Arrays.fill(a, 5, 2000, 1); return 0; }
    public Object nullStream() throws IOException { InputStream in = null; return in.read(bytes); }
    public Object inConstructor() throws IOException { return new Filled(bytes, new ByteArrayInputStream(new byte[] {9, 8, 7})).getMessage(); }
    public Object reflected() throws Exception { Array.setInt(k, 3, 9); return Array.get(a, 4) + "" + Arrays.class.getMethod("toString", long[].class).invoke(null, longs); }

    public Object handles() throws Throwable {
        MethodHandles.arrayElementVarHandle(int[].class).set(k, 2, 8);
        MethodHandles.arrayElementSetter(double[].class).invoke(a, 2, 8);
        return (long) MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).get(bytes, 16);
    }
}
