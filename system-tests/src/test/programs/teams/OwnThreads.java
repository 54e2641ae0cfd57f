import java.io.IOException;
import java.util.*;
import jp.lang.*;
import jp.sync.*;
import jp.sync.Team.Op;

/** Teams of the program's own threads, what breaks them, and what Team.run does with failures and interrupts. */
public class OwnThreads {
    static remote class Cell {
        int value;

        Cell(int value) { this.value = value; }
    }

    /** Its member is taken by the thread that makes it, which has ended before this one starts. */
    static remote class Worker extends Thread {
        private final Team.Member me;
        long sum;

        Worker(Team.Member me) { this.me = me; }

        Worker(Team team, int rank) { me = team.member(rank); }

        @Override public void run() { sum = me.allReduce(1L << (40 + me.rank()), Op.SUM); }
    }

    /** Runs the body as member 1 on node 1, and gives the error that this thread gets as member 0. */
    static String errorBeside(Team team, Runnable other) throws InterruptedException {
        RemoteThread thread = /** @at 1 */ new RemoteThread(other);
        thread.setUncaughtExceptionHandler((t, e) -> System.out.println("uncaught " + e.getClass().getSimpleName()));
        Team.Member me = team.member(0);
        thread.start();
        try {
            me.barrier();
            me.barrier();
            return "no error";
        } catch (RemoteError e) {
            return e.getMessage().replaceAll("node \\d", "node N");
        } finally {
            thread.join();
        }
    }

    public static void main(String[] args) throws Exception {
        Team three = Team.of(3);
        List<Worker> workers = Collections.synchronizedList(new ArrayList<>());
        for (int i = 1; i < 3; i++) {
            int rank = i;
            Thread maker = new Thread(() -> workers.add(
                    rank == 1 ? /** @at 1 */ new Worker(three.member(1)) : /** @at 0 */ new Worker(three, 2)));
            maker.start();
            maker.join();
        }
        for (Worker worker : workers) worker.start();
        System.out.println(three.member(0).allReduce(1L << 40, Op.SUM) >> 40);
        for (Worker worker : workers) worker.join();
        System.out.println(workers.get(0).sum >> 40);

        Team ends = Team.of(2);
        System.out.println(errorBeside(ends, () -> ends.member(1).barrier()));
        Team fails = Team.of(2);
        System.out.println(errorBeside(fails, () -> {
            fails.member(1);
            throw new ArithmeticException();
        }));
        Team twice = Team.of(2);
        System.out.println(errorBeside(twice, () -> twice.member(0)));
        Team beyond = Team.of(2);
        System.out.println(errorBeside(beyond, () -> beyond.member(2)));

        // Each member gets the only references to another's object, which must outlive collections at its home.
        Team.run(3, me -> {
            Cell theirs = me.sendReceive((me.rank() + 1) % 3, new Cell(me.rank()), (me.rank() + 2) % 3);
            List<Cell> all = me.allGather(new Cell(10 + me.rank()));
            if (me.rank() != 1) all = List.of();
            System.gc();
            me.barrier();
            int sum = theirs.value;
            for (Cell cell : all) sum += cell.value;
            for (int rank = 0; rank < 3; rank++) {
                if (rank == me.rank()) System.out.println(me + ": " + sum);
                me.barrier();
            }
        });

        @Shared double[] grid = new double[6000];
        Team.run(3, me -> {
            Arrays.fill(grid, 2000 * me.rank(), 2000 * (me.rank() + 1), me.rank() + 1);
            me.barrier();
            @Shared double[] own = grid.clone();
            me.allReduce(own, Op.SUM);
            List<double[]> all = me.gather(0, own);
            if (me.rank() == 0) System.out.println(grid[5999] + " " + all.get(1)[0] + " " + all.get(2)[5999]);
        });

        try {
            Team.run(2, me -> {
                if (me.rank() == 1) throw new IOException("no disk");
                me.barrier();
            });
        } catch (RemoteError e) {
            System.out.println(e.getCause());
        }
        RemoteLatch started = new RemoteLatch(2);
        Thread caller = new Thread(() -> {
            try {
                Team.run(2, me -> {
                    started.countDown();
                    if (me.rank() == 1) Thread.sleep(Long.MAX_VALUE);
                    me.barrier();
                });
            } catch (RemoteError e) {
                System.out.println(e.getMessage() + " " + Thread.interrupted());
            }
        });
        caller.start();
        started.await();
        caller.interrupt();
        caller.join();
        try {
            Team.run(0, me -> {});
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}
