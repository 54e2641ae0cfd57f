// oracle: java
/** Fields bind by static type and methods by class; names that generated code might use stay the program's. */
public class Hiding {
    static remote class Base {
        static final int LIMIT = 3;
        final int constant = 5;
        int value = 1;
        protected String name = "base";
        private long own = 10;

        int value() { return value; }
        private String who() { return "base"; }
        static String kind() { return "Base"; }
    }

    static class Sub extends Base {
        String value = "two";
        private long own = 20;
        int call, out, in, result, t, e, target, self, args, jp, karmi, java;

        @Override int value() { return super.value + ((Base) this).value + value.length(); }
        String who() { return "sub"; }
        static String kind() { return "Sub"; }
        void set(int call, int out, int in, int result, int t, int e) { this.call = call + out + in + result + t + e; super.value++; }
    }

    static <B extends Base & Comparable<B>> int bounded(B b) { return b.value++ + b.compareTo(b); }

    static class Ranked extends Base implements Comparable<Ranked> {
        public int compareTo(Ranked other) { return other.value * 100; }
    }

    static Base noisy(Base b) {
        System.out.print("evaluated ");
        return b;
    }

    public static void main(String[] args) {
        Sub sub = /** @at 1 */ new Sub();
        Base base = sub;
        base.value += 4;
        sub.value += "!";
        ((Base) sub).own++;
        sub.own--;
        sub.set(1, 2, 3, 4, 5, 6);
        sub.jp = sub.karmi = sub.java = sub.call;
        System.out.println(base.value + " " + sub.value + " " + base.value() + " " + base.own + " " + sub.own + " " + sub.jp + " " + sub.name);
        System.out.println(base.who() + " " + sub.who() + " " + base.kind() + " " + sub.kind());
        System.out.println(noisy(null).LIMIT + " " + noisy(null).kind() + " " + noisy(sub).constant);
        System.out.println(bounded(/** @at 2 */ new Ranked()));
        var either = args.length > 5 ? new Ranked() : sub;
        either.name += "d";
        java.util.List<? extends Base> some = java.util.List.of(sub);
        some.get(0).value *= 2;
        Base[] array = {sub};
        array[0].value++;
        System.out.println(sub.name + " " + base.value + " " + (/** @at 1 */ new Sub().value += "?"));
    }
}
