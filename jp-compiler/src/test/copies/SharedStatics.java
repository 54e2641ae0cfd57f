import jp.lang.*;

public class SharedStatics {
    static remote class Board { int marks; }

    @Shared
    static class Options {
        static int size, uses;
        static long seed = System.nanoTime();
        static String label = "a";
        static final int[] SUMS = new int[2], LOCK = {};
        static final Board BOARD = new Board();
        static { SUMS[0] = 1; }
        static synchronized void use() { uses++; }
    }

    static class Aliases {
        static final int[] SUMS = Options.SUMS;
        static final long SEED = Options.seed + 1;
    }

    static class PrivateAliases {
        @Shared static final int[] MARKED = new int[2];
        static final int[] ALIAS = MARKED;
        @Shared static final Board BOARD = new Board();
        static final Board SAME = BOARD;
    }

    static class Early {
        static final int SIZE = Options.size; // error: each node that uses Early runs its static initializer, and may do so after Options.size has changed
    }

    static class Registers {
        static { Options.uses++; } // error: each node that uses Registers runs its static initializer
        static void touch() {}
    }

    static class Fills {
        static { Options.SUMS[1]++; } // error: each node that uses Fills runs its static initializer
        static void touch() {}
    }

    static class Ticks {
        @Shared static int ticks;
        static { new Thread(() -> ticks++).start(); } // error: each node that uses Ticks runs its static initializer
    }

    static class Guard {
        static synchronized void add() { Options.SUMS[0]++; } // error: each node has its own copy of Guard.class
    }

    static remote class Worker {
        @Shared static int done;
        @Shared static final int[] CELLS = new int[2];

        long right() {
            Options.use();
            synchronized (Options.class) { Options.uses++; }
            synchronized (Options.LOCK) { Options.SUMS[0]++; }
            synchronized (CELLS) { done++; }
            Aliases.SUMS[1]++;
            Options.BOARD.marks++;
            return Options.size + Options.seed + Aliases.SEED;
        }

        int wrong() {
            PrivateAliases.ALIAS[0]++; // error: each node has its own copy of PrivateAliases.ALIAS
            PrivateAliases.SAME.marks++; // error: each node has its own copy of PrivateAliases.SAME
            synchronized (Options.label) { Options.uses++; } // error: each node has its own copy of Options.label
            Registers.touch();
            Fills.touch();
            Guard.add();
            return Early.SIZE + Ticks.ticks;
        }
    }

    public static void main(String[] args) {
        Options.size = 3;
        System.out.println(Early.SIZE);
        Options.size = 4;
        Worker worker = new Worker();
        int[] cells = Worker.CELLS;
        cells[0] = 1;
        System.out.println(worker.right() + worker.wrong() + Worker.done + Worker.CELLS[0] + PrivateAliases.MARKED[0]);
    }
}
