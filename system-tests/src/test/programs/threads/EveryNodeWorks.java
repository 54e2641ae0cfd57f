import java.util.HashSet;
import java.util.Set;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteThread;

/** However many objects a loop makes for each worker, each of its `new` expressions uses all nodes. */
public class EveryNodeWorks {
    static remote class Channel {}

    static remote class Stage implements Runnable {
        int node = -1;

        Stage(Channel in, Channel out) {}

        @Override
        public void run() {
            node = DistributedRuntime.getMachineID();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int nodes = DistributedRuntime.getMachineCnt();
        Set<Integer> producers = new HashSet<>();
        Set<Integer> filters = new HashSet<>();
        Set<Integer> consumers = new HashSet<>();
        for (int i = 0; i < nodes; i++) {
            Channel raw = new Channel();
            Channel done = new Channel();
            producers.add(nodeThatRuns(new Stage(null, raw)));
            filters.add(nodeThatRuns(new Stage(raw, done)));
            consumers.add(nodeThatRuns(new Stage(done, null)));
        }
        System.out.println(producers.size() == nodes);
        System.out.println(filters.size() == nodes);
        System.out.println(consumers.size() == nodes);
    }

    private static int nodeThatRuns(Stage stage) throws InterruptedException {
        RemoteThread thread = new RemoteThread(stage);
        thread.start();
        thread.join();
        return stage.node;
    }
}
