import java.util.*;
import jp.lang.*;

public class SharedArrays {
    interface Filler { void fill(@Shared int[] cells); }

    static remote class Worker implements Filler {
        @Shared int[] own = new int[2];
        int[] kept;
        Worker() {}
        Worker(@Shared int[] cells) { cells[0] = 1; }
        Worker(int[] cells, boolean late) { own = cells; own[0] = 1; }
        @Override public void fill(int[] cells) { cells[0] = 1; }
        void bump(int[] cells) { cells[0]++; }
        void bumpAll(int[][] grid) { grid[0][0]++; }
        void bumpState(State state) { state.cells[0]++; }
        void count(State state) { state.steps++; }
        void keep(int[] cells) { kept = cells; }
        int first() { return kept[0]; }
        int[] own() { return own; }
        void locked(int[] cells) { synchronized (cells) { cells[0]++; cells.notifyAll(); } }
    }

    @Shared
    static class State {
        int[] cells = new int[2];
        int steps;
    }

    static void aliasesAndRows(Worker worker) {
        int[] before = new int[2];
        @Shared int[] cells = before;
        worker.bump(before);
        @Shared int[][] grid = new int[2][];
        int[] row = new int[2];
        grid[0] = row;
        worker.bump(row);
        worker.bumpAll(grid);
        worker.locked(cells);
        synchronized (cells) { System.out.println(cells[0] + row[0] + grid[0][0]); }
    }

    static void parametersAndFields(Worker worker) {
        int[] first = new int[2], second = new int[2], third = new int[2];
        new Worker(first);
        ((Filler) worker).fill(second);
        worker.own = third;
        worker.bump(third);
        worker.own()[1] = 5;
        int[] fetched = worker.own;
        fetched[1]++;
        System.out.println(first[0] + second[0] + third[0] + worker.own[1] + " " + (worker.own() == third));
        State state = new State();
        worker.bumpState(state);
        System.out.println(state.cells[0]);
    }

    static void eitherBranch(Worker worker, boolean flag) {
        int[] one = new int[2], other = new int[2];
        @Shared int[] chosen;
        if (flag) chosen = one;
        else chosen = other;
        worker.bump(chosen);
        System.out.println(chosen[0]);
    }

    static void passedBeforeShared(Worker worker) {
        int[] cells = new int[2];
        worker.keep(cells); // error: Worker.keep keeps a copy of cells
        @Shared int[] marked = cells;
        marked[0] = 1;
        System.out.println(worker.first());
    }

    static void sharedOnOneWayOnly(Worker worker, boolean flag) {
        int[] cells = new int[2];
        if (flag) {
            @Shared int[] marked = cells;
        }
        worker.bump(cells); // error: Worker.bump gets a copy of cells
        System.out.println(cells[0]);
    }

    static void onlyTheCopyIsShared() {
        int[] cells = new int[2];
        new Worker(cells, true); // error: new Worker gets a copy of cells
        System.out.println(cells[0]);
    }

    static void clonesArePlain(Worker worker) {
        @Shared int[] cells = new int[2];
        int[] clone = cells.clone(), part = Arrays.copyOf(cells, 1);
        worker.bump(clone); // error: gets a copy of clone
        worker.bump(part); // error: gets a copy of part
        System.out.println(clone[0] + part[0]);
    }

    static void theHolderIsStillCopied(Worker worker) {
        State state = new State();
        worker.count(state); // error: gets a copy of state
        System.out.println(state.steps);
    }

    static class Tally {
        @Shared final int[] cells = new int[1];
        synchronized void add() { cells[0]++; }
    }

    static void theHoldersMonitorIsCopied() {
        Tally tally = new Tally();
        new RemoteThread(() -> tally.add()).start(); // error: synchronizes on a copy
        tally.add();
    }

    public static void main(String[] args) {
        aliasesAndRows(new Worker());
        parametersAndFields(new Worker());
        eitherBranch(new Worker(), args.length > 0);
        passedBeforeShared(new Worker());
        sharedOnOneWayOnly(new Worker(), args.length > 0);
        onlyTheCopyIsShared();
        clonesArePlain(new Worker());
        theHoldersMonitorIsCopied();
        theHolderIsStillCopied(new Worker());
    }
}
