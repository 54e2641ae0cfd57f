// oracle: java
import java.time.DayOfWeek;
import java.util.*;
import java.util.concurrent.TimeUnit;
import jp.lang.DistributedRuntime;

/** Enum constants, classes and keys made from them hash alike on all nodes, also once the JIT has compiled the calls. */
public class SameHashCodes {
    enum Kind { A, B { }, C, D, E, F, G, H }
    record Key(Kind kind, Class<?> type) {}

    static remote class Worker {
        String hashCodes(int skipped) {
            // Each node draws another number of identity hash codes first.
            for (int i = 0; i < skipped; i++) new Object().hashCode();
            Object[] keys = {Kind.A, Kind.B, DayOfWeek.MONDAY, TimeUnit.DAYS, Worker.class, String.class, int.class,
                    Key[].class, new Key(Kind.C, Kind.class), List.of(Kind.D), EnumSet.allOf(Kind.class),
                    Optional.of(Thread.State.NEW), new EnumMap<>(Map.of(Kind.E, long.class))};
            Set<Integer> sums = new TreeSet<>();
            for (int round = 0; round < 100_000; round++) sums.add(Arrays.hashCode(keys) + ((Class<?>) keys[4]).hashCode());
            Object plain = new Object();
            return sums.size() + " " + (plain.hashCode() == System.identityHashCode(plain)) + ";" + sums
                    + new HashSet<>(Arrays.asList(Kind.values()));
        }
    }

    public static void main(String[] args) {
        Set<String> answers = new HashSet<>();
        for (int node = 0; node < DistributedRuntime.getMachineCnt(); node++) {
            DistributedRuntime.setTarget(node);
            answers.add(new Worker().hashCodes(node));
        }
        for (String answer : answers) System.out.println(answer.substring(0, answer.indexOf(';')));
    }
}
