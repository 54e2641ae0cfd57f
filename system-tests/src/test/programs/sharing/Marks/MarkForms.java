import java.util.Arrays;
import java.util.List;
import java.util.function.*;
import jp.lang.*;

/** Every way in which a marked variable gets a value shares it. The errors are suppressed, so that only the weaver is tested. */
@SuppressWarnings("remote")
public class MarkForms {
    interface Taker { void take(@Shared int[] cells); }

    static class Helper {
        @Shared int[] cells;
        void take(long before, @Shared int[] cells, double after) { cells[0]++; }
    }

    static remote class Far implements Taker {
        @Shared int[] cells;
        @Shared volatile Object anything;
        final Helper helper = new Helper();
        static int calls;

        Far() {}
        Far(double before, @Shared int[] cells) { this(); cells[0]++; }
        void bump(Object cells) { ((int[]) cells)[0]++; }
        void marked(@Shared int[] cells) { cells[0]++; }
        void rest(@Shared int... cells) { cells[0]++; }
        @Override public void take(int[] cells) { cells[0]++; }
        static void onNodeZero(@Shared int[] cells) { calls++; cells[0]++; }
        void callNodeZero() { int[] cells = new int[1]; onNodeZero(cells); show("static method", cells); }
    }

    static remote class Acceptor implements Consumer<int[]> {
        @Override public void accept(@Shared int[] cells) { cells[0]++; }
    }

    record Implicit(@Shared int[] cells) {}
    record Compact(@Shared int[] cells) { Compact { cells = cells.clone(); } }

    @Shared
    static class Whole {
        int[] cells = {0};
        static int[] statics = {0};
        class Inner {
            Inner(@Shared int[] marked, int[] plain) { cells = new int[1]; }
        }
    }

    enum Kind {
        ONE(new int[1]);
        final int[] cells;
        Kind(@Shared int[] cells) { this.cells = cells; }
    }

    static Far far() { return /** @at 1 */ new Far(); }

    static void show(String form, Object cells) { System.out.println(form + " " + ((int[]) cells)[0]); }

    static void probe(String form, Object cells) {
        far().bump(cells);
        show(form, cells);
    }

    static <T> void generic(T value) { @Shared T marked = value; }

    static void reassigned(@Shared int[] cells) {
        cells = new int[1];
        probe("assigned parameter", cells);
    }

    static void locals(boolean flag) {
        @Shared int[] listed = {0}, second = new int[1];
        probe("initializer", listed);
        probe("second declarator", second);
        @Shared int old[][] = {{0}, {0}};
        probe("brackets after the name", old[1]);
        @Shared var inferred = new int[1];
        probe("var", inferred);
        @Shared int[] one, other;
        one = other = new int[1];
        probe("chained", one);
        @Shared int[][] either = flag ? new int[1][1] : new int[2][1];
        probe("first branch", either[0]);
        @Shared int[][][] cube = new int[2][1][];
        probe("added row", cube[1][0] = new int[1]);
        @Shared Object object = 1;
        object = flag ? new int[1] : null;
        probe("Object", object);
        for (@Shared int[] row : new int[1][1]) probe("for each", row);
        for (@Shared int[] row = {0}; row[0] == 0 && flag; flag = false) probe("for", row);
        Object unknown = new int[1];
        if (!(unknown instanceof @Shared int[] bound)) return;
        probe("pattern", bound);
        Consumer<int[]> statement = (@Shared int[] cells) -> probe("lambda", cells);
        statement.accept(new int[1]);
        UnaryOperator<int[]> expression = (@Shared var cells) -> cells;
        probe("lambda with a result", expression.apply(new int[1]));
        List.of(new int[1]).forEach((@Shared int[] cells) -> { probe("lambda with a block", cells); });
        int[] cells = new int[1];
        generic(cells);
        probe("type variable", cells);
        reassigned(null);
        try {
            @Shared int[][] negative = new int[1][-1];
        } catch (NegativeArraySizeException e) {
            System.out.println("negative " + e.getMessage());
        }
    }

    static void fields() {
        Far far = far();
        int[] cells;
        far.cells = cells = new int[1];
        far.cells[0]++;
        show("remote field", cells);
        cells = far.helper.cells = new int[1];
        far.helper.cells[0]++;
        show("end of a path", cells);
        far.anything = cells = new int[1];
        ((int[]) far.anything)[0]++;
        show("volatile field", cells);
        probe("component", new Implicit(new int[1]).cells());
        probe("compact constructor", new Compact(new int[1]).cells());
        Whole whole = new Whole();
        probe("marked class", whole.cells);
        probe("its static variable", Whole.statics);
        int[] marked = new int[1];
        whole.new Inner(marked, cells);
        probe("inner constructor", marked);
        probe("store from an inner class", whole.cells);
        probe("enum constructor", Kind.ONE.cells);
        int[] captured = {7}, given = new int[1];
        class Local {
            Local(int[] plain, @Shared int[] cells) { captured[0]++; }
        }
        new Local(captured, given);
        probe("local class", given);
    }

    static void parameters() {
        Far far = far();
        int[][] cells = new int[9][1];
        /** @at 2 */ new Far(0, cells[0]);
        far.marked(cells[1]);
        far.rest(cells[2]);
        ((Taker) far).take(cells[3]);
        List.of(cells[4]).forEach(((Taker) far)::take);
        List.of(cells[5]).forEach(/** @at 1 */ new Acceptor());
        far.helper.take(1, cells[6], 2);
        if ((Object) far instanceof RemoteObject) Async.run(far, f -> f.marked(cells[7])).join();
        else far.marked(cells[7]);
        BiFunction<Double, int[], Far> constructor = Far::new;
        constructor.apply(0.0, cells[8]);
        System.out.println("parameters " + Arrays.deepToString(cells));
        far.callNodeZero();
    }

    public static void main(String[] args) {
        locals(true);
        fields();
        parameters();
    }
}
