import java.util.*;
import jp.lang.DistributedRuntime;

/** A clone is a new remote object on the same node, with a shallow copy of the fields. */
public class Cloning {
    static remote class Sheep implements Cloneable {
        final List<String> shared = new ArrayList<>();
        int age = 1;

        @Override public Sheep clone() {
            try {
                return (Sheep) super.clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static class Lamb extends Sheep { String name = "lamb"; }

    static remote class Bare implements Cloneable {
        int n = 4;
        Object own() throws CloneNotSupportedException { return clone(); }
        Object of(Bare other) throws CloneNotSupportedException { return other.clone(); }
    }

    static remote class Unique {
        Object attempt() throws CloneNotSupportedException { return clone(); }
    }

    static boolean together(Object a, Object b) {
        return DistributedRuntime.getLocation(a) == DistributedRuntime.getLocation(b);
    }

    public static void main(String[] args) throws Exception {
        Sheep first = /** @at 1 */ new Lamb();
        Set<Sheep> flock = new HashSet<>(List.of(first));
        Sheep second = first.clone();
        flock.add(second);
        flock.add(second.clone());
        second.age++;
        second.shared.add("grass");
        System.out.println(flock.size() + " " + first.equals(second) + " " + together(first, second) + " " + first.age + second.age
                + first.shared + ((Lamb) second).name);
        Bare here = /** @at 0 */ new Bare();
        Bare there = /** @at 1 */ new Bare();
        there.n = 9;
        Bare own = (Bare) there.own();
        Bare made = (Bare) here.of(there);
        there.n = 0;
        System.out.println(own.n + " " + made.n + " " + together(own, there) + " " + together(made, there) + " " + (made == there));
        try {
            /** @at 1 */ new Unique().attempt();
        } catch (CloneNotSupportedException e) {
            System.out.println(e.getMessage());
        }
    }
}
