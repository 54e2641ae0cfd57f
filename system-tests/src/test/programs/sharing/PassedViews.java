import java.nio.*;
import java.util.*;
import jp.lang.Shared;

/** A buffer or list that wraps a shared array reads and writes that array on every node. */
public class PassedViews {
    static remote class User {
        private List<double[]> rows;

        double put(DoubleBuffer buffer) { return buffer.put(1, 5).get(0); }
        String set(List<String> list) { return list.set(1, list.get(0) + "!"); }
        void keep(List<double[]> rows) { this.rows = rows; }
        void swap() { Collections.swap(rows, 0, 1); }
    }

    /** Before Java 21, a plain view has to do. Both have the same element in the middle. */
    @SuppressWarnings("unchecked")
    static List<String> reversed(List<String> list) {
        try {
            return (List<String>) List.class.getMethod("reversed").invoke(list);
        } catch (ReflectiveOperationException e) {
            return list;
        }
    }

    public static void main(String[] args) {
        User user = /** @at 1 */ new User();

        @Shared double[] numbers = {3, 0};
        System.out.println(user.put(DoubleBuffer.wrap(numbers)) + " " + numbers[1]);
        @Shared byte[] bytes = new byte[16];
        System.out.println(user.put(ByteBuffer.wrap(bytes).putDouble(0, 4).asDoubleBuffer()) + " " + bytes[8]);

        @Shared String[] whole = {"a", "b", "c"}, part = {"a", "b", "c"};
        System.out.println(user.set(Arrays.asList(whole)) + " " + Arrays.toString(whole));
        System.out.println(user.set(Arrays.asList(part).subList(1, 3)) + " " + Arrays.toString(part));

        @Shared String[] turned = {"a", "b", "c", "d"};
        System.out.println(user.set(reversed(Arrays.asList(turned).subList(0, 3))) + " " + turned[1].length());

        @Shared double[][] matrix = {{1}, {2}};
        user.keep(Arrays.asList(matrix));
        matrix[0] = new double[] {7};
        user.swap();
        System.out.println(Arrays.deepToString(matrix));
    }
}
