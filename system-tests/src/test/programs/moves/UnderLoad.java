import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import jp.lang.DistributedRuntime;

/** Threads on all nodes call, lock, hand on and move the same objects, while their stand-ins are collected. */
public class UnderLoad {
    static final int ROUNDS = 400;

    public static void main(String[] args) throws InterruptedException {
        Shelf shelf = /** @at 0 */ new Shelf();
        for (int i = 0; i < shelf.accounts.length; i++) {
            shelf.accounts[i] = new Account();
        }
        User[] users = new User[6];
        for (int i = 0; i < users.length; i++) {
            users[i] = /** @at i */ new User(shelf, i);
            users[i].start();
        }
        int moves = 0;
        for (User user : users) {
            user.join();
            moves += user.moves;
        }
        long calls = 0;
        long locked = 0;
        long cells = 0;
        for (Account account : shelf.accounts) {
            calls += account.calls;
            locked += account.locked;
            cells += account.cells[1];
        }
        System.out.println(calls + " " + locked + " " + cells + " " + (moves > ROUNDS / 4));
        moveNeighbours();
    }

    /** Each move fills a set, and so calls the other objects, which are moving too. */
    static void moveNeighbours() throws InterruptedException {
        List<Vertex> graph = List.of(new Vertex(0), new Vertex(1), new Vertex(2));
        graph.forEach(vertex -> vertex.neighbours.addAll(graph));
        List<Thread> movers = new ArrayList<>();
        for (Vertex vertex : graph) {
            movers.add(new Thread(() -> {
                for (int node = 0; node < 5; node++) {
                    while (!DistributedRuntime.migrate(vertex, node)) {
                        Thread.yield();
                    }
                }
            }));
        }
        movers.forEach(Thread::start);
        for (Thread mover : movers) {
            mover.join();
        }
        for (Vertex vertex : graph) {
            System.out.println(DistributedRuntime.getLocation(vertex) == 4 % DistributedRuntime.getMachineCnt()
                    && vertex.neighbours.containsAll(graph));
        }
    }
}

remote class Vertex {
    final Set<Vertex> neighbours = new HashSet<>();
    private final int id;

    Vertex(int id) {
        this.id = id;
    }

    @Override
    public int hashCode() {
        return id;
    }
}

remote class Shelf {
    final Account[] accounts = new Account[3];
}

remote class Account {
    final int[] cells = new int[2];
    int calls;
    int locked;
    Account friend;

    synchronized void call(Account other) {
        calls++;
        friend = other;
    }
}

remote class User extends Thread {
    private final Shelf shelf;
    private final Random random;
    int moves;

    User(Shelf shelf, int seed) {
        this.shelf = shelf;
        this.random = new Random(seed);
    }

    private Account any() {
        return shelf.accounts[random.nextInt(3)];
    }

    @Override
    public void run() {
        for (int i = 0; i < UnderLoad.ROUNDS; i++) {
            Account account = any();
            account.call(any());
            Account friend = account.friend;
            synchronized (friend) {
                friend.locked = friend.locked + 1;
            }
            synchronized (account.cells) {
                account.cells[random.nextInt(1) + 1] += 2;
            }
            moves += DistributedRuntime.migrate(any(), random.nextInt(3)) ? 1 : 0;
            if (i % 100 == 50) {
                System.gc();
            }
        }
    }
}
