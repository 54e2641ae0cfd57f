import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;

/** Objects of node 0 that node 1 keeps calling, and that a move would change. Prints the reason that the log gives for each. */
@SuppressWarnings("remote")
public class Stays extends Stage {
    static final List<Object> REGISTRY = new ArrayList<>();
    static final int[] TABLE = {1, 2};

    abstract static remote class Subject {
        void touch() {}
    }

    static class Noisy implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException {
            System.out.println("a hook has run");
        }
    }

    static class Memo {
        transient int known = 7;
    }

    static remote class Hooked extends Subject {
        final List<Noisy> parts = new ArrayList<>(List.of(new Noisy()));
    }

    static remote class Forgetful extends Subject {
        final Memo[] memos = {new Memo()};
    }

    static remote class Pooled extends Subject {
        final ExecutorService pool = Executors.newCachedThreadPool();
    }

    static remote class Viewing extends Subject {
        final Map<String, String> map = new HashMap<>();
        final Set<String> keys = map.keySet();
    }

    static remote class Registered extends Subject {
        final List<String> names = new ArrayList<>();

        Registered() {
            register(names);
        }
    }

    static remote class Threaded extends Subject {
        final int[] progress = new int[1];

        Threaded() {
            int[] shared = progress;
            new Thread(() -> shared[0]++).start();
        }
    }

    static remote class Closing extends Subject {
        int value;
        final IntSupplier getter = () -> value;
    }

    static remote class Nesting extends Subject {
        int value;

        class Inner {
            int get() {
                return value;
            }
        }

        final Inner inner = new Inner();
    }

    record Link(Link next) {
        static final Link END = new Link(null);
    }

    static remote class Chained extends Subject {
        final Link first = Link.END;

        boolean isEmpty() {
            return first == Link.END;
        }
    }

    static long tickets;

    static remote class Numbering extends Subject {
        long take() {
            return ++tickets;
        }
    }

    enum Counters {
        ALL;

        final List<int[]> list = new ArrayList<>();
    }

    static remote class Enlisted extends Subject {
        final int[] count = new int[1];

        Enlisted() {
            Counters.ALL.list.add(count);
        }
    }

    static remote class Locked extends Subject {
        final List<ReentrantLock> locks = List.of(new ReentrantLock());

        Locked() {
            locks.get(0).lock();
        }
    }

    static remote class Running extends Subject {
        volatile boolean done;

        void work() throws InterruptedException {
            while (!done) {
                Thread.sleep(10);
            }
        }
    }

    static remote class Large extends Subject {
        /** More than the node that calls it has room for. */
        final byte[] data = new byte[40 << 20];
    }

    /** It reads a static variable, which cannot be any of its own objects. */
    static remote class Harmless extends Subject {
        final List<long[]> rows = new ArrayList<>(List.of(new long[] {TABLE[0]}));
    }

    /** It is fit in every other round, and so at its inspection or at its move, but not at both. */
    static remote class Fickle extends Subject {
        final int parity;
        Noisy part;

        Fickle(int parity) {
            this.parity = parity;
        }

        @Override
        void touch() {
            part = jp.internal.placement.adaptive.AdaptivePlacer.of(jp.internal.cluster.Job.current()).rounds() % 2 == parity ? new Noisy() : null;
        }
    }

    static remote class Contrary extends Fickle {
        Contrary() {
            super(1);
        }
    }

    static void register(Object thing) {
        REGISTRY.add(thing);
    }

    /** Any of them may happen to be in use at first. */
    static String verdictOn(Subject subject, ByteArrayOutputStream log) {
        return log.toString().lines()
                .filter(line -> line.contains(subject.getClass().getName() + "@"))
                .filter(line -> !line.endsWith("in use"))
                .map(line -> line.replaceAll("^placement: Stays.|@\\w+", ""))
                .findFirst()
                .orElse(null);
    }

    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true));
        jp.lang.DistributedRuntime.setTarget(0);
        Running running = new Running();
        Driver worker = drive(0, running::work);
        List<Subject> subjects = List.of(
                new Hooked(), new Forgetful(), new Pooled(), new Viewing(), new Registered(), new Threaded(),
                new Closing(), new Nesting(), new Chained(), new Numbering(), new Enlisted(), new Locked(), running, new Large(), new Harmless());
        List<Subject> fickle = List.of(new Fickle(0), new Contrary());
        Driver driver = drive(1, () -> {
            subjects.forEach(Subject::touch);
            fickle.forEach(Subject::touch);
        });
        await(() -> fickle.stream().allMatch(it -> verdictOn(it, log) != null));
        await(() -> subjects.stream().allMatch(it -> it == running || verdictOn(it, log) != null));
        driver.finish();
        subjects.stream().filter(it -> it != running).forEach(it -> System.out.println(verdictOn(it, log)));
        System.out.println(nodesOf(subjects.toArray()));
        running.done = true;
        worker.finish();
    }
}
