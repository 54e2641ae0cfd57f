// oracle: java
import java.util.*;
import java.util.function.Function;

/** Overriding, bridges, overloads, varargs, interfaces and super calls choose the methods that Java chooses. */
public class Dispatch {
    interface Named {
        String name();
        default String greeting() { return "I am " + name(); }
    }

    interface Loud extends Named {
        @Override default String greeting() { return Named.super.greeting().toUpperCase(); }
    }

    abstract static sealed remote class Shape<T extends Number> implements Named, Comparable<Shape<?>> permits Square, Blob {
        abstract T area();
        Object self() { return this; }
        String accept(T value) { return "shape " + value; }
        public String name() { return "shape"; }
        public int compareTo(Shape<?> other) { return Double.compare(area().doubleValue(), other.area().doubleValue()); }
        @Override public String toString() { return name() + area(); }
        protected final int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    }

    static non-sealed class Square extends Shape<Integer> implements Loud, Function<String, Integer> {
        @Override Integer area() { return 4; }
        @Override Square self() { return this; }
        @Override String accept(Integer value) { return "square " + super.accept(value + 1); }
        @Override public String greeting() { return Loud.super.greeting() + "!"; }
        public Integer apply(String s) { return s.length(); }
    }

    static class Cube extends Square {
        @Override Integer area() { return super.area() * 6; }
        @Override public String name() { java.util.function.Supplier<String> up = super::name; return "cube-" + up.get(); }
    }

    static final class Blob extends Shape<Double> {
        Double area() { return 5.5; }
        String f(int x) { return "int"; }
        String f(long x) { return "long"; }
        String f(Integer x) { return "Integer"; }
        String f(Object x) { return "Object"; }
        String f(char[] x) { return "chars"; }
        String f(int x, Object... rest) { return "rest" + (rest == null ? null : rest.length); }
        <E extends Exception> void raise(E e) throws E { throw e; }
        <A extends CharSequence & Comparable<A>> A larger(A a, A b) { return a.compareTo(b) > 0 ? a : b; }
        int oldStyle(int row[], int[] grid[])[] { return new int[] {row[0], grid[0][0]}; }
        String small(final byte b, short s, char c, float f, boolean z) { return "" + b + s + c + f + z; }
    }

    @SuppressWarnings({"rawtypes", "unchecked"})
    public static void main(String[] args) {
        Blob blob = /** @at 1 */ new Blob();
        List<Shape<?>> shapes = new ArrayList<>(List.of(/** @at 2 */ new Cube(), blob, new Square()));
        Collections.sort(shapes);
        for (Shape<?> shape : shapes) System.out.println(shape + " " + shape.greeting() + " " + (shape.self() == shape) + " " + shape.depth(500));
        Shape<Integer> cube = (Cube) shapes.get(2);
        System.out.println(cube.accept(1) + " " + ((Cube) cube).andThen(n -> n * 2).apply("abc") + " " + ((Square) cube).self().area());
        try {
            ((Shape) cube).accept(1.5);
        } catch (ClassCastException e) {
            System.out.println("the bridge checks");
        }
        System.out.println(String.join(" ", blob.f('c'), blob.f(1L), blob.f((Integer) 1), blob.f(1.0), blob.f(new char[0]),
                blob.f(1, 2, 3), blob.f(1, (Object[]) null), blob.f(1, (Object) null), blob.f(1, (Object[]) new String[4])));
        try {
            blob.raise(new java.io.EOFException("checked"));
        } catch (java.io.EOFException e) {
            System.out.println(e.getMessage() + blob.larger("a", "b").length() + blob.oldStyle(new int[] {1}, new int[][] {{2}})[1]
                    + blob.small((byte) -1, (short) -2, 'c', -0.0f, true));
        }
    }
}
