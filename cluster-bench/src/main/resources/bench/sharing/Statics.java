import jp.lang.*;

/** Reads a static variable that another node has set, in a loop that does little else. */
remote class Statics extends Thread {
    private final int reads;
    long sum;

    Statics(int reads) {
        this.reads = reads;
    }

    @Override
    public void run() {
        long own = 0;
        for (int i = 0; i < reads; i++) {
            own += (own >>> 7) ^ (i & StaticsMain.mask);
        }
        sum = own;
    }
}

class StaticsMain {
    @Shared static int mask;

    static double solve(int reads, int steps, int workers) throws InterruptedException {
        mask = steps;
        Statics[] all = new Statics[workers];
        for (int i = 0; i < workers; i++) {
            all[i] = new Statics(reads);
            all[i].start();
        }
        double sum = 0;
        for (Statics worker : all) {
            worker.join();
            sum += worker.sum;
        }
        return sum;
    }
}
