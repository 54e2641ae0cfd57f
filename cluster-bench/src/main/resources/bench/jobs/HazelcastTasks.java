import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * A member of a Hazelcast cluster of two, on loopback only. The arguments are its port, the other's, and the rounds in which it
 * streams empty tasks. With 0 rounds it serves until its input ends.
 */
public class HazelcastTasks {
    static final String LOOPBACK = "127.0.0.1";
    static final int IN_FLIGHT = 1000;
    static final long TURN_NANOS = 1_000_000_000;
    static final int WARM_TURNS = 12;

    static final class Empty implements Callable<Integer>, Serializable {
        @Override public Integer call() { return 0; }
    }

    static Config config(int port, int other) {
        Config config = new Config();
        config.setProperty("hazelcast.phone.home.enabled", "false");
        config.setProperty("hazelcast.socket.bind.any", "false");
        config.setProperty("hazelcast.logging.type", "none");
        config.setProperty("hazelcast.wait.seconds.before.join", "0");
        config.setProperty("hazelcast.initial.min.cluster.size", "2");
        config.getNetworkConfig().setPort(port).setPortAutoIncrement(false).setPublicAddress(LOOPBACK + ":" + port);
        config.getNetworkConfig().getInterfaces().setEnabled(true).addInterface(LOOPBACK);
        JoinConfig join = config.getNetworkConfig().getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        join.getTcpIpConfig().setEnabled(true).setMembers(List.of(LOOPBACK + ":" + port, LOOPBACK + ":" + other));
        return config;
    }

    static double nanosPerTask(ExecutorService pool) throws Exception {
        ArrayDeque<Future<Integer>> futures = new ArrayDeque<>();
        long start = System.nanoTime(), tasks = 0;
        for (; System.nanoTime() - start < TURN_NANOS; tasks++) {
            if (futures.size() == IN_FLIGHT) futures.remove().get();
            futures.add(pool.submit(new Empty()));
        }
        for (Future<Integer> future : futures) future.get();
        return (double) (System.nanoTime() - start) / tasks;
    }

    public static void main(String[] args) throws Exception {
        HazelcastInstance member = Hazelcast.newHazelcastInstance(config(Integer.parseInt(args[0]), Integer.parseInt(args[1])));
        int rounds = Integer.parseInt(args[2]);
        if (rounds == 0) System.in.readAllBytes();
        for (int round = -WARM_TURNS; rounds > 0 && round < rounds; round++) {
            double nanos = nanosPerTask(member.getExecutorService("empty"));
            if (round >= 0) System.out.println(nanos);
        }
        Runtime.getRuntime().halt(0);
    }
}
