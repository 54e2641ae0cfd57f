import jp.lang.RemoteThread;

/** The shared array is a field or a static variable, or reaches the worker by another way than its constructor. */
class SolversWithFields {
    static remote class Worker extends RemoteThread {
        static int[] common;
        int[] cells;

        Worker() {}

        Worker(int[] cells) { use(cells); }

        void use(int[] cells) { this.cells = cells; }

        @Override public void run() { cells[0]++; common[0]++; }
    }

    static class Simulation {
        private final int[] cells = new int[9];

        void run() { new Worker(cells).start(); } // error: copy

        int first() { return cells[0]; }
    }

    static class MadeInConstructor {
        int[] cells;

        MadeInConstructor() {
            int[] made = new int[9];
            cells = made;
            new Worker(made).start(); // error: copy
        }

        int[] cells() { return cells; }
    }

    static int[] table = new int[9];

    static void begin() { new Worker(table).start(); } // error: copy

    static void report() { System.out.println(table[0]); }

    static void start(String[] args) {
        begin();
        report();
    }

    static int bySetter(Worker worker, int[] cells) {
        worker.use(cells); // error: Worker.use gets a copy
        worker.run();
        return cells[0];
    }

    static int byField(Worker worker, int[] cells) {
        worker.cells = cells; // error: Worker.cells gets a copy
        worker.run();
        return cells[0];
    }

    static int byStatic(int[] cells) {
        Worker.common = cells; // error: Worker.common gets a copy
        new Worker(new int[1]).run();
        return cells[0];
    }

    static int byElement(int[][] rows) {
        for (int[] row : rows) new Worker(row).start(); // error: copy
        return rows[0][0];
    }

    static remote class Store { int[] cells = new int[9]; }

    static int fromARemoteObject(Store store) {
        new Worker(store.cells).start(); // error: copy
        return store.cells[0];
    }

    static remote class Master {
        private final int[] cells;

        Master(int[] cells) { this.cells = cells; }

        void go() { new Worker(cells).start(); }
    }

    static int handedOn(int[] cells) {
        new Master(cells).go(); // error: new Master gets a copy
        return cells[0];
    }

    static void filledTooLate(Worker other) {
        int[] cells = new int[9];
        Worker worker = new Worker(cells); // error: will not see the later change
        cells[0] = 7;
        worker.start();
        System.out.println(worker.cells[0]);
    }
}
