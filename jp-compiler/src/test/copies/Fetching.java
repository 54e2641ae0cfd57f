import java.util.*;
import java.util.concurrent.*;

/** Right and wrong ways to get at what workers have written, and to cut their parts. */
class Fetching {
    static remote class Filler extends Thread {
        final int[] out;
        final int id;

        Filler(int[] out, int id) { this.out = out; this.id = id; }

        @Override public void run() { out[id] = id + 1; }
    }

    static void cellByCell(int[] out) throws InterruptedException {
        Filler[] all = new Filler[3];
        for (int i = 0; i < 3; i++) (all[i] = new Filler(out, i)).start();
        for (Filler filler : all) filler.join();
        for (int i = 0; i < 3; i++) out[i] = all[i].out[i];
        System.out.println(Arrays.toString(out));
    }

    static void allFromTheFirst(int[] out) throws InterruptedException {
        List<Filler> all = new ArrayList<>();
        for (int i = 0; i < 3; i++) all.add(new Filler(out, i)); // error: the other copies will not have
        for (Filler filler : all) filler.start();
        for (Filler filler : all) filler.join();
        System.out.println(Arrays.toString(all.get(0).out));
    }

    static remote class Band extends Thread {
        final int[][] now, next;
        final int from, to;

        Band(int[][] now, int[][] next, int from, int to) { this.now = now; this.next = next; this.from = from; this.to = to; }

        @Override public void run() { for (int i = from; i < to; i++) next[i][0] = now[i - 1][0] + now[i + 1][0]; }
    }

    static void rowByRow(int[][] now, int[][] next) throws InterruptedException {
        for (int step = 0; step < 9; step++) {
            Band[] all = new Band[3];
            for (int i = 0; i < 3; i++) (all[i] = new Band(now, next, 3 * i, 3 * i + 3)).start();
            for (Band band : all) band.join();
            for (Band band : all) for (int i = band.from; i < band.to; i++) next[i] = band.next[i];
            int[][] old = now;
            now = next;
            next = old;
        }
    }

    static void theLastOneWins(int[][] now, int[][] next) throws InterruptedException {
        for (int step = 0; step < 9; step++) {
            Band[] all = new Band[3];
            for (int i = 0; i < 3; i++) (all[i] = new Band(now, next, 3 * i, 3 * i + 3)).start(); // error: copy of next
            for (Band band : all) band.join();
            for (Band band : all) next = band.next;
            int[][] old = now;
            now = next;
            next = old;
        }
    }

    static class Account { int balance; }

    static class NoFunds extends Exception {
        final Account account;

        NoFunds(Account account) { this.account = account; }
    }

    static remote class Server implements Callable<int[]> {
        final Account account = new Account();
        int[] row;

        int sum(int[][] rows) {
            int sum = 0;
            for (int[] each : rows) sum += ++each[0];
            return sum;
        }

        void withdraw(int amount) throws NoFunds { if (amount > account.balance) throw new NoFunds(account); }

        int[] diverges(int[] x) {
            if (++x[0] > 3) throw new ArithmeticException();
            return x;
        }

        int[] validates(int[] x) {
            if (x.length == 0) throw new IllegalArgumentException();
            x[0]++;
            return x;
        }

        String look(Map<String, String> cache) { return cache.get("a"); }

        @Override public int[] call() {
            row[0] = row[1];
            return row;
        }
    }

    static int ranges(Server server, int[][] apart, int[][] overlapping) {
        int sum = 0;
        for (int i = 0; i < 3; i++) sum += server.sum(Arrays.copyOfRange(apart, 2 * i, 2 * i + 2));
        for (int i = 1; i < 3; i++) {
            int above = 2 * i - 1;
            sum += server.sum(Arrays.copyOfRange(overlapping, above, 2 * i + 3)); // error: the other copies
        }
        return sum;
    }

    static void sentAgainAtEachStep(int[] row) {
        Server[] all = {new Server(), new Server(), new Server()};
        for (int step = 0; step < 3; step++) {
            int sum = 0;
            for (int i = 0; i < 3; i++) all[i].row = row;
            for (int i = 0; i < 3; i++) sum += all[i].row[step];
            row[step] = sum;
        }
    }

    static int carriedByAnException() {
        Server server = new Server();
        try {
            server.withdraw(5);
        } catch (NoFunds e) {
            e.account.balance--; // error: this changes only a copy
        }
        return server.account.balance;
    }

    static int changedBeforeTheThrow(Server server, int[] x, int[] y) {
        try {
            x = server.diverges(x); // error: the caller will not see the change
        } catch (ArithmeticException e) {
            System.out.println("diverged");
        }
        try {
            y = server.validates(y);
        } catch (IllegalArgumentException e) {
            System.out.println("empty");
        }
        return x[0] + y[0];
    }

    static void reordered(Server server) {
        Map<String, String> recent = new LinkedHashMap<>(4, 0.75f, true);
        server.look(recent); // error: the caller will not see the change
        System.out.println(recent);
    }
}
