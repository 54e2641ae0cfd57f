import java.io.Serializable;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import jp.internal.cluster.Job;
import jp.lang.*;

/** Says where reads run, and how many requests they take. Leases outlast it, and a node keeps 100 KiB of copies. */
@SuppressWarnings("remote")
public class Places {
    static final CountDownLatch ENTERED = new CountDownLatch(1);
    static final CountDownLatch GO_ON = new CountDownLatch(1);

    static long sent() {
        return Job.current().endpoint().control().requestsSent();
    }

    static void count(String name, Runnable code) {
        long before = sent();
        for (int i = 0; i < 1000; i++) code.run();
        System.out.println(name + ": " + (sent() - before) + " requests");
    }

    /** How many of so many reads ran on this node. */
    static int near(Table table, int reads) {
        int near = 0;
        for (int i = 0; i < reads; i++) {
            if (table.where() == 0) near++;
        }
        return near;
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) System.setProperty("karmi.cache.size", args[0]);
        Table table = /** @at 1 */ new Marked(10);
        Visitor beside = /** @at 1 */ new Visitor();
        Visitor third = /** @at 2 */ new Visitor();
        count("first reads", () -> table.where());
        count("getter", () -> table.size());
        count("field and element", () -> { int unused = table.cells[table.version]; });
        count("closure", () -> table.above(3));
        count("run", () -> { int unused = table.size() + table.cell(table.size() - 1); });
        beside.read(table);
        third.read(table);
        System.out.println("location: " + DistributedRuntime.getLocation(table));
        count("after reads at the home and elsewhere", () -> table.where());
        table.write();
        count("after a write", () -> table.where());
        Async.run(table, t -> t.write()).join();
        System.out.println("after an asynchronous write: " + table.version + " " + Async.call(table, t -> t.size()).join());
        long before = sent();
        for (int i = 0; i < 10; i++) table.cells[i] = i;
        System.out.println("a loop of writes is one chunk: " + (sent() - before < 5));

        before = sent();
        for (int i = 0; i < 2000; i++) {
            table.write();
            near(table, 1);
        }
        System.out.println("written often, few copies: " + (sent() - before < 4020));
        near(table, 4100);
        System.out.println("then read again: " + near(table, 100));

        Table plain = /** @at 1 */ new Table(10);
        count("not cached", () -> plain.where());
        DistributedRuntime.setCached(plain, true);
        System.out.println("switched on: " + near(plain, 100) + ", another of its class: " + near(/** @at 1 */ new Table(1), 100));
        System.out.println("moved: " + DistributedRuntime.migrate(plain, 2) + " " + (near(plain, 100) > 90));
        DistributedRuntime.setCached(plain, false);
        DistributedRuntime.setCached(table, false);
        System.out.println("switched off: " + near(plain, 100) + " " + near(table, 100));
        DistributedRuntime.setCached(table, true);
        System.out.println("on again: " + near(table, 100));

        Thread reader = new Thread(() -> System.out.println("the long read saw one state: " + table.slowly(new Pause())));
        reader.start();
        ENTERED.await();
        table.write();
        int version = table.version;
        System.out.println("beside a long read: " + version + " " + near(table, 1) + " " + DistributedRuntime.migrate(table, 0));
        GO_ON.countDown();
        reader.join();
        System.out.println("moved onto its copy: " + DistributedRuntime.migrate(table, 0) + " " + (table.version == version));

        System.out.println("too large: " + near(/** @at 1 */ new Marked(30_000), 10));
        Table[] many = new Table[10];
        for (int i = 0; i < many.length; i++) many[i] = /** @at 1 */ new Marked(10_000);
        for (Table each : many) near(each, 100);
        System.out.println("copies kept of 40 kB: " + Arrays.stream(many).filter(Places::holdsCells).count());

        Table odd = /** @at 1 */ new Marked(1);
        odd.keepForgetful();
        System.out.println("transient field inside: " + near(odd, 10) + " " + odd.remembered());
        Table threaded = /** @at 1 */ new Threaded();
        System.out.println("thread inside: " + near(threaded, 10));
        try {
            DistributedRuntime.setCached("text", true);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }

    /** Sees the stand-in's own field, since the agent leaves the runtime's classes alone. */
    static boolean holdsCells(Table table) {
        try {
            return karmi.serial.spi.JdkAccess.read(table, "cells") != null;
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}

class Forgetful implements Serializable {
    transient int memo = 42;
}

@SuppressWarnings("remote")
remote class Table {
    int version;
    final int[] cells;
    private Forgetful extra;

    Table(int size) { cells = new int[size]; }

    @ReadOnly int where() { return Thread.currentThread().getName().equals("main") ? 0 : 1; }
    @ReadOnly long above(int least) { return Arrays.stream(cells).filter(c -> c + version > least).count(); }
    int size() { return cells.length; }
    int cell(int i) { return cells[i]; }
    int remembered() { return extra.memo; }
    void write() { version++; }
    void keepForgetful() { extra = new Forgetful(); }

    @ReadOnly
    boolean slowly(Object pause) {
        int first = version;
        pause.hashCode();
        return first == version && cells != null;
    }
}

/** An argument's hashCode is trusted, and any other way to wait would send the read to the home. */
@SuppressWarnings("remote")
class Pause {
    @Override
    public int hashCode() {
        Places.ENTERED.countDown();
        try {
            Places.GO_ON.await();
            return 0;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}

@Cached
remote class Marked extends Table {
    Marked(int size) { super(size); }
}

remote class Threaded extends Marked {
    private final Thread worker = new Thread();

    Threaded() { super(1); }
}

remote class Visitor {
    long read(Table table) { return table.size() + table.above(1) + table.version + DistributedRuntime.getLocation(table); }
}
