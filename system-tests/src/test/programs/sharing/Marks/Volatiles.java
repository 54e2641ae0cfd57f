import jp.lang.*;

/** Marked volatile variables order memory as Java's do. */
public class Volatiles {
    static final int ROUNDS = 40;

    @Shared static volatile int turn;
    @Shared static volatile int[] published;
    @Shared static final int[] DATA = new int[1];
    @Shared static int guarded;

    static remote class Peterson extends Thread {
        @Shared static volatile boolean wants0, wants1;
        @Shared static volatile long yields;
        final int id;
        Peterson(int id) { this.id = id; }

        /** This lock excludes only if the variables are sequentially consistent. */
        @Override public void run() {
            for (int i = 0; i < ROUNDS; i++) {
                if (id == 0) wants0 = true; else wants1 = true;
                yields = id;
                while ((id == 0 ? wants1 : wants0) && yields == id) Thread.yield();
                guarded++;
                if (id == 0) wants0 = false; else wants1 = false;
            }
        }
    }

    static remote class Box { @Shared volatile int[] cells; }

    public static void main(String[] args) throws Exception {
        RemoteThread[] threads = new RemoteThread[3];
        for (int i = 0; i < 3; i++) {
            int id = i;
            threads[i] = /** @at i */ new RemoteThread(() -> {
                for (int round = 0; round < ROUNDS; round++) {
                    while (turn % 3 != id) Thread.yield();
                    DATA[0] = 3 * DATA[0] + id;
                    turn++;
                }
            });
            threads[i].start();
        }
        for (RemoteThread thread : threads) thread.join();
        System.out.println(turn + " " + DATA[0]);

        Peterson first = /** @at 1 */ new Peterson(0), second = /** @at 2 */ new Peterson(1);
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(guarded);

        Box box = /** @at 2 */ new Box();
        RemoteThread writer = /** @at 1 */ new RemoteThread(() -> {
            int[] cells = {4, 5};
            published = cells;
            while (box.cells == null) Thread.yield();
            System.out.println(box.cells[0] + " " + cells[1]);
        });
        writer.start();
        while (published == null) Thread.onSpinWait();
        published[1] += published[0];
        box.cells = new int[] {6};
        writer.join();
    }
}
