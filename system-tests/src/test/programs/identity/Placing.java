import java.util.*;
import java.util.function.Supplier;
import jp.lang.DistributedRuntime;

/** Which new an at-comment places, what its expression can be, and how targets rank beside it. */
public class Placing {
    static remote class Spot {
        final int node = DistributedRuntime.getMachineID();
        Spot inner;
        Spot() {}
        Spot(Object ignored) {}
        Spot(Spot inner, int unused) { this.inner = inner; }
        Spot beside() { return /** @at node */ new Spot(); }
    }

    static remote class Pair {
        static final int RIGHT = 2;
        int left = 1;
        Spot a = /** @at left */ new Spot();
        /** @at RIGHT */
        Spot b = new Spot();
    }

    static int nodes;
    static int evaluations;

    static void expect(String what, int node, Spot spot) {
        System.out.println(what + " " + (spot.node == node % nodes && DistributedRuntime.getLocation(spot) == spot.node));
    }

    public static void main(String[] args) throws InterruptedException {
        nodes = DistributedRuntime.getMachineCnt();
        /** @at 2 */
        List<Spot> list = new ArrayList<>(List.of(new Spot(new StringBuilder())));
        expect("skips local new", 2, list.get(0));
        Spot outer = /** @at 1 */ new Spot(/** @at 2 */ new Spot(), 0);
        expect("outer", 1, outer);
        expect("inner", 2, outer.inner);
        expect("own code", 2, outer.inner.beside());
        expect("field in expression", 2, /** @at outer.inner.node */ new Spot());
        expect("side effect", 1, /** @at ++evaluations */ new Spot());
        expect("large", Integer.MAX_VALUE, /** @at Integer.MAX_VALUE */ new Spot());
        /**
         * Text before the tag.
         *
         * @at list.size() * 2
         */
        Spot documented = new Spot();
        expect("several lines", 2, documented);
        Supplier<Spot> later = () -> /** @at evaluations + 1 */ new Spot();
        expect("lambda", 2, later.get());
        Pair pair = new Pair();
        expect("field", 1, pair.a);
        expect("field comment", 2, pair.b);

        DistributedRuntime.setTarget(1 % nodes);
        expect("target", 1, new Spot());
        expect("at beats target", 2, /** @at 2 */ new Spot());
        expect("target stays", 1, new Spot());
        Supplier<Spot> reference = Spot::new;
        expect("constructor reference", 1, reference.get());
        Thread other = new Thread(() -> {
            DistributedRuntime.setTarget(0);
            expect("other thread", 0, new Spot());
        });
        other.start();
        other.join();
        expect("per thread", 1, new Spot());
        DistributedRuntime.resetTarget();
        Set<Integer> used = new HashSet<>();
        for (int i = 0; i < nodes; i++) used.add((/** @at -1 */ new Spot()).node);
        System.out.println("negative spreads " + (used.size() == nodes) + ", evaluated " + evaluations);
    }
}
