import java.util.function.*;

/** A closure is its object's own code until it is copied. The copy is outside code, even back on the same node. */
@SuppressWarnings("remote")
public class OwnOrOutside {
    static remote class Owner {
        int[] data = {0};

        void bump(int[] values) { values[0]++; }
        String probe(Supplier<String> s) { return s.get(); }

        Supplier<String> lambda() {
            return () -> { int[] mine = {0}; bump(mine); int[] seen = data; seen[0]++; data[0] += 10; return mine[0] + "/" + data[0]; };
        }

        class Inner implements Supplier<String> {
            public String get() { int[] mine = {0}; bump(mine); int[] seen = data; seen[0]++; data[0] += 10; return mine[0] + "/" + data[0]; }
        }

        Supplier<String> inner() { return new Inner(); }
        Consumer<int[]> reference() { return this::bump; }

        String own() {
            int[] mine = {0};
            reference().accept(mine);
            return lambda().get() + " " + inner().get() + " " + this.new Inner().get() + " " + mine[0];
        }
    }

    public static void main(String[] args) {
        for (int node = 0; node < 2; node++) {
            Owner r = /** @at node */ new Owner();
            System.out.println(r.own());
            int[] mine = {0};
            r.reference().accept(mine);
            Consumer<int[]> bound = r::bump;
            bound.accept(mine);
            BiConsumer<Owner, int[]> unbound = Owner::bump;
            unbound.accept(r, mine);
            System.out.println(r.lambda().get() + " " + r.inner().get() + " " + r.new Inner().get() + " " + r.probe(r.lambda()) + " "
                    + r.probe(r.inner()) + " " + mine[0]);
            r.probe(() -> "" + mine[0]++);
            System.out.println(mine[0]);
        }
    }
}
