/** A library that plain javac compiles. */
public class Unwoven {
    public static void scale(int[] values, int factor) {
        for (int i = 0; i < values.length; i++) values[i] *= factor;
    }
}
