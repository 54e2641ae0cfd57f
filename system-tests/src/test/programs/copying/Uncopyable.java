import java.util.*;
import jp.lang.RemoteError;

/** A value that cannot be copied fails its call alone, with its class and path, on the same node as on another. */
@SuppressWarnings("remote") // It shows copies on purpose.
public class Uncopyable {
    static class Work { Object[] helpers = {new Thread()}; }
    static class Skipping { transient Thread helper = new Thread(); int n = 3; }
    static class Failure extends RuntimeException { Thread owner = new Thread(); String detail = "kept"; Failure() { super("failed"); } }

    static remote class Desk {
        static int created;
        int runs;
        Object slot = "old";
        Thread own = new Thread("own");

        Desk() {}
        Desk(Work job) { created++; }
        void take(double[] bulk, Work job) { runs++; }
        Object give() { runs++; return new Object[] {new double[200_000], new Work()}; }
        String skip(Skipping s) { return s.helper + " " + s.n; }
        void fail() { throw new Failure(); }
    }

    static void refused(String path, Runnable call) {
        try {
            call.run();
            System.out.println("copied");
        } catch (RemoteError e) {
            System.out.println(e.getMessage().contains(path) ? "refused" : e.getMessage());
        }
    }

    public static void main(String[] args) {
        for (int node = 0; node < 2; node++) {
            int at = node;
            Desk desk = /** @at at */ new Desk();
            refused("job.helpers[0]: java.lang.Thread", () -> desk.take(new double[1], new Work()));
            refused("job.helpers[0]: java.lang.Thread", () -> desk.take(new double[200_000], new Work()));
            refused("job.helpers[0]: java.lang.Thread", () -> /** @at at */ new Desk(new Work()));
            refused("[1].helpers[0]: java.lang.Thread", desk::give);
            refused("java.lang.Thread", () -> desk.slot = new Work());
            refused("java.lang.Thread", () -> { Thread leaving = desk.own; });
            System.out.println(desk.runs + " " + Desk.created + " " + desk.slot + " " + desk.own.getName() + " " + desk.skip(new Skipping()));
            try {
                desk.fail();
            } catch (Failure e) {
                System.out.println(e.getMessage() + " " + e.owner + " " + e.detail);
            }
        }
    }
}
