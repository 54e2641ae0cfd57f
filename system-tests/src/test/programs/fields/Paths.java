// oracle: java
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

/** A path acts on the owner's data, through local objects, casts, generics and further remote objects. */
public class Paths {
    static class Point { int x; Point twin; int[] trail = new int[2]; Store<String> owner; void move(int by) { x += by; } }

    static remote class Store<T> {
        T item;
        Object any = new Point();
        Point origin = new Point();
        Point[] points = {origin, new Point()};
        final Map<String, Integer> counts = new TreeMap<>();
        final List<Integer> numbers = new ArrayList<>(List.of(5, 1, 3));
        final AtomicInteger hits = new AtomicInteger();
        final StringBuilder text = new StringBuilder();
        int[] data = {9, 8, 7, 6, 5, 4};
        double[][] grid = new double[2][3];
        String[] names = {"b", "C", "a"};
        Store<T> next;
        private int secret = 4;

        int steal(Store<?> other) { return other.secret++ + other.origin.x++; }
        String dump() { return origin.x + " " + points[1].x + " " + counts + " " + numbers + " " + Arrays.toString(data); }
    }

    public static void main(String[] args) {
        Store<Point> r = /** @at 1 */ new Store<>();
        Store<String> far = /** @at 2 */ new Store<>();
        r.item = new Point();
        r.item.x = 3;
        r.item.trail[1] += 4;
        r.item.move(2);
        ((Point) r.any).x--;
        ((Point) (r.any)).move(10);
        (r.points)[0].x += 2;
        r.points[1].twin = new Point();
        r.points[1].twin.trail[0] = 8;
        System.out.println(r.item.x + " " + r.item.trail[1] + " " + ((Point) r.any).x + " " + r.origin.x + " " + r.points[1].twin.trail[0]);

        r.origin.owner = far;
        r.origin.owner.item = "far";
        r.origin.owner.origin.x = 11;
        r.origin.owner.next = far;
        r.origin.owner.next.next.numbers.add(0, 42);
        System.out.println(far.item.length() + " " + far.dump() + " " + r.steal(far) + " " + far.secret + " " + far.origin.x);

        r.counts.put("a", 1);
        r.counts.merge("a", 5, Integer::sum);
        r.counts.computeIfAbsent("bcd", key -> key.length());
        r.numbers.remove(1);
        r.numbers.remove((Integer) 5);
        r.numbers.addAll(List.of(9, 2));
        r.numbers.sort(null);
        r.numbers.removeIf(n -> n == 9);
        r.text.append('a');
        r.text.append(98);
        r.text.append(new char[] {'c'});
        System.out.println(r.dump() + " " + r.hits.incrementAndGet() + r.hits.get() + " " + r.text + " " + r.numbers.stream().mapToInt(n -> n).sum());

        Arrays.sort(r.data, 1, 4);
        Arrays.fill(r.grid[1], 1, 3, 2);
        Arrays.sort(r.names, (a, b) -> a.compareToIgnoreCase(b));
        System.arraycopy(r.data, 0, r.data, 1, 3);
        System.arraycopy(r.data, 0, far.data, 4, 2);
        int[] mine = new int[4];
        System.arraycopy(far.data, 3, mine, 1, 3);
        System.out.println(Arrays.toString(r.data) + Arrays.toString(far.data) + Arrays.toString(mine) + Arrays.deepToString(r.grid)
                + Arrays.toString(Arrays.copyOfRange(r.names, 1, 4)) + r.grid.length + r.grid[0].length + r.data.clone().length);
        try {
            System.arraycopy(mine, 0, r.data, 4, 3);
        } catch (IndexOutOfBoundsException e) {
            System.out.println("out of bounds, unchanged " + Arrays.toString(r.data));
        }
        try {
            System.out.println(((String) r.any).length());
        } catch (ClassCastException e) {
            System.out.println("not a string");
        }
        for (Iterator<Integer> each = r.numbers.iterator(); each.hasNext(); ) System.out.print(each.next() + ";");
        for (var entry : r.counts.entrySet()) System.out.print(entry + ";");
        System.out.println((r.any instanceof Point p ? p.x : -1) + " " + (r.next == null) + " " + (r.origin != null));
    }
}
