import java.util.*;
import jp.lang.RemoteThread;
import jp.sync.*;
import jp.sync.Team.Op;

/** The body of Team.run is copied to threads on any node. What a member receives is its own. */
class Teams {
    static int steps;
    static final int SIZE = 100;

    static double changesCaptured() {
        double[] results = new double[4];
        Team.run(4, me -> results[me.rank()] = 1); // error: copy
        return results[0];
    }

    static int collectsInCaptured() {
        List<Integer> ranks = new ArrayList<>();
        Team.run(4, me -> ranks.addAll(me.gather(0, me.rank()))); // error: copy
        return ranks.size();
    }

    static double reducesCaptured() {
        double[] sums = {1, 2};
        Team.run(4, me -> me.allReduce(sums, Op.SUM)); // error: copy
        return sums[0];
    }

    static void readsNeighboursPart(int n) {
        double[] cells = new double[n];
        Team.run(4, me -> { // error: copy
            cells[me.rank()] = me.rank();
            me.barrier();
            System.out.println(cells[(me.rank() + 1) % me.size()]);
        });
        System.out.println(cells[0]);
    }

    static void usesChangedStatic() {
        steps = 10;
        Team.run(4, me -> System.out.println(steps)); // error: Teams.steps
    }

    static void locksCaptured() {
        Object lock = new Object();
        Team.run(4, me -> { synchronized (lock) { System.out.println(me.rank()); } }); // error: synchronizes on a copy
    }

    static long onlyReadsCaptured(double[] input) {
        RemoteCounter total = new RemoteCounter();
        Team.run(4, me -> {
            double[] own = Arrays.copyOfRange(input, me.rank() * SIZE, (me.rank() + 1) * SIZE);
            for (int step = 0; step < 10; step++) {
                double[] halo = me.sendReceive(me.rank() - 1, own, me.rank() + 1 < me.size() ? me.rank() + 1 : -1);
                own[0] += halo == null ? 0 : halo[0]++;
                me.allReduce(own, Op.SUM);
            }
            if (me.allReduce(own[0], Op.MAX) > 0) total.incrementAndGet();
        });
        return total.get();
    }

    static void changesWhatItSendsAndReceives() {
        Team.run(4, me -> {
            int[] table = me.rank() == 0 ? new int[SIZE] : null;
            int[] mine = me.broadcast(0, table);
            mine[0]++;
            if (table != null) table[1] = mine[0];
            List<Integer> ranks = new ArrayList<>(List.of(me.rank()));
            List<Integer> all = me.allReduce(ranks, (left, right) -> { left.addAll(right); return left; });
            all.add(ranks.size());
            for (int[] part : me.allGather(mine)) part[0] += all.size();
            System.out.println(mine[0] + " " + all);
        });
    }

    static remote class Worker extends Thread {
        private final Team.Member me;

        Worker(Team.Member me) { this.me = me; }

        @Override public void run() { me.barrier(); }
    }

    static void ownThreads() {
        Team team = Team.of(3);
        new Worker(team.member(0)).start();
        new RemoteThread(() -> System.out.println(team.member(1).allReduce(1, Op.SUM))).start();
        team.member(2).barrier();
    }
}
