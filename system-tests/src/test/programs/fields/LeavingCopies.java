import java.util.*;

/** What leaves or enters a path is a copy, on the same node too. An object's own code copies nothing. */
public class LeavingCopies {
    static remote class Holder {
        int[] a = {1, 2};
        int[] alias = a;
        int[][] grid = {{1}, {2}};
        List<int[]> rows = new ArrayList<>();
        Object any;

        void change(int[] values) { values[0]++; }
        int[] give() { return a; }

        @SuppressWarnings("remote")
        String ownCode() {
            int[] mine = {0};
            change(mine);
            this.change(mine);
            Runnable later = () -> change(mine);
            later.run();
            new Object() { void go() { change(mine); Holder.this.change(mine); } }.go();
            Holder self = this;
            self.change(mine);
            return mine[0] + " " + (give() == a) + " " + (this.a == a) + " " + (self.give() == a) + " " + (self.a == a);
        }
    }

    @SuppressWarnings("remote")
    public static void main(String[] args) {
        for (int node = 0; node < 2; node++) {
            Holder r = /** @at node */ new Holder();
            int[] copy = r.a;
            copy[0] = 99;
            r.give()[0] = 98;
            for (int[] row : r.grid) row[0] = 97;
            r.a[1] = 5;
            System.out.println(r.a[0] + " " + r.alias[1] + " " + copy[1] + " " + r.grid[0][0]);

            int[] mine = {7};
            r.grid[0] = mine;
            r.rows.add(mine);
            r.any = mine;
            mine[0] = 8;
            r.rows.get(0)[0] = 9;
            System.out.println(r.grid[0][0] + " " + r.rows.get(0)[0] + " " + ((int[]) r.any)[0]);

            int[] assigned = r.grid[1] = mine;
            assigned[0] = 10;
            r.alias = r.a;
            r.a[0] = 11;
            System.out.println(r.grid[1][0] + " " + r.alias[0]);

            int[][] source = {{1}};
            System.arraycopy(source, 0, r.grid, 0, 1);
            source[0][0] = 2;
            int[][] range = Arrays.copyOfRange(r.grid, 0, 1);
            range[0][0] = 3;
            System.out.println(r.grid[0][0] + " " + r.ownCode());
        }
    }
}
