import java.util.*;
import java.util.function.*;

/** Own code copies nothing, with the lambdas and inner objects that it makes. All else copies. */
@SuppressWarnings("remote") // It shows copies on purpose.
public class OwnCode {
    public static void main(String[] args) {
        for (int node = 0; node < 2; node++) {
            Derived d = /** @at node */ new Derived();
            System.out.println(d.own());
            System.out.println(d.outside());
            System.out.println("default method: " + d.viaDefault());

            IntSupplier lambda = d.lambda();
            IntSupplier inner = d.inner();
            IntSupplier made = d.new Inner();
            System.out.println("copies are outside code: " + lambda.getAsInt() + inner.getAsInt() + made.getAsInt());
            Runnable counter = d.counter();
            counter.run();
            counter.run();
            System.out.println("but act on the owner: " + d.count + " " + d.cells[1] + " " + d.log);
            System.out.println("super in a copy: " + d.superName().get());
            Derived.nested(d).run();
            System.out.println(Derived.statics() + " " + Derived.hits);
        }
    }
}

interface Marker {
    void mark(int[] cell);

    default void markTwice(int[] cell) {
        cell[0] += 2;
    }

    @SuppressWarnings("remote")
    default int viaDefault() {
        int[] cell = {0};
        mark(cell);
        return cell[0];
    }
}

abstract remote class Base<T> implements Marker, Consumer<T> {
    int throughInterface() {
        int[] cell = {0};
        mark(cell);
        markTwice(cell);
        return cell[0];
    }

    void pass(T value) {
        accept(value);
    }

    void inherited(int[] cell) {
        cell[0]++;
    }

    String name() {
        return "base";
    }
}

@SuppressWarnings("remote") // It shows copies on purpose.
remote class Derived extends Base<int[]> {
    static int hits;
    int count;
    int[] cells = new int[2];
    List<String> log = new ArrayList<>();

    @Override
    public void mark(int[] cell) {
        cell[0]++;
    }

    @Override
    public void markTwice(int[] cell) {
        super.markTwice(cell);
    }

    @Override
    public void accept(int[] cell) {
        cell[0]++;
    }

    @Override
    String name() {
        return "derived";
    }

    private int secret(int[] cell, int unused) {
        return cell[0]++;
    }

    static int probe(Consumer<int[]> action) {
        int[] cell = {0};
        action.accept(cell);
        return cell[0];
    }

    String own() {
        class Local {
            class Deeper {
                void touch(int[] cell) {
                    Derived.this.mark(cell);
                }
            }
        }
        int[] cell = {0};
        secret(cell, switch (count) {
            default -> {
                try {
                    yield 1 / count;
                } catch (ArithmeticException e) {
                    yield 0;
                }
            }
        });
        return "own: " + cell[0] + probe(c -> mark(c)) + probe(this::mark) + probe(super::inherited) + probe(c -> (this).mark(c))
                + probe(this::pass) + probe(new Local().new Deeper()::touch) + new Inner().getAsInt()
                + new SubInner().getAsInt() + ((Supplier<Inner>) Inner::new).get().getAsInt() + lambda().getAsInt()
                + probe(new Consumer<>() {
                    @Override
                    public void accept(int[] c) {
                        Runnable nested = () -> Derived.super.inherited(c);
                        nested.run();
                    }
                })
                + " " + throughInterface();
    }

    @SuppressWarnings("remote")
    String outside() {
        Derived self = this;
        Marker marker = this;
        int[] cell = {0};
        ((Base<int[]>) this).inherited(cell);
        (count >= 0 ? this : null).mark(cell);
        if (this instanceof Derived || count < 0) {
            self.secret(cell, 0);
        }
        int[] copy = self.cells;
        return "outside: " + cell[0] + probe(self::mark) + probe(marker::mark) + probe(this) + self.new Inner().getAsInt()
                + " " + (copy == cells);
    }

    IntSupplier lambda() {
        return () -> probe(c -> mark(c));
    }

    IntSupplier inner() {
        return new SubInner();
    }

    Supplier<String> superName() {
        return () -> super.name() + " " + name();
    }

    Runnable counter() {
        return new Runnable() {
            final int step = ++count;

            @Override
            public void run() {
                count += step;
                cells[next()]++;
                log.add("run" + count);
            }
        };
    }

    int next() {
        return 1;
    }

    static Runnable nested(Derived d) {
        hits++;
        return () -> hits += d.count;
    }

    static int[] table = {0};

    static void bump(int[][] holder) {
        holder.clone()[0][0] += hits * 0 + 1;
    }

    static String statics() {
        int[][] holder = {table};
        bump(holder);
        Collections.singleton(holder).forEach(Derived::bump);
        new Object() {
            void run() {
                int[] alias = table;
                alias[0]++;
            }
        }.run();
        return "own statics: " + table[0];
    }

    class Inner implements IntSupplier {
        @Override
        public int getAsInt() {
            int[] cell = {0};
            mark(cell);
            return cell[0];
        }
    }

    class SubInner extends Inner {
        SubInner() {
            this(1);
        }

        private SubInner(long unused) {}
    }
}
