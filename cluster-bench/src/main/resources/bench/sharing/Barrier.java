import java.util.concurrent.Phaser;

/** The barrier of the kernels on plain threads. A phaser spins for a while, so it is faster than a {@code CyclicBarrier}. */
record Barrier(Phaser phaser) {
    void sync() throws InterruptedException {
        phaser.arriveAndAwaitAdvance();
    }
}

class BarrierFactory {
    static Barrier createBarrier(int parties) {
        return new Barrier(new Phaser(parties));
    }
}
