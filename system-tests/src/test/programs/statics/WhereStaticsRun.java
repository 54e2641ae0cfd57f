import java.util.*;
import jp.lang.DistributedRuntime;
import jp.lang.ReadOnly;

/** Which static methods run on node 0 and copy, and which statics are kept on every node. */
public class WhereStaticsRun {
    static class Ordinary { static int count; }

    static remote class Table {
        static final String NAME = "t".repeat(2);
        @ReadOnly static final int[] SQUARES = {0, 1, 4};
        static final int BORN = DistributedRuntime.getMachineID();
        static final List<int[]> KEPT = new ArrayList<>();
        static int uses;

        static int plain(int[] out) { out[0] = SQUARES[2] + NAME.length() + BORN; return DistributedRuntime.getMachineID(); }
        static synchronized int locked() { return DistributedRuntime.getMachineID(); }
        static int stateful() { uses++; return DistributedRuntime.getMachineID(); }
        static int indirect() { return stateful() + DistributedRuntime.getMachineID(); }
        static void keep(int[] row) { KEPT.add(row); }
        static int[] kept() { return KEPT.get(KEPT.size() - 1); }
        static boolean ownCode() { int[] row = {1}; keep(row); return kept() == row; }

        @SuppressWarnings("remote")
        void report() {
            int[] out = {0};
            System.out.println((plain(out) == DistributedRuntime.getMachineID()) + " " + out[0] + " " + locked() + stateful() + indirect());
            keep(out);
            out[0] = -1;
            kept()[0] = -2;
            System.out.println(kept()[0] + " " + ownCode());
            Ordinary.count++;
        }

        @SuppressWarnings("remote")
        int ordinary() { return Ordinary.count; }
    }

    public static void main(String[] args) {
        int nodes = Integer.parseInt(args[0]);
        Table far = /** @at 1 */ new Table();
        far.report();
        /** @at 0 */ new Table().report();
        System.out.println(Table.uses + " " + (far.ordinary() == (nodes == 1 ? 2 : 1)));
    }
}
