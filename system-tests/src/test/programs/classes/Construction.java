// oracle: java
import java.io.IOException;
import java.util.*;

/** Constructors chain, overload, infer, throw and leak this as in Java, and each initializer runs once. */
public class Construction {
    static int say(String what) {
        System.out.print(what + " ");
        return what.length();
    }

    abstract static remote class Base {
        int first = say("base-field");
        { say("base-block"); }

        Base(int n) { say("Base(int)"); describe(); }
        Base(String s) { this(say("argument")); say("Base(String)"); }
        abstract void describe();
    }

    static final class Sub extends Base {
        final int fixed = 3;
        final int late;
        String name = "set";

        Sub(long n) { super("x"); late = 1; say("Sub(long)"); }
        Sub(Object o) { super(2); late = 2; say("Sub(Object)"); }
        private Sub(int a, int... rest) { this((long) a); say("varargs" + rest.length); }
        void describe() { say(fixed + "/" + late + "/" + name); }
    }

    static remote class Pair<A, B extends Comparable<B>> {
        final A a;
        final List<B> bs;

        @SafeVarargs
        Pair(A a, B... bs) { this.a = a; this.bs = new ArrayList<>(Arrays.asList(bs)); }
        <N extends Number> Pair(N n, A a, boolean unused) { this(a); say("number" + n.intValue()); }
        B max() { return Collections.max(bs); }
    }

    static remote class Registry {
        final List<Member> members = new ArrayList<>();
        void add(Member m) { members.add(m); say("registered" + m.id + m.label()); }
    }

    static remote class Member {
        int id;
        Member child;

        Member(Registry registry, int id) throws IOException {
            this.id = id;
            registry.add(this);
            if (id < 0) throw new IOException("negative");
            if (id > 0) child = new Member(registry, id - 1);
        }

        String label() { return "m"; }
    }

    public static void main(String[] args) throws IOException {
        /** @at 1 */ new Sub(1);
        System.out.println();
        /** @at 2 */ new Sub("s").describe();
        System.out.println();
        System.out.println(new Sub(1, 2, 3).late);
        Pair<List<String>, String> pair = new Pair<>(new ArrayList<>(), "b", "c");
        var inferred = new Pair<>(1.5, 3, 9);
        Pair<String, Integer> explicit = new <Double>Pair<String, Integer>(2.5, "a", true);
        System.out.println(pair.max().toUpperCase() + (inferred.max() + inferred.a) + explicit.a.length() + pair.a.size());
        Registry registry = /** @at 1 */ new Registry();
        System.out.println(/** @at 2 */ new Member(registry, 2).child.child.id);
        try {
            /** @at 2 */ new Member(registry, -1);
        } catch (IOException e) {
            System.out.println(e.getMessage() + " " + registry.members.get(3).id);
        }
    }
}
