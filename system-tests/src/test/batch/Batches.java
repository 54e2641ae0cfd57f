import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import jp.internal.cluster.Job;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteError;
import jp.sync.RemoteCounter;
import karmi.batch.Batch;
import karmi.batch.BatchFuture;
import karmi.batch.Batched;
import karmi.batch.ContinuePolicy;

/** Batches on remote classes. It needs three nodes. */
@SuppressWarnings("remote")
public class Batches {
    public static void main(String[] args) throws Exception {
        Cell[] cells = new Cell[3];
        for (int node = 0; node < cells.length; node++) {
            cells[node] = /** @at node */ new Cell("c" + node);
        }
        for (Cell cell : List.of(cells[1], cells[0])) {
            oneNode(cell);
            exceptions(cell);
        }
        overrides(cells[1]);
        threeNodes(cells);
        moved(cells[1]);
        movingAllTheWhile(cells[1]);
        abandoned(cells[2]);
    }

    /** Gives its round trips. */
    static long flush(Batch batch) throws IOException {
        long before = Job.current().endpoint().control().requestsSent();
        batch.flush();
        return Job.current().endpoint().control().requestsSent() - before;
    }

    static void oneNode(Cell cell) throws Exception {
        BCell root = Batch.create(BCell.class, cell);
        BCell child = root.child("a");
        BatchFuture<Boolean> same = root.isLastChild(child);
        CCell children = child.children(2);
        BatchFuture<String> where = children.where();
        List<String> list = new ArrayList<>();
        BatchFuture<Integer> first = root.grow(list);
        BatchFuture<Integer> second = root.grow(list);
        System.out.print("trips " + flush(root) + ", " + same.get() + ", " + first.get() + second.get() + list.size());
        while (children.next()) {
            System.out.print(", " + where.get());
        }
        System.out.println();
    }

    static void exceptions(Cell cell) throws Exception {
        BCell root = Batch.create(BCell.class, cell, new ContinuePolicy());
        BatchFuture<String> dependent = root.child("").where();
        BatchFuture<Integer> uncopyable = root.grow(new ArrayList<>(List.of(Thread.currentThread())));
        BatchFuture<String> after = root.where();
        root.flush();
        try {
            dependent.get();
        } catch (IOException e) {
            System.out.print(e.getMessage() + " in " + e.getStackTrace()[0].getMethodName());
        }
        try {
            uncopyable.get();
        } catch (RemoteError e) {
            System.out.println(", " + e.getMessage().startsWith("grow has not run") + ", " + after.get());
        }
    }

    static void overrides(Cell cell) throws Exception {
        BCell root = Batch.create(BCell.class, cell);
        BCell special = root.special();
        BatchFuture<String> overridden = special.where();
        BatchFuture<String> bridged = special.child("b").where();
        System.out.println("trips " + flush(root) + ", " + overridden.get() + ", " + bridged.get());

        BatchFuture<Integer> runsAt = root.defaultNode();
        BRemoteCounter counter = root.counter();
        BatchFuture<Long> count = counter.incrementAndGet();
        root.flush();
        System.out.println("default method on " + runsAt.get() + ", counter " + count.get());
    }

    static void threeNodes(Cell[] cells) throws Exception {
        BCell root = Batch.create(BCell.class, cells[1]);
        List<BatchFuture<String>> places = new ArrayList<>();
        for (int node : new int[] {1, 2, 0}) {
            BCell there = root.relay(Batch.include(root, BCell.class, cells[node]));
            places.add(there.where());
            places.add(there.child("x").where());
        }
        System.out.print("trips " + flush(root));
        for (BatchFuture<String> place : places) {
            System.out.print(", " + place.get());
        }
        System.out.println();
    }

    static void moved(Cell home) throws Exception {
        BCell root = Batch.create(BCell.class, home);
        BCell child = root.child("m");
        BatchFuture<String> before = child.where();
        root.send(child, 2);
        BatchFuture<String> within = child.where();
        root.flushAndContinue();
        System.out.print(before.get() + ", " + within.get());

        // This node does not hear of these moves.
        for (int node : new int[] {1, 0, 2}) {
            home.sendLastChild(node);
            BatchFuture<String> later = child.where();
            root.flushAndContinue();
            System.out.print(", " + later.get());
        }

        // The first target of a flush is free to move during it.
        BatchFuture<Boolean> left = child.send(root, 2);
        BatchFuture<String> after = root.where();
        root.flush();
        System.out.println(", " + left.get() + " " + after.get());
    }

    static void movingAllTheWhile(Cell cell) throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger moves = new AtomicInteger();
        Thread mover = new Thread(() -> {
            while (!done.get()) {
                moves.addAndGet(DistributedRuntime.migrate(cell, moves.get()) ? 1 : 0);
            }
        });
        mover.start();
        BCell root = Batch.create(BCell.class, cell);
        int calls = 0;
        boolean exact = true;
        while (calls < 1000 || moves.get() < 30) {
            List<BatchFuture<Integer>> counts = new ArrayList<>();
            for (int i = 0; i < 10; i++) {
                counts.add(root.relay(root).count());
            }
            root.flush();
            for (BatchFuture<Integer> count : counts) {
                exact &= count.get() == ++calls;
            }
        }
        done.set(true);
        mover.join();
        System.out.println("each call ran once and in order: " + exact);
    }

    static void abandoned(Cell cell) throws Exception {
        BCell root = Batch.create(BCell.class, cell);
        BCell kept = root.watched();
        BatchFuture<String> where = kept.where();
        root.flushAndContinue();
        System.gc();
        System.out.print("alive in the chain: " + cell.isWatchedAlive());
        kept.count();
        root.flushAndContinue();
        kept = null;
        while (cell.isWatchedAlive()) {
            System.gc();
            Thread.sleep(20);
        }
        System.out.println(", freed without a flush, " + where.get());
    }
}

interface Placed {
    default int defaultNode() {
        return DistributedRuntime.getMachineID();
    }
}

@Batched
@SuppressWarnings("remote")
remote class Cell implements Placed {
    private final String name;
    private Cell lastChild;
    private int count;

    Cell(String name) {
        this.name = name;
    }

    String where() {
        return name + "@" + DistributedRuntime.getMachineID();
    }

    int count() {
        return ++count;
    }

    int grow(List<? extends Object> list) {
        list.add(null);
        return list.size();
    }

    Cell child(String childName) throws IOException {
        if (childName.isEmpty()) {
            throw new IOException("no name");
        }
        return lastChild = /** @at DistributedRuntime.getMachineID() */ new Cell(childName);
    }

    List<Cell> children(int number) throws IOException {
        List<Cell> children = new ArrayList<>();
        while (children.size() < number) {
            children.add(child(name + children.size()));
        }
        return children;
    }

    boolean isLastChild(Cell other) {
        return other == lastChild;
    }

    Cell relay(Cell other) {
        return other;
    }

    Cell special() {
        return /** @at DistributedRuntime.getMachineID() */ new Special();
    }

    RemoteCounter counter() {
        return new RemoteCounter(41);
    }

    boolean send(Cell other, int node) {
        return DistributedRuntime.migrate(other, node);
    }

    void sendLastChild(int node) {
        send(lastChild, node);
    }

    Cell watched() {
        Cell cell = /** @at DistributedRuntime.getMachineID() */ new Cell("w");
        Watch.cell = new WeakReference<>(cell);
        return cell;
    }

    boolean isWatchedAlive() {
        System.gc();
        return Watch.cell.get() != null;
    }

    /** The processor must not wait for its own output. */
    void record(BCell batch) {
        batch.count();
    }
}

@SuppressWarnings("remote")
class Watch {
    static WeakReference<Cell> cell;
}

remote class Special extends Cell {
    Special() {
        super("s");
    }

    @Override
    String where() {
        return "special " + super.where();
    }

    @Override
    Special child(String childName) {
        return this;
    }
}
