// oracle: java
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.*;
import java.util.function.*;
import jp.lang.DistributedRuntime;

/** Each kind of constant that keeps its identity, on every node and on the way back. */
@SuppressWarnings("remote")
public class KeptConstants {
    static class Task { int size; Task next; }
    static final class Unit { final String name; Unit(String name) { this.name = name; } }
    record Point(int x) {}
    static class Hooked implements Serializable {
        int value;
        private void readObject(java.io.ObjectInputStream in) throws Exception { in.defaultReadObject(); }
    }

    interface Marks { Task INHERITED = new Task(); }
    static class Hidden {
        private static final Task NONE = new Task();
        static Task none() { return NONE; }
    }
    static class Alias { static final Task SAME = STOP; }

    static final Task STOP = new Task();
    static Task neverAssignedAgain = new Task();
    static final Task NIL = new Task();
    static { NIL.next = NIL; }
    static final Point ORIGIN = new Point(0);
    static final String EOF = new String("eof");
    static final String LITERAL = "quit";
    static final Integer LARGE = 100_000;
    static final Double MISSING = Double.NaN;
    static final int[] NO_ROW = {};
    static final List<String> NO_WORDS = new ArrayList<>();
    static final Runnable POISON = () -> {};
    static final Runnable ANONYMOUS = new Runnable() { public void run() {} };
    static final Hooked HOOKED = new Hooked();
    static final Unit METRE = new Unit("m");
    static final Unit[] UNITS = {new Unit("s"), new Unit("kg")};
    static final Map<Unit, String> NAMES = Map.of(METRE, "metre", UNITS[1], "kilogram");

    static remote class Worker implements Marks {
        static final Task OWN = new Task();
        static final Point OWN_POINT = new Point(0);
        static final Unit OWN_UNIT = new Unit("own");

        String name(Object o) {
            return o == Alias.SAME ? "stop" : o == neverAssignedAgain ? "variable"
                    : o == NIL && NIL.next == ((Task) o).next ? "nil" : o == INHERITED ? "inherited"
                    : o == Hidden.none() ? "getter" : o == ORIGIN ? "origin" : o == EOF ? "eof"
                    : o == LITERAL ? "literal" : o == LARGE ? "large" : o == MISSING ? "missing"
                    : o == NO_ROW ? "row" : o == NO_WORDS ? "words" : o == POISON ? "poison"
                    : o == ANONYMOUS ? "anonymous" : o == HOOKED ? "hooked" : o == BigDecimal.ZERO ? "zero"
                    : o == OWN ? "own" : o == OWN_POINT ? "point" : same(o, OWN_UNIT) ? "unit"
                    : NAMES.getOrDefault(o, "-");
        }

        static boolean same(Object a, Object b) { return a == b; }

        List<String> names(Collection<Object> all) { return all.stream().map(o -> name(o)).toList(); }

        Object echo(Object o) { return o; }

        int stops(Task[] tasks) {
            int count = 0;
            for (Task task : tasks) if (task.next == STOP) count++;
            return count;
        }
    }

    public static void main(String[] args) {
        List<Object> constants = List.of(STOP, neverAssignedAgain, NIL, Marks.INHERITED, Hidden.none(), ORIGIN, EOF,
                LITERAL, LARGE, MISSING, NO_ROW, NO_WORDS, POISON, ANONYMOUS, HOOKED, BigDecimal.ZERO, Worker.OWN,
                Worker.OWN_POINT, Worker.OWN_UNIT, METRE, UNITS[1]);
        List<Object> twins = List.of(new Task(), new Point(0), new String("eof"), new String("quit"),
                Integer.valueOf(100_000), Double.valueOf(Double.NaN), new int[0], new ArrayList<>(), new Hooked(),
                new Unit("m"));
        // So many that their class gets generated code.
        Task[] tasks = new Task[30_000];
        for (int i = 0; i < tasks.length; i++) {
            tasks[i] = new Task();
            tasks[i].next = i % 3 == 0 ? STOP : new Task();
        }
        Set<String> seen = new LinkedHashSet<>();
        for (int node = DistributedRuntime.getMachineCnt() - 1; node >= 0; node--) {
            DistributedRuntime.setTarget(node);
            Worker worker = new Worker();
            seen.add(constants.stream().map(o -> worker.name(o)).toList().toString());
            seen.add(worker.names(constants).toString());
            seen.add(worker.names(twins).toString());
            seen.add("back " + constants.stream().allMatch(o -> worker.echo(o) == o));
            for (int round = 0; round < 3; round++) seen.add("stops " + worker.stops(tasks));
        }
        seen.forEach(System.out::println);
    }
}
