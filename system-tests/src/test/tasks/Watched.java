import java.util.concurrent.*;
import jp.lang.*;

/** Runs 165 tasks, iterations and forks. One task lasts until a line is typed. */
public class Watched {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Cluster.newExecutor();
        for (int i = 0; i < 50; i++) pool.submit(() -> Spreading.napOnNode() + Spreading.napOnNode() + Spreading.napOnNode());
        System.out.println("half");
        Future<Integer> reader = pool.submit(() -> System.in.read());
        reader.get();
        System.out.println("all");
        Cluster.forEach(0, 102, i -> {});
        new Forks.Fib(6).invoke();
    }
}
