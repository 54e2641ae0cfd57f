// oracle: java
import java.util.*;
import java.util.function.*;

/** Lambdas and inner, local and anonymous objects still reach their remote outer object after they have left it. */
public class InnerObjects {
    static remote class Base {
        protected int inherited = 1;
        String name() { return "base"; }
    }

    static class Outer extends Base {
        private int count;
        private final int[] cells = new int[2];
        private final List<String> log = new ArrayList<>();
        final IntSupplier fromInitializer = () -> ++count;

        private int bump(int by) { return count += by; }
        @Override String name() { return "outer"; }

        class Inner {
            int count = -1;
            final int seen = Outer.this.count;
            int touch() { cells[1]++; log.add("inner"); inherited *= 2; return bump(10) + count; }
            Outer owner() { return Outer.this; }
            class Deeper { String names() { return name() + Outer.super.name() + Outer.this.count++ + count; } }
        }

        class Derived extends Inner { @Override int touch() { return super.touch() + cells.length; } }

        Inner inner() { return new Derived(); }
        Runnable anonymous(int by) { return new Runnable() { public void run() { count += by; log.add("anonymous"); } }; }
        IntSupplier local(int by) { class Local implements IntSupplier { public int getAsInt() { return cells[0] += by; } } return new Local(); }
        IntUnaryOperator reference() { return this::bump; }
        Supplier<String> upward() { return () -> super.name() + this.name(); }
        Supplier<String> upwardReference() { return super::name; }
        Supplier<Inner> factory() { return Inner::new; }
        Supplier<IntSupplier> nested() { return () -> () -> count--; }
        Runnable arrays() { return () -> { Arrays.fill(cells, 7); for (int cell : cells) count += cell; }; }
        String state() { return count + " " + inherited + Arrays.toString(cells) + log; }
    }

    static class Foreign extends Outer.Inner { Foreign(Outer outer) { outer.super(); } }

    static remote class Elsewhere { int use(Outer.Inner inner, IntSupplier s) { return inner.touch() + s.getAsInt(); } }

    public static void main(String[] args) {
        for (int node = 0; node < 2; node++) {
            Outer r = /** @at node */ new Outer();
            Outer.Inner inner = r.inner();
            r.anonymous(5).run();
            System.out.println(inner.touch() + " " + (inner.owner() == r) + " " + inner.new Deeper().names() + " " + r.local(3).getAsInt() + " " + r.state());
            System.out.println(r.reference().applyAsInt(100) + " " + r.upward().get() + " " + r.upwardReference().get() + " " + r.factory().get().seen
                    + " " + r.nested().get().getAsInt() + " " + r.fromInitializer.getAsInt());
            r.arrays().run();
            System.out.println(r.new Inner().touch() + " " + new Foreign(r).touch() + " " + r.new Inner() { int more() { return touch() + 1; } }.more());
            System.out.println(/** @at 2 */ new Elsewhere().use(inner, r.fromInitializer) + " " + r.state());
        }
    }
}
