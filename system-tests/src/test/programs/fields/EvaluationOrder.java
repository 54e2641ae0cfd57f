// oracle: java
/** Operands, null checks and bounds checks of a path come in Java's order (JLS 15.7, 15.26). */
public class EvaluationOrder {
    static remote class Box {
        int n = 1;
        int[] a = {10, 20, 30};
        int[][] grid = {{1, 2}, null};
        int[] missing;
        Object[] strings = new String[1];
        Box next;
        StringBuilder log = new StringBuilder("old");
        StringBuilder noLog;

        int set(int value) { n = value; return value; }
        int renew() { a = new int[] {-1, -2, -3}; return 1; }
        int poke() { a[0] = 500; return 1; }
        int relink(Box other) { next = other; return 9; }
        String swapLog() { log = new StringBuilder("new"); return "!"; }
    }

    static <T> T say(String what, T value) {
        System.out.print(what + " ");
        return value;
    }

    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("done");
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    static int fail() {
        throw new IllegalStateException();
    }

    public static void main(String[] args) {
        Box r = /** @at 1 */ new Box();
        Box other = /** @at 2 */ new Box();
        Box nobody = null;
        r.n += r.set(50);
        System.out.println(r.n + " " + (r.n + r.set(3) + r.n));
        r.a[0] += r.poke();
        System.out.println(r.a[0] + " " + r.a[r.renew()] + " " + r.a[1]);
        r.a[1] = 7;
        r.a[1] = r.renew();
        System.out.println(r.a[1]);
        r.next = other;
        r.next.n = r.relink(r);
        System.out.println(r.n + " " + other.n + " " + r.log.append(r.swapLog()).length() + " " + r.log.toString());
        int i = 0;
        r.a[i++] = r.a[i++] + i;
        r.a[i] = i = 0;
        System.out.println(r.a[0] + " " + r.a[2] + " " + i);
        Box moving = r;
        moving.n = (moving = other).n + 1;
        System.out.println(r.n + " " + other.n);

        attempt(() -> say("target", r).a[say("index", 1)] = say("value", 2));
        attempt(() -> say("target", r).a[say("index", 1)]++);
        attempt(() -> nobody.n = say("value", 1));
        attempt(() -> nobody.n += say("value", 1));
        attempt(() -> nobody.a[say("index", 0)] = say("value", 1));
        attempt(() -> nobody.set(say("argument", 1)));
        attempt(() -> r.missing[say("index", 0)] = say("value", 1));
        attempt(() -> r.missing[say("index", 0)] += say("value", 1));
        attempt(() -> r.a[say("index", 9)] = say("value", 1));
        attempt(() -> r.a[say("index", 9)] += say("value", 1));
        attempt(() -> r.a[9] = fail());
        attempt(() -> r.grid[5][say("second", 0)] = say("value", 1));
        attempt(() -> r.grid[1][say("second", 0)] = say("value", 1));
        attempt(() -> r.noLog.append(say("argument", "x")));
        attempt(() -> r.strings[0] = say("value", 1));
        attempt(() -> other.next.next.n = say("value", 1));
    }
}
