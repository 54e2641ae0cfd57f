package bench.network;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Chooses the nodes that node 0 measures against, so that a large job takes no longer than a small one. */
final class Partners {
    /** So many nodes are asked for their hosts even if the time is up. */
    private static final int ALWAYS_ASKED = 8;

    /** @param near whether it is on the host of node 0 */
    record Partner(int node, String host, boolean near) {}

    private Partners() {}

    /**
     * Takes the first node of this host and the first of another, and spreads the rest over the job.
     *
     * @param hostOf costs a first call to that node
     * @param most at least 2
     * @param searchNanos how long to look for the first two
     */
    static List<Partner> choose(int nodeCount, String home, IntFunction<String> hostOf, int most, long searchNanos) {
        IntFunction<Partner> ask = node -> {
            String host = hostOf.apply(node);
            return new Partner(node, host, host.equals(home));
        };
        Map<Integer, Partner> chosen = new TreeMap<>();
        Set<Boolean> kinds = new HashSet<>();
        long start = System.nanoTime();
        for (int node = 1; node < nodeCount && kinds.size() < 2; node++) {
            // Where ranks fill host after host, the last is the likeliest to be elsewhere.
            Partner partner = ask.apply(node == 1 ? 1 : node == 2 ? nodeCount - 1 : node - 1);
            if (kinds.add(partner.near())) {
                chosen.put(partner.node(), partner);
            }
            if (node >= ALWAYS_ASKED && System.nanoTime() - start > searchNanos) {
                break;
            }
        }
        int places = Math.min(most, nodeCount - 1);
        for (long place = places - 1L; place > 0 && chosen.size() < places; place--) {
            chosen.computeIfAbsent((int) (1 + place * (nodeCount - 2) / (places - 1)), ask::apply);
        }
        return List.copyOf(chosen.values());
    }
}
