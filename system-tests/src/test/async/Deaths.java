import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jp.internal.async.AsyncNode;
import jp.internal.cluster.Job;
import jp.internal.cluster.Job;
import jp.lang.Async;
import jp.lang.DistributedRuntime;

/** Kills node 1 while asynchronous calls go to it, come from it, or pass through it. */
public class Deaths {
    public static void main(String[] args) throws Exception {
        Desk doomed = /** @at 1 */ new Desk();
        Desk other = /** @at 2 */ new Desk();
        ProcessHandle process = ProcessHandle.of(doomed.pid()).orElseThrow();
        switch (args[0]) {
            case "to" -> to(doomed, other, process);
            case "from" -> from(other, process);
            default -> through(process);
        }
    }

    private static void to(Desk doomed, Desk other, ProcessHandle process) throws InterruptedException {
        Desk member = /** @at 1 */ new Desk();
        CompletableFuture<?> group = Async.runAll(List.of(other, member), Desk::awaitOpening);
        List<CompletableFuture<?>> futures = new ArrayList<>();
        futures.add(Async.run(doomed, Desk::awaitOpening));
        Office.await(() -> doomed.waiting() == 2);
        System.out.println(AsyncNode.of(Job.current()).titleOfCallTo(1));

        // Some of these are sent, some are queued, one start blocks, and the rest come after the death.
        byte[] load = new byte[30_000];
        Thread starter = new Thread(() -> {
            for (int i = 0; i < 100; i++) {
                futures.add(Async.run(doomed, it -> it.take(load)));
            }
        });
        starter.start();
        Office.await(() -> starter.getState() == Thread.State.TIMED_WAITING);
        process.destroyForcibly();
        starter.join();
        System.out.println(Office.endOf(futures.get(0)));
        System.out.println(Office.endOf(futures.get(20)));
        System.out.println("done: " + Office.tally(futures).containsKey("done"));
        System.out.println(Office.endOf(group));
        CompletableFuture<?> later = Async.run(doomed, Desk::open);
        System.out.println(later.isDone() + " " + Office.endOf(later));
        System.out.println(AsyncNode.of(Job.current()).titleOfCallTo(1));

        // These fit only if the budget has been given back, since the first call waits for the opening.
        futures.clear();
        for (int i = 0; i < 30; i++) {
            futures.add(Async.run(other, it -> it.take(load)));
        }
        other.open();
        Office.printTally(futures);
    }

    private static void from(Desk other, ProcessHandle process) throws InterruptedException {
        Sender sender = /** @at 1 */ new Sender();
        Witness witness = /** @at 2 */ new Witness();
        sender.fill(other);
        Office.await(() -> other.waiting() == 2);
        process.destroyForcibly();
        witness.awaitDeath();

        // The dead node's calls had filled that node, and those that have begun have not ended.
        byte[] load = new byte[150_000];
        System.out.println(Office.endOf(Async.run(other, it -> it.take(load))));
        other.open();
        Office.await(() -> other.runs() >= 3);
        // The job ends only once that node has no calls left.
        witness.printRunsAtExit();
    }

    private static void through(ProcessHandle process) throws InterruptedException {
        Diary diary = /** @at 1 */ new Diary();
        Desk desk = /** @at 2 */ new Desk();
        // This node does not hear of the move, so its calls go by way of node 1.
        Witness mover = /** @at 1 */ new Witness();
        mover.move(diary, 2);
        CompletableFuture<?> relayed = Async.run(diary, it -> it.note("first", true));
        CompletableFuture<?> behind = Async.run(diary, it -> it.note("lost", false));
        Office.await(() -> desk.waiting() == 1);
        process.destroyForcibly();
        System.out.println(Office.endOf(relayed));
        System.out.println(Office.endOf(behind));

        CompletableFuture<?> next = Async.run(diary, it -> it.note("next", false));
        Witness witness = /** @at 2 */ new Witness();
        Office.await(() -> next.isDone() || witness.hasWaitingWorker());
        desk.open();
        System.out.println(Office.endOf(next) + " " + diary.read());
    }
}

remote class Sender {
    /** The first call blocks, and two wait behind it. The last blocks too, and shows that all have arrived. */
    void fill(Desk desk) {
        byte[] load = new byte[40_000];
        Async.call(desk, it -> it.fetch(1000));
        for (int i = 0; i < 2; i++) {
            Async.run(desk, it -> it.take(load));
        }
        Async.run(/** @at 2 */ new Desk(), it -> it.hold(load));
    }
}

remote class Witness {
    void awaitDeath() throws InterruptedException {
        Office.await(() -> Job.current().isDead(1));
    }

    void printRunsAtExit() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(Office.RUNS + " ran")));
    }

    void move(Diary diary, int node) {
        DistributedRuntime.migrate(diary, node);
    }

    boolean hasWaitingWorker() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().matches("jp-async-[0-9]+") && thread.getState() == Thread.State.WAITING);
    }
}

remote class Diary {
    private final StringBuffer notes = new StringBuffer();

    void note(String text, boolean slowly) {
        if (slowly) {
            Office.WAITING.incrementAndGet();
            Office.awaitOpeningUninterruptibly();
        }
        notes.append(text).append(';');
    }

    String read() {
        return notes.toString();
    }
}
