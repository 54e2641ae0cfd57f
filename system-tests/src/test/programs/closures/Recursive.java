// oracle: java
import java.util.function.*;

/** A lambda is copied in a graph that leads back to it. */
public class Recursive {
    static class Holder { IntUnaryOperator f; }

    static remote class Runner {
        int viaHolder(Holder h) { return h.f.applyAsInt(5); }
        int direct(IntUnaryOperator f) { return f.applyAsInt(5); }
    }

    public static void main(String[] args) {
        Holder h = new Holder();
        h.f = n -> n == 0 ? 1 : n * h.f.applyAsInt(n - 1);
        for (int node = 0; node < 2; node++) {
            Runner r = /** @at node */ new Runner();
            System.out.println(r.viaHolder(h));
            System.out.println(r.direct(h.f));
        }
    }
}
