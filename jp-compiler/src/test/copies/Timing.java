import java.util.*;
import java.util.concurrent.*;
import jp.lang.RemoteThread;
import jp.sync.*;

/** Whether a copy shows depends on when it is made. */
class Timing {
    static remote class Summer extends Thread {
        final double[] values;
        final Barrier barrier;
        double sum;

        Summer(double[] values, Barrier barrier) { this.values = values; this.barrier = barrier; }

        @Override public void run() {
            try {
                if (barrier != null) barrier.sync();
            } catch (InterruptedException e) {
                return;
            }
            for (double value : values) sum += value;
        }
    }

    static double changedAfterJoin() throws InterruptedException {
        double[] values = {1, 2};
        double total = 0;
        for (int round = 0; round < 3; round++) {
            Summer summer = new Summer(values, null);
            summer.start();
            summer.join();
            total += summer.sum;
            values[0] = total;
        }
        return total;
    }

    static void stillBeingFilled() throws InterruptedException {
        double[] values = new double[4];
        Summer[] all = new Summer[4];
        for (int i = 0; i < 4; i++) {
            values[i] = i;
            all[i] = new Summer(values, null); // error: will not see the later change
        }
        for (Summer summer : all) summer.start();
    }

    static void changedBeforeTheBarrier() throws InterruptedException {
        double[] values = new double[4];
        Barrier barrier = BarrierFactory.createBarrier(2);
        new Summer(values, barrier).start(); // error: will not see the later change
        values[0] = 1;
        barrier.sync();
    }

    static remote class Peer extends Thread {
        final Peer[] peers;

        Peer(Peer[] peers) { this.peers = peers; }

        @Override public void run() { for (Peer peer : peers) System.out.println(peer.getName()); }
    }

    static void peersNotYetMade() {
        Peer[] peers = new Peer[4];
        for (int i = 0; i < 4; i++) peers[i] = new Peer(peers); // error: will not see the later change
        for (Peer peer : peers) peer.start();
    }

    static remote class Master {
        double[] data = new double[4];
        double[] constants = {1, 2};

        double solve() throws InterruptedException {
            Hand hand = new Hand(this);
            hand.start();
            hand.join();
            return data[0];
        }
    }

    static remote class Hand extends Thread {
        final double[] data, constants;

        Hand(Master master) {
            data = master.data; // error: master.data is a copy, so the remote object will not see the change
            constants = master.constants;
        }

        @Override public void run() { for (int i = 0; i < 4; i++) data[i] = constants[0]; }
    }

    static remote class Owner {
        double[] x = new double[2];

        double[] x() { return x; }

        void step() { x[0]++; }
    }

    static double ownerGoesOn(Owner owner) {
        double[] fresh = owner.x();
        double before = fresh[0];
        double[] kept = owner.x(); // error: will not have the later change
        owner.step();
        fresh = owner.x();
        return before + kept[0] + fresh[0];
    }

    static class Job { int[] cells = new int[2]; }

    static remote class Consumer extends Thread {
        final BlockingQueue<Job> in, out;

        Consumer(BlockingQueue<Job> in, BlockingQueue<Job> out) { this.in = in; this.out = out; }

        @Override public void run() {
            try {
                while (true) {
                    Job job = in.take();
                    job.cells[0]++;
                    out.put(job);
                }
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    static int resultsComeBack() throws InterruptedException {
        BlockingQueue<Job> in = new RemoteQueue<>(), out = new RemoteQueue<>();
        for (int i = 0; i < 2; i++) new Consumer(in, out).start();
        for (int i = 0; i < 9; i++) in.put(new Job());
        int sum = 0;
        for (int i = 0; i < 9; i++) sum += out.take().cells[0];
        return sum;
    }

    static int senderLooksAtItsOwn() throws InterruptedException {
        BlockingQueue<Job> in = new RemoteQueue<>(), out = new RemoteQueue<>();
        new Consumer(in, out).start();
        Job job = new Job();
        in.put(job); // error: the caller will not see the change
        out.take();
        return job.cells[0];
    }

    static remote class Task implements Callable<Double> {
        final double[] part;

        Task(double[] part) { this.part = part; }

        @Override public Double call() { return ++part[0]; }
    }

    static double inAPool(ExecutorService pool) throws Exception {
        double[] shared = new double[1];
        List<Task> tasks = new ArrayList<>();
        for (int i = 0; i < 4; i++) tasks.add(new Task(new double[1]));
        tasks.add(new Task(shared)); // error: the caller will not see the change
        double sum = 0;
        for (Future<Double> future : pool.invokeAll(tasks)) sum += future.get();
        return sum + shared[0];
    }

    static void start(String[] args) throws Exception {
        new Master().solve();
        ownerGoesOn(new Owner());
    }
}
