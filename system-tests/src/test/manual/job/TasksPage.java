package manual;

import java.util.*;
import java.util.concurrent.*;
import jp.lang.Cluster;
import jp.lang.RemoteTask;
import jp.lang.Shared;

class TasksPage {
    static
    //> tasks.md: extends RemoteTask

    static double simulate(SplittableRandom random) { return random.nextDouble(); }

    static void check() throws Exception {
        //> porting.md: Cluster.newExecutor()
        //> porting.md: seeds.split()
        SplittableRandom again = new SplittableRandom(42);
        for (Future<Double> trial : trials) Check.equal(simulate(again.split()), trial.get());

        int n = 100;
        List<String> words = List.of("a", "bcd");
        //> tasks.md: Cluster.forEach
        Check.equal(9.0, roots[81]);
        Check.equal(List.of(1, 3), lengths);
        Check.equal(55L, new Fibonacci(10).invoke());
    }
}
