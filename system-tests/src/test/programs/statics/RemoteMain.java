// oracle: java
import java.util.*;

/** The main class is itself remote, and its main uses its statics. */
public remote class RemoteMain {
    private static final List<String> LOG = new ArrayList<>();
    private static int size = 2;
    private static RemoteMain[] all;
    private final int rank;
    private int value;

    static { LOG.add("initialized"); }

    private RemoteMain(int rank) { this.rank = rank; }

    private void step() {
        all[(rank + 1) % all.length].value += rank + size;
        LOG.add("step " + rank);
    }

    public static void main(String... args) {
        size++;
        all = new RemoteMain[size];
        for (int i = 0; i < size; i++) {
            /** @at i */
            all[i] = new RemoteMain(i);
        }
        for (RemoteMain each : all) each.step();
        System.out.println(LOG + " " + Arrays.stream(all).map(each -> each.value).toList());
    }
}
