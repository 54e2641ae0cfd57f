import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jp.lang.Async;
import jp.lang.DistributedRuntime;

/** Sends values that are heavy, or that cannot travel, between healthy nodes. */
@SuppressWarnings("remote")
public class Loads {
    record Page(String text) {}

    /** It can be copied on the node that made it, and read on no other. */
    static class Homebound implements Serializable {
        private final int home = DistributedRuntime.getMachineID();

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            if (home != DistributedRuntime.getMachineID()) {
                throw new FileNotFoundException("not here");
            }
        }
    }

    /** It can be copied, but its copy cannot be written. */
    static class Once implements Serializable {
        private transient boolean copy;

        private void writeObject(ObjectOutputStream out) throws IOException {
            if (copy) {
                throw new FileNotFoundException("not twice");
            }
            out.defaultWriteObject();
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            copy = true;
        }
    }

    static class Complaint extends RuntimeException {
        final Object evidence = new Homebound();
    }

    static remote class Source {
        Object unreadable() {
            return new Homebound();
        }

        void fail() {
            throw new Complaint();
        }
    }

    public static void main(String[] args) {
        if (args[0].equals("heavy")) {
            heavy();
        } else {
            unreadable();
        }
    }

    /** Together they are larger than the heaps. */
    private static void heavy() {
        Desk desk = /** @at 1 */ new Desk();
        List<CompletableFuture<?>> futures = new ArrayList<>(List.of(Async.run(desk, it -> it.sleep(1000, null))));
        for (int i = 0; i < 300; i++) {
            List<Page> pages = List.of(new Page("x".repeat(400_000)));
            futures.add(Async.run(desk, it -> it.take(pages)));
        }
        Office.printTally(futures);
    }

    private static void unreadable() {
        Desk waiting = /** @at 1 */ new Desk();
        Desk desk = /** @at 1 */ new Desk();
        Source source = /** @at 1 */ new Source();
        List<CompletableFuture<?>> good = new ArrayList<>(List.of(Async.run(waiting, Desk::awaitOpening)));
        List<CompletableFuture<?>> bad = new ArrayList<>();
        for (int kind = 0; kind < 4; kind++) {
            good.add(Async.run(desk, it -> it.take("before")));
            bad.add(
                    switch (kind) {
                        case 0 -> Async.run(desk, it -> it.take(new Homebound()));
                        case 1 -> Async.run(desk, it -> it.take(new Once()));
                        case 2 -> Async.call(source, Source::unreadable);
                        default -> Async.run(source, Source::fail);
                    });
            good.add(Async.run(desk, it -> it.take("after")));
        }
        bad.forEach(future -> System.out.println(Office.endOf(future)));
        desk.open();
        Office.printTally(good);
        System.out.println(desk.runs() + " ran");
    }
}
