import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.BlockingQueue;
import jp.lang.*;

public class SharedMarks {
    static class Body { double x; }
    record Point(int x, int y) {}
    record Strip(int[] cells) {}

    @Shared static List<Integer> list; // error: list is @Shared, so it cannot hold an object of List
    @Shared static final Map<String, List<Point>> ROUTES = Map.of("a", List.of(new Point(1, 2)));
    @Shared static final List<Body> BODIES = List.of(new Body()); // error: BODIES is @Shared, so it cannot hold an object of List
    @Shared static final Set<int[]> ROWS = Set.<int[]>of(new int[1]); // error: cannot hold an object of Set
    @Shared static StringBuilder text; // error: cannot hold an object of StringBuilder
    @Shared static final Object LOCK = new Object(); // error: cannot hold an object of Object
    @Shared static BlockingQueue<String> queue = new jp.sync.RemoteQueue<>();
    @Shared static Point[] points;
    @Shared static Strip[] strips; // error: cannot hold an object of Strip
    @Shared static volatile int turn;
    @Shared Body[][] bodies; // error: cannot hold an object of Body
    @Shared int count; // error: @Shared cannot share count, which is neither an array nor static

    @Shared
    static class Options {
        static int size;
        static Random random; // error: random is @Shared, so it cannot hold an object of Random
        Body[] all; // error: cannot hold an object of Body
        Body one;
    }

    static remote class Base {
        @Shared volatile boolean ready;
        @Shared @ReadOnly static final int[] TABLE = {1}; // error: TABLE cannot be both @Shared and @ReadOnly
        void fill(int[] cells) {}
        void clear(@Shared int[] cells) {}
    }

    static remote class Derived extends Base {
        @Override void fill(@Shared int[] cells) {} // error: parameter cells is @Shared here, but not in the method of SharedMarks.Base
        @Override void clear(@Shared int[] cells) {}
    }

    static void keep(@Shared Object value) {}

    static void stores(boolean flag, Object unknown) throws Exception {
        @Shared String name = "a"; // error: neither an array nor static
        @Shared Object[] things = {1, "a", new int[1], new Point(1, 2), unknown, null, Thread.State.NEW};
        @Shared Object[][] nested = {{new Body()}}; // error: nested is @Shared, so it cannot hold an object of Body
        things[3] = List.of(1, 2);
        things[0] = new ArrayList<String>(); // error: cannot hold an object of ArrayList
        things[1] = flag ? "a" : new Body[0]; // error: cannot hold an object of Body
        things[2] = (Runnable) () -> {}; // error: cannot hold an object of Runnable
        queue = new java.util.concurrent.LinkedBlockingQueue<>(); // error: cannot hold an object of LinkedBlockingQueue
        keep(new Body()); // error: value is @Shared
        MethodHandles.lookup().findStaticVarHandle(SharedMarks.class, "turn", int.class); // error: a VarHandle of the @Shared variable turn
    }
}
