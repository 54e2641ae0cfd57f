// oracle: java
import java.util.*;
import java.util.stream.Collectors;

/** The program's frames of a stack trace are those of plain Java, with their names and lines, across all nodes. */
public class Traces {
    static remote class Hop {
        static int calls;
        Hop next;
        int[] data = {};

        Hop(boolean fail) {
            if (fail) throw new IllegalArgumentException("constructor");
        }

        int go(int left) {
            if (left == 0) {
                return 1 / left;
            }
            return next
                    .go(left - 1);
        }

        void wrap() {
            try {
                next.go(0);
            } catch (ArithmeticException e) {
                throw new IllegalStateException(e);
            }
        }

        static void onNodeZero() {
            calls++;
            throw new UnsupportedOperationException();
        }

        void viaStatic() {
            onNodeZero();
        }
    }

    static String frames(Throwable t) {
        return t.getClass().getSimpleName() + Arrays.stream(t.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("Traces"))
                .map(frame -> frame.getClassName() + "." + frame.getMethodName() + ":" + frame.getLineNumber())
                .collect(Collectors.toList());
    }

    public static void main(String[] args) {
        Hop a = /** @at 1 */ new Hop(false);
        Hop b = /** @at 2 */ new Hop(false);
        Hop c = /** @at 0 */ new Hop(false);
        a.next = b;
        b.next = c;
        c.next = a;
        for (int i = 0; i < 5; i++) {
            try {
                switch (i) {
                    case 0 -> a.go(4);
                    case 1 -> a.wrap();
                    case 2 -> /** @at 1 */ new Hop(true);
                    case 3 -> b.viaStatic();
                    default -> a.data[3] = 1;
                }
            } catch (RuntimeException e) {
                System.out.println(frames(e));
            }
        }
    }
}
