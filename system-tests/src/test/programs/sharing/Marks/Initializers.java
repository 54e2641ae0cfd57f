import jp.lang.*;
import jp.sync.*;

/** Classes with shared variables are initialized at awkward moments: while a message is read, and on all nodes at once. */
public class Initializers {
    static class InArgument { @Shared static int value = 1; int get() { return value; } }
    static class InResult { @Shared static int value = 2; int get() { return value; } }

    enum InArgumentToo {
        A, B;
        @Shared static InArgumentToo chosen = A;
    }

    enum InVariable {
        A, B;
        @Shared static volatile InVariable chosen = A;
    }

    enum InElement {
        A, B;
        @Shared static InElement chosen = A;
    }

    record Unit(int size) { @Shared static Unit current = new Unit(1); }

    static class Contended {
        @Shared static final int[] SEEN = new int[6];
        @Shared static volatile int level = 5;
        static { level++; }
    }

    static class Cycle {
        @Shared static int first = Other.second + 1;
        static class Other { @Shared static int second = 10 + 0 * first; }
    }

    static class Starter {
        @Shared static int value = 3;
        static { new Thread(() -> Math.abs(value)).start(); value++; }
    }

    @Shared static final Unit[] UNITS = new Unit[600];
    @Shared static volatile Object held = "";
    @Shared static final Object[] ELEMENTS = new Object[2];

    static remote class Far {
        int take(InArgument argument) { return argument.get(); }
        InResult give() { InResult.value = 7; return new InResult(); }
        String take(InArgumentToo constant) { return constant + " " + InArgumentToo.chosen; }
        String show() { return held + " " + ELEMENTS[0] + " " + ELEMENTS[1] + " " + UNITS[599]; }
        String chosen() { return InVariable.chosen + " " + InElement.chosen + " " + Unit.current; }
        int others() { return Cycle.first + Cycle.Other.second + Starter.value; }

        void store() {
            InVariable.chosen = InVariable.B;
            InElement.chosen = InElement.B;
            Unit.current = new Unit(2);
            held = InVariable.A;
            ELEMENTS[0] = InElement.A;
            ELEMENTS[1] = new Unit(3);
            for (int i = 0; i < UNITS.length; i++) UNITS[i] = new Unit(i);
        }
    }

    public static void main(String[] args) throws Exception {
        Far one = /** @at 1 */ new Far(), two = /** @at 2 */ new Far();
        InArgument.value = 5;
        InArgumentToo.chosen = InArgumentToo.B;
        System.out.println(one.take(new InArgument()) + " " + one.give().get() + " " + two.take(InArgumentToo.A));
        System.out.println(two.show());
        one.store();
        System.out.println(two.show() + " " + two.chosen() + " " + held + " " + InElement.chosen);
        System.out.println(one.others() + " " + two.others() + " " + Starter.value);

        Barrier barrier = BarrierFactory.createBarrier(6);
        RemoteThread[] threads = new RemoteThread[6];
        for (int i = 0; i < 6; i++) {
            int id = i;
            threads[i] = /** @at i */ new RemoteThread(() -> {
                try {
                    barrier.sync();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                Contended.SEEN[id] = Contended.level + id;
            });
            threads[i].start();
        }
        for (RemoteThread thread : threads) thread.join();
        System.out.println(java.util.Arrays.toString(Contended.SEEN));
    }
}
