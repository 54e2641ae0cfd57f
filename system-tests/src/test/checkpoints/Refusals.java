import java.io.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;
import jp.lang.*;
import jp.sync.*;

/** Saves that must fail, and leave the earlier checkpoint. It prints each failure. */
@SuppressWarnings("remote")
public class Refusals {
    static remote class Holder {
        Object held;
        volatile boolean over;

        void holdAThread() { held = List.of(new Thread()); }

        void holdALambda() { held = (Runnable) () -> over = true; }

        void spin() {
            while (!over) Thread.onSpinWait();
        }

        boolean isOver() { return over; }
    }

    static class Failing implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException { throw new IOException("not today"); }
    }

    static class NeedsAnArgument {
        NeedsAnArgument(int argument) {}
    }

    static class Unreadable extends NeedsAnArgument implements Serializable {
        Unreadable() { super(1); }

        private void readObject(ObjectInputStream in) {}
    }

    static class Early {
        static {
            attempt("initializer", () -> Checkpoint.save(folder, 1));
        }
    }

    interface Attempt {
        void run() throws IOException;
    }

    static Path folder;

    static void attempt(String name, Attempt attempt) {
        try {
            attempt.run();
            System.out.println(name + " succeeded");
        } catch (IOException e) {
            System.out.println(name + ": " + e.getMessage().replace(folder.toString(), "DIR"));
        }
    }

    static void whileRunning(String name, Holder holder, Runnable work) throws InterruptedException {
        Thread thread = new Thread(work, name);
        holder.over = false;
        thread.start();
        attempt(name, () -> Checkpoint.save(folder, 1));
        holder.over = true;
        thread.join();
    }

    /** A name for the folder that only this process can follow. */
    static Path privateName(List<FileChannel> open) throws IOException {
        while (open.size() < 500) open.add(FileChannel.open(folder));
        for (int descriptor = 499; ; descriptor--) {
            Path name = Path.of("/proc/self/fd/" + descriptor);
            if (Files.exists(name) && Files.isSameFile(name, folder)) return name;
        }
    }

    public static void main(String[] args) throws Exception {
        folder = Path.of(args[0]);
        System.out.println("at first: " + Checkpoint.restore(folder, String.class) + " " + Files.exists(folder));
        Checkpoint.save(folder, "earlier");
        Holder holder = /** @at 1 */ new Holder();
        holder.holdAThread();
        attempt("thread", () -> Checkpoint.save(folder, holder));
        holder.holdALambda();
        attempt("lambda", () -> Checkpoint.save(folder, holder));
        attempt("hook", () -> Checkpoint.save(folder, new Failing()));
        attempt("constructor", () -> Checkpoint.save(folder, new Unreadable()));
        attempt("executor", () -> Checkpoint.save(folder, new Object[] {Cluster.newExecutor()}));
        Team.run(1, me -> attempt("member", () -> Checkpoint.save(folder, me)));
        new Early();
        whileRunning("spinner", holder, holder::spin);
        whileRunning("caller", holder, () -> { while (!holder.isOver()) {} });
        Vector<Integer> locked = new Vector<>();
        synchronized (locked) {
            attempt("lock", () -> Checkpoint.save(folder, locked));
        }
        attempt("file", () -> Checkpoint.save(folder.resolve("lock"), 1));
        attempt("file", () -> Checkpoint.restore(folder.resolve("lock"), String.class));
        attempt("subfolder", () -> Checkpoint.restore(folder.resolve("checkpoint-000001"), String.class));
        attempt("subfolder", () -> Checkpoint.save(folder.resolve("checkpoint-000001"), 1));
        attempt("type", () -> Checkpoint.restore(folder, Integer.class));
        List<FileChannel> open = new ArrayList<>();
        Path unseen = privateName(open);
        attempt("unseen", () -> Checkpoint.save(unseen, 1));
        attempt("unseen", () -> Checkpoint.restore(unseen, String.class));
        try (Stream<Path> left = Files.list(folder)) {
            System.out.println("at last: " + Checkpoint.restore(folder, String.class) + " " + left.map(Path::getFileName).sorted().toList());
        }
    }
}
