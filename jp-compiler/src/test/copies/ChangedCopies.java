import java.util.*;

/** Statements that change or compare only a copy. */
class ChangedCopies {
    static class Item { int n; void bump() { n++; } }

    enum Colour { RED }

    static remote class Shop {
        static final List<Item> ALL = new ArrayList<>();
        final List<String> names = new ArrayList<>();
        final List<Item> items = new ArrayList<>();
        final Map<String, List<String>> map = new HashMap<>();
        final StringBuilder text = new StringBuilder();
        double[][] grid;
        int[] a;
        int[] b;
        Item item;
        Shop next;
        Object any;
        Colour colour;

        List<String> names() { return names; }

        List<String> freshNames() { return new ArrayList<>(names); }

        List<Item> freshItems() { return new ArrayList<>(items); }

        static List<Item> all() { return ALL; }

        void own() {
            names().add("x");
            double[] row = this.grid[0];
            row[0] = 1;
            next.names().add("x"); // error: copy
            ALL.get(0).n++; // error: copy
        }

        static void onNodeZero() { ALL.get(0).n++; }
    }

    static void changes(Shop r, int i) {
        r.names().add("x"); // error: the remote object behind r.names() keeps its old value
        r.map.get("k").add("x"); // error: copy
        r.map.computeIfAbsent("k", key -> new ArrayList<>()).add("x"); // error: copy
        r.items.get(0).n = 1; // error: copy
        r.items.get(0).bump(); // error: copy
        r.text.append("a").append("b"); // error: copy
        r.map.keySet().remove("k"); // error: copy
        Shop.all().clear(); // error: copy
        Arrays.setAll(r.a, j -> j); // error: copy
        Arrays.parallelSort(r.a); // error: copy
        Collections.sort(r.names); // error: copy
        clear(r.a); // error: copy
        for (Item item : r.items) item.n++; // error: copy
        for (Item item : r.freshItems()) item.bump(); // error: copy
        r.items.stream().filter(item -> item.n > 0).forEach(item -> item.n--); // error: copy
        r.items.stream().forEach(Item::bump); // error: copy
        double[] row = r.grid[i];
        for (int j = 1; j < row.length; j++) row[j] = row[j - 1]; // error: r.grid[i]
        List<String> names = r.names();
        if (!names.contains("x")) names.add("x"); // error: copy
        rowOf(r)[0] = 1;
        for (Iterator<String> each = r.names.iterator(); each.hasNext(); ) if (each.next().isEmpty()) each.remove(); // error: copy
    }

    static void clear(int[] values) { values[0] = 0; }

    static double[] rowOf(Shop r) { return r.grid[0]; } // error: r.grid[0] is a copy

    static void onPaths(Shop r) {
        r.grid[0][0] = 1;
        r.next.item.n++;
        r.item.bump();
        r.names.add("x");
        r.items.forEach(item -> item.n++);
        Shop.ALL.add(new Item());
        Arrays.fill(r.a, 0);
        Arrays.sort(r.grid[0]);
        System.arraycopy(r.a, 0, r.b, 0, 1);
    }

    double[] mine;

    int usesTheCopy(Shop r) {
        r.freshNames().add("x");
        double[] row = r.grid[0];
        row[0] = 1;
        r.grid[0] = row;
        List<String> names = r.names();
        names.add("x");
        System.out.println(names);
        mine = r.grid[1];
        mine[0] = 1;
        Item item = r.item;
        item.n++;
        r.items.set(0, item);
        int[] sorted = r.a;
        Arrays.sort(sorted);
        return sorted[0];
    }

    static boolean compares(Shop r, int[] mine) {
        boolean same = r.a == r.b; // error: r.a is a copy
        same |= mine != r.a; // error: copy
        same |= r.names() == r.names(); // error: copy
        int[] copy = r.a;
        return same || r.a == null || r.next == r || r.any == r || r.colour == Colour.RED || r.a[0] == r.b[0] || copy == mine;
    }

    static remote class Office {
        final Queue<String> jobs = new ArrayDeque<>();
        final Map<String, java.util.concurrent.atomic.AtomicLong> tickets = new HashMap<>();
        final StringBuilder title = new StringBuilder();

        Queue<String> jobs() { return jobs; }

        StringBuilder title() { return title; }
    }

    static long resultIsUsed(Office office, Office other) {
        for (String job; (job = office.jobs().poll()) != null; ) System.out.println(job); // error: copy
        Queue<String> mine = other.jobs();
        for (String job; (job = mine.poll()) != null; ) System.out.println(job);
        System.out.println(office.jobs.poll() + office.jobs().peek() + office.title().append('!').length());
        return office.tickets.get("a").incrementAndGet(); // error: copy
    }
}
