// oracle: java
/** Every assignment operator on remote fields of every type, with Java's narrowing and results. */
public class Operators {
    static remote class Cell {
        byte b = 100; short s = 30000; char c = 'a'; int i = 7; long l = 1L << 40; float f = 0.1f; double d = 0.5;
        boolean z = true; String text; Integer boxed = 127; Character letter = 'x'; Object any = "o"; Long none;
        volatile int flag;
        byte[] bytes = {1, 2}; String[] words = {"w", null}; Integer[] boxes = {1, null};
    }

    public static void main(String[] args) {
        Cell r = /** @at 1 */ new Cell();
        System.out.println((r.b += 100) + " " + (r.s *= 3) + " " + (r.c += 1.7) + " " + (r.i /= 0.3) + " " + (r.l >>>= 35));
        System.out.println((r.b >>>= 1) + " " + (r.s <<= 17L) + " " + (r.i %= -5) + " " + (r.i -= 1L << 33) + " " + (r.l ^= -1));
        System.out.println((r.f += 0.2) + " " + (r.f *= 3) + " " + (r.d /= 0) + " " + (r.d -= r.d) + " " + (r.i += r.d));
        System.out.println((r.z &= false) + " " + (r.z |= true) + " " + (r.z ^= r.z) + " " + (r.flag |= 6) + " " + (r.flag &= 3));
        System.out.println((r.text += null) + (r.text += 'c') + (r.text += 1 + 2) + (r.text += 1.0f) + (r.any += "p"));
        System.out.println(r.c++ + " " + ++r.c + " " + r.b-- + " " + --r.b + " " + -r.i++ + " " + r.boxed++ + " " + ++r.letter);
        r.b = 5;
        r.c = 66;
        r.s = 'c';
        r.letter = 67;
        r.d = r.f = r.l = r.i = r.c;
        r.any = r.boxed = 3;
        System.out.println(r.b + " " + r.c + " " + r.s + " " + r.letter + " " + r.d + " " + r.f + " " + r.l + " " + r.any);
        r.i = r.i++ + r.i++;
        r.i += r.i += 2;
        (r.i)++;
        ((r).l) -= 2;
        System.out.println(r.i + " " + r.l);
        r.bytes[0] -= 200;
        r.bytes[r.bytes[1] - 1]++;
        r.words[1] += r.words[0] += 1;
        r.boxes[0] <<= 4;
        System.out.println(r.bytes[0] + " " + r.bytes[1] + " " + r.words[0] + " " + r.words[1] + " " + r.boxes[0]);
        for (r.i = 0, r.l = 9; r.i < 3; r.i++, r.l--) System.out.print(r.i * r.l + ",");
        Runnable bump = () -> r.i++;
        bump.run();
        switch (r.i) {
            case 4 -> r.i += 10;
            default -> r.i = 0;
        }
        System.out.println(r.i + " " + (r.z ? r.b : r.c) + " " + (!r.z ? r.c : 0) + " " + (r.z ? 0 : r.none == null));
        try {
            r.none++;
        } catch (NullPointerException e) {
            System.out.println("unboxed null, still " + r.none);
        }
        try {
            r.i /= r.flag - 2;
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage() + ", still " + r.i);
        }
    }
}
