/** Calls that go round in a circle. */
remote class Recursion {
    Recursion left;
    int[] cells;

    Recursion(int[] cells, int depth) {
        this.cells = cells;
        if (depth > 0) left = new Recursion(cells, depth - 1); // error: copy
    }

    static void start(String[] args) {
        Recursion top = new Recursion(new int[1], 1);
        top.left.clear();
        System.out.println(top.first());
    }

    int first() { return cells[0]; }

    void clear() { cells[0] = 0; }

    void sort(int[] values, int from) {
        if (from > 0) left.sort(values, from - 1); // error: copy
        values[from] += values[0];
    }

    void even(int[] values, int n) { if (n > 0) odd(values, n - 1); else values[0] = 1; }

    void odd(int[] values, int n) { even(values, n - 1); }

    static int use(Recursion r, int[] values) {
        r.odd(values, 3); // error: copy
        return values[0];
    }
}
