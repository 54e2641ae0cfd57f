import java.util.*;
import jp.sync.Barrier;

/** Programs that know about copies get no warning. */
class CorrectSolvers {
    static remote class Sorter extends Thread {
        private final int[] part;

        Sorter(int[] part) { this.part = part; }

        @Override public void run() { Arrays.sort(part); }

        int[] result() { return part; }

        int[] sorted(int[] values) { Arrays.sort(values); return values; }

        int median(int[] values) { values = values.clone(); Arrays.sort(values); return values[values.length / 2]; }
    }

    static int notUsedAgain(int[] data) {
        Sorter sorter = new Sorter(data);
        return sorter.result()[data.length - 1];
    }

    static int ownParts(int[] data) {
        for (int i = 0; i < 4; i++) new Sorter(Arrays.copyOfRange(data, i, i + 9)).start();
        for (int i = 0; i < 4; i++) new Sorter(data.clone()).start();
        return data[0];
    }

    static void madeInTheLoop() {
        int[][] parts = new int[4][];
        for (int i = 0; i < 4; i++) {
            parts[i] = new int[9];
            parts[i][0] += i;
            new Sorter(parts[i]).start();
        }
        for (int i = 0; i < 4; i++) {
            int[] part = {i, 2};
            System.out.println(part[0]);
            new Sorter(part).start();
        }
    }

    static void rowEach(int[][] rows) {
        for (int[] row : rows) new Sorter(row).start();
    }

    static int resultReplacesIt(Sorter sorter, int[] data, int[][] rows) {
        for (int i = 0; i < 4; i++) if (i > 1) data = sorter.sorted(data);
        for (int i = 0; i < 4; i++) rows[i] = sorter.sorted(rows[i]);
        return data[0] + rows[0][0];
    }

    static int calleeClones(Sorter sorter, int[] data) {
        return sorter.median(data) + data[0];
    }

    static int otherBranch(boolean parallel, int[] data) {
        if (parallel) {
            new Sorter(data).start();
            return 0;
        }
        return data[0];
    }

    static remote class Multiplier extends Thread {
        private final double[][] a;
        private final double[][] c;

        Multiplier(double[][] a, double[][] c) { this.a = a; this.c = c; }

        @Override public void run() { c[0][0] += a[0][0]; }

        double[] row(int i) { return c[i]; }
    }

    static double fetchedBack(double[][] a, double[][] c) {
        Multiplier[] all = new Multiplier[4];
        for (int i = 0; i < 4; i++) all[i] = new Multiplier(a, c);
        for (int i = 0; i < 4; i++) c[i] = all[i].row(i);
        return a[0][0] + c[0][0];
    }

    static double fetchedByAHelper(double[][] a, double[][] c) {
        List<Multiplier> all = new ArrayList<>();
        for (int i = 0; i < 4; i++) all.add(new Multiplier(a, c));
        collect(all, c);
        return c[0][0];
    }

    static void collect(List<Multiplier> all, double[][] c) {
        for (int i = 0; i < 4; i++) {
            double[] row = all.get(i).row(i);
            System.arraycopy(row, 0, c[i], 0, row.length);
        }
    }

    static remote class Strip extends Thread {
        private final double[][] cells;
        Strip below;
        Barrier barrier;

        Strip(double[][] start) {
            cells = start.clone();
            for (int i = 0; i < cells.length; i++) cells[i] = start[i].clone();
        }

        void edge(double[] row) { cells[0] = row; }

        @Override public void run() {
            for (int step = 0; step < 9; step++) {
                below.edge(cells[8]);
                cells[9] = below.cells[1];
                for (int i = 1; i < 9; i++) cells[i][1] = cells[i - 1][1] + cells[i + 1][1];
            }
        }
    }

    static double deepCopyAndEdges(double[][] start) {
        for (int i = 0; i < 4; i++) new Strip(start).start();
        return start[0][0];
    }

    static remote class Mailbox {
        private final Deque<int[]> letters = new ArrayDeque<>();
        private final List<String> names;

        Mailbox(List<String> names) { this.names = new ArrayList<>(names); }

        void put(int[] letter) { letters.add(letter); names.add("x"); }

        int[] take() { return letters.poll(); }
    }

    static int storedButNotChanged(List<String> names, int[] letter) {
        Mailbox box = new Mailbox(names);
        for (int i = 0; i < 4; i++) {
            letter[0] = i;
            box.put(letter);
        }
        return letter[0] + names.size();
    }
}
