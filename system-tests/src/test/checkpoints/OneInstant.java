import java.io.IOException;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.*;
import jp.lang.*;
import jp.sync.*;

/** What a save does about other threads, asynchronous calls and tasks. It restores in the job that saved. */
@SuppressWarnings("remote")
public class OneInstant {
    static remote class Account {
        long balance;
        /** Makes reading the state take some time. */
        final List<Integer> ballast;

        Account(int ballast) { this.ballast = new ArrayList<>(Collections.nCopies(ballast, 7)); }

        void add(long amount) { balance += amount; }

        long addSlowly() {
            pause(20);
            return ++balance;
        }

        synchronized void await() throws InterruptedException {
            while (balance == 0) wait();
        }

        synchronized void open() {
            balance++;
            notifyAll();
        }

        void saveFromHere(Path folder) throws IOException { Checkpoint.save(folder, new int[] {DistributedRuntime.getMachineID()}); }

        boolean restoresHere(Path folder) throws IOException {
            return Checkpoint.restore(folder, int[].class).orElseThrow()[0] == DistributedRuntime.getMachineID();
        }
    }

    /** Moves money between two nodes, and waits in one of three ways in between. */
    static remote class Clerk extends RemoteThread {
        final Account from, to;
        final int way;
        volatile boolean over;

        Clerk(Account from, Account to, int way) {
            super("clerk " + way);
            this.from = from;
            this.to = to;
            this.way = way;
        }

        @Override public void run() {
            while (!over) {
                from.add(-1);
                to.add(1);
                try {
                    if (way == 0) Thread.sleep(2);
                    if (way == 1) new LinkedBlockingQueue<>().poll(2, TimeUnit.MILLISECONDS);
                    if (way == 2) synchronized (this) { wait(2); }
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
    }

    static void pause(int millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static Path folder;

    static <T> T roundTrip(T root, Class<T> type) throws IOException {
        Checkpoint.save(folder, root);
        return Checkpoint.restore(folder, type).orElseThrow();
    }

    static void threadsThatWake() throws Exception {
        Account[] accounts = {/** @at 1 */ new Account(200_000), /** @at 2 */ new Account(10), /** @at 1 */ new Account(10)};
        List<Clerk> clerks = new ArrayList<>();
        for (int way = 0; way < 3; way++) clerks.add(/** @at way */ new Clerk(accounts[way], accounts[(way + 1) % 3], way));
        clerks.forEach(Clerk::start);
        boolean whole = true;
        for (int round = 0; round < 4; round++) {
            pause(20);
            whole &= Arrays.stream(roundTrip(accounts, Account[].class)).mapToLong(account -> account.balance).sum() == 0;
        }
        for (Clerk clerk : clerks) clerk.over = true;
        for (Clerk clerk : clerks) clerk.join();
        System.out.println("no money is lost: " + whole);
    }

    static void threadsThatAreBlocked() throws Exception {
        Account account = /** @at 1 */ new Account(0);
        RemoteQueue<String> queue = /** @at 2 */ new RemoteQueue<>();
        RemoteLock lock = /** @at 1 */ new RemoteLock();
        Account monitor = /** @at 2 */ new Account(0);
        ExecutorService pool = Executors.newCachedThreadPool();
        Future<?> last;
        lock.lock();
        synchronized (monitor) {
            pool.submit(() -> { account.await(); return null; });
            pool.submit(() -> queue.take());
            pool.submit(() -> { lock.lock(); lock.unlock(); });
            last = pool.submit(() -> { synchronized (monitor) { monitor.add(1); } });
            Object[] back = roundTrip(new Object[] {account, queue, lock, monitor}, Object[].class);
            System.out.println("beside blocked threads: " + ((RemoteLock) back[2]).isLocked() + " " + ((Account) back[3]).balance);
        }
        lock.unlock();
        account.open();
        queue.put("go");
        last.get();
        pool.shutdown();
        System.out.println("they go on: " + pool.awaitTermination(60, TimeUnit.SECONDS));
    }

    /** So many never wait all at once by chance. */
    static void threadsThatPoll() throws Exception {
        RemoteQueue<Integer> queue = /** @at 1 */ new RemoteQueue<>();
        RemoteLatch over = /** @at 2 */ new RemoteLatch(1);
        RemoteCounter taken = new RemoteCounter();
        ExecutorService pool = Executors.newCachedThreadPool();
        for (int poller = 0; poller < 12; poller++) {
            pool.submit(() -> {
                while (!over.await(1, TimeUnit.MILLISECONDS)) {
                    if (queue.poll(1, TimeUnit.MILLISECONDS) != null) taken.incrementAndGet();
                }
                return null;
            });
        }
        for (int item = 0; item < 50; item++) queue.put(item);
        Object[] back = roundTrip(new Object[] {queue, taken}, Object[].class);
        System.out.println("beside polling threads: " + (((RemoteQueue<?>) back[0]).size() + ((RemoteCounter) back[1]).get()));
        over.countDown();
        pool.shutdown();
        pool.awaitTermination(60, TimeUnit.SECONDS);
    }

    static void membersOfATeam(Path folder) {
        @Shared int[] steps = new int[4];
        Team.run(4, me -> {
            for (int round = 0; round < 3; round++) {
                me.barrier();
                steps[me.rank()]++;
                if (me.rank() == 3) Checkpoint.save(folder, steps);
                me.barrier();
            }
        });
    }

    static void callsAndTasks() throws Exception {
        Account account = /** @at 1 */ new Account(0);
        for (int call = 0; call < 10; call++) Async.call(account, Account::addSlowly);
        System.out.println("after asynchronous calls: " + roundTrip(account, Account.class).balance);
        RemoteCounter done = new RemoteCounter();
        ExecutorService executor = Cluster.newExecutor();
        for (int task = 0; task < 20; task++) executor.submit(() -> { pause(10); return done.incrementAndGet(); });
        System.out.println("after tasks: " + roundTrip(done, RemoteCounter.class).get());
        executor.shutdown();
    }

    public static void main(String[] args) throws Exception {
        folder = Path.of(args[0]);
        threadsThatWake();
        threadsThatAreBlocked();
        threadsThatPoll();
        membersOfATeam(folder);
        System.out.println("in a team: " + Arrays.toString(Checkpoint.restore(folder, int[].class).orElseThrow()));
        callsAndTasks();
        Account far = /** @at 2 */ new Account(0);
        far.saveFromHere(folder);
        System.out.println("on another node: " + far.restoresHere(folder));
    }
}
